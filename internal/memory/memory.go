// Package memory is one bounded store for all that FloatChat learns. Each kind of lesson has its own Kind and keys.
// When an owner's memory is full, the tenth with the lowest scores is forgotten.
package memory

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"
)

// Kind is a sort of lesson.
type Kind string

// The sorts of lesson.
const (
	// Reading is the meaning of a question that the grammar was unsure of.
	Reading Kind = "READING"
	// Refinement is a change that found better data for a question.
	Refinement Kind = "REFINEMENT"
	// Cost is how long a sort of step takes.
	Cost Kind = "COST"
	// Call is a tool's call, with its arguments, its time and the size of its result.
	Call Kind = "CALL"
)

// CallOwner owns the calls, so that however many there are, they push out no lesson.
const CallOwner = "(tools)"

// DefaultCapacity is how many entries each owner keeps.
const DefaultCapacity = 2000

// halfLife is how long an entry that is never used takes to lose half its score.
const halfLife = 60 * 24 * time.Hour

// Entry is one lesson.
type Entry struct {
	Kind Kind   `json:"kind"`
	Key  string `json:"key"`
	// Summary says it to a user.
	Summary string          `json:"summary"`
	Value   json.RawMessage `json:"-"`
	// Utility, from 0 to 1, is what the lesson was worth when it was learnt.
	Utility    float64   `json:"utility"`
	Uses       int       `json:"uses"`
	LastUsedAt time.Time `json:"lastUsedAt"`
}

// Score grows with use and fades with neglect.
func (e Entry) Score(now time.Time) float64 {
	return e.Utility * (1 + math.Log1p(float64(e.Uses))) * math.Exp2(-float64(now.Sub(e.LastUsedAt))/float64(halfLife))
}

// Store keeps entries, of which an owner has at most one for a kind and key.
type Store interface {
	// Memories returns an owner's entries. An empty kind or key matches all.
	Memories(ctx context.Context, owner string, kind Kind, key string) ([]Entry, error)
	// ChangeMemories removes some entries, then puts others in place of any with their kind and key, all at once.
	ChangeMemories(ctx context.Context, owner string, remove, put []Entry) error
}

// Memory is safe for concurrent use. Racing writers may leave it briefly over its capacity.
type Memory struct {
	Store    Store
	Capacity int
	Clock    func() time.Time
}

// New returns a memory of the default capacity.
func New(store Store) *Memory {
	return &Memory{Store: store, Capacity: DefaultCapacity, Clock: time.Now}
}

// Remember stores entries as just used, and makes room for them.
func (m *Memory) Remember(ctx context.Context, owner string, entries ...Entry) error {
	others, err := m.List(ctx, owner, "")
	if err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(other Entry) bool {
		return slices.ContainsFunc(entries, func(e Entry) bool { return e.Kind == other.Kind && e.Key == other.Key })
	})
	var weakest []Entry
	if len(others)+len(entries) > m.Capacity {
		weakest = others[max(0, m.Capacity-max(len(entries), m.Capacity/10)):]
	}
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].LastUsedAt = m.Clock().UTC()
	}
	return m.Store.ChangeMemories(ctx, owner, weakest, entries)
}

// Recall returns an entry, or nil. It is not counted as used until it is reinforced.
func (m *Memory) Recall(ctx context.Context, owner string, kind Kind, key string) (*Entry, error) {
	entries, err := m.Store.Memories(ctx, owner, kind, key)
	if len(entries) == 0 || key == "" {
		return nil, err
	}
	return &entries[0], err
}

// Reinforce counts a use of an entry.
func (m *Memory) Reinforce(ctx context.Context, owner string, entry Entry) error {
	entry.Uses, entry.LastUsedAt = entry.Uses+1, m.Clock().UTC()
	return m.Store.ChangeMemories(ctx, owner, nil, []Entry{entry})
}

// List returns the entries of a kind, or of all kinds when it is empty, highest score first.
func (m *Memory) List(ctx context.Context, owner string, kind Kind) ([]Entry, error) {
	entries, err := m.Store.Memories(ctx, owner, kind, "")
	now := m.Clock()
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(b.Score(now), a.Score(now)), cmp.Compare(a.Key, b.Key))
	})
	return entries, err
}

// Forget removes the entries with a kind and key, either of which matches all when empty, and counts them.
func (m *Memory) Forget(ctx context.Context, owner string, kind Kind, key string) (int, error) {
	entries, err := m.Store.Memories(ctx, owner, kind, key)
	if err != nil {
		return 0, err
	}
	return len(entries), m.Store.ChangeMemories(ctx, owner, entries, nil)
}
