package datasync

import (
	"context"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/ingest"
)

// Store keeps the data, the selections, and which items each selection holds.
// An item stays while a selection holds it or it is the user's own. Every stored copy that was never synced is the user's own.
type Store interface {
	// Sync commits all that change did, unless it fails. Calls take turns, with each other and with ingests.
	Sync(ctx context.Context, change func(Transaction) error) error
	// Selections returns the oldest first, without descriptions.
	Selections(ctx context.Context) ([]Record, error)
	// SyncedItems passes on every item in a span that any selection holds, and whether the given one does.
	SyncedItems(ctx context.Context, selection string, span Span, each func(synced Synced, held bool)) error
	// PresentProfiles returns the profiles of some floats that are stored, or were fetched and found unusable.
	// Only those of the synthetic kind count when synthetic is set.
	PresentProfiles(ctx context.Context, wmos []int64, synthetic bool) ([]argo.ID, error)
}

// Span is the floats from one WMO number to another, both included.
type Span struct{ First, Last int64 }

// AllFloats spans every valid number.
var AllFloats = Span{Last: 99_999_999}

// Transaction sees its own writes.
type Transaction interface {
	ingest.Transaction
	PutSelection(ctx context.Context, record Record) error
	RemoveSelection(ctx context.Context, id string) error

	// PutSynced comes before the copies are stored, and returns the items that are not the user's own.
	PutSynced(ctx context.Context, items []Synced) (notOwn []argo.Item, err error)
	// ForgetFailures drops the records of those of the files that had failed.
	ForgetFailures(ctx context.Context, sources []string) error
	// Hold takes items that are synced.
	Hold(ctx context.Context, selection string, items []argo.Item) error
	// Release returns the items that nothing keeps any more, whose copies the caller then withdraws.
	Release(ctx context.Context, selections []string, items []argo.Item) (loose []argo.Item, err error)
	// Adopt makes items the user's own.
	Adopt(ctx context.Context, items []argo.Item) error
}

// Record is a selection as it is stored.
type Record struct {
	Remembered
	// Trusted has the last index of each kind that was believed.
	Trusted map[argo.Kind]IndexMark
}

// IndexMark is enough of an index to tell whether a later one is whole.
type IndexMark struct {
	Date time.Time `json:"date"`
	Rows int       `json:"rows"`
	Last argo.Item `json:"last"`
}

// Synced is the edition of an item that was fetched.
type Synced struct {
	Item    argo.Item
	Updated time.Time
	Delayed bool
	// Listed is the date of the index that listed it.
	Listed time.Time
}
