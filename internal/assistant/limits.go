package assistant

import (
	"context"

	"floatchat/internal/fault"
	"floatchat/internal/user"
)

// So many runs and live answers may be under way in one process, and so many of them for one user. More are refused.
const (
	MaxActiveRuns      = 256
	MaxActiveRunsEach  = 16
	MaxLiveAnswers     = 256
	MaxLiveAnswersEach = 32
)

// allowance counts what is under way, under the assistant's lock.
type allowance struct {
	what       string
	most, each int
	total      int
	byUser     map[string]int
}

func runAllowance() allowance {
	return allowance{what: "questions are being answered", most: MaxActiveRuns, each: MaxActiveRunsEach, byUser: map[string]int{}}
}

func liveAllowance() allowance {
	return allowance{what: "live answers are being followed", most: MaxLiveAnswers, each: MaxLiveAnswersEach, byUser: map[string]int{}}
}

// enter counts one more for a context's user, or refuses it. The caller holds the lock.
func (a *Assistant) enter(ctx context.Context, of *allowance) error {
	var refusal *fault.Error
	switch owner := user.Of(ctx).ID; {
	case a.stopped.Err() != nil || a.drained != nil:
		refusal = fault.New(fault.ServerUnavailable, "FloatChat is shutting down.")
	case owner != user.Local.ID && of.byUser[owner] >= of.each:
		refusal = fault.New(fault.RateLimitExceeded, "%d of your %s already. Try again when one has ended.", of.each, of.what)
	case of.total >= of.most:
		refusal = fault.New(fault.RateLimitExceeded, "%d %s already. Try again in a moment.", of.most, of.what)
	default:
		of.total++
		of.byUser[owner]++
		return nil
	}
	refusal.RetryAfterSeconds = 1
	return refusal
}

func (l *allowance) leave(owner string) {
	l.total--
	if l.byUser[owner]--; l.byUser[owner] == 0 {
		delete(l.byUser, owner)
	}
}

// Drain refuses new runs and live answers from now on, and waits for the runs under way, or until ctx ends.
func (a *Assistant) Drain(ctx context.Context) {
	a.mu.Lock()
	first := a.drained == nil
	if first {
		a.drained = make(chan struct{})
	}
	drained := a.drained
	a.mu.Unlock()
	if first {
		go func() {
			a.performing.Wait()
			close(drained)
		}()
	}
	select {
	case <-drained:
	case <-ctx.Done():
	}
}
