package jobs_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/jobs"
	"floatchat/internal/user"
)

func (b bench) as(id string, role user.Role) context.Context {
	return user.With(b.Context(), user.User{ID: id, Role: role})
}

func (b bench) exportAs(ctx context.Context, word string) (string, error) {
	request, _ := jobs.NewRequest(jobs.Export, word)
	job, err := b.Submit(ctx, request)
	return job.ID, err
}

func TestAnExportIsItsOwnersAndOtherJobsTheAdministrators(t *testing.T) {
	run(t, func(b bench) {
		owner, reader, administrator := b.as("a", user.Reader), b.as("b", user.Reader), b.as("c", user.Administrator)
		export, _ := b.exportAs(owner, "same")
		sync := b.submit(jobs.Sync, "same")
		for _, c := range []struct {
			ctx  context.Context
			sees string
		}{{reader, ""}, {administrator, sync}, {owner, export}} {
			var listed, followed string
			all, _ := b.List(c.ctx)
			for _, job := range all {
				listed += job.ID
			}
			brief, cancel := context.WithTimeout(c.ctx, time.Second)
			_ = b.FollowAll(brief, func(job jobs.Job) error {
				if job.ID != followed {
					followed += job.ID
				}
				return nil
			})
			if cancel(); listed != c.sees || followed != c.sees {
				b.Errorf("%v lists %q and follows %q, want %q", user.Of(c.ctx), listed, followed, c.sees)
			}
			for _, id := range []string{export, sync} {
				_, err := b.Cancel(c.ctx, id)
				if id == c.sees && err != nil || id != c.sees && fmt.Sprint(err) != jobs.NotFound(id).Error() {
					b.Error(user.Of(c.ctx), err)
				}
			}
		}
		first, _ := b.exportAs(owner, "same")
		if second, _ := b.exportAs(reader, "same"); first == second {
			b.Error("two users share an export")
		}
	})
}

func TestAReaderCannotCrowdOthersOut(t *testing.T) {
	run(t, func(b bench) {
		quiet, busy := b.as("a", user.Reader), b.as("b", user.Reader)
		kept, _ := b.exportAs(quiet, "first")
		time.Sleep(61 * time.Minute)
		for range jobs.History + 5 {
			id, _ := b.exportAs(busy, "again")
			_, _ = b.Cancel(busy, id)
		}
		if _, err := b.Job(quiet, kept); err != nil {
			b.Error(err)
		}
		for i := range jobs.MaxWaitingEach + 1 {
			if _, err := b.exportAs(busy, fmt.Sprint(i)); (err != nil && fault.From(err).Code == fault.RateLimitExceeded) != (i == jobs.MaxWaitingEach) {
				b.Error(i, err)
			}
		}
	})
}
