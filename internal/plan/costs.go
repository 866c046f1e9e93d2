package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"sync"

	"floatchat/internal/memory"
)

// CostOwner owns the lessons about cost, which are of the machine and no user's.
const CostOwner = "planner"

const (
	// An estimate is modelWeight parts the model, and the rest history.
	modelWeight = 0.7
	// The model is corrected when it is off by more than tolerance.
	tolerance = 0.2
	// recency is the weight of each new run in the history, and of each miss in the correction.
	recency = 0.3
	// wildest bounds what one run can teach, as it may have met a stall.
	wildest = 8
)

// lesson is what the steps of one shape have taken, as multiples of the model's constants.
type lesson struct {
	Correction float64 `json:"correction"`
	History    float64 `json:"history"`
	Runs       int     `json:"runs"`
}

var untaught = lesson{Correction: 1, History: 1}

func (l lesson) factor() float64 { return modelWeight*l.Correction + (1-modelWeight)*l.History }

// after returns the lesson once a step has taken ratio times the constants' time. It averages logarithms,
// so that being twice too slow and twice too fast weigh alike, and the first runs count the most.
func (l lesson) after(ratio float64) lesson {
	l.Runs++
	weight := max(recency, 1/float64(l.Runs))
	toward := func(from float64) float64 { return from * math.Pow(min(max(ratio/from, 1.0/wildest), wildest), weight) }
	if l.History = toward(l.History); math.Abs(ratio/l.Correction-1) > tolerance {
		l.Correction = toward(l.Correction)
	}
	return l
}

// Costs learns how long steps take. It is safe for concurrent use.
type Costs struct {
	memory *memory.Memory

	mu      sync.Mutex
	lessons map[string]lesson // nil until loaded
	unsaved map[string]bool
}

// NewCosts returns the costs that a memory keeps.
func NewCosts(m *memory.Memory) *Costs { return &Costs{memory: m, unsaved: map[string]bool{}} }

func (c *Costs) load(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lessons != nil {
		return nil
	}
	entries, err := c.memory.List(ctx, CostOwner, memory.Cost)
	if err != nil {
		return err
	}
	c.lessons = map[string]lesson{}
	for _, entry := range entries {
		var l lesson
		if json.Unmarshal(entry.Value, &l) == nil && l.Correction > 0 && l.History > 0 {
			c.lessons[entry.Key] = l
		}
	}
	return nil
}

func (c *Costs) estimate(of cost) float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return of.milliseconds * cmp.Or(c.lessons[of.shape], untaught).factor()
}

func (c *Costs) learn(of cost, actualMilliseconds float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.lessons != nil {
		c.lessons[of.shape], c.unsaved[of.shape] = cmp.Or(c.lessons[of.shape], untaught).after(actualMilliseconds/of.milliseconds), true
	}
}

// Save writes what has been learnt to the memory. A commit costs more than most runs, so no run waits for one.
func (c *Costs) Save(ctx context.Context) error {
	c.mu.Lock()
	var entries []memory.Entry
	for shape := range c.unsaved {
		l := c.lessons[shape]
		value, _ := json.Marshal(l) // Its numbers are bounded.
		entries = append(entries, memory.Entry{
			Kind: memory.Cost, Key: shape, Value: value, Utility: 1, Uses: l.Runs,
			Summary: fmt.Sprintf("The step “%s” takes %.2f times what the model's constants give.", shape, l.factor()),
		})
	}
	clear(c.unsaved)
	c.mu.Unlock()
	if len(entries) == 0 {
		return nil
	}
	return c.memory.Remember(ctx, CostOwner, entries...)
}

// Forget removes the lesson with a key, or all when it is empty, and counts them.
func (c *Costs) Forget(ctx context.Context, key string) (int, error) {
	if err := c.Save(ctx); err != nil {
		return 0, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lessons = nil
	clear(c.unsaved)
	return c.memory.Forget(ctx, CostOwner, memory.Cost, key)
}
