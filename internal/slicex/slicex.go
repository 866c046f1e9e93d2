// Package slicex holds the little that package slices lacks.
package slicex

// Map returns what change makes of each item, or nil of none.
func Map[T, U any](items []T, change func(T) U) []U {
	if len(items) == 0 {
		return nil
	}
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
