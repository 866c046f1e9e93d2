// Package ingest loads Argo files into a store. Loading again changes nothing, a better copy of a profile replaces
// a worse one whatever the order, and each file lands whole or not at all.
package ingest

import (
	"context"

	"floatchat/internal/argo"
	"floatchat/internal/grid"
	"floatchat/internal/query"
)

// Store is where files land.
type Store interface {
	// Load commits all that change did, unless it fails. Calls take turns.
	Load(ctx context.Context, change func(Transaction) error) error
}

// Slot is the place of one copy: each profile has one for each kind of file.
type Slot struct {
	ID   argo.ID
	Kind argo.Kind
}

// Transaction reads and writes a store, and sees its own writes.
type Transaction interface {
	Editions(ctx context.Context, ids []argo.ID) (map[Slot]argo.Edition, error)
	Profiles(ctx context.Context, ids []argo.ID) ([]argo.Profile, error)
	Floats(ctx context.Context, wmos []string) (map[string]*argo.Float, error)

	// PutCopies and PutDerived first remove what is replaced.
	PutCopies(ctx context.Context, copies []*argo.Copy, replaced []Slot) error
	PutDerived(ctx context.Context, profiles []*query.Derived, replaced []argo.ID) error
	PutFloats(ctx context.Context, floats []*argo.Float) error
	PutGrids(ctx context.Context, parts []grid.Part) error
	PutFiles(ctx context.Context, files []FileResult) error

	// Claim marks what the files hold as the user's own, which no sync removes.
	Claim(ctx context.Context, files []*argo.File) error
	// RemoveEmptyFloats removes those of the floats that have no profile, and either no metadata or are among the undescribed.
	RemoveEmptyFloats(ctx context.Context, wmos, undescribed []string) error

	// Empty reports whether the store holds no float and no profile.
	Empty(ctx context.Context) (bool, error)
	Simulated(ctx context.Context) (bool, error)
	MarkSimulated(ctx context.Context) error
	RemoveSimulated(ctx context.Context) error
}
