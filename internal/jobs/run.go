package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"time"

	"floatchat/internal/fault"
)

var errCancelled = errors.New("the job was cancelled")

// dispatch starts the oldest queued job of each idle lane. The caller holds deciding, as for start and end.
func (q *Queue) dispatch() {
	busy := map[string]bool{}
	for _, e := range q.where(func(job *Job) bool { return job.State == Running }) {
		busy[q.workers[e.Kind].Lane] = true
	}
	for _, e := range q.where(func(job *Job) bool { return job.State == Queued }) {
		worker, known := q.workers[e.Kind]
		switch {
		case q.open.Err() != nil || busy[worker.Lane]:
		case !known:
			q.end(e, nil, fault.Invalid("This FloatChat cannot run a job of the kind %s.", e.Kind))
		case e.Crashes >= maxCrashes:
			q.end(e, nil, fault.New(fault.ServerUnavailable, "FloatChat was killed %d times while it ran this job, so it was not tried again.", e.Crashes).
				Suggest("Check that the machine has enough memory and disk, and start the job anew."))
		default:
			busy[worker.Lane] = true
			q.start(e, worker)
		}
	}
}

func (q *Queue) start(e *entry, worker Worker) {
	now := time.Now().UTC()
	q.commit(e, nil, func(job *Job) {
		job.State, job.StartedAt = Running, now
		job.Progress, job.Result, job.Failures, job.FailedFiles = Progress{}, nil, nil, 0 // A worker starts over, and meets its failures again.
	})
	ctx, stop := context.WithCancelCause(q.open)
	e.stop = stop
	q.running.Go(func() {
		defer stop(nil)
		result, err := worker.work(ctx, &Task{Folder: Folder(q.dataDir, e.ID), change: func(change func(*Job)) { q.update(e, change) }}, e.Args)
		q.deciding.Lock()
		defer q.deciding.Unlock()
		switch e.stop = nil; {
		case err != nil && errors.Is(context.Cause(ctx), errCancelled):
			q.end(e, result, errCancelled)
		case err != nil && ctx.Err() != nil:
			q.commit(e, nil, func(job *Job) { job.State = Paused })
		default:
			q.end(e, result, err)
		}
		q.dispatch()
	})
}

func (q *Queue) end(e *entry, result any, err error) {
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
			failure.RequestID = e.ID
			q.log.Error("job failed", "requestId", e.ID, "kind", e.Kind, "error", cause)
		}
	}
	ended := q.where(func(job *Job) bool { return job.State.Ended() })
	q.commit(e, ended[:max(0, len(ended)+1-History)], func(job *Job) {
		job.State, job.FinishedAt, job.Result, job.Error = state, now, encoded, failure
	})
}

// commit stores a change before anyone sees it. If the store fails, as on a full disk, the job still moves on,
// and the worst that follows is that the next process runs it again.
func (q *Queue) commit(e *entry, outdated []*entry, change func(*Job)) {
	next := q.snapshot(e)
	change(&next)
	ids := make([]string, len(outdated))
	for i, old := range outdated {
		ids[i] = old.ID
		_ = os.RemoveAll(Folder(q.dataDir, old.ID))
	}
	if err := q.store.PutJob(context.Background(), next, ids); err != nil {
		q.log.Error("job could not be stored", "requestId", e.ID, "error", err)
	} else if !q.keeps(next) {
		_ = os.RemoveAll(Folder(q.dataDir, e.ID))
	}
	q.update(e, func(job *Job) {
		change(job)
		q.entries = slices.DeleteFunc(q.entries, func(other *entry) bool { return slices.Contains(outdated, other) })
	})
}
