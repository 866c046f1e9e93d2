package ingest

import (
	"context"
	"fmt"

	"floatchat/internal/argo"
)

// storedParts returns the stored copies from tables that those in the files will meet: such copies are joined.
func storedParts(ctx context.Context, tx Transaction, files []*argo.File, stored map[Slot]argo.Edition) (map[Slot]*argo.Copy, error) {
	var ids []argo.ID
	for _, file := range files {
		for _, c := range file.Copies {
			if c.FromTable && stored[Slot{c.ID(), c.Kind}].FromTable {
				ids = append(ids, c.ID())
			}
		}
	}
	profiles, err := tx.Profiles(ctx, ids)
	parts := map[Slot]*argo.Copy{}
	for _, profile := range profiles {
		for kind, c := range profile.Slots() {
			if c != nil {
				parts[Slot{c.ID(), kind}] = c
			}
		}
	}
	return parts, err
}

// disputes counts the profiles in which a table contradicts another.
type disputes struct {
	count int
	// first is the copy that stayed, of the first.
	first *argo.Copy
}

func (d *disputes) settle(held, offered *argo.Copy) *argo.Copy {
	result, agreed := argo.Reconcile(held, offered)
	if !agreed {
		if d.count++; d.first == nil {
			d.first = result
		}
	}
	return result
}

func (d *disputes) note(notices []string) []string {
	if d.count == 0 {
		return notices
	}
	return append(notices, fmt.Sprintf("profiles whose values or data modes differ in another table: %d; "+
		"of each, only the better-checked or fuller copy is kept, as that in %s is for cycle %d of float %s", d.count, d.first.FileName, d.first.Cycle, d.first.Float))
}
