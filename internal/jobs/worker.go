package jobs

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"runtime/debug"
	"slices"
	"time"
)

// Worker does the jobs of one kind.
type Worker struct {
	// Lane names the jobs that take turns.
	Lane string
	// Width, when over 1, spreads the lane's owners over so many, so that one user's queue does not hold up all the rest.
	Width int
	// Keep is how long a completed job's folder stays.
	Keep  time.Duration
	admit func(context.Context, *json.RawMessage) (title string, err error)
	work  func(context.Context, *Task, json.RawMessage) (any, error)
}

// Workers has the worker of each kind.
type Workers map[Kind]Worker

func (w Workers) laneOf(job Job) string {
	worker := w[job.Kind]
	return fmt.Sprint(worker.Lane, int(crc32.ChecksumIEEE([]byte(job.Owner)))%max(1, worker.Width))
}

// NewWorker returns a worker whose arguments are an A. admit refuses bad ones at once, or gives the job its title.
// It writes into them any default that another process might fill in differently.
// work must stop soon after its context ends. It returns nil for no result.
func NewWorker[A, R any](lane string, admit func(context.Context, *A) (string, error), work func(context.Context, *Task, A) (*R, error)) Worker {
	return Worker{
		Lane: lane,
		admit: func(ctx context.Context, encoded *json.RawMessage) (title string, err error) {
			var args A
			if err := json.Unmarshal(*encoded, &args); err != nil {
				return "", err
			}
			if title, err = admit(ctx, &args); err == nil {
				*encoded, err = json.Marshal(args)
			}
			return title, err
		},
		work: func(ctx context.Context, task *Task, encoded json.RawMessage) (_ any, err error) {
			defer func() {
				if panicked := recover(); panicked != nil {
					err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
				}
			}()
			var args A
			if err := json.Unmarshal(encoded, &args); err != nil {
				return nil, err
			}
			result, err := work(ctx, task, args)
			if result == nil {
				return nil, err
			}
			return result, err
		},
	}
}

// Task is a worker's hold on the job that it is running. It is safe for concurrent use.
type Task struct {
	// Folder is the job's own, and may not exist yet.
	Folder string
	// Kept has the completed jobs, of any user, whose folders were still kept when this one started.
	Kept   []Job
	change func(func(*Job))
}

func (w Workers) task(dataDir string, job Job, all []Job, change func(func(*Job))) *Task {
	kept := slices.DeleteFunc(all, func(other Job) bool { return !other.State.Ended() || !w.keeps(other) })
	return &Task{Folder: Folder(dataDir, job.ID), Kept: kept, change: change}
}

// Report tells the job's followers how far it has come. It is cheap.
func (t *Task) Report(progress Progress) { t.change(func(job *Job) { job.Progress = progress }) }

// Show gives the job's followers the result so far.
func (t *Task) Show(result any) {
	if encoded, err := json.Marshal(result); err == nil {
		t.change(func(job *Job) { job.Result = encoded })
	}
}

// Fail notes a file that the job goes on without.
func (t *Task) Fail(source, reason string) {
	t.change(func(job *Job) {
		job.FailedFiles++
		job.Failures = Note(job.Failures, source, reason)
	})
}

// FailUnnamed counts further such files.
func (t *Task) FailUnnamed(files int) { t.change(func(job *Job) { job.FailedFiles += files }) }

// ResultOf decodes a job's result. It returns nil when there is none, or the job is not of one of the kinds.
func ResultOf[R any](job *Job, kinds ...Kind) (result *R, err error) {
	if len(job.Result) > 0 && slices.Contains(kinds, job.Kind) {
		err = json.Unmarshal(job.Result, &result)
	}
	return result, err
}
