package jobs

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
)

var errCancelled = errors.New("the job was cancelled")

// dispatch starts the oldest queued job of each idle lane. The caller holds deciding, as for start and end.
func (q *Queue) dispatch() {
	busy := map[string]bool{}
	for _, e := range q.where(func(job *Job) bool { return job.State == Running }) {
		busy[q.workers.laneOf(q.snapshot(e))] = true
	}
	for _, e := range q.where(func(job *Job) bool { return job.State == Queued }) {
		worker, lane := q.workers[e.Kind], q.workers.laneOf(q.snapshot(e))
		switch refusal := q.workers.refusal(q.snapshot(e)); {
		case q.open.Err() != nil || busy[lane]:
		case refusal != nil:
			q.end(e, nil, refusal)
		default:
			busy[lane] = true
			q.start(e, worker)
		}
	}
}

func (q *Queue) start(e *entry, worker Worker) {
	q.commit(e, nil, starting())
	ctx, stop := context.WithCancelCause(e.asOwner(cmp.Or(e.asked, context.Background())))
	release := context.AfterFunc(q.open, func() { stop(nil) })
	e.stop, e.asked = stop, nil
	task := q.workers.task(q.dataDir, q.snapshot(e), q.all(), func(change func(*Job)) { q.update(e, change) })
	q.running.Go(func() {
		defer stop(nil)
		defer release()
		result, err := worker.work(ctx, task, e.Args)
		q.deciding.Lock()
		defer q.deciding.Unlock()
		switch e.stop = nil; {
		case err != nil && errors.Is(context.Cause(ctx), errCancelled):
			q.end(e, result, errCancelled)
		case err != nil && q.open.Err() != nil:
			q.commit(e, nil, func(job *Job) { job.State = Paused })
		default:
			q.end(e, result, err)
		}
		q.dispatch()
	})
}

func (q *Queue) end(e *entry, result any, err error) {
	q.commit(e, outdated(q.all()), ending(e.ID, e.Kind, result, err, q.log))
}

// commit stores a change before anyone sees it. If the store fails, as on a full disk, the job still moves on,
// and the worst that follows is that the next process runs it again.
func (q *Queue) commit(e *entry, outdated []string, change func(*Job)) {
	next := q.snapshot(e)
	change(&next)
	for _, old := range outdated {
		_ = os.RemoveAll(Folder(q.dataDir, old))
	}
	if err := q.store.PutJob(context.Background(), next, outdated); err != nil {
		q.log.Error("job could not be stored", "requestId", e.ID, "error", err)
	} else if !q.workers.keeps(next) {
		_ = os.RemoveAll(Folder(q.dataDir, e.ID))
	}
	q.update(e, func(job *Job) {
		change(job)
		q.entries = slices.DeleteFunc(q.entries, func(other *entry) bool { return slices.Contains(outdated, other.ID) })
	})
}
