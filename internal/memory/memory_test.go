package memory_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"floatchat/internal/memory"
)

// list is a Store of one owner. The assistant's tests use the real one.
type list []memory.Entry

func (l *list) Memories(_ context.Context, _ string, _ memory.Kind, key string) ([]memory.Entry, error) {
	return slices.DeleteFunc(slices.Clone(*l), func(e memory.Entry) bool { return key != "" && e.Key != key }), nil
}

func (l *list) ChangeMemories(_ context.Context, _ string, remove, put []memory.Entry) error {
	for _, gone := range slices.Concat(remove, put) {
		*l = slices.DeleteFunc(*l, func(e memory.Entry) bool { return e.Key == gone.Key })
	}
	*l = append(*l, put...)
	return nil
}

func TestAFullMemoryForgetsItsLowestTenth(t *testing.T) {
	now, store := time.Unix(0, 0), &list{}
	m := &memory.Memory{Store: store, Capacity: 20, Clock: func() time.Time { return now }}
	remember := func(key string, utility float64) {
		if err := m.Remember(t.Context(), "", memory.Entry{Key: key, Utility: utility}); err != nil || len(*store) > m.Capacity {
			t.Fatal(err, len(*store))
		}
	}
	remember("neglected", 1)
	now = now.AddDate(2, 0, 0)
	remember("worth little", 0.3)
	remember("worth less, but used", 0.2)
	for range 5 {
		used, _ := m.Recall(t.Context(), "", "", "worth less, but used")
		_ = m.Reinforce(t.Context(), "", *used)
	}
	for i := range 17 {
		remember(fmt.Sprint(i), 0.5)
	}
	if remember("0", 0.5); len(*store) != 20 {
		t.Errorf("learning a thing again left %d entries", len(*store))
	}
	remember("new", 0.1)
	for key, want := range map[string]bool{"neglected": false, "worth little": false, "worth less, but used": true, "new": true} {
		if entry, _ := m.Recall(t.Context(), "", "", key); (entry != nil) != want || len(*store) != 19 {
			t.Errorf("%q kept: %v, of %d", key, entry != nil, len(*store))
		}
	}
}

func TestPruningKeepsTheBoundTheNewAndTheBest(t *testing.T) {
	random, now, store := rand.New(rand.NewPCG(1, 2)), time.Unix(0, 0), &list{}
	m := &memory.Memory{Store: store, Capacity: 30, Clock: func() time.Time { return now }}
	for range 500 {
		now = now.Add(time.Duration(random.IntN(500)) * time.Hour)
		before := slices.Clone(*store)
		var added []memory.Entry
		for _, key := range random.Perm(80)[:1+random.IntN(5)] {
			added = append(added, memory.Entry{Key: fmt.Sprint(key), Utility: random.Float64(), Uses: random.IntN(9)})
		}
		if err := m.Remember(t.Context(), "", added...); err != nil || len(*store) > m.Capacity || len(*store) < min(len(before), m.Capacity*9/10) {
			t.Fatal(err, len(before), len(*store))
		}
		among := func(entries []memory.Entry, e memory.Entry) bool {
			return slices.ContainsFunc(entries, func(other memory.Entry) bool { return other.Key == e.Key })
		}
		for _, old := range slices.Concat(before, added) {
			weaker := slices.ContainsFunc(*store, func(kept memory.Entry) bool { return !among(added, kept) && kept.Score(now) < old.Score(now) })
			if !among(*store, old) && (weaker || among(added, old)) {
				t.Fatalf("%+v was forgotten", old)
			}
		}
	}
}
