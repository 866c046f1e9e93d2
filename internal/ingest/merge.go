package ingest

import (
	"context"
	"maps"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/parallel"
	"floatchat/internal/query"
)

// merge stores what in the files is better than what the store has, and counts each file's profiles.
// It derives the values of the profiles that are not among the ready ones, and may add to a file's notices.
func merge(ctx context.Context, tx Transaction, files []*argo.File, ready map[argo.Profile]*query.Derived) ([]Counts, error) {
	var ids []argo.ID
	for _, file := range files {
		for _, c := range file.Copies {
			ids = append(ids, c.ID())
		}
	}
	stored, err := tx.Editions(ctx, ids)
	if err != nil {
		return nil, err
	}

	parts, err := storedParts(ctx, tx, files, stored)
	if err != nil {
		return nil, err
	}

	counts := make([]Counts, len(files))
	best := maps.Clone(stored)
	winners := map[argo.ID]argo.Profile{}
	for i, file := range files {
		var disputes disputes
		for _, c := range file.Copies {
			slot := Slot{c.ID(), c.Kind}
			rival, contested := best[slot]
			loses := contested && !c.Beats(rival)
			if c.FromTable && rival.FromTable {
				c = disputes.settle(parts[slot], c)
				loses = c == parts[slot]
			}
			switch {
			case loses:
				counts[i].Unchanged++
				continue
			case has(best, slot.ID):
				counts[i].Updated++
			default:
				counts[i].New++
			}
			best[slot], winners[slot.ID] = c.Edition, winners[slot.ID].With(c)
			if c.FromTable {
				parts[slot] = c
			}
		}
		file.Notices = disputes.note(file.Notices)
	}
	if err := putWinners(ctx, tx, winners, stored, ready); err != nil {
		return nil, err
	}
	return counts, mergeFloats(ctx, tx, files)
}

func has(editions map[Slot]argo.Edition, id argo.ID) bool {
	_, core := editions[Slot{id, argo.Core}]
	_, synthetic := editions[Slot{id, argo.Synthetic}]
	return core || synthetic
}

func putWinners(ctx context.Context, tx Transaction, winners map[argo.ID]argo.Profile, stored map[Slot]argo.Edition, ready map[argo.Profile]*query.Derived) error {
	ids := slices.Sorted(maps.Keys(winners))
	var copies []*argo.Copy
	var replacedSlots []Slot
	var replaced, incomplete []argo.ID
	for _, id := range ids {
		for kind, c := range winners[id].Slots() {
			_, wasStored := stored[Slot{id, kind}]
			if c != nil {
				copies = append(copies, c)
			}
			if wasStored && c != nil {
				replacedSlots = append(replacedSlots, Slot{id, kind})
			} else if wasStored {
				incomplete = append(incomplete, id)
			}
		}
		if has(stored, id) {
			replaced = append(replaced, id)
		}
	}
	if len(copies) == 0 {
		return nil
	}

	// A profile's values draw on both its copies, so a new one needs its stored counterpart.
	counterparts, err := tx.Profiles(ctx, incomplete)
	if err != nil {
		return err
	}
	for _, profile := range counterparts {
		id := profile.Main().ID()
		winners[id] = profile.With(winners[id].Main())
	}
	derived := parallel.Each(ids, func(id argo.ID) *query.Derived {
		if d, ok := ready[winners[id]]; ok {
			return d
		}
		return query.Derive(winners[id])
	})
	if err := tx.PutCopies(ctx, copies, replacedSlots); err != nil {
		return err
	}
	return tx.PutDerived(ctx, derived, replaced)
}

func mergeFloats(ctx context.Context, tx Transaction, files []*argo.File) error {
	best := map[string]*argo.Float{}
	for _, file := range files {
		for _, float := range file.Floats {
			if rival := best[float.WMO]; rival == nil || float.Beats(rival) {
				best[float.WMO] = float
			}
		}
	}
	wmos := slices.Sorted(maps.Keys(best))
	stored, err := tx.Floats(ctx, wmos)
	if err != nil {
		return err
	}
	var winners []*argo.Float
	for _, wmo := range wmos {
		if stored[wmo] == nil || best[wmo].Beats(stored[wmo]) {
			winners = append(winners, best[wmo])
		}
	}
	return tx.PutFloats(ctx, winners)
}
