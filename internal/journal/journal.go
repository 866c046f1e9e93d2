// Package journal records what each commit changed, so that anything made from an earlier view of the store
// can tell whether it still holds. The cache and live answers both ask it.
package journal

import (
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"floatchat/internal/geo"
)

// keptFixes bounds the journal's memory. Whatever is older than its oldest change counts as touched.
const keptFixes = 200_000

// Version counts the changes that have been committed.
type Version uint64

// Fix is where and when a profile was taken.
type Fix struct {
	Float string
	Time  time.Time
	geo.Point
	Sea geo.SeaID
}

// Change is what one commit did.
type Change struct {
	// Fixes has each profile that was added or withdrawn, and a replaced one's old position as well as its new.
	Fixes []Fix
	// Floats are those whose facts changed.
	Floats []string
	// Grids may bear on any result, though on no profile.
	Grids, Everything bool
}

// IsEmpty reports whether the change bears on nothing.
func (c *Change) IsEmpty() bool { return c.size() == 1 && !c.Grids && !c.Everything }

func (c *Change) size() int { return len(c.Fixes) + len(c.Floats) + 1 }

// Journal is safe for concurrent use, and ready at its zero value.
type Journal struct {
	mu      sync.Mutex
	version Version
	// changes lead up to version, and are followed by the one being committed when pending is set.
	changes []*Change
	pending bool
	size    int
	churn   int
	next    chan struct{}
	// origin is the position at which a shared store was joined, and atOrigin the version that stands for it.
	origin   Position
	atOrigin Version
}

// Commit records a change around the commit that makes it. Calls must take turns.
// The change counts from before the commit starts, since a reader may see it at any time after that.
func (j *Journal) Commit(change *Change, commit func() error) error {
	if change.IsEmpty() {
		return commit()
	}
	j.mu.Lock()
	j.changes, j.pending, j.size, j.churn = append(j.changes, change), true, j.size+change.size(), j.churn+len(change.Fixes)
	if change.Everything || change.Grids {
		j.churn += math.MaxInt32
	}
	for j.size > keptFixes && len(j.changes) > 1 {
		j.size, j.changes = j.size-j.changes[0].size(), slices.Clone(j.changes[1:])
	}
	j.mu.Unlock()

	defer func() {
		j.mu.Lock()
		defer j.mu.Unlock()
		if j.version, j.pending = j.version+1, false; j.next != nil {
			close(j.next)
			j.next = nil
		}
	}()
	return commit()
}

// Version returns the last that was committed. settled is false while the next is being committed.
func (j *Journal) Version() (version Version, settled bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.version, !j.pending
}

// Churn counts the profiles that have been added or replaced. A change of everything counts as more than any store holds.
func (j *Journal) Churn() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.churn
}

// Touched reports whether any change after a version, committed or under way, may bear on an extent.
// It also returns the last committed version that it looked at.
func (j *Journal) Touched(since Version, extent *Extent) (touched bool, upTo Version) {
	j.mu.Lock()
	changes, upTo, count := j.changes, j.version, int(j.version-since) //nolint:gosec // Versions never get near the sign bit.
	if j.pending {
		count++
	}
	j.mu.Unlock()
	return count > len(changes) || slices.ContainsFunc(changes[len(changes)-count:], extent.touchedBy), upTo
}

// FloatsChanged returns the floats whose profiles differ between two committed versions. known is false if any may.
func (j *Journal) FloatsChanged(since, upTo Version) (floats map[string]bool, known bool) {
	j.mu.Lock()
	changes, last := j.changes, j.version
	if j.pending {
		last++
	}
	j.mu.Unlock()
	count, later := int(last-since), int(last-upTo) //nolint:gosec // Versions never get near the sign bit.
	if count > len(changes) {
		return nil, false
	}
	floats = map[string]bool{}
	for _, change := range changes[len(changes)-count : len(changes)-later] {
		if change.Everything {
			return nil, false
		}
		for _, fix := range change.Fixes {
			floats[fix.Float] = true
		}
	}
	return floats, true
}

// After returns a channel that is closed once a later version has been committed.
func (j *Journal) After(version Version) <-chan struct{} {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.version > version {
		done := make(chan struct{})
		close(done)
		return done
	}
	if j.next == nil {
		j.next = make(chan struct{})
	}
	return j.next
}

// Settle waits for the commit that is under way, if there is one, or until ctx ends.
func (j *Journal) Settle(ctx context.Context) {
	if version, settled := j.Version(); !settled {
		select {
		case <-j.After(version):
		case <-ctx.Done():
		}
	}
}
