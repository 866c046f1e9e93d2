package atlas

import (
	"math"
	"slices"

	"floatchat/internal/grid"
	"floatchat/internal/ocean"
)

// Column is a cell's value at each standard depth, with NaN for none. An empty one has no value at all.
type Column []float64

// NewColumn returns a column with every depth missing.
func NewColumn() Column { return slices.Repeat(Column{math.NaN()}, len(ocean.StandardDepths)) }

// ColumnOf returns a stored cell's column.
func ColumnOf(cell grid.Cell) Column {
	if len(cell.Values) == 0 {
		return nil
	}
	column := NewColumn()
	copy(column[cell.First:], cell.Values)
	return column
}

// At returns the value at a depth in metres, linear between the standard depths on either side.
func (c Column) At(depth float64) float64 {
	below, exact := slices.BinarySearch(ocean.StandardDepths, depth)
	switch {
	case below >= len(c) || depth < 0:
		return math.NaN()
	case exact:
		return c[below]
	}
	top, bottom := ocean.StandardDepths[below-1], ocean.StandardDepths[below]
	return c[below-1] + (c[below]-c[below-1])*(depth-top)/(bottom-top)
}

// Mean returns a layer's thickness-weighted mean, or the value at a level. As for a profile, both bounds need a value.
func (c Column) Mean(top, bottom float64) float64 {
	depth, value, sum := top, c.At(top), 0.0
	if top == bottom {
		return value
	}
	for i, next := range ocean.StandardDepths[:len(c)] {
		if next > top && next < bottom && !math.IsNaN(c[i]) {
			depth, value, sum = next, c[i], sum+(value+c[i])/2*(next-depth)
		}
	}
	return (sum + (value+c.At(bottom))/2*(bottom-depth)) / (bottom - top)
}

// Within returns the values at a layer's bounds and at the standard depths between them.
func (c Column) Within(top, bottom float64) []float64 {
	values := []float64{c.At(top), c.At(bottom)}
	for i, depth := range ocean.StandardDepths[:len(c)] {
		if depth > top && depth < bottom {
			values = append(values, c[i])
		}
	}
	return slices.DeleteFunc(values, math.IsNaN)
}

// DepthOf returns the least depth at which a layer has one of the values that Within gives.
func (c Column) DepthOf(value, top, bottom float64) float64 {
	for _, depth := range append([]float64{top}, ocean.StandardDepths...) {
		if depth >= top && depth < bottom && c.At(depth) == value {
			return depth
		}
	}
	return bottom
}
