package ingest

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"floatchat/internal/argo"
)

// ErrRealData refuses simulated floats to a store that holds real ones: the two never mix.
var ErrRealData = errors.New("the store holds real data")

// Simulated loads simulated files into an empty store, or into one that holds only simulated ones.
// After each commit it reports how many profiles it has been through.
func Simulated(ctx context.Context, store Store, files iter.Seq[*argo.File], report func(profiles int)) (total Counts, err error) {
	making, stop := context.WithCancel(ctx)
	defer stop()
	batches := make(chan []*argo.File)
	go func() { // The next batch is made while the last is written.
		defer close(batches)
		for some := range inBatches(files) {
			select {
			case batches <- some:
			case <-making.Done():
				return
			}
		}
	}()
	profiles := 0
	for some := range batches {
		var counts []Counts
		err := store.Load(ctx, func(tx Transaction) (err error) {
			if err = admitSimulated(ctx, tx); err == nil {
				counts, err = merge(ctx, tx, some, nil)
			}
			return err
		})
		if err != nil {
			return total, err
		}
		for i, file := range some {
			if total.Add(counts[i]); len(file.Copies) > 0 && file.Copies[0].Kind == argo.Core {
				profiles += len(file.Copies)
			}
		}
		report(profiles)
	}
	return total, ctx.Err()
}

func inBatches(files iter.Seq[*argo.File]) iter.Seq[[]*argo.File] {
	return func(yield func([]*argo.File) bool) {
		var some []*argo.File
		var size batch
		for file := range files {
			some = append(some, file)
			if size.add(readFile{content: file}); size.full() {
				if !yield(some) {
					return
				}
				some, size = nil, batch{}
			}
		}
		if len(some) > 0 {
			yield(some)
		}
	}
}

func admitSimulated(ctx context.Context, tx Transaction) error {
	if simulated, err := tx.Simulated(ctx); err != nil || simulated {
		return err
	}
	if empty, err := tx.Empty(ctx); err != nil || !empty {
		return cmp.Or(err, ErrRealData)
	}
	return tx.MarkSimulated(ctx)
}

// keepApart lets real files remove simulated data, and takes simulated files out of a batch that would mix the two.
func keepApart(ctx context.Context, tx Transaction, files []*argo.File, results []FileResult) error {
	var err error
	if firstReal := slices.IndexFunc(files, func(file *argo.File) bool { return len(file.Floats) > 0 && !file.Simulated }); firstReal >= 0 {
		if results[firstReal].RemovedSimulated, err = tx.Simulated(ctx); results[firstReal].RemovedSimulated {
			err = tx.RemoveSimulated(ctx)
		}
		err = cmp.Or(err, ErrRealData)
	} else if slices.ContainsFunc(files, func(file *argo.File) bool { return file.Simulated }) {
		err = admitSimulated(ctx, tx)
	}
	if !errors.Is(err, ErrRealData) {
		return err
	}
	for i, file := range files {
		if file.Simulated {
			files[i], results[i].Extents = &argo.File{}, nil
			results[i].Outcome, results[i].Reason = Failed, "the file is of simulated floats, which never mix with real ones: load it into another data folder"
		}
	}
	return nil
}
