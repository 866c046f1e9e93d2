package datasync

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/gdac"
)

// indexes are a source's. The core one is always there.
type indexes map[argo.Kind]*gdac.Index

// listing is what a source's indexes list in a selection. It is read a span at a time, which bounds its memory.
type listing struct {
	indexes        indexes
	filter         *filter
	biogeochemical bool
	// spans cover all floats, listed or not.
	spans []Span
	// cycles counts all the files of each float and kind, in the selection or not.
	cycles map[floatKind]int
}

// entriesInSpan is where a span ends, at the next float.
var entriesInSpan = 200_000

type floatKind struct {
	wmo  int64
	kind argo.Kind
}

func newListing(ctx context.Context, from indexes, f *filter, biogeochemical bool) (*listing, error) {
	l := &listing{indexes: from, filter: f, biogeochemical: biogeochemical, cycles: map[floatKind]int{}, spans: []Span{{Last: AllFloats.Last}}}
	selected := map[int64]int{}
	for _, kind := range []argo.Kind{argo.Core, argo.Synthetic} {
		var all, held floatCounts
		err := from.scan(ctx, kind, nil, func(e *gdac.Entry) {
			if all.add(e); f.holds(e) {
				held.add(e)
			}
		})
		if err != nil {
			return nil, err
		}
		for wmo, count := range all.totals() {
			l.cycles[floatKind{wmo, kind}] = count
		}
		for wmo, count := range held.totals() {
			selected[wmo] += count
		}
	}
	entries := 0
	for _, wmo := range slices.Sorted(maps.Keys(selected)) {
		if entries >= entriesInSpan {
			l.spans[len(l.spans)-1].Last = wmo - 1
			l.spans, entries = append(l.spans, Span{First: wmo, Last: AllFloats.Last}), 0
		}
		entries += selected[wmo]
	}
	return l, nil
}

func (x indexes) scan(ctx context.Context, kind argo.Kind, wanted func(*gdac.Block) bool, each func(*gdac.Entry)) error {
	if x[kind] == nil {
		return nil
	}
	return x[kind].Scan(ctx, wanted, each)
}

// floatCounts counts entries by float. It touches its map only where the float changes.
type floatCounts struct {
	counts  map[int64]int
	wmo     int64
	pending int
}

func (c *floatCounts) add(e *gdac.Entry) {
	if wmo := e.Item.ID().WMO(); wmo != c.wmo {
		c.totals()
		c.wmo = wmo
	}
	c.pending++
}

func (c *floatCounts) totals() map[int64]int {
	if c.counts == nil {
		c.counts = map[int64]int{}
	}
	if c.pending > 0 {
		c.counts[c.wmo], c.pending = c.counts[c.wmo]+c.pending, 0
	}
	return c.counts
}

// entries returns a span's profiles and the metadata of their floats: each item once, in order.
// A biogeochemical profile brings its core file too, from which its temperature and salinity come.
func (l *listing) entries(ctx context.Context, span Span) (entries []gdac.Entry, err error) {
	touched := func(b *gdac.Block) bool {
		return b.LowestWMO <= span.Last && b.HighestWMO >= span.First && l.filter.touches(b)
	}
	selected := func(e *gdac.Entry) bool {
		wmo := e.Item.ID().WMO()
		return wmo >= span.First && wmo <= span.Last && !e.Garbled && l.filter.holds(e)
	}
	var floats floatCounts
	var synthetic []argo.ID
	err = l.indexes.scan(ctx, argo.Synthetic, touched, func(e *gdac.Entry) {
		if selected(e) {
			entries, synthetic = append(entries, *e), append(synthetic, e.Item.ID())
			floats.add(e)
		}
	})
	slices.Sort(synthetic)
	err = errors.Join(err, l.indexes.scan(ctx, argo.Core, touched, func(e *gdac.Entry) {
		if selected(e) && (!l.biogeochemical || has(synthetic, e.Item.ID())) {
			entries = append(entries, *e)
			floats.add(e)
		}
	}))
	profiles := floats.totals()
	err = errors.Join(err, l.indexes.scan(ctx, argo.Metadata, nil, func(e *gdac.Entry) {
		if !e.Garbled && profiles[e.Item.ID().WMO()] > 0 {
			entries = append(entries, *e)
		}
	}))
	slices.SortFunc(entries, bestFirst)
	return slices.CompactFunc(entries, func(a, b gdac.Entry) bool { return a.Item == b.Item }), err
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
