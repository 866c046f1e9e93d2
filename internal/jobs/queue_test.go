package jobs_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/jobs"
)

// shelf is a store that a bubble's clock can wait on. The binary's tests use the real one.
type shelf struct {
	mu   sync.Mutex
	jobs []jobs.Job
}

func (s *shelf) Jobs(context.Context) ([]jobs.Job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.jobs), nil
}

func (s *shelf) PutJob(_ context.Context, job jobs.Job, outdated []string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.jobs = slices.DeleteFunc(s.jobs, func(old jobs.Job) bool { return slices.Contains(outdated, old.ID) })
	if i := slices.IndexFunc(s.jobs, func(old jobs.Job) bool { return old.ID == job.ID }); i >= 0 {
		s.jobs[i] = job
	} else {
		s.jobs = append(s.jobs, job)
	}
	return nil
}

type bench struct {
	*testing.T
	*jobs.Queue
	store *shelf
	dir   string
}

// act takes an hour, unless its word says otherwise.
func act(ctx context.Context, task *jobs.Task, word string) (*string, error) {
	if err := os.MkdirAll(task.Folder, 0o700); err != nil {
		return nil, err
	}
	switch word {
	case "panic":
		panic("secret")
	case "stumble":
		for i := range 150 {
			task.Fail(fmt.Sprint(i), "damaged")
		}
	}
	for minute := range 60 {
		task.Report(jobs.Progress{Done: minute, Total: 60})
		select {
		case <-time.After(time.Minute):
		case <-ctx.Done():
			return new("part of " + word), ctx.Err()
		}
	}
	return &word, nil
}

func (b bench) reopen(store *shelf) bench {
	admit := func(_ context.Context, word *string) (string, error) { return *word, nil }
	export := jobs.NewWorker("export", admit, act)
	export.Keep = 24 * time.Hour
	b.store = store
	b.Queue = jobs.NewQueue(store, b.dir, map[jobs.Kind]jobs.Worker{jobs.Sync: jobs.NewWorker("sync", admit, act), jobs.Export: export}, slog.New(slog.DiscardHandler))
	b.Cleanup(b.Close)
	return b
}

// killed returns the queue of the process that follows one which died just now.
func (b bench) killed() bench {
	left, _ := b.store.Jobs(b.Context())
	b.Close()
	return b.reopen(&shelf{jobs: left})
}

func run(t *testing.T, test func(bench)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) { test(bench{T: t, dir: dir}.reopen(&shelf{})) })
}

func (b bench) submit(kind jobs.Kind, word string) string {
	b.Helper()
	request, _ := jobs.NewRequest(kind, word)
	job, err := b.Submit(b.Context(), request)
	if err != nil {
		b.Fatal(err)
	}
	return job.ID
}

func (b bench) expect(id string, state jobs.State) jobs.Job {
	b.Helper()
	synctest.Wait()
	job, err := b.Job(b.Context(), id)
	if err != nil || job.State != state {
		b.Fatalf("%s is %s, want %s (%v)", job.Title, job.State, state, err)
	}
	return job
}

func (b bench) attend() {
	go func() { _ = b.Attend(b.Context(), func() {}) }()
}

func TestJobsOfOneLaneTakeTurns(t *testing.T) {
	run(t, func(b bench) {
		first, second, other := b.submit(jobs.Sync, "a"), b.submit(jobs.Sync, "b"), b.submit(jobs.Export, "a")
		if again := b.submit(jobs.Sync, "b"); again != second {
			b.Error("the same work was queued twice")
		}
		b.expect(other, jobs.Running)
		b.expect(second, jobs.Queued)
		time.Sleep(61 * time.Minute)
		if job := b.expect(first, jobs.Completed); string(job.Result) != `"a"` {
			b.Error(string(job.Result))
		}
		b.expect(second, jobs.Running)
		if b.submit(jobs.Sync, "a") == first {
			b.Error("work that has ended must be able to run again")
		}
	})
}

func TestCancelling(t *testing.T) {
	run(t, func(b bench) {
		running, queued, last := b.submit(jobs.Sync, "a"), b.submit(jobs.Sync, "b"), b.submit(jobs.Sync, "c")
		if job, err := b.Cancel(b.Context(), queued); err != nil || job.State != jobs.Cancelled || !job.StartedAt.IsZero() {
			b.Error(job, err)
		}
		if job, err := b.Cancel(b.Context(), running); err != nil || job.State != jobs.Cancelled || string(job.Result) != `"part of a"` {
			b.Error(job, err)
		}
		time.Sleep(2 * time.Hour)
		if job, err := b.Cancel(b.Context(), last); err != nil || job.State != jobs.Completed {
			b.Error(job, err)
		}
		b = b.killed()
		b.attend()
		b.expect(running, jobs.Cancelled)
	})
}

func TestOnlyTheJobsThatAreWantedResume(t *testing.T) {
	run(t, func(b bench) {
		first, second := b.submit(jobs.Sync, "a"), b.submit(jobs.Sync, "b")
		b.Close()
		b = b.reopen(b.store)
		b.expect(b.submit(jobs.Export, "c"), jobs.Running)
		b.expect(second, jobs.Paused)
		if b.submit(jobs.Sync, "b") != second {
			b.Error("asking again must take the paused job up")
		}
		time.Sleep(2 * time.Hour)
		b.expect(second, jobs.Completed)
		b.expect(first, jobs.Paused)
		b.attend()
		if job := b.expect(first, jobs.Running); job.Crashes != 0 {
			b.Error("a clean stop is no crash")
		}
	})
}

func TestAJobThatKeepsKillingItsProcessFails(t *testing.T) {
	run(t, func(b bench) {
		id := b.submit(jobs.Sync, "a")
		for range 5 {
			b.expect(id, jobs.Running)
			b = b.killed()
			b.attend()
		}
		if job := b.expect(id, jobs.Failed); !strings.Contains(job.Error.Message, "killed 5 times") {
			b.Error(job.Error)
		}
	})
}

func TestFailuresAreKeptWithinBounds(t *testing.T) {
	run(t, func(b bench) {
		panicked, stumbled := b.submit(jobs.Sync, "panic"), b.submit(jobs.Sync, "stumble")
		time.Sleep(2 * time.Hour)
		if job := b.expect(panicked, jobs.Failed); job.Error.Code != fault.InternalError || strings.Contains(job.Error.Message, "secret") {
			b.Error(job.Error)
		}
		if job := b.expect(stumbled, jobs.Completed); job.FailedFiles != 150 || len(job.Failures) != 100 {
			b.Error(job.FailedFiles, len(job.Failures))
		}
	})
}

func TestTheQueueAndTheHistoryAreBounded(t *testing.T) {
	run(t, func(b bench) {
		waiting := b.submit(jobs.Export, "slow")
		for range jobs.History + 5 {
			b.expect(b.submit(jobs.Sync, "panic"), jobs.Failed)
		}
		if all, _ := b.store.Jobs(b.Context()); len(all) != jobs.History+1 || all[0].ID != waiting {
			b.Errorf("%d are stored", len(all))
		}
		for i := range jobs.MaxWaiting - 1 {
			b.submit(jobs.Sync, fmt.Sprint(i))
		}
		request, _ := jobs.NewRequest(jobs.Sync, "one more")
		if _, err := b.Submit(b.Context(), request); fault.From(err).Code != fault.RateLimitExceeded {
			b.Error(err)
		}
	})
}

func TestFoldersLastOnlyWhileTheyAreNeeded(t *testing.T) {
	run(t, func(b bench) {
		b.attend()
		kept, dropped := b.submit(jobs.Export, "a"), b.submit(jobs.Sync, "a")
		arriving := jobs.Folder(b.dir, "arriving")
		if err := errors.Join(os.MkdirAll(arriving, 0o700), os.Chtimes(arriving, time.Now(), time.Now())); err != nil {
			b.Fatal(err)
		}
		present := func(want string) {
			b.Helper()
			synctest.Wait()
			var got []bool
			for _, id := range []string{kept, dropped, "arriving"} {
				_, err := os.Stat(jobs.Folder(b.dir, id))
				got = append(got, err == nil)
			}
			if fmt.Sprint(got) != want {
				b.Errorf("%v, want %s", got, want)
			}
		}
		present("[true true true]")
		time.Sleep(23 * time.Hour)
		present("[true false true]")
		time.Sleep(3 * time.Hour)
		present("[false false false]")
	})
}

func TestFollowersSeeProgressAndTheEnd(t *testing.T) {
	run(t, func(b bench) {
		var quick, slow, all []jobs.Job
		var following sync.WaitGroup
		following.Go(func() {
			_ = b.FollowAll(b.Context(), func(job jobs.Job) error { all = append(all, job); return nil })
		})
		synctest.Wait()
		id := b.submit(jobs.Sync, "a")
		following.Go(func() {
			_ = b.Follow(b.Context(), id, func(job jobs.Job) error { quick = append(quick, job); return nil })
		})
		err := b.Follow(b.Context(), id, func(job jobs.Job) error {
			slow = append(slow, job)
			time.Sleep(45 * time.Minute)
			return nil
		})
		b.Close()
		following.Wait()
		if err != nil || len(quick) < 60 || len(all) < 60 || len(slow) != 3 {
			b.Fatal(err, len(quick), len(all), len(slow))
		}
		for _, seen := range [][]jobs.Job{quick, slow, all} {
			if last := seen[len(seen)-1]; last.State != jobs.Completed || last.FinishedAt.Sub(last.StartedAt) != time.Hour {
				b.Error(last)
			}
		}
	})
}
