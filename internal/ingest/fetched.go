package ingest

import (
	"context"
	"maps"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// Fetched is a file that a sync has read, and not yet stored.
type Fetched struct{ file readFile }

// ReadFetched decodes a file and keeps the items that wanted accepts, each given with its edition.
// A metadata file's edition has only its date. It returns what became of the file so far.
func ReadFetched(source string, data []byte, wanted func(argo.Item, argo.Edition) bool) (Fetched, FileResult) {
	file := readBytes(source, data, false)
	content, floats := file.content, map[string]bool{}
	content.Copies = slices.DeleteFunc(content.Copies, func(c *argo.Copy) bool { return !wanted(c.ID().Item(c.Kind), c.Edition) })
	for _, c := range content.Copies {
		floats[c.Float], file.derived = true, append(file.derived, query.Derive(argo.Profile{}.With(c)))
	}
	content.Floats = slices.DeleteFunc(content.Floats, func(f *argo.Float) bool {
		if f.FromMetadata {
			return !wanted(argo.MetadataItem(f.WMO), argo.Edition{Updated: f.Updated})
		}
		return !floats[f.WMO]
	})
	return Fetched{file}, file.result
}

// Unfetched returns the record of a file that could not be had.
func Unfetched(source, reason string) Fetched {
	return Fetched{readFile{result: FileResult{Path: source, Outcome: Failed, Reason: reason}, content: &argo.File{}}}
}

// FetchedBatch is the files of one transaction.
type FetchedBatch struct{ batch batch }

// Add adds a file, and reports whether the batch is now full.
func (b *FetchedBatch) Add(file Fetched) (full bool) {
	b.batch.add(file.file)
	return b.batch.full()
}

// Commit stores the files in tx. record is called before any is stored, and returns the items whose stored edition
// gives way whatever its rank: the source has revised them, and a revision need not be newer or better checked.
func (b *FetchedBatch) Commit(ctx context.Context, tx Transaction, record func() ([]argo.Item, error)) ([]FileResult, error) {
	return commit(ctx, &revising{Transaction: tx, record: record}, b.batch.files)
}

// revising is a Store of one open transaction, in which the revised items lose to any other edition.
type revising struct {
	Transaction
	record  func() ([]argo.Item, error)
	revised map[argo.Item]bool
	// fresh are the editions that are about to be stored.
	fresh map[argo.Item]argo.Edition
}

func (r *revising) Load(_ context.Context, change func(Transaction) error) error { return change(r) }

func (r *revising) Claim(_ context.Context, files []*argo.File) error {
	items, err := r.record()
	r.revised, r.fresh = map[argo.Item]bool{}, map[argo.Item]argo.Edition{}
	for _, item := range items {
		r.revised[item] = true
	}
	for _, c := range slices.Concat(slicex.Map(files, func(file *argo.File) []*argo.Copy { return file.Copies })...) {
		r.fresh[c.ID().Item(c.Kind)] = c.Edition
	}
	return err
}

func (r *revising) Editions(ctx context.Context, ids []argo.ID) (map[Slot]argo.Edition, error) {
	editions, err := r.Transaction.Editions(ctx, ids)
	for slot, stored := range editions {
		item := slot.ID.Item(slot.Kind)
		if r.revised[item] && stored.Checksum != r.fresh[item].Checksum {
			editions[slot] = argo.Edition{}
		}
	}
	return editions, err
}

func (r *revising) Floats(ctx context.Context, wmos []string) (map[string]*argo.Float, error) {
	floats, err := r.Transaction.Floats(ctx, wmos)
	maps.DeleteFunc(floats, func(wmo string, _ *argo.Float) bool { return r.revised[argo.MetadataItem(wmo)] })
	return floats, err
}
