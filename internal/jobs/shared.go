package jobs

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Cluster is a store that several processes share.
type Cluster interface {
	// Jobs returns them all, the oldest first.
	Jobs(ctx context.Context) ([]Job, error)
	// CurrentJobs returns, the oldest first, those that are unfinished, were created after a time, or have one of some IDs.
	CurrentJobs(ctx context.Context, after time.Time, ids []string) ([]Job, error)
	// DecideJob shows decide all the jobs, or only that with an ID, while no other process can change one.
	// It stores the job that decide returns, if any, and deletes those with the outdated IDs.
	DecideJob(ctx context.Context, id string, decide func(jobs []Job) (put *Job, outdated []string, err error)) error

	Lease(ctx context.Context) (Lease, error)
	// Leased returns the test of whether some lease has a name.
	Leased(ctx context.Context) (func(name string) bool, error)
	// Work calls work, until the Dispatcher is stopped, with IDs that this or any other process has dispatched.
	Work(ctx context.Context, work func(ctx context.Context, id string), log *slog.Logger) (Dispatcher, error)
}

// Lease holds names against every other, until it is closed or its process dies.
type Lease interface {
	// Take reports whether the lease now has a name.
	Take(ctx context.Context, name string) (bool, error)
	// Check fails once the names may have been lost. A lease that goes unchecked for half a minute loses them.
	Check(ctx context.Context) error
	Close()
}

// Dispatcher hands a job's ID to one of the processes that work.
type Dispatcher interface {
	Dispatch(ctx context.Context, id string) error
	Stop()
}

// pollInterval is how often a running job is saved, and a followed one is read.
const pollInterval = 250 * time.Millisecond

// Shared is the Runner of processes that share a database. Whoever runs a job leases it and its lane,
// so the death of that process frees both at once. A server runs any job, and a command only those that it asks for.
type Shared struct {
	cluster Cluster
	dataDir string
	workers Workers
	log     *slog.Logger

	open    context.Context
	close   context.CancelFunc
	running sync.WaitGroup
	// attending is set in a server, which looks for jobs to dispatch whenever wake is signalled.
	attending atomic.Bool
	wake      chan struct{}
	latest    news
}

// NewShared returns a runner that has started nothing.
func NewShared(cluster Cluster, dataDir string, workers Workers, log *slog.Logger) *Shared {
	s := &Shared{cluster: cluster, dataDir: dataDir, workers: workers, log: log, wake: make(chan struct{}, 1)}
	s.open, s.close = context.WithCancel(context.Background())
	return s
}

// Close implements Runner.
func (s *Shared) Close() {
	s.close()
	s.running.Wait()
}

func leaseName(id string) string { return "job " + id }

// withPauses reads jobs, and shows those whose process has died as paused.
func (s *Shared) withPauses(ctx context.Context, read func() ([]Job, error)) ([]Job, error) {
	jobs, err := read()
	if err != nil || !slices.ContainsFunc(jobs, func(job Job) bool { return job.State == Running }) {
		return jobs, err
	}
	leased, err := s.cluster.Leased(ctx)
	if err != nil {
		return nil, err
	}
	abandoned := slices.DeleteFunc(slices.Clone(jobs), func(job Job) bool { return job.State != Running || leased(leaseName(job.ID)) })
	if len(abandoned) == 0 {
		return jobs, nil
	}
	jobs, err = read() // They may only have ended meanwhile.
	for i, job := range jobs {
		if job.State == Running && slices.ContainsFunc(abandoned, func(was Job) bool { return was.ID == job.ID && was.StartedAt.Equal(job.StartedAt) }) {
			jobs[i].State = Paused
		}
	}
	return jobs, err
}

func visible(ctx context.Context, jobs []Job) []Job {
	return slices.DeleteFunc(jobs, func(job Job) bool { return !job.visibleTo(ctx) })
}

// Job implements Runner.
func (s *Shared) Job(ctx context.Context, id string) (Job, error) {
	current, err := s.withPauses(ctx, func() ([]Job, error) { return s.cluster.CurrentJobs(ctx, time.Now(), []string{id}) })
	if err != nil {
		return Job{}, err
	} else if i := slices.IndexFunc(current, func(job Job) bool { return job.ID == id && job.visibleTo(ctx) }); i >= 0 {
		return current[i], nil
	}
	return Job{}, NotFound(id)
}

// List implements Runner.
func (s *Shared) List(ctx context.Context) ([]Job, error) {
	all, err := s.withPauses(ctx, func() ([]Job, error) { return s.cluster.Jobs(ctx) })
	slices.Reverse(all)
	return visible(ctx, all), err
}

// Submit implements Runner.
func (s *Shared) Submit(ctx context.Context, request Request) (Job, error) {
	job, err := s.workers.newJob(ctx, request)
	if err != nil {
		return Job{}, err
	}
	added := false
	err = s.cluster.DecideJob(ctx, "", func(all []Job) (*Job, []string, error) {
		same, err := admit(ctx, job, all)
		if added = same == nil && err == nil; added {
			// Before any server can see it, since a command's job may name a folder of the command's own machine.
			return &job, nil, s.want(ctx, job)
		} else if same != nil {
			job = *same
		}
		return nil, nil, err
	})
	if err == nil && !added {
		err = s.want(ctx, job)
	}
	s.lookSoon()
	return job, err
}

// Resume implements Runner.
func (s *Shared) Resume(ctx context.Context, id string) error {
	job, err := s.Job(ctx, id)
	if err != nil {
		return err
	}
	return s.want(ctx, job)
}

// Cancel implements Runner.
func (s *Shared) Cancel(ctx context.Context, id string) (last Job, err error) {
	if _, err := s.Job(ctx, id); err != nil {
		return last, err
	}
	if err := s.change(ctx, id, func(job *Job) { job.Cancelling = true }); err != nil {
		return last, err
	}
	err = s.poll(ctx, func() (bool, error) {
		if last, err = s.Job(ctx, id); err != nil || last.State.Ended() {
			return true, err
		}
		s.attempt(ctx, id) // If nobody has the job, this ends it.
		return false, nil
	})
	return last, err
}

// change leaves a job that has ended as it is.
func (s *Shared) change(ctx context.Context, id string, change func(*Job)) error {
	return s.cluster.DecideJob(ctx, id, func(found []Job) (*Job, []string, error) {
		if len(found) == 0 || found[0].State.Ended() {
			return nil, nil, nil
		}
		change(&found[0])
		return &found[0], nil, nil
	})
}
