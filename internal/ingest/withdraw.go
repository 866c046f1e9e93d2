package ingest

import (
	"context"
	"slices"
	"strconv"

	"floatchat/internal/argo"
	"floatchat/internal/parallel"
	"floatchat/internal/query"
)

// Withdraw removes items from the store, and counts the profiles that are left with no copy.
// A profile that keeps its other copy is derived again from that. A float goes with the last thing that tells of it.
func Withdraw(ctx context.Context, tx Transaction, items []argo.Item) (gone int, err error) {
	var ids []argo.ID
	var floats, undescribed []string
	for _, item := range items {
		wmo := strconv.FormatInt(item.ID().WMO(), 10)
		if floats = append(floats, wmo); item.Kind() == argo.Metadata {
			undescribed = append(undescribed, wmo)
		} else {
			ids = append(ids, item.ID())
		}
	}
	stored, err := tx.Editions(ctx, ids)
	if err != nil {
		return 0, err
	}
	var slots []Slot
	ids = ids[:0]
	for _, item := range items {
		slot := Slot{item.ID(), item.Kind()}
		if _, ok := stored[slot]; ok {
			slots, ids = append(slots, slot), append(ids, slot.ID)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if err := tx.PutCopies(ctx, nil, slots); err != nil {
		return 0, err
	}
	remaining, err := tx.Profiles(ctx, ids)
	if err != nil {
		return 0, err
	}
	if err := tx.PutDerived(ctx, parallel.Each(remaining, query.Derive), ids); err != nil {
		return 0, err
	}
	return len(ids) - len(remaining), tx.RemoveEmptyFloats(ctx, slices.Compact(floats), undescribed)
}
