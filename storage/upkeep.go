package storage

import (
	"context"
	"maps"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/ingest"
	"floatchat/internal/parallel"
	"floatchat/internal/query"
)

// Rebuild derives every profile's values again from its stored levels, and reports how many are done.
// It commits as it goes, so other writers wait for one batch at most, and a question never sees a profile missing.
func (s *Store) Rebuild(ctx context.Context, report func(done, total int)) error {
	var ids []argo.ID
	err := s.writeData(ctx, func(tx *transaction) (err error) {
		tx.change.Everything = true
		for _, table := range derivedTableNames() {
			if err := tx.exec(ctx, "DELETE FROM "+table+" WHERE id NOT IN (SELECT id FROM copies)"); err != nil {
				return err
			}
		}
		if err := tx.exec(ctx, "DELETE FROM file_extents WHERE checksum NOT IN (SELECT checksum FROM files)"); err != nil {
			return err
		}
		ids, err = tx.storedIDs(ctx)
		return err
	})
	if err != nil {
		return err
	}
	done := 0
	report(done, len(ids))
	for some := range slices.Chunk(ids, derivedAtOnce) {
		if err := s.rebuildSome(ctx, some); err != nil {
			return err
		}
		done += len(some)
		report(done, len(ids))
	}
	return nil
}

// rebuildSome does the science before it takes its turn to write, and again only if a copy has changed meanwhile.
func (s *Store) rebuildSome(ctx context.Context, ids []argo.ID) error {
	var editions map[ingest.Slot]argo.Edition
	var derived []*query.Derived
	derive := func(tx *transaction) error {
		current, err := tx.Editions(ctx, ids)
		if err != nil || editions != nil && maps.Equal(current, editions) {
			return err
		}
		profiles, err := tx.Profiles(ctx, ids)
		editions, derived = current, parallel.Each(profiles, query.Derive)
		return err
	}
	if err := s.read(ctx, derive); err != nil {
		return err
	}
	return s.writeData(ctx, func(tx *transaction) error {
		if err := derive(tx); err != nil {
			return err
		}
		return tx.PutDerived(ctx, derived, ids)
	})
}
