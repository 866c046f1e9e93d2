package datasync

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/gdac"
	"floatchat/internal/phrase"
)

// departures are the items that a selection holds and is to give up.
type departures struct {
	// withdrawn are gone from the source, and so from all its selections. moved are still there, but outside this one.
	withdrawn, moved []argo.Item
	// trusted is the selection's marks, with those of the indexes that were believed.
	trusted map[argo.Kind]IndexMark
}

// holdings is what a selection holds, set against its listing.
type holdings struct {
	count        map[argo.Kind]int
	unlisted     []argo.Item
	listedFloats map[int64]bool
}

func (h *holdings) add(item argo.Item, listed bool) {
	if h.count[item.Kind()]++; !listed {
		h.unlisted = append(h.unlisted, item)
	}
}

// implausible reports whether a loss is more than a GDAC's ordinary withdrawals, which are a few in a thousand.
func implausible(lost, of int) bool {
	const alwaysPlausible = 5
	return lost > alwaysPlausible && lost > of/10
}

// judgeDepartures decides which of the held items that the listing lacks are really gone.
func (w *work) judgeDepartures(ctx context.Context, h holdings, accept bool) error {
	unlisted := slices.Sorted(slices.Values(h.unlisted))
	w.trusted = map[argo.Kind]IndexMark{}
	maps.Copy(w.trusted, w.record.Trusted)
	ofKind := func(kind argo.Kind) []argo.Item {
		return slices.DeleteFunc(slices.Clone(unlisted), func(item argo.Item) bool { return item.Kind() != kind })
	}
	syntheticInDoubt := false
	for _, kind := range []argo.Kind{argo.Synthetic, argo.Core} {
		index := w.indexes[kind]
		if index == nil {
			continue
		}
		found, doubt, err := examine(ctx, index, w.trusted[kind], ofKind(kind), h.count[kind])
		if err != nil {
			return err
		}
		if count := len(found.withdrawn) + len(found.moved); doubt != "" && !accept {
			w.Warnings = append(w.Warnings, doubtWarning(kind, doubt, count))
			syntheticInDoubt = true
			continue
		}
		if syntheticInDoubt && w.record.Selection.Biogeochemical {
			found.moved = nil // That index also says which core files belong.
		}
		w.withdrawn, w.moved = append(w.withdrawn, found.withdrawn...), append(w.moved, found.moved...)
		w.trusted[kind] = IndexMark{Date: index.Date, Rows: index.Rows, Last: index.Last}
	}
	leaving := slices.Sorted(slices.Values(slices.Concat(w.withdrawn, w.moved)))
	w.Remove, _ = census(slices.Values(leaving))

	// Metadata goes only with the last of its float's profiles.
	staying := h.listedFloats
	for _, item := range unlisted {
		if item.Kind() != argo.Metadata && !has(leaving, item) {
			staying[item.ID().WMO()] = true
		}
	}
	w.moved = append(w.moved, slices.DeleteFunc(ofKind(argo.Metadata), func(item argo.Item) bool { return staying[item.ID().WMO()] })...)
	return nil
}

// examine looks for unlisted items in the whole of an index, and says why the index may not be whole, if it may not.
func examine(ctx context.Context, index *gdac.Index, last IndexMark, unlisted []argo.Item, held int) (found departures, doubt string, err error) {
	const elsewhere, unreadable = 1, 2
	seen, hasOldEnd := make([]uint8, len(unlisted)), last.Rows == 0
	err = index.Scan(ctx, nil, func(e *gdac.Entry) {
		hasOldEnd = hasOldEnd || e.Item == last.Last
		if i, ok := slices.BinarySearch(unlisted, e.Item); ok && e.Garbled {
			seen[i] = unreadable
		} else if ok {
			seen[i] = max(seen[i], elsewhere)
		}
	})
	for i, item := range unlisted {
		switch seen[i] {
		case 0:
			found.withdrawn = append(found.withdrawn, item)
		case elsewhere:
			found.moved = append(found.moved, item)
		}
	}
	switch lost := len(found.withdrawn) + len(found.moved); {
	case index.Date.Before(last.Date):
		doubt = "is older than the last one"
	case implausible(last.Rows-index.Rows, last.Rows):
		doubt = fmt.Sprintf("has shrunk from %s rows to %s", phrase.Whole(last.Rows), phrase.Whole(index.Rows))
	case !hasOldEnd:
		doubt = "lacks the row that the last one ended with, so it may be cut off"
	case implausible(lost, held):
		doubt = "has lost over a tenth of the selection"
	}
	return found, doubt, err
}

func doubtWarning(kind argo.Kind, doubt string, kept int) string {
	warning := fmt.Sprintf("The index %s %s.", gdac.IndexNames[kind], doubt)
	if kept > 0 {
		warning += " Kept though no longer listed: " + phrase.English.Profiles(kept) + "."
	}
	return warning + " Nothing is removed on its word. If it is right, sync with --accept-removals."
}
