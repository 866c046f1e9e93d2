package resolvers

import (
	"cmp"
	"context"

	"floatchat/dataloaders"
	"floatchat/internal/argo"
	"floatchat/internal/browse"
	"floatchat/internal/fault"
)

func (q query) Float(ctx context.Context, wmo string) (*dataloaders.Float, error) {
	float, err := q.Browser.Float(ctx, wmo)
	if err != nil || float == nil {
		return nil, err
	}
	return dataloaders.SiblingFloats(q.Browser)(*float), nil
}

func (q query) Floats(ctx context.Context, filter *browse.ProfileFilter, first int, after *string) (*dataloaders.FloatConnection, error) {
	page, err := q.Browser.Floats(ctx, filter, browse.Window{First: first, After: orZero(after)})
	if err != nil {
		return nil, err
	}
	return browse.MapPage(page, dataloaders.SiblingFloats(q.Browser)), nil
}

func (q query) Profile(ctx context.Context, id, float *string, cycle *int, direction *argo.Direction) (*dataloaders.Profile, error) {
	key, err := profileKey(id, float, cycle, direction)
	if err != nil {
		return nil, err
	}
	profile, err := q.Browser.Profile(ctx, key)
	if err != nil || profile == nil {
		return nil, err
	}
	return dataloaders.SiblingProfiles(q.Browser)(*profile), nil
}

func profileKey(id, float *string, cycle *int, direction *argo.Direction) (argo.Key, error) {
	switch {
	case id != nil && float == nil && cycle == nil && direction == nil:
		return browse.ParseProfileID(*id)
	case id == nil && float != nil && cycle != nil:
		return argo.Key{Float: *float, Cycle: *cycle, Direction: cmp.Or(orZero(direction), argo.Ascending)}, nil
	}
	return argo.Key{}, fault.Invalid("Name a profile by id alone, or else by float and cycle.")
}

func (q query) Profiles(ctx context.Context, filter *browse.ProfileFilter, first int, after *string) (*dataloaders.ProfileConnection, error) {
	page, err := q.Browser.Profiles(ctx, filter, browse.Window{First: first, After: orZero(after)})
	if err != nil {
		return nil, err
	}
	return browse.MapPage(page, dataloaders.SiblingProfiles(q.Browser)), nil
}

func (q query) Measurements(
	ctx context.Context, profiles *browse.ProfileFilter, filter *browse.MeasurementFilter, first int, after *string,
) (*dataloaders.MeasurementConnection, error) {
	page, err := q.Browser.Measurements(ctx, profiles, filter, browse.Window{First: first, After: orZero(after)})
	if err != nil {
		return nil, err
	}
	return dataloaders.Measurements(q.Browser, page.Page, page.Profiles), nil
}

type connection[T browse.Node] struct{}

func (connection[T]) Edges(_ context.Context, page *browse.Page[T]) ([]*browse.Edge[T], error) {
	edges := make([]*browse.Edge[T], len(page.Nodes))
	for i, node := range page.Nodes {
		edges[i] = &browse.Edge[T]{Node: node, Cursor: node.Cursor()}
	}
	return edges, nil
}

func (connection[T]) TotalCount(ctx context.Context, page *browse.Page[T]) (int, error) {
	return page.TotalCount(ctx)
}

// measurementConnection has a nullable count, so that a count which is refused does not take its page with it.
type measurementConnection struct {
	connection[*dataloaders.Measurement]
}

func (measurementConnection) TotalCount(ctx context.Context, page *dataloaders.MeasurementConnection) (*int, error) {
	total, err := page.TotalCount(ctx)
	return &total, err
}
