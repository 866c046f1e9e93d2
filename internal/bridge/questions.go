package bridge

import (
	"cmp"
	"context"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
)

// Questions is an assistant behind a bridge, for the ways in that are no tools.
type Questions struct {
	*assistant.Assistant
	Bridge *Bridge
}

// admit guards the texts that are read for their meaning. An Intent's labels and titles are only ever shown.
func (q Questions) admit(ctx context.Context, request assistant.Request) error {
	if err := q.Check(request); err != nil {
		return err
	}
	similar := cmp.Or(request.Intent, &intent.Intent{}).Similar
	return q.Bridge.Admit(ctx, "question", request.Question, cmp.Or(similar, &intent.Similarity{}).Description)
}

// Start is the assistant's, once the request is admitted.
func (q Questions) Start(ctx context.Context, request assistant.Request) (*assistant.Run, error) {
	if err := q.admit(ctx, request); err != nil {
		return nil, err
	}
	return q.Assistant.Start(ctx, request)
}

// Answer is the assistant's, once the request is admitted.
func (q Questions) Answer(ctx context.Context, request assistant.Request, sink operator.Sink) (*answer.Answer, error) {
	if err := q.admit(ctx, request); err != nil {
		return nil, err
	}
	return q.Assistant.Answer(ctx, request, sink)
}

// Live is the assistant's, once the Intent is admitted. Its updates are not counted.
func (q Questions) Live(ctx context.Context, in intent.Intent, now time.Time) (<-chan *answer.LiveUpdate, error) {
	if err := q.admit(ctx, assistant.Request{Intent: &in}); err != nil {
		return nil, err
	}
	return q.Assistant.Live(ctx, in, now)
}
