package tool

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"

	"floatchat/internal/memory"
	"floatchat/internal/phrase"
)

const (
	// saveDelay gathers calls, since a commit takes longer than most of them.
	saveDelay = 2 * time.Second
	// maxWaiting bounds the distinct calls in one save. It is a tenth of what memory holds.
	maxWaiting = memory.DefaultCapacity / 10
	// maxKept is how much of a call's arguments is kept, in characters.
	maxKept = 300
)

// Calls puts each call's tool, arguments, time and size in memory. It must be closed before its store is.
type Calls struct {
	Memory *memory.Memory
	Log    *slog.Logger

	saving  sync.Mutex
	mu      sync.Mutex
	waiting map[string]memory.Entry
	timer   *time.Timer
	closed  bool
}

func (c *Calls) record(name string, arguments map[string]any, took time.Duration, bytes int) {
	encoded, _ := json.Marshal(withoutSecrets(arguments))
	key, shown := fmt.Sprintf("%s %.6x", name, sha256.Sum256(encoded)), fmt.Sprintf("%.*s", maxKept, encoded)
	milliseconds := float64(took.Microseconds()) / 1000
	value, _ := json.Marshal(map[string]any{"tool": name, "arguments": shown, "milliseconds": milliseconds, "bytes": bytes})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	if c.waiting == nil {
		c.waiting, c.timer = map[string]memory.Entry{}, time.AfterFunc(saveDelay, c.save)
	}
	c.waiting[key] = memory.Entry{
		Kind: memory.Call, Key: key, Value: value, Utility: 1, Uses: c.waiting[key].Uses + 1,
		Summary: fmt.Sprintf("%s took %s ms and gave %s bytes", shown, phrase.Number(milliseconds, 1), phrase.Whole(bytes)),
	}
	if len(c.waiting) == maxWaiting {
		c.timer.Reset(0)
	}
}

var secretName = regexp.MustCompile(`(?i)key|token|secret|passw|credential|auth`)

// withoutSecrets is for plugins, whose tools may take a key.
func withoutSecrets(value any) any {
	switch given := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for name, part := range given {
			if kept[name] = withoutSecrets(part); secretName.MatchString(name) {
				kept[name] = "(hidden)"
			}
		}
		return kept
	case []any:
		kept := make([]any, len(given))
		for i, part := range given {
			kept[i] = withoutSecrets(part)
		}
		return kept
	}
	return value
}

func (c *Calls) save() {
	c.saving.Lock()
	defer c.saving.Unlock()
	c.mu.Lock()
	waiting := c.waiting
	if c.waiting = nil; c.timer != nil {
		c.timer.Stop()
	}
	c.mu.Unlock()
	if len(waiting) == 0 {
		return
	}
	earlier, err := c.Memory.List(context.Background(), memory.CallOwner, memory.Call)
	for _, entry := range earlier {
		if again, found := waiting[entry.Key]; found {
			again.Uses += entry.Uses
			waiting[entry.Key] = again
		}
	}
	if err == nil {
		err = c.Memory.Remember(context.Background(), memory.CallOwner, slices.Collect(maps.Values(waiting))...)
	}
	if err != nil {
		c.Log.Warn("calls were not put in memory", "error", err)
	}
}

// Close saves the calls that wait.
func (c *Calls) Close() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.save()
}
