package control

import (
	"context"
	"errors"
	"sync"
	"time"

	"floatchat/internal/jobs"
)

func (b *Backend) submit(ctx context.Context, request jobs.Request, send replier) error {
	job, err := b.Work.Submit(ctx, request)
	if err != nil {
		return err
	}
	return send(message{Job: &job})
}

func (b *Backend) follow(ctx context.Context, id string, send replier) error {
	ctx, release := b.untilLeaving(ctx)
	defer release()
	if err := b.Work.Resume(ctx, id); err != nil {
		return err
	}
	return b.Work.Follow(ctx, id, func(job jobs.Job) error { return send(message{Job: &job}) })
}

func (b *Backend) cancel(ctx context.Context, id string, send replier) error {
	job, err := b.Work.Cancel(ctx, id)
	if err != nil {
		return err
	}
	return send(message{Job: &job})
}

func (b *Backend) attend(ctx context.Context, refreshEvery time.Duration, send replier) error {
	ctx, release := b.untilLeaving(ctx)
	var beside sync.WaitGroup
	defer beside.Wait()
	defer release()
	beside.Go(func() { b.Attend(ctx) })
	return b.Work.Serve(ctx, refreshEvery, func() { _ = send(message{}) })
}

// outlast repeats a call on each new holder, for as long as the holders reply before they leave.
func (c Client) outlast(ctx context.Context, route string, request any, receive func(message)) error {
	for {
		replied := false
		err := persist(func() error {
			return c.call(ctx, route, request, func(m message) error {
				replied = true
				receive(m)
				return nil
			})
		}, func() bool { return !replied })
		if !errors.Is(err, errCutOff) || !replied {
			return err
		}
		time.Sleep(leavingTime)
	}
}

// leavingTime keeps a client from coming straight back to the holder that has just let it go.
const leavingTime = 50 * time.Millisecond

func (c Client) job(ctx context.Context, route string, request any, watch func(jobs.Job)) (last jobs.Job, err error) {
	err = c.outlast(ctx, route, request, func(m message) {
		if last = *m.Job; watch != nil {
			watch(last)
		}
	})
	return last, err
}

// Submit starts a job, or finds the unfinished one that does the same.
func (c Client) Submit(ctx context.Context, request jobs.Request) (jobs.Job, error) {
	return c.job(ctx, submitRoute, request, nil)
}

// Follow shows each state of a job to watch, and returns the last. It has each holder take the job up until it ends.
func (c Client) Follow(ctx context.Context, id string, watch func(jobs.Job)) (jobs.Job, error) {
	return c.job(ctx, followRoute, id, watch)
}

// Cancel stops a job, and returns it once it has stopped.
func (c Client) Cancel(ctx context.Context, id string) (jobs.Job, error) {
	return c.job(ctx, cancelRoute, id, nil)
}

// Attend has each holder run every job, and refresh the selections unless refreshEvery is zero, until ctx ends.
// It calls ready whenever a holder has begun to.
func (c Client) Attend(ctx context.Context, refreshEvery time.Duration, ready func()) error {
	return c.outlast(ctx, attendRoute, refreshEvery, func(message) { ready() })
}
