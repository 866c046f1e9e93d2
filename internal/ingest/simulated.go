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
func Simulated(ctx context.Context, store Store, files iter.Seq[*argo.File]) (Counts, error) {
	var total Counts
	err := store.Load(ctx, func(tx Transaction) error {
		if err := admitSimulated(ctx, tx); err != nil {
			return err
		}
		counts, err := merge(ctx, tx, slices.Collect(files), nil)
		for _, count := range counts {
			total.Add(count)
		}
		return err
	})
	return total, err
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
			results[i].Outcome, results[i].Reason = Failed, "the table is of simulated floats, which never mix with real ones: load it into another data folder"
		}
	}
	return nil
}
