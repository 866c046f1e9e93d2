package jobs

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/slicex"
	"floatchat/internal/user"
)

// poll calls look until that is done or fails. It outlasts a database that cannot be reached.
func (s *Shared) poll(ctx context.Context, look func() (done bool, err error)) error {
	for ticks := time.Tick(pollInterval); ; {
		if done, err := look(); err == nil && done || err != nil && fault.From(err).Code != fault.ServerUnavailable {
			return err
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return ctx.Err()
		case <-s.open.Done():
			return s.open.Err()
		}
	}
}

// news is the last reading of the jobs that are unfinished or recent. All of a process's followers share it.
type news struct {
	mu   sync.Mutex
	jobs []Job
	read time.Time
}

// news returns those that the user may see, as they stood at some moment after a time.
func (s *Shared) news(ctx context.Context, after time.Time) ([]Job, error) {
	// A job may begin and end between two looks, on a machine whose clock is a little behind.
	const recent = time.Minute
	n := &s.latest
	n.mu.Lock()
	defer n.mu.Unlock()
	if now := time.Now(); !n.read.After(after) {
		watched := slices.DeleteFunc(slices.Clone(n.jobs), func(job Job) bool { return job.State.Ended() && now.Sub(job.FinishedAt) > recent })
		jobs, err := s.withPauses(ctx, func() ([]Job, error) {
			return s.cluster.CurrentJobs(ctx, now.Add(-recent), slicex.Map(watched, func(job Job) string { return job.ID }))
		})
		if err != nil {
			return nil, err
		}
		n.jobs, n.read = jobs, now
	}
	return visible(ctx, slices.Clone(n.jobs)), nil
}

// watch calls look with the news, each time newer, until that is done or fails.
func (s *Shared) watch(ctx context.Context, look func([]Job) (done bool, err error)) error {
	seen := time.Now()
	return s.poll(ctx, func() (bool, error) {
		jobs, err := s.news(ctx, seen)
		if seen = time.Now(); err != nil {
			return false, err
		}
		return look(jobs)
	})
}

// Follow implements Runner.
func (s *Shared) Follow(ctx context.Context, id string, send func(Job) error) error {
	var sent Job
	return s.watch(ctx, func(jobs []Job) (done bool, err error) {
		var job Job
		if i := slices.IndexFunc(jobs, func(job Job) bool { return job.ID == id }); i >= 0 {
			job = jobs[i]
		} else if job, err = s.Job(ctx, id); err != nil {
			return false, err
		}
		if reflect.DeepEqual(job, sent) {
			return false, nil
		}
		sent = job
		return job.State.Ended(), send(job)
	})
}

// FollowAll implements Runner.
func (s *Shared) FollowAll(ctx context.Context, send func(Job) error) error {
	if user.Of(ctx).IsGuest() { // who can have no job
		return s.poll(ctx, func() (bool, error) { return false, nil })
	}
	var known map[string]Job
	return s.watch(ctx, func(jobs []Job) (bool, error) {
		now := map[string]Job{}
		for _, job := range jobs {
			if now[job.ID] = job; (known != nil || !job.State.Ended()) && !reflect.DeepEqual(job, known[job.ID]) {
				if err := send(job); err != nil {
					return true, err
				}
			}
		}
		known = now
		return false, nil
	})
}
