package llm

import (
	"context"
	"errors"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/health"
	"floatchat/internal/retry"
)

// brisk retries soon and seldom, since someone is waiting.
var brisk = retry.Policy{Retries: 2, First: 250 * time.Millisecond, Longest: 5 * time.Second}

// preference is the operator's choice, with a circuit of its own. A request's own model or key has none,
// so that no caller can open the circuit on the others.
type preference struct {
	Choice
	circuit *retry.Circuit
}

// deliver makes a call with its retries, through the circuit if the choice is the operator's.
func (m *Models) deliver(ctx context.Context, choice Choice, c call) (body []byte, err error) {
	circuit := m.preferred.Load().circuit
	if usual, _ := m.complete(Choice{}); choice != usual {
		return m.persist(ctx, choice, c)
	}
	verdict := circuit.Do(func() error {
		body, err = m.persist(ctx, choice, c)
		// A caller's haste, or a question that the provider will not take, says nothing of the model.
		if err != nil && (ctx.Err() != nil || errors.Is(err, errTurnedDown)) {
			return context.Canceled
		}
		return err
	})
	if errors.Is(verdict, retry.ErrOpen) {
		return nil, failure(fault.ServerUnavailable, "%s", resting(choice)).Because(verdict)
	}
	return body, err
}

func resting(choice Choice) string {
	return services[choice.Provider].name + " keeps failing, so it is left alone for up to a minute."
}

// persist tries again what may pass, within the limit on one call. It returns the last attempt's error.
func (m *Models) persist(ctx context.Context, choice Choice, c call) (body []byte, err error) {
	ctx, cancel := context.WithTimeout(ctx, m.timeout)
	defer cancel()
	deadline, _ := ctx.Deadline()
	policy := m.policy
	policy.Longest = min(policy.Longest, time.Until(deadline)/2)
	ended := policy.Do(ctx, func(ctx context.Context) error {
		body, err = m.send(ctx, choice, c, m.timeout)
		return err
	})
	if ended != nil && (err == nil || errors.Is(ended, context.Canceled)) {
		return nil, fault.From(ended)
	}
	return body, err
}

// Probe is the health.Probe of the operator's model. It uses no network.
func (m *Models) Probe(context.Context) (health.State, string) {
	preferred := m.preferred.Load()
	if preferred.Provider == None {
		return health.Off, "No language model is chosen, so the grammar alone reads questions."
	}
	switch choice, err := m.complete(Choice{}); {
	case err != nil:
		return health.Down, err.Error()
	case preferred.circuit.IsOpen():
		return health.Down, resting(choice)
	}
	return health.On, ""
}
