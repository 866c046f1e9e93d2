package assistant_test

import (
	"context"
	"sync/atomic"

	"floatchat/internal/argo"
	"floatchat/internal/query"
	"floatchat/storage"
)

// watched is a real store whose reads are counted, and can be held up or spoilt.
type watched struct {
	*storage.Store
	levelsRead, aggregates, snapshots atomic.Int64
	// before, when set, is called ahead of each aggregate, and beforeLevels with the number of profiles that will have been read.
	before       func(context.Context, query.Sample, query.Aggregation) error
	beforeLevels func(context.Context, int64) error
}

func watch(d desk) *watched { return &watched{Store: d.store} }

func (w *watched) Snapshot(ctx context.Context) (query.View, error) {
	w.snapshots.Add(1)
	view, err := w.Store.Snapshot(ctx)
	return watchedView{view, w}, err
}

type watchedView struct {
	query.View
	store *watched
}

func (v watchedView) Aggregate(ctx context.Context, sample query.Sample, a query.Aggregation) ([]query.Group, error) {
	if v.store.aggregates.Add(1); v.store.before != nil {
		if err := v.store.before(ctx, sample, a); err != nil {
			return nil, err
		}
	}
	return v.View.Aggregate(ctx, sample, a)
}

func (v watchedView) Profiles(ctx context.Context, ids []argo.ID) ([]argo.Profile, error) {
	if read := v.store.levelsRead.Add(int64(len(ids))); v.store.beforeLevels != nil {
		if err := v.store.beforeLevels(ctx, read); err != nil {
			return nil, err
		}
	}
	return v.View.Profiles(ctx, ids)
}

// stall waits as a query does that only its context can stop.
func stall(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}
