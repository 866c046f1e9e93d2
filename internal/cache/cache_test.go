package cache

import (
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"floatchat/internal/intent"
	"floatchat/internal/journal"
)

type fakeClock struct{ atomic.Int64 }

func (c *fakeClock) NowNano() int64 { return c.Load() }

func (*fakeClock) Tick(time.Duration) <-chan time.Time { return nil }

func newCache(t *testing.T, bytes uint64) (*Cache, *fakeClock) {
	clock := &fakeClock{}
	c := New(&journal.Journal{}, bytes, clock)
	t.Cleanup(c.Close)
	return c, clock
}

func ofFloat(wmo string) Entry {
	return Entry{Value: wmo, Bytes: 1000, Extent: journal.Selected(intent.Intent{Floats: []string{wmo}}, nil), Lifetime: time.Hour}
}

func TestNothingStaleIsStoredOrRead(t *testing.T) {
	c, _ := newCache(t, 1<<20)
	c.Put("touched", 0, ofFloat("1"))
	c.Put("elsewhere", 0, ofFloat("2"))
	_ = c.journal.Commit(&journal.Change{Fixes: []journal.Fix{{Float: "1"}}}, func() error {
		c.Put("during", 0, ofFloat("1"))
		return nil
	})
	c.Put("raced", 0, ofFloat("1"))
	c.Put("fresh", 1, ofFloat("1"))
	for key, want := range map[string]any{"touched": nil, "during": nil, "raced": nil, "elsewhere": "2", "fresh": "1"} {
		if got := c.Get(key, 1); got != want {
			t.Errorf("%s: %v", key, got)
		}
	}
	if got := c.Get("fresh", 0); got != nil {
		t.Errorf("a reader of the older data got %v", got)
	}
}

func TestLifetimes(t *testing.T) {
	const day = 24 * time.Hour
	for age, want := range map[time.Duration]time.Duration{6 * day: 5 * time.Minute, 8 * day: day} {
		c, clock := newCache(t, 1<<20)
		entry := ofFloat("1")
		entry.Lifetime = Lifetime(age)
		c.Put("key", 0, entry)
		clock.Add(int64(want - time.Second))
		before := c.Get("key", 0)
		if clock.Add(int64(2 * time.Second)); before == nil || c.Get("key", 0) != nil {
			t.Errorf("data of %v does not live for %v", age, want)
		}
	}
}

func TestTheLeastUsedIsEvictedToStayWithinTheBytes(t *testing.T) {
	const bytes = 100_000
	c, _ := newCache(t, bytes)
	c.Put("favourite", 0, ofFloat("1"))
	for i := range 1000 {
		c.Put(strconv.Itoa(i), 0, ofFloat("1"))
		c.Get("favourite", 0)
		c.entries.CleanUp()
	}
	if held := c.entries.WeightedSize(); held > bytes || held < bytes/2 || c.Get("favourite", 0) == nil {
		t.Errorf("it holds %d bytes, and the favourite is %v", held, c.Get("favourite", 0))
	}
}
