package jobs

import "context"

// Runner keeps jobs and runs them. It shows a user only those that they may see, and is safe for concurrent use.
type Runner interface {
	// Submit stores a job, and starts it in its turn. When the same work is already unfinished, it returns that job.
	Submit(ctx context.Context, request Request) (Job, error)
	// Job returns one job, or a DATA_NOT_FOUND error.
	Job(ctx context.Context, id string) (Job, error)
	// List returns every job, the newest first.
	List(ctx context.Context) ([]Job, error)
	// Follow sends a job as it stands, and again as it changes, until it has ended. A slow follower skips to the newest.
	// It returns the context's error, or context.Canceled, if ctx ends or the runner closes first.
	Follow(ctx context.Context, id string, send func(Job) error) error
	// FollowAll sends the unfinished jobs, and then any job that is added or changes. It ends only as Follow may early.
	FollowAll(ctx context.Context, send func(Job) error) error
	// Cancel stops a job, and returns it once it has stopped. What it had committed stays. An ended job stays as it is.
	Cancel(ctx context.Context, id string) (Job, error)
	// Resume takes up one job, if it is paused.
	Resume(ctx context.Context, id string) error
	// Attend takes up every paused job, calls ready, and then clears expired files away until ctx ends or the runner closes.
	Attend(ctx context.Context, ready func()) error
	// Close stops the running jobs where another process can take them up, and waits for their workers.
	Close()
}
