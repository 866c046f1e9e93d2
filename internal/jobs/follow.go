package jobs

import (
	"context"
	"time"
)

// updateInterval is the least time between two rounds of updates to one follower.
const updateInterval = 100 * time.Millisecond

// Follow implements Runner.
func (q *Queue) Follow(ctx context.Context, id string, send func(Job) error) error {
	followed, err := q.find(ctx, id)
	if err != nil {
		return err
	}
	return q.watch(ctx, func(since uint64, first bool) []Job {
		if first || followed.version > since {
			return []Job{followed.Job}
		}
		return nil
	}, func(job Job) (bool, error) { return job.State.Ended(), send(job) })
}

// FollowAll implements Runner.
func (q *Queue) FollowAll(ctx context.Context, send func(Job) error) error {
	if err := q.load(ctx); err != nil {
		return err
	}
	return q.watch(ctx, func(since uint64, first bool) (news []Job) {
		for _, e := range q.entries {
			if (first && !e.State.Ended() || !first && e.version > since) && e.visibleTo(ctx) {
				news = append(news, e.Job)
			}
		}
		return news
	}, func(job Job) (bool, error) { return false, send(job) })
}

// watch calls news under the lock after each change.
func (q *Queue) watch(ctx context.Context, news func(since uint64, first bool) []Job, send func(Job) (last bool, err error)) error {
	var since uint64
	for first := true; ; first = false {
		q.mu.Lock()
		jobs, changed := news(since, first), q.changed
		since = q.version
		q.mu.Unlock()
		for _, job := range jobs {
			if last, err := send(job); last || err != nil {
				return err
			}
		}
		rested := time.After(updateInterval)
		select {
		case <-changed:
			<-rested
		case <-ctx.Done():
			return ctx.Err()
		case <-q.open.Done():
			return q.open.Err()
		}
	}
}
