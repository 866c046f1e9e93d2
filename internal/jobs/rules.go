package jobs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/user"
)

const (
	// MaxWaiting is the most jobs that may be unfinished at once.
	MaxWaiting = 100
	// MaxWaitingEach of them may be one reader's, and readers leave as many places for administrators.
	MaxWaitingEach = 10
	// History is how many ended jobs are kept.
	History = 200
	// maxCrashes stops a job that brings its process down from doing so for ever.
	maxCrashes = 5
)

// visibleTo reports whether a context's user may see and cancel the job. An export is its owner's alone.
func (j *Job) visibleTo(ctx context.Context) bool {
	asker := user.Of(ctx)
	return j.Owner == asker.ID || j.Kind != Export && asker.Role == user.Administrator
}

// asOwner returns the context in which the job's work is done.
func (j *Job) asOwner(ctx context.Context) context.Context {
	owner := user.User{ID: j.Owner, Role: user.Administrator}
	if j.Kind == Export && owner != user.Local {
		owner.Role = user.Reader
	}
	return user.With(ctx, owner)
}

// newJob refuses bad arguments, or returns the job that a request would start.
func (w Workers) newJob(ctx context.Context, request Request) (Job, error) {
	worker, known := w[request.Kind]
	if !known {
		return Job{}, fault.Invalid("The FloatChat that holds the data folder cannot run a job of the kind %.40q.", request.Kind)
	}
	title, err := worker.admit(ctx, &request.Args)
	return Job{ID: request.ID, Owner: user.Of(ctx).ID, Kind: request.Kind, Title: title, State: Queued, CreatedAt: time.Now().UTC(), Args: request.Args}, err
}

// admit returns the one of all jobs that does a new one's work already, or nil if the new one may be added.
func admit(ctx context.Context, job Job, all []Job) (same *Job, err error) {
	var waiting, own int
	for _, other := range all {
		switch alike := !other.State.Ended() && other.Kind == job.Kind && bytes.Equal(other.Args, job.Args); {
		case (alike || other.ID == job.ID) && other.visibleTo(ctx):
			return &other, nil
		case other.ID == job.ID:
			return nil, fault.Invalid("The job needs another ID.")
		case other.State.Ended():
		case other.Owner == job.Owner:
			waiting, own = waiting+1, own+1
		default:
			waiting++
		}
	}
	switch reader := user.Of(ctx).Role != user.Administrator; {
	case reader && own >= MaxWaitingEach:
		return nil, fault.New(fault.RateLimitExceeded, "%d of your jobs are waiting already.", own).Suggest("Wait for some to end, or cancel them.")
	case waiting >= MaxWaiting || reader && waiting >= MaxWaiting-MaxWaitingEach:
		return nil, fault.New(fault.RateLimitExceeded, "%d jobs are waiting already.", waiting).Suggest("Wait for some to end, or cancel them.")
	}
	return nil, nil
}

// outdated returns the IDs of the jobs that leave the history when one more ends.
// They are the oldest of whoever has most, so that one busy user does not push out the others' files.
func outdated(all []Job) (ids []string) {
	ended, count := slices.DeleteFunc(slices.Clone(all), func(job Job) bool { return !job.State.Ended() }), map[string]int{}
	for _, job := range ended {
		count[job.Owner]++
	}
	for len(ended) >= History {
		oldest := slices.MaxFunc(ended, func(a, b Job) int { return count[a.Owner] - count[b.Owner] })
		count[oldest.Owner]--
		ids, ended = append(ids, oldest.ID), slices.DeleteFunc(ended, func(job Job) bool { return job.ID == oldest.ID })
	}
	return ids
}

// refusal returns why a job is not to be started, or nil.
func (w Workers) refusal(job Job) error {
	if _, known := w[job.Kind]; !known {
		return fault.Invalid("This FloatChat cannot run a job of the kind %s.", job.Kind)
	}
	if job.Crashes >= maxCrashes {
		return fault.New(fault.ServerUnavailable, "FloatChat was killed %d times while it ran this job, so it was not tried again.", job.Crashes).
			Suggest("Check that the machine has enough memory and disk, and start the job anew.")
	}
	return nil
}

// starting returns the change that a job's start makes. A worker starts over, and meets its failures again.
func starting() func(*Job) {
	now := time.Now().UTC()
	return func(job *Job) {
		job.State, job.StartedAt = Running, now
		job.Progress, job.Result, job.Failures, job.FailedFiles = Progress{}, nil, nil, 0
	}
}

// ending returns the change that a worker's outcome makes, and logs the cause of a failure.
func ending(id string, kind Kind, result any, err error, log *slog.Logger) func(*Job) {
	now, state, failure := time.Now().UTC(), Completed, (*fault.Error)(nil)
	var encoded json.RawMessage
	if result != nil {
		var unfit error
		encoded, unfit = json.Marshal(result)
		err = errors.Join(err, unfit)
	}
	if errors.Is(err, errCancelled) {
		state = Cancelled
	} else if err != nil {
		state, failure = Failed, fault.From(err)
		if cause := failure.Unwrap(); cause != nil {
			failure.RequestID = id
			log.Error("job failed", "requestId", id, "kind", kind, "error", cause)
		}
	}
	return func(job *Job) { job.State, job.FinishedAt, job.Result, job.Error = state, now, encoded, failure }
}
