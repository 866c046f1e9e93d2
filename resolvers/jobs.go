package resolvers

import (
	"context"
	"slices"

	"floatchat/graph/model"
	"floatchat/internal/datasync"
	"floatchat/internal/fault"
	"floatchat/internal/jobs"
	"floatchat/internal/work"
)

func jobPayload(ctx context.Context, job jobs.Job, err error) (*model.JobPayload, error) {
	if err == nil {
		return &model.JobPayload{Job: &job}, nil
	}
	refusals, err := userErrors(ctx, err)
	return &model.JobPayload{UserErrors: refusals}, err
}

func (q query) Jobs(ctx context.Context, first int, kinds []jobs.Kind) ([]*jobs.Job, error) {
	if most := jobs.MaxWaiting + jobs.History; first < 1 || first > most {
		return nil, fault.Invalid("A list holds 1 to %d jobs, not %d.", most, first)
	}
	all, err := q.Work.List(ctx)
	all = slices.DeleteFunc(all, func(job jobs.Job) bool { return len(kinds) > 0 && !slices.Contains(kinds, job.Kind) })
	return pointers(all[:min(first, len(all))], err)
}

func (q query) Job(ctx context.Context, id string) (*jobs.Job, error) {
	job, err := q.Work.Job(ctx, id)
	if err != nil && fault.From(err).Code == fault.DataNotFound {
		return nil, nil
	}
	return &job, err
}

func (m mutation) CancelJob(ctx context.Context, id string) (*model.JobPayload, error) {
	job, err := m.Work.Cancel(ctx, id)
	return jobPayload(ctx, job, err)
}

func (s subscription) JobUpdates(ctx context.Context, id *string) (<-chan *jobs.Job, error) {
	follow := s.Work.FollowAll
	if id != nil {
		if _, err := s.Work.Job(ctx, *id); err != nil {
			return nil, err
		}
		follow = func(ctx context.Context, send func(jobs.Job) error) error { return s.Work.Follow(ctx, *id, send) }
	}
	updates := make(chan *jobs.Job)
	go func() {
		defer close(updates)
		_ = follow(ctx, func(job jobs.Job) error {
			select {
			case updates <- &job:
			case <-ctx.Done():
			}
			return ctx.Err()
		})
	}()
	return updates, nil
}

type jobOutcome struct{ Services }

func (jobOutcome) Plans(_ context.Context, job *jobs.Job) ([]*datasync.Plan, error) {
	return pointers(work.Plans(job))
}

func (jobOutcome) Changes(_ context.Context, job *jobs.Job) (*work.DataChanges, error) {
	return work.Changes(job)
}

func (o jobOutcome) File(_ context.Context, job *jobs.Job) (*work.JobFile, error) {
	return o.Work.File(job)
}
