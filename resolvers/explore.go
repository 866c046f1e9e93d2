package resolvers

import (
	"context"

	"floatchat/internal/answer"
	"floatchat/internal/browse"
	"floatchat/internal/chart"
	"floatchat/internal/intent"
)

func (q query) Starters(ctx context.Context) ([]*answer.Suggestion, error) {
	return pointers(q.Services.Starters.List(ctx))
}

func (q query) Wording(_ context.Context, in intent.Intent) (string, error) {
	return q.Assistant.Wording(in)
}

func (q query) FloatPositions(ctx context.Context, filter *browse.ProfileFilter) (*browse.Positions, error) {
	return q.Browser.Positions(ctx, filter)
}

func (q query) Outline(_ context.Context, place intent.Place) (*chart.Outline, error) {
	return chart.OutlineOf(q.Places, place)
}
