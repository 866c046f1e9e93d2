package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"time"

	"floatchat/internal/control"
	"floatchat/internal/fault"
	"floatchat/internal/jobs"
)

// cancelTime is how long an interrupted command waits for its job to finish the commit under way.
const cancelTime = 30 * time.Second

// runJob starts a job and follows it to its end. watch, unless nil, sees each state while the progress bar is cleared.
// Ctrl-C cancels the job. Any other end of the process, such as the machine's shutdown, leaves it to be taken up again.
func (s *invocation) runJob(ctx context.Context, kind jobs.Kind, args any, watch func(jobs.Job)) (job jobs.Job, err error) {
	request, err := jobs.NewRequest(kind, args)
	if err != nil {
		return job, err
	}
	err = s.withClient(ctx, func(client control.Client) error {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		job, err = client.Submit(ctx, request)
		if err == nil {
			request.ID = job.ID
			job, err = s.follow(ctx, client, job.ID, watch)
		}
		if signal.Stop(interrupts); len(interrupts) > 0 && !job.State.Ended() {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTime)
			defer cancel()
			if stopped, err := client.Cancel(ctx, request.ID); err == nil {
				job = stopped
			}
		}
		return err
	})
	return job, err
}

// follow returns the job's last state, with an error unless that is COMPLETED.
func (s *invocation) follow(ctx context.Context, client control.Client, id string, watch func(jobs.Job)) (jobs.Job, error) {
	bar := &jobBar{s: s}
	job, err := client.Follow(ctx, id, func(job jobs.Job) {
		if bar.clear(); watch != nil {
			watch(job)
		}
		bar.show(job)
	})
	switch bar.clear(); {
	case err != nil:
		if ctx.Err() == nil && job.ID != "" {
			fmt.Fprintf(s.Stderr, "The job is kept: “floatchat jobs resume %s” takes it up.\n", id)
		}
		return job, err
	case job.Error != nil:
		return job, job.Error
	case job.State == jobs.Cancelled:
		return job, fault.New(fault.Cancelled, "The job was cancelled. What it had done stays.")
	}
	return job, nil
}
