package datasync

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"golang.org/x/sync/errgroup"

	"floatchat/internal/argo"
	"floatchat/internal/fault"
	"floatchat/internal/gdac"
)

const (
	// commitInterval is the most work that a kill can lose, and how soon questions see what has come.
	commitInterval = time.Second
	// maxOutages is how many files in a row may outlast their retries before the server is taken to be down.
	maxOutages = 3 * gdac.Connections
)

// fetch gets files over a few connections, and commits them in batches. When it stops, it keeps what has come.
func (r *run) fetch(ctx context.Context, w *work, f fetcher, tasks iter.Seq[task]) error {
	fetching, stop := context.WithCancel(ctx)
	arrivals := f.start(fetching, tasks)
	defer func() {
		stop()
		for range arrivals { //nolint:revive // It waits for the connections to end.
		}
	}()
	ticker := time.NewTicker(commitInterval)
	defer ticker.Stop()
	var next batch
	r.counted = map[argo.ID]bool{}
	outages := 0
	for {
		var due, ended bool
		var failure error
		select {
		case <-ticker.C:
			due = true
		case a, open := <-arrivals:
			if ended = !open; ended {
				failure = ctx.Err()
				break
			}
			if outages++; a.outage == nil {
				outages = 0
			}
			if _, busy := errors.AsType[*gdac.BusyError](a.outage); busy || outages >= maxOutages {
				ended, failure = true, fault.New(fault.ServerUnavailable, "The sync from %s stopped early: %v. What was fetched is kept.", w.Source, a.outage).Suggest(tryAnotherSource)
			}
			due = next.add(a)
		}
		if due || ended {
			if err := r.commit(context.WithoutCancel(ctx), w.ID, &next); err != nil || ended {
				return cmp.Or(err, failure)
			}
			next = batch{}
		}
	}
}

func (f fetcher) start(ctx context.Context, tasks iter.Seq[task]) <-chan arrival {
	arrivals := make(chan arrival, gdac.Connections)
	send := func(a arrival) {
		if ctx.Err() == nil || len(a.synced) > 0 { // A request that was stopped has not failed.
			arrivals <- a
		}
	}
	go func() {
		defer close(arrivals)
		var connections errgroup.Group
		connections.SetLimit(gdac.Connections)
		for t := range tasks {
			if ctx.Err() != nil {
				break
			}
			connections.Go(func() error {
				f.do(ctx, t, send)
				return nil
			})
		}
		_ = connections.Wait()
	}()
	return arrivals
}
