package resolvers

import (
	"context"
	"slices"

	"floatchat/graph/model"
	"floatchat/internal/catalog"
	"floatchat/internal/health"
)

func (q query) Status(ctx context.Context) (*model.Status, error) {
	holdings, err := q.Browser.Holdings(ctx)
	return &model.Status{Version: q.Version, Holdings: holdings}, err
}

func (s status) Parts(ctx context.Context, _ *model.Status) ([]*health.Part, error) {
	return pointers(s.Health.Parts(ctx), nil)
}

func (query) Variables(context.Context) ([]*catalog.Entry, error) { return catalog.Entries(), nil }

func (variableInfo) HasDepth(_ context.Context, entry *catalog.Entry) (bool, error) {
	return entry.Variable.HasDepth(), nil
}

func (variableInfo) IsSensor(_ context.Context, entry *catalog.Entry) (bool, error) {
	return slices.Contains(catalog.Sensors(), entry), nil
}
