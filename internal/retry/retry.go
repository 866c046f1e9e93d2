// Package retry tries again, after growing waits, what failed for a reason that may pass.
package retry

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	backoff "github.com/sethvargo/go-retry"
)

// Policy says how often and how soon to try again.
type Policy struct {
	Retries int
	// First is the wait before the first retry. Each later one is twice as long.
	First time.Duration
	// Longest is the most that the other side may ask for. Past it, the attempt's error is final.
	Longest time.Duration
	// Rest, when set, replaces CircuitRest for a service that is near and cheap to try.
	Rest time.Duration
	// Scale, when set, turns each wait into the one that is really spent, for tests.
	Scale func(time.Duration) time.Duration
}

// Default is three retries, after 1, 2 and 4 seconds.
var Default = Policy{Retries: 3, First: time.Second, Longest: 5 * time.Minute}

type passing struct {
	error
	after time.Duration
}

func (p *passing) Unwrap() error { return p.error }

// Transient marks an error as one that may pass.
func Transient(err error) error { return After(0, err) }

// After marks an error as one that may pass, but not before a wait that the other side asked for.
func After(wait time.Duration, err error) error { return &passing{err, wait} }

// IsTransient reports whether an error was marked by Transient or After.
func IsTransient(err error) bool {
	_, marked := errors.AsType[*passing](err)
	return marked
}

// Do calls attempt until it succeeds, fails with an unmarked error, or has had its retries. It returns the last error.
func (p Policy) Do(ctx context.Context, attempt func(context.Context) error) error {
	var asked time.Duration
	schedule := backoff.WithMaxRetries(uint64(p.Retries), backoff.NewExponential(p.First))
	next := backoff.BackoffFunc(func() (time.Duration, bool) {
		wait, stop := schedule.Next()
		if stop || asked > p.Longest {
			return 0, true
		}
		return p.Spent(max(wait, asked)), false
	})
	return backoff.Do(ctx, next, func(ctx context.Context) error {
		err := attempt(ctx)
		if failure, marked := errors.AsType[*passing](err); marked {
			asked = failure.after
			return backoff.RetryableError(err)
		}
		return err
	})
}

// Spent returns how long a wait really takes.
func (p Policy) Spent(wait time.Duration) time.Duration {
	if p.Scale != nil {
		return p.Scale(wait)
	}
	return wait
}

// Asked returns the wait in a reply's Retry-After header, or 0. A date counts from the reply's own clock.
func Asked(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(until.Sub(now), 0)
}
