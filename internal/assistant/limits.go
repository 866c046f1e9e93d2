package assistant

import (
	"context"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/llm"
	"floatchat/internal/quota"
	"floatchat/internal/user"
)

// So many runs and live answers may be under way in one process, and so many of them for one user. More are refused.
const (
	MaxActiveRuns      = 256
	MaxActiveRunsEach  = 16
	MaxLiveAnswers     = 256
	MaxLiveAnswersEach = 32
)

// enter counts one more for a context's user, or refuses it. The caller holds the lock.
func (a *Assistant) enter(ctx context.Context, q *quota.Quota) (leave func(), err error) {
	// The local user's commands are served to the last, since they then take the data folder over.
	if a.stopped.Err() != nil || a.draining && user.Of(ctx).ID != user.Local.ID {
		refusal := fault.New(fault.ServerUnavailable, "FloatChat is shutting down.")
		refusal.RetryAfterSeconds = 1
		return nil, refusal
	}
	return q.Enter(ctx)
}

// Drain refuses all but the local user from now on, and waits until no run is under way, or ctx ends.
func (a *Assistant) Drain(ctx context.Context) {
	a.mu.Lock()
	a.draining = true
	a.mu.Unlock()
	for looks := time.Tick(10 * time.Millisecond); a.active.Taken() > 0 && ctx.Err() == nil; {
		<-looks
	}
}

// restrict keeps a stranger from the operator's models, from long runs, and from a history that others could read.
func (r *Request) restrict(ctx context.Context) error {
	r.Model = llm.Permitted(ctx, r.Model)
	switch asker := user.Of(ctx); {
	case asker.IsAnonymous() && r.ConversationID != "":
		return fault.New(fault.SecurityViolation, "A conversation needs an API token, or the cookie that the app gives a guest.").Suggest("Ask without one.")
	case asker.IsGuest() && r.deadline(false) > DefaultDeadline:
		return fault.New(fault.SecurityViolation, "Only a user who has signed in may set a deadline over %.0f seconds.", DefaultDeadline.Seconds())
	}
	return nil
}
