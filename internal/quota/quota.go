// Package quota bounds how much is under way at once, in all and for each user. What does not fit is refused, and never queued.
package quota

import (
	"context"
	"sync"

	"floatchat/internal/fault"
	"floatchat/internal/telemetry"
	"floatchat/internal/user"
)

// Quota is safe for concurrent use.
type Quota struct {
	// What completes "16 …", as "questions are being answered".
	What string
	// Most may be under way, and Each of them for any user but the local one.
	Most, Each int

	mu        sync.Mutex
	taken     int
	byAccount map[string]int
}

// Enter counts one more for a context's user until leave is called, or refuses it with RATE_LIMIT_EXCEEDED.
func (q *Quota) Enter(ctx context.Context) (leave func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	var refusal *fault.Error
	switch account := user.Of(ctx).Account(); {
	case account != user.Local.ID && q.byAccount[account] >= q.Each:
		refusal = fault.New(fault.RateLimitExceeded, "%d of your %s already. Try again when one has ended.", q.Each, q.What)
	case q.taken >= q.Most:
		refusal = fault.New(fault.RateLimitExceeded, "%d %s already. Try again in a moment.", q.Most, q.What)
	default:
		q.add(account, 1)
		return sync.OnceFunc(func() {
			q.mu.Lock()
			defer q.mu.Unlock()
			q.add(account, -1)
		}), nil
	}
	telemetry.Refused(telemetry.Overloaded)
	refusal.Stage, refusal.RetryAfterSeconds = fault.StageInput, 1
	return nil, refusal
}

func (q *Quota) add(account string, change int) {
	if q.byAccount == nil {
		q.byAccount = map[string]int{}
	}
	q.taken += change
	if q.byAccount[account] += change; q.byAccount[account] == 0 {
		delete(q.byAccount, account)
	}
}

// Taken returns how many are under way.
func (q *Quota) Taken() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.taken
}
