// Package health says which of FloatChat's parts work. The others go on without one that does not.
package health

import (
	"context"
	"slices"
	"sync"
	"time"
)

// patience is how long a probe may take.
const patience = 2 * time.Second

// State is how a part stands.
type State string

// The states of a part.
const (
	On   State = "ON"
	Off  State = "OFF"  // not configured, or not installed
	Down State = "DOWN" // configured, but failing
)

// Part is one that FloatChat can work with.
type Part struct {
	Name  string `json:"name"`
	State State  `json:"state"`
	// Detail is fit for any user: it holds no address and no driver's text.
	Detail string `json:"detail,omitempty"`
}

// Probe looks at a part, and returns soon after ctx ends.
type Probe func(ctx context.Context) (state State, detail string)

// Board is safe for concurrent use, and ready at its zero value. A nil Board has no parts.
type Board struct {
	mu     sync.Mutex
	names  []string
	probes []Probe
}

// Add puts a part after those that there are.
func (b *Board) Add(name string, probe Probe) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.names, b.probes = append(b.names, name), append(b.probes, probe)
}

// Parts probes all the parts at once.
func (b *Board) Parts(ctx context.Context) []Part {
	if b == nil {
		return nil
	}
	b.mu.Lock()
	names, probes := slices.Clone(b.names), slices.Clone(b.probes)
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	parts := make([]Part, len(names))
	var all sync.WaitGroup
	for i, probe := range probes {
		all.Go(func() {
			state, detail := probe(ctx)
			parts[i] = Part{names[i], state, detail}
		})
	}
	all.Wait()
	return parts
}
