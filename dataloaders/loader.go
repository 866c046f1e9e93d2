// Package dataloaders batches the relations between floats, profiles and measurements.
//
// Items that were fetched together are siblings, and share a loader for each relation. The first sibling that is asked
// for a relation fetches it for all of them, since GraphQL selects the same fields of each. So a query takes a fixed
// number of storage calls for each level of its nesting, with no timer that a busy machine could miss. A loader is
// reachable only from its items, so it is as fresh as the response that they are in, even on a long-lived socket.
package dataloaders

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// loader fetches one relation for a set of siblings, once for each value of the field's arguments.
type loader[Args, Key comparable, Value any] struct {
	// keys is complete before the first sibling is handed out.
	keys  []Key
	fetch func(context.Context, []Key, Args) (map[Key]Value, error)

	mu      sync.Mutex
	batches map[Args]func() (map[Key]Value, error)
}

func (l *loader[Args, Key, Value]) load(ctx context.Context, key Key, args Args) (Value, error) {
	l.mu.Lock()
	batch, ok := l.batches[args]
	if !ok {
		batch = sync.OnceValues(func() (values map[Key]Value, err error) {
			// A panic would otherwise be raised again in each sibling, without the stack that explains it.
			defer func() {
				if panicked := recover(); panicked != nil {
					err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
				}
			}()
			return l.fetch(ctx, l.keys, args)
		})
		if l.batches == nil {
			l.batches = map[Args]func() (map[Key]Value, error){}
		}
		l.batches[args] = batch
	}
	l.mu.Unlock()
	values, err := batch()
	return values[key], err
}
