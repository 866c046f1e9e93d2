package retry

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sony/gobreaker/v2"
)

// So many failures in a row open a circuit, and it stays open so long.
const (
	CircuitFailures = 5
	CircuitRest     = time.Minute
)

// ErrOpen is the error of an attempt that was not made.
var ErrOpen = errors.New("the circuit is open")

// Circuit spares a service that keeps failing, and its callers the wait. After a rest it lets one attempt through.
// It is safe for concurrent use.
type Circuit struct {
	breaker *gobreaker.CircuitBreaker[struct{}]
}

// NewCircuit returns a closed circuit, whose rest the policy scales.
func (p Policy) NewCircuit() *Circuit {
	return &Circuit{gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:     p.Spent(cmp.Or(p.Rest, CircuitRest)),
		ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= CircuitFailures },
		IsExcluded:  func(err error) bool { return errors.Is(err, context.Canceled) },
	})}
}

// Do makes an attempt, or gives ErrOpen. Any error of the attempt but its caller's leaving counts as a failure.
func (c *Circuit) Do(attempt func() error) error {
	_, err := c.breaker.Execute(func() (struct{}, error) { return struct{}{}, attempt() })
	if errors.Is(err, gobreaker.ErrOpenState) || errors.Is(err, gobreaker.ErrTooManyRequests) {
		return ErrOpen
	}
	return err
}

// IsOpen reports whether attempts are being refused.
func (c *Circuit) IsOpen() bool { return c.breaker.State() == gobreaker.StateOpen }
