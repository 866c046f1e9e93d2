package jobs

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/slicex"
)

// Store keeps jobs.
type Store interface {
	// Jobs returns them all, the oldest first.
	Jobs(ctx context.Context) ([]Job, error)
	// PutJob adds or replaces a job, and deletes those with the outdated IDs.
	PutJob(ctx context.Context, job Job, outdated []string) error
}

// Queue is the Runner of an embedded store, in the process that holds its folder.
//
// The jobs that an earlier process left are paused until someone wants them, through Attend, Resume or Submit.
// A process that only answers a question therefore starts none, and does not even read them.
type Queue struct {
	store   Store
	dataDir string
	workers Workers
	log     *slog.Logger

	open    context.Context
	close   context.CancelFunc
	running sync.WaitGroup

	// deciding is held across each change of state and its commit, which may wait for an ingest's.
	// Readers and progress need only mu.
	deciding sync.Mutex
	loading  sync.Mutex
	loaded   bool

	mu      sync.Mutex
	entries []*entry // the oldest first
	version uint64
	changed chan struct{}
}

type entry struct {
	Job
	// version is the queue's at the job's last change.
	version uint64
	// asked has the values of the request that started the job, if this process took it.
	asked context.Context
	// stop is set while a worker has the job.
	stop context.CancelCauseFunc
}

// NewQueue returns a queue that has started nothing.
func NewQueue(store Store, dataDir string, workers Workers, log *slog.Logger) *Queue {
	q := &Queue{store: store, dataDir: dataDir, workers: workers, log: log, changed: make(chan struct{})}
	q.open, q.close = context.WithCancel(context.Background())
	return q
}

// Close implements Runner.
func (q *Queue) Close() {
	q.deciding.Lock()
	q.close()
	q.deciding.Unlock()
	q.running.Wait()
}

func (q *Queue) load(ctx context.Context) error {
	q.loading.Lock()
	defer q.loading.Unlock()
	if q.loaded {
		return nil
	}
	stored, err := q.store.Jobs(ctx)
	if err != nil {
		return err
	}
	q.mu.Lock()
	for _, job := range stored {
		if job.State == Running {
			job.Crashes++
		}
		if !job.State.Ended() {
			job.State = Paused
		}
		q.entries = append(q.entries, &entry{Job: job})
	}
	q.mu.Unlock()
	q.loaded = true
	q.workers.sweep(q.dataDir, q.all())
	return nil
}

// decide runs a change of state in its turn, and then starts what can run.
func (q *Queue) decide(ctx context.Context, change func() error) error {
	if err := q.load(ctx); err != nil {
		return err
	}
	q.deciding.Lock()
	defer q.deciding.Unlock()
	if err := q.open.Err(); err != nil {
		return err
	}
	defer q.dispatch()
	return change()
}

func (q *Queue) update(e *entry, change func(*Job)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	change(&e.Job)
	q.version++
	e.version = q.version
	close(q.changed)
	q.changed = make(chan struct{})
}

func (q *Queue) where(keep func(*Job) bool) []*entry {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(q.entries), func(e *entry) bool { return !keep(&e.Job) })
}

func (q *Queue) all() []Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slicex.Map(q.entries, func(e *entry) Job { return e.Job })
}

func (q *Queue) snapshot(e *entry) Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	return e.Job
}

func (q *Queue) find(ctx context.Context, id string) (*entry, error) {
	if err := q.load(ctx); err != nil {
		return nil, err
	}
	if found := q.where(func(job *Job) bool { return job.ID == id && job.visibleTo(ctx) }); len(found) > 0 {
		return found[0], nil
	}
	return nil, NotFound(id)
}

// NotFound is the error for an ID that no job has.
func NotFound(id string) error {
	return fault.New(fault.DataNotFound, "There is no job %.40q. The last %d are kept.", id, History)
}

// Job implements Runner.
func (q *Queue) Job(ctx context.Context, id string) (Job, error) {
	e, err := q.find(ctx, id)
	if err != nil {
		return Job{}, err
	}
	return q.snapshot(e), nil
}

// List implements Runner.
func (q *Queue) List(ctx context.Context) ([]Job, error) {
	if err := q.load(ctx); err != nil {
		return nil, err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	all := make([]Job, 0, len(q.entries))
	for _, e := range slices.Backward(q.entries) {
		if e.visibleTo(ctx) {
			all = append(all, e.Job)
		}
	}
	return all, nil
}

// Submit implements Runner.
func (q *Queue) Submit(ctx context.Context, request Request) (Job, error) {
	job, err := q.workers.newJob(ctx, request)
	if err != nil {
		return Job{}, err
	}
	var e *entry
	err = q.decide(ctx, func() error {
		same, err := admit(ctx, job, q.all())
		if err != nil {
			return err
		} else if same != nil {
			if e, err = q.find(ctx, same.ID); err == nil {
				q.want(e)
			}
			return err
		}
		e = &entry{Job: job, asked: context.WithoutCancel(ctx)}
		if err := q.store.PutJob(context.WithoutCancel(ctx), e.Job, nil); err != nil {
			return err
		}
		q.update(e, func(*Job) { q.entries = append(q.entries, e) })
		return nil
	})
	if err != nil {
		return Job{}, err
	}
	return q.snapshot(e), nil
}

func (q *Queue) want(e *entry) {
	if q.snapshot(e).State == Paused {
		q.update(e, func(job *Job) { job.State = Queued })
	}
}

// Resume implements Runner.
func (q *Queue) Resume(ctx context.Context, id string) error {
	return q.decide(ctx, func() error {
		e, err := q.find(ctx, id)
		if err == nil {
			q.want(e)
		}
		return err
	})
}

// Attend implements Runner.
func (q *Queue) Attend(ctx context.Context, ready func()) error {
	err := q.decide(ctx, func() error {
		for _, e := range q.where(func(job *Job) bool { return job.State == Paused }) {
			q.want(e)
		}
		return nil
	})
	if err == nil {
		ready()
	}
	for err == nil {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-q.open.Done():
			err = q.open.Err()
		case <-time.After(sweepInterval):
			q.workers.sweep(q.dataDir, q.all())
		}
	}
	return err
}

// Cancel implements Runner.
func (q *Queue) Cancel(ctx context.Context, id string) (last Job, err error) {
	err = q.decide(ctx, func() error {
		e, err := q.find(ctx, id)
		switch {
		case err != nil:
			return err
		case e.stop != nil:
			e.stop(errCancelled)
		case !q.snapshot(e).State.Ended():
			q.end(e, nil, errCancelled)
		}
		return nil
	})
	if err == nil {
		err = q.Follow(ctx, id, func(job Job) error { last = job; return nil })
	}
	return last, err
}
