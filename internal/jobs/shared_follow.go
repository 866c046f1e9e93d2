package jobs

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"floatchat/internal/fault"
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

// Follow implements Runner.
func (s *Shared) Follow(ctx context.Context, id string, send func(Job) error) error {
	var sent Job
	return s.poll(ctx, func() (bool, error) {
		job, err := s.Job(ctx, id)
		if err != nil || reflect.DeepEqual(job, sent) {
			return false, err
		}
		sent = job
		return job.State.Ended(), send(job)
	})
}

// FollowAll implements Runner.
func (s *Shared) FollowAll(ctx context.Context, send func(Job) error) error {
	// A job may begin and end between two looks, on a machine whose clock is a little behind.
	const recent = time.Minute
	var known map[string]Job
	return s.poll(ctx, func() (bool, error) {
		unfinished := slices.DeleteFunc(slices.Collect(maps.Keys(known)), func(id string) bool { return known[id].State.Ended() })
		current, err := s.shown(ctx, func() ([]Job, error) { return s.cluster.CurrentJobs(ctx, time.Now().Add(-recent), unfinished) })
		if err != nil {
			return false, err
		}
		now := map[string]Job{}
		for _, job := range current {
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
