package jobs

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"sync"
	"time"

	"floatchat/internal/fault"
)

// lookInterval is how soon a server takes up a job that another process has left.
const lookInterval = 2 * time.Second

var errLeaseLost = errors.New("the job's lease was lost")

// Attend implements Runner.
func (s *Shared) Attend(ctx context.Context, ready func()) error {
	s.running.Add(1)
	defer s.running.Done()
	dispatcher, err := s.cluster.Work(ctx, s.attempt, s.log)
	if err != nil {
		return err
	}
	defer dispatcher.Stop()
	s.attending.Store(true)
	ready()
	for looks, swept := time.Tick(lookInterval), (time.Time{}); ; {
		// While the database is away, the next look will do.
		_ = s.dispatch(ctx, dispatcher)
		if time.Since(swept) > sweepInterval {
			if all, err := s.cluster.Jobs(ctx); err == nil {
				s.workers.sweep(s.dataDir, all)
				swept = time.Now()
			}
		}
		select {
		case <-looks:
		case <-s.wake:
		case <-ctx.Done():
			return ctx.Err()
		case <-s.open.Done():
			return s.open.Err()
		}
	}
}

func (s *Shared) lookSoon() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Shared) laneOf(job Job) string { return "lane " + s.workers.laneOf(job) }

// dispatch hands out the oldest job of each idle lane. Handing one out twice does no harm.
func (s *Shared) dispatch(ctx context.Context, dispatcher Dispatcher) error {
	current, err := s.cluster.CurrentJobs(ctx, time.Now(), nil)
	if err != nil || len(current) == 0 {
		return err
	}
	leased, err := s.cluster.Leased(ctx)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, job := range slices.DeleteFunc(current, func(job Job) bool { return job.State.Ended() }) {
		if lane := s.laneOf(job); !seen[lane] && !leased(lane) && !leased(leaseName(job.ID)) {
			err = errors.Join(err, dispatcher.Dispatch(ctx, job.ID))
		}
		seen[s.laneOf(job)] = true
	}
	return err
}

// leaseJob returns nil when another process has the job.
func (s *Shared) leaseJob(ctx context.Context, id string) (Lease, error) {
	lease, err := s.cluster.Lease(ctx)
	if err != nil {
		return nil, err
	}
	if taken, err := lease.Take(ctx, leaseName(id)); !taken {
		lease.Close()
		return nil, err
	}
	return lease, nil
}

// want has a command run a job itself, in its lane's turn, unless another process has it.
func (s *Shared) want(ctx context.Context, job Job) error {
	if s.attending.Load() || job.State.Ended() || s.open.Err() != nil {
		return nil
	}
	lease, err := s.leaseJob(ctx, job.ID)
	if lease == nil {
		return err
	}
	s.running.Go(func() {
		_ = s.poll(s.open, func() (ended bool, err error) {
			if lease == nil {
				if lease, err = s.leaseJob(s.open, job.ID); lease == nil {
					return false, err
				}
			}
			if ended, err = s.perform(s.open, lease, job.ID); ended || err != nil {
				lease.Close()
				lease = nil
			}
			return ended, err
		})
		if lease != nil {
			lease.Close()
		}
	})
	return nil
}

// attempt runs a job if it and its lane are free.
func (s *Shared) attempt(ctx context.Context, id string) {
	lease, _ := s.leaseJob(ctx, id)
	if lease == nil {
		return
	}
	ended, err := s.perform(ctx, lease, id)
	if lease.Close(); ended {
		s.lookSoon()
	} else if err != nil && ctx.Err() == nil {
		s.log.WarnContext(ctx, "job was interrupted, and will be taken up again", "requestId", id, "error", err)
	}
}

// perform runs a leased job, unless its lane is busy, and reports whether it has ended.
func (s *Shared) perform(ctx context.Context, lease Lease, id string) (ended bool, err error) {
	var job Job
	var start bool
	err = s.cluster.DecideJob(ctx, id, func(found []Job) (_ *Job, _ []string, err error) {
		if len(found) == 0 || found[0].State.Ended() {
			ended = true
			return nil, nil, nil
		}
		if job = found[0]; job.State == Running {
			job.Crashes++
		}
		if job.Cancelling || s.workers.refusal(job) != nil {
			return nil, nil, nil
		}
		if start, err = lease.Take(ctx, s.laneOf(job)); !start {
			return nil, nil, err
		}
		starting()(&job)
		return &job, nil, nil
	})
	switch refusal := s.workers.refusal(job); {
	case err != nil || ended:
		return ended, err
	case job.Cancelling:
		return s.end(ctx, job, nil, errCancelled)
	case refusal != nil:
		return s.end(ctx, job, nil, refusal)
	case !start:
		return false, nil
	}
	return s.run(ctx, lease, job)
}

func (s *Shared) run(ctx context.Context, lease Lease, job Job) (ended bool, err error) {
	all, err := s.cluster.Jobs(ctx)
	if err != nil {
		return false, err
	}
	var mu sync.Mutex
	snapshot := func() Job {
		mu.Lock()
		defer mu.Unlock()
		return job
	}
	task := s.workers.task(s.dataDir, job, all, func(change func(*Job)) {
		mu.Lock()
		defer mu.Unlock()
		change(&job)
	})
	working, stop := context.WithCancelCause(job.asOwner(ctx))
	defer stop(nil)
	lasting, finished := context.WithoutCancel(ctx), make(chan struct{})
	var keeping sync.WaitGroup
	keeping.Go(func() { every(finished, s.saver(lasting, snapshot, stop)) })
	keeping.Go(func() { // by itself, so that a wait to save cannot cost the lease
		every(finished, func() {
			if lease.Check(lasting) != nil {
				stop(errLeaseLost)
			}
		})
	})
	result, err := s.workers[snapshot().Kind].work(working, task, snapshot().Args)
	close(finished)
	keeping.Wait()

	switch cause := context.Cause(working); {
	case errors.Is(cause, errLeaseLost) || lease.Check(lasting) != nil: // Another process may have the job by now.
		return false, fault.New(fault.ServerUnavailable, "The database cannot be reached.").Because(errLeaseLost)
	case err != nil && errors.Is(cause, errCancelled):
		err = errCancelled
	case err != nil && ctx.Err() != nil:
		return false, s.change(lasting, job.ID, func(stored *Job) { stored.State = Paused })
	}
	return s.end(lasting, snapshot(), result, err)
}

// every calls do at each pollInterval, until finished is closed.
func every(finished <-chan struct{}, do func()) {
	for ticks := time.Tick(pollInterval); ; {
		select {
		case <-finished:
			return
		case <-ticks:
			do()
		}
	}
}

// saver returns what saves a running job's progress, and stops the job when it is cancelled.
func (s *Shared) saver(ctx context.Context, snapshot func() Job, stop context.CancelCauseFunc) func() {
	saved := snapshot()
	return func() {
		now := snapshot()
		_ = s.cluster.DecideJob(ctx, now.ID, func(found []Job) (*Job, []string, error) {
			switch {
			case len(found) == 0 || !found[0].StartedAt.Equal(now.StartedAt):
				stop(errLeaseLost)
			case found[0].Cancelling:
				stop(errCancelled)
			case !reflect.DeepEqual(now, saved):
				saved = now
				return &now, nil, nil
			}
			return nil, nil, nil
		})
	}
}

func (s *Shared) end(ctx context.Context, job Job, result any, outcome error) (ended bool, err error) {
	ending(job.ID, job.Kind, result, outcome, s.log)(&job)
	var gone []string
	err = s.cluster.DecideJob(ctx, "", func(all []Job) (*Job, []string, error) {
		gone = outdated(all)
		return &job, gone, nil
	})
	if err != nil {
		return false, err
	}
	if !s.workers.keeps(job) {
		gone = append(gone, job.ID)
	}
	for _, id := range gone {
		_ = os.RemoveAll(Folder(s.dataDir, id))
	}
	return true, nil
}
