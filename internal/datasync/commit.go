package datasync

import (
	"context"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/ingest"
	"floatchat/internal/slicex"
)

// batch is the arrivals of one transaction.
type batch struct {
	arrivals []arrival
	files    ingest.FetchedBatch
	// These gather the arrivals' fields of the same names.
	synced   []Synced
	barren   []argo.Item
	replaces []string

	// The rest is what storing it did. before and after are the editions of its profiles.
	before, after    map[ingest.Slot]argo.Edition
	removed          int
	removedSimulated bool
}

func (b *batch) add(a arrival) (full bool) {
	b.arrivals, b.synced = append(b.arrivals, a), append(b.synced, a.synced...)
	b.barren, b.replaces = append(b.barren, a.barren...), append(b.replaces, a.replaces...)
	return a.file != nil && b.files.Add(*a.file)
}

// store puts the files in together with the note that they are synced, so neither is ever there without the other.
func (b *batch) store(ctx context.Context, tx Transaction, selection string) error {
	if err := tx.ForgetFailures(ctx, b.replaces); err != nil {
		return err
	}
	items := slicex.Map(b.synced, func(s Synced) argo.Item { return s.Item })
	ids := slicex.Map(items, argo.Item.ID)
	var emptied []argo.Item
	results, err := b.files.Commit(ctx, tx, func() (revised []argo.Item, err error) {
		if b.before, err = tx.Editions(ctx, ids); err != nil {
			return nil, err
		}
		notOwn, err := tx.PutSynced(ctx, b.synced)
		for _, item := range notOwn {
			if slices.Contains(b.barren, item) {
				emptied = append(emptied, item)
			} else {
				revised = append(revised, item)
			}
		}
		return revised, err
	})
	if err != nil {
		return err
	}
	b.removedSimulated = slices.ContainsFunc(results, func(r ingest.FileResult) bool { return r.RemovedSimulated })
	if b.removed, err = ingest.Withdraw(ctx, tx, emptied); err != nil {
		return err
	}
	if b.after, err = tx.Editions(ctx, ids); err != nil {
		return err
	}
	return tx.Hold(ctx, selection, items)
}

func (r *run) commit(ctx context.Context, selection string, b *batch) error {
	if len(b.arrivals) == 0 {
		return nil
	}
	if err := r.store.Sync(ctx, func(tx Transaction) error { return b.store(ctx, tx, selection) }); err != nil {
		return err
	}
	r.countProfiles(b)
	r.countFiles(b.arrivals)
	r.announce(Fetching)
	return nil
}

// countProfiles counts a profile once, though its core and synthetic copies come in different files.
func (r *run) countProfiles(b *batch) {
	r.report.Removed, r.report.RemovedSimulated = r.report.Removed+b.removed, r.report.RemovedSimulated || b.removedSimulated
	copiesOf := func(editions map[ingest.Slot]argo.Edition, id argo.ID) [2]string {
		return [2]string{editions[ingest.Slot{ID: id, Kind: argo.Core}].Checksum, editions[ingest.Slot{ID: id, Kind: argo.Synthetic}].Checksum}
	}
	for _, synced := range b.synced {
		id := synced.Item.ID()
		before, after := copiesOf(b.before, id), copiesOf(b.after, id)
		if synced.Item.Kind() == argo.Metadata || r.counted[id] || after == [2]string{} {
			continue
		}
		switch r.counted[id] = true; before {
		case [2]string{}:
			r.report.Profiles.New++
		case after:
			r.report.Profiles.Unchanged++
		default:
			r.report.Profiles.Updated++
		}
	}
}

func (r *run) countFiles(arrivals []arrival) {
	report, progress := &r.report, &r.progress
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
