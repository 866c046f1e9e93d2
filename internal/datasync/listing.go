package datasync

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/gdac"
)

// indexes are a source's. The core one is always there.
type indexes map[argo.Kind]*gdac.Index

// listing is what a source's indexes list in a selection.
type listing struct {
	indexes indexes
	// entries has each item once, in order.
	entries []gdac.Entry
	// cycles counts all the files of each float and kind, in the selection or not.
	cycles map[floatKind]int
}

type floatKind struct {
	wmo  int64
	kind argo.Kind
}

func floatKindOf(item argo.Item) floatKind { return floatKind{item.ID().WMO(), item.Kind()} }

// list finds the profiles that pass the filter, with the metadata of their floats.
// A biogeochemical profile brings its core file too, from which its temperature and salinity come.
func list(ctx context.Context, from indexes, f *filter, biogeochemical bool) (*listing, error) {
	l := &listing{indexes: from, cycles: map[floatKind]int{}}
	floats := map[int64]bool{}
	var synthetic []argo.ID
	scans := []struct {
		kind   argo.Kind
		blocks func(*gdac.Block) bool
		wanted func(*gdac.Entry) bool
	}{
		{argo.Synthetic, f.touches, f.holds},
		{argo.Core, f.touches, func(e *gdac.Entry) bool { return f.holds(e) && (!biogeochemical || has(synthetic, e.Item.ID())) }},
		{argo.Metadata, nil, func(e *gdac.Entry) bool { return floats[e.Item.ID().WMO()] }},
	}
	// Counting first spares the copies that a growing slice of millions would leave behind.
	count := 0
	tally := func(e *gdac.Entry) {
		if count, floats[e.Item.ID().WMO()] = count+1, true; biogeochemical && e.Item.Kind() == argo.Synthetic {
			synthetic = append(synthetic, e.Item.ID())
		}
	}
	for _, take := range []func(*gdac.Entry){tally, func(e *gdac.Entry) { l.entries = append(l.entries, *e) }} {
		l.entries = make([]gdac.Entry, 0, count)
		for _, scan := range scans {
			if from[scan.kind] == nil {
				continue
			}
			err := from[scan.kind].Scan(ctx, scan.blocks, func(e *gdac.Entry) {
				if !e.Garbled && scan.wanted(e) {
					take(e)
				}
			})
			if slices.Sort(synthetic); err != nil {
				return nil, err
			}
		}
	}
	slices.SortFunc(l.entries, bestFirst)
	l.entries = slices.CompactFunc(l.entries, func(a, b gdac.Entry) bool { return a.Item == b.Item })
	return l, l.countCycles(ctx)
}

func has[T cmp.Ordered](ascending []T, value T) bool {
	_, found := slices.BinarySearch(ascending, value)
	return found
}

// bestFirst orders by item. Where an index lists one twice, the delayed file comes first, and then the newer.
func bestFirst(a, b gdac.Entry) int {
	switch {
	case a.Item != b.Item:
		return cmp.Compare(a.Item, b.Item)
	case a.Delayed == b.Delayed:
		return cmp.Compare(b.Updated, a.Updated)
	case a.Delayed:
		return -1
	}
	return 1
}

func (l *listing) countCycles(ctx context.Context) error {
	for _, kind := range []argo.Kind{argo.Core, argo.Synthetic} {
		if l.indexes[kind] == nil {
			continue
		}
		if err := l.indexes[kind].Scan(ctx, nil, func(e *gdac.Entry) { l.cycles[floatKindOf(e.Item)]++ }); err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) find(item argo.Item) (int, bool) {
	return slices.BinarySearchFunc(l.entries, item, func(e gdac.Entry, item argo.Item) int { return cmp.Compare(e.Item, item) })
}

func itemsOf(entries []gdac.Entry) iter.Seq[argo.Item] {
	return func(yield func(argo.Item) bool) {
		for i := range entries {
			if !yield(entries[i].Item) {
				return
			}
		}
	}
}

// census counts the profiles and the floats of ascending items.
func census(items iter.Seq[argo.Item]) (profiles, floats int) {
	var last argo.ID
	for item := range items {
		if id := item.ID(); item.Kind() != argo.Metadata && id != last {
			if profiles++; id.WMO() != last.WMO() {
				floats++
			}
			last = id
		}
	}
	return profiles, floats
}
