package datasync

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"floatchat/internal/argo"
	"floatchat/internal/fault"
	"floatchat/internal/gdac"
	"floatchat/internal/ingest"
	"floatchat/internal/slicex"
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

// batch is the arrivals of one transaction.
type batch struct {
	arrivals []arrival
	files    ingest.FetchedBatch
}

func (b *batch) add(a arrival) (full bool) {
	b.arrivals = append(b.arrivals, a)
	return a.file != nil && b.files.Add(*a.file)
}

// commit stores the files together with the note that they are synced, so neither is ever there without the other.
func (r *run) commit(ctx context.Context, selection string, b *batch) error {
	if len(b.arrivals) == 0 {
		return nil
	}
	var synced []Synced
	var barren []argo.Item
	for _, a := range b.arrivals {
		synced, barren = append(synced, a.synced...), append(barren, a.barren...)
	}
	var results []ingest.FileResult
	removed := 0
	err := r.store.Sync(ctx, func(tx Transaction) (err error) {
		var notOwn []argo.Item
		results, err = b.files.Commit(ctx, tx, func() (_ []argo.Item, err error) {
			notOwn, err = tx.PutSynced(ctx, synced)
			return slices.DeleteFunc(slices.Clone(notOwn), func(item argo.Item) bool { return slices.Contains(barren, item) }), err
		})
		if err != nil {
			return err
		}
		if removed, err = ingest.Withdraw(ctx, tx, slices.DeleteFunc(barren, func(item argo.Item) bool { return !slices.Contains(notOwn, item) })); err != nil {
			return err
		}
		return tx.Hold(ctx, selection, slicex.Map(synced, func(s Synced) argo.Item { return s.Item }))
	})
	if err != nil {
		return err
	}
	r.report.Removed += removed
	r.tally(b.arrivals, results)
	r.announce(Fetching)
	return nil
}

func (r *run) tally(arrivals []arrival, results []ingest.FileResult) {
	report, progress := &r.report, &r.progress
	for _, result := range results {
		report.Profiles.Add(result.Counts)
		report.RemovedSimulated = report.RemovedSimulated || result.RemovedSimulated
	}
	for _, a := range arrivals {
		progress.FilesDone, progress.Files, progress.Bytes = progress.FilesDone+1, progress.Files+a.more, progress.Bytes+int64(a.bytes)
		if a.bytes > 0 {
			report.Files, report.Bytes = report.Files+1, report.Bytes+int64(a.bytes)
		}
		if a.failed != nil {
			report.fail(*a.failed)
		}
		if a.skipped != nil {
			report.skip(*a.skipped)
		}
	}
}
