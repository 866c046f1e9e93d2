package archive

import (
	"fmt"
	"sync/atomic"
)

// The limits on an archive, with all that is nested in it.
const (
	MaxEntries = 1_000_000
	// An archive may unpack to freeBytes, and maxExpansion times its own size. Argo's files pack 3 to 30 times.
	freeBytes    = 256 << 20
	maxExpansion = 200
)

type limitError string

func (e limitError) Error() string { return string(e) }

// Budget is what an archive, and those in it, may still unpack to. It is safe for concurrent use.
type Budget struct {
	memberBytes    int64
	entries, bytes atomic.Int64
}

// NewBudget returns the budget of an archive of a size, whose members may each have memberBytes.
func NewBudget(size, memberBytes int64) *Budget {
	b := &Budget{memberBytes: memberBytes}
	b.entries.Store(MaxEntries)
	b.bytes.Store(freeBytes + maxExpansion*size)
	return b
}

func (b *Budget) admit(size int64) error {
	if b.entries.Add(-1) < 0 {
		return limitError(fmt.Sprintf("the archive has more than the limit of %d entries: unpack it, and load the folder", MaxEntries))
	}
	return b.Spend(size)
}

// Spend counts bytes that were unpacked, such as those of a gzipped member. Once it has failed, it always does.
func (b *Budget) Spend(size int64) error {
	if b.bytes.Load() < 0 || b.bytes.Add(-size) < 0 {
		return limitError(fmt.Sprintf("the archive unpacks to more than the limit of %d MiB and %d times its own size", freeBytes>>20, maxExpansion))
	}
	return nil
}
