package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"floatchat/internal/exact"
	"floatchat/internal/intent"
	"floatchat/internal/journal"
	"floatchat/internal/slicex"
)

const (
	// MaxSharedBytes bounds an entry that is shared. A larger one stays in the process that computed it.
	MaxSharedBytes = 8 << 20
	// backlog is how many entries may wait to be shared. More are not shared.
	backlog = 256
)

// Remote is a second level, which replicas share. Its calls fail quickly while it is down.
type Remote interface {
	// Get returns a value for each name, which is nil if there is none.
	Get(ctx context.Context, names []string) ([][]byte, error)
	Put(ctx context.Context, name string, value []byte, life time.Duration, tags []string) error
	// Drop removes the values that have a tag, returns their names, and tells every other Watch.
	Drop(ctx context.Context, tag string) (names []string, err error)
	// Watch calls dropped with each tag that another replica drops, until ctx ends.
	Watch(ctx context.Context, dropped func(tag string))
}

// Sharing says what a cache shares, and with whom.
type Sharing struct {
	Remote Remote
	// Maker names all but the data that an entry depends on, such as the build. Only caches with the same one share.
	Maker string
	// Examples has a value of each type that is shared, and Extent makes a value's extent again.
	Examples []any
	Extent   func(value any) *journal.Extent
	Log      *slog.Logger
}

// parcel is an entry on its way between replicas.
type parcel struct {
	// Current is the newest position that the entry is known to hold for.
	Current journal.Position
	Expires time.Time
	Value   any
	Bytes   int
	Kind    string
	Of      intent.Intent
}

type shared struct {
	Sharing
	codec *exact.Codec
	// outbox holds the writes, which one goroutine makes in order.
	outbox  chan func()
	open    context.Context
	close   context.CancelFunc
	writing sync.WaitGroup
}

// Share gives the cache a second level. It must be called before any other method.
// Nothing is shared of a store whose versions have no Position.
func (c *Cache) Share(sharing Sharing) {
	s := &shared{Sharing: sharing, codec: exact.New(MaxSharedBytes, append([]any{parcel{}}, sharing.Examples...)...), outbox: make(chan func(), backlog)}
	s.open, s.close = context.WithCancel(context.Background())
	c.shared = s
	go s.Remote.Watch(s.open, func(tag string) { _, _ = c.invalidateHere(tag) }) // Close does not wait for its read to end.
	s.writing.Go(func() {
		for {
			select {
			case write := <-s.outbox:
				write()
			case <-s.open.Done():
				return
			}
		}
	})
}

// flush waits, though not for long, for the entries that are waiting to be shared.
func (s *shared) flush() {
	const patience = 2 * time.Second
	ctx, done := context.WithTimeout(s.open, patience)
	defer done()
	select {
	case s.outbox <- done:
	case <-ctx.Done():
	}
	<-ctx.Done()
}

// name is a key's in the second level. The lineage keeps databases apart.
func (s *shared) name(at journal.Position, key string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %s", s.Maker, at.Lineage, key))
	return hex.EncodeToString(sum[:])
}

// position returns false when nothing is shared.
func (c *Cache) position() (journal.Position, bool) {
	if c == nil || c.shared == nil {
		return journal.Position{}, false
	}
	version, _ := c.journal.Version()
	return c.journal.PositionOf(version)
}

// send shares an entry that holds for a version, without the caller waiting for it.
func (c *Cache) send(key string, current journal.Version, entry Entry) {
	s := c.shared
	at, named := c.journal.PositionOf(current)
	if s == nil || !named || entry.Private || entry.Bytes > 4*MaxSharedBytes {
		return
	}
	p := parcel{Current: at, Expires: time.Now().Add(entry.Lifetime), Value: entry.Value, Bytes: entry.Bytes, Kind: entry.Kind, Of: entry.Of}
	write := func() {
		encoded, err := s.codec.Marshal(p)
		if err == nil {
			_ = s.Remote.Put(s.open, s.name(at, key), encoded, time.Until(p.Expires), append(slicex.Map(entry.Tags(), strings.ToLower), everyTag))
		} else if !errors.Is(err, exact.ErrTooLarge) {
			s.Log.Error("a cache entry cannot be shared", "kind", entry.Kind, "error", err)
		}
	}
	select {
	case s.outbox <- write:
	default:
	}
}

// Fetch brings in from the second level those of some keys that the cache lacks, so that Get can find them.
// Each is checked against the journal from its own position on, as one that was computed here would be.
func (c *Cache) Fetch(ctx context.Context, keys ...string) {
	at, sharing := c.position()
	if !sharing {
		return
	}
	var lacking, names []string
	for _, key := range keys {
		if c.current(key) == nil {
			lacking, names = append(lacking, key), append(names, c.shared.name(at, key))
		}
	}
	if len(names) == 0 {
		return
	}
	values, _ := c.shared.Remote.Get(ctx, names)
	for i, encoded := range values {
		if encoded == nil {
			continue
		}
		decoded, err := c.shared.codec.Unmarshal(encoded)
		p, whole := decoded.(parcel)
		if !whole {
			c.shared.Log.WarnContext(ctx, "a shared cache entry cannot be read", "error", err)
			continue
		}
		if from, known := c.journal.VersionOf(p.Current); known && time.Now().Before(p.Expires) {
			entry := Entry{Value: p.Value, Bytes: p.Bytes, Extent: c.shared.Extent(p.Value), Lifetime: time.Until(p.Expires), Kind: p.Kind, Of: p.Of}
			if _, kept := c.keep(lacking[i], from, entry); kept {
				c.fetched.Add(1)
			}
		}
	}
}
