package resolvers

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"floatchat/graph"
	"floatchat/graph/model"
	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
)

func (m mutation) Ask(ctx context.Context, input assistant.Request) (*model.AskPayload, error) {
	run, err := m.Assistant.Start(ctx, input)
	refusals, err := userErrors(ctx, err)
	return &model.AskPayload{Run: run, UserErrors: refusals}, err
}

// userErrors makes a refusal of the user's input into data, and leaves any other error as one.
func userErrors(ctx context.Context, err error, alsoRefusals ...fault.Code) ([]*fault.Error, error) {
	if err == nil {
		return nil, nil
	}
	refusal := fault.From(err)
	if !slices.Contains(append(alsoRefusals, fault.InvalidInput, fault.RateLimitExceeded, fault.SecurityViolation, fault.DataNotFound), refusal.Code) {
		return nil, err
	}
	refusal.Stage, refusal.RequestID = cmp.Or(refusal.Stage, fault.StageInput), cmp.Or(refusal.RequestID, graph.RequestID(ctx))
	return []*fault.Error{refusal}, nil
}

func (q query) Analyze(ctx context.Context, in intent.Intent, now *time.Time, deadlineSeconds *float64, explain bool, engine *answer.Engine) (*answer.Answer, error) {
	// The plan and the SQL have the charts' steps.
	drawn := slices.ContainsFunc(graphql.CollectAllFields(ctx), func(field string) bool { return field == "charts" || field == "plan" || field == "reproduction" })
	return q.Assistant.Answer(ctx, assistant.Request{
		Intent: &in, Now: orZero(now), DeadlineSeconds: deadlineSeconds, Explain: explain, Engine: orZero(engine), NoCharts: !drawn && !explain,
	}, nil)
}

func (m mutation) CancelRun(ctx context.Context, id string) (*model.CancelRunPayload, error) {
	run, err := m.run(ctx, id)
	if err == nil {
		run.Cancel()
	}
	refusals, err := userErrors(ctx, err)
	return &model.CancelRunPayload{Run: run, UserErrors: refusals}, err
}

func (s Services) run(ctx context.Context, id string) (*assistant.Run, error) {
	run, ok := s.Assistant.Run(ctx, id)
	if !ok {
		unknown := fault.New(fault.DataNotFound, "There is no run %.40q. It may have expired.", id).Suggest("Ask the question again.")
		unknown.Stage = fault.StageInput
		return nil, unknown
	}
	return run, nil
}

func (s subscription) LiveAnswer(ctx context.Context, in intent.Intent, now *time.Time) (<-chan *answer.LiveUpdate, error) {
	return s.Assistant.Live(ctx, in, orZero(now))
}

func (q query) Run(ctx context.Context, id string) (*assistant.Run, error) {
	if run, ok := q.Assistant.Run(ctx, id); ok {
		return run, nil
	}
	return nil, nil
}

func (s subscription) RunEvents(ctx context.Context, runID string) (<-chan answer.Event, error) {
	run, err := s.run(ctx, runID)
	if err != nil {
		return nil, err
	}
	events := make(chan answer.Event)
	go func() {
		defer close(events)
		for event := range run.Events(ctx) {
			select {
			case events <- event:
			case <-ctx.Done():
				return
			}
		}
	}()
	return events, nil
}

// orZero reads an optional argument.
func orZero[T any](argument *T) T { return *cmp.Or(argument, new(T)) }
