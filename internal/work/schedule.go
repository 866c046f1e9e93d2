package work

import (
	"context"
	"sync"
	"time"

	"floatchat/internal/jobs"
)

const (
	// lookInterval is how often the schedule looks for due selections. Looking, unlike one long timer, notices a laptop's sleep.
	lookInterval = time.Minute
	// retryInterval is the longest wait after a refresh that did not get everything.
	retryInterval = time.Hour
)

// Serve takes up the paused jobs, and refreshes each remembered selection once it is older than every, unless that is zero.
// It calls ready once both are under way, and returns when ctx ends or the service closes.
func (s *Service) Serve(ctx context.Context, every time.Duration, ready func()) error {
	var scheduling sync.WaitGroup
	defer scheduling.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return s.Attend(ctx, func() {
		if every > 0 {
			s.schedules.Store(ctx, every)
			scheduling.Go(func() {
				defer s.schedules.Delete(ctx)
				s.keepCurrent(ctx, every)
			})
		}
		ready()
	})
}

func (s *Service) keepCurrent(ctx context.Context, every time.Duration) {
	for {
		selections, err := s.Selections(ctx)
		var ids []string
		for _, selection := range selections {
			if selection.due(time.Now(), every) {
				ids = append(ids, selection.ID)
			}
		}
		if err == nil && len(ids) > 0 {
			_, err = s.Refresh(ctx, ids)
		}
		if err != nil && ctx.Err() == nil {
			s.parts.Log.Error("refresh could not be started", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(every, lookInterval)):
		}
	}
}

func (r RememberedSelection) due(now time.Time, every time.Duration) bool {
	if r.Synced != nil && now.Sub(*r.Synced) < every {
		return false
	}
	switch job := r.LastJob; {
	case job == nil:
		return true
	case !job.State.Ended():
		return false
	case job.State == jobs.Cancelled:
		return now.Sub(job.FinishedAt) >= every
	default:
		return now.Sub(job.FinishedAt) >= min(every, retryInterval)
	}
}
