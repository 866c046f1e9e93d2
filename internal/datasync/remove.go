package datasync

import (
	"context"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/ingest"
)

// itemsAtOnce bounds a transaction that only holds or releases.
const itemsAtOnce = 50_000

// Remove forgets a selection, and counts the profiles that went with it: those that neither another selection
// nor the user's own files hold. With keepData none go, and all count as the user's own from then on.
// It waits for a sync that is under way. If it is stopped part of the way, the selection is still remembered.
func (s *Syncer) Remove(ctx context.Context, id string, keepData bool) (removed int, err error) {
	if err := s.turn.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer s.turn.Release(1)
	records, err := s.requested(ctx, Request{IDs: []string{id}})
	if err != nil {
		return 0, err
	}
	id = records[0].ID
	var items []argo.Item
	err = s.store.SyncedItems(ctx, id, AllFloats, func(synced Synced, held bool) {
		if held {
			items = append(items, synced.Item)
		}
	})
	if err != nil {
		return 0, err
	}
	if removed, err = s.release(ctx, []string{id}, items, keepData); err != nil {
		return removed, err
	}
	return removed, s.store.Sync(ctx, func(tx Transaction) error { return tx.RemoveSelection(ctx, id) })
}

// release has selections give items up, and counts the profiles that are gone as a result.
func (s *Syncer) release(ctx context.Context, selections []string, items []argo.Item, keepData bool) (removed int, err error) {
	// In descending order, a float's metadata comes after its profiles, and so finds the float empty.
	slices.Sort(items)
	slices.Reverse(items)
	for some := range slices.Chunk(items, itemsAtOnce) {
		gone := 0
		err := s.store.Sync(ctx, func(tx Transaction) error {
			if keepData {
				if err := tx.Adopt(ctx, some); err != nil {
					return err
				}
			}
			loose, err := tx.Release(ctx, selections, some)
			if err != nil {
				return err
			}
			gone, err = ingest.Withdraw(ctx, tx, loose)
			return err
		})
		if err != nil {
			return removed, err
		}
		removed += gone
	}
	return removed, nil
}
