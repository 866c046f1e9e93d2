package argo

import (
	"cmp"
	"math"
	"slices"
)

// CompareParts ranks two copies from tables: by mode, and then by how much they hold.
func CompareParts(a, b *Copy) int {
	return cmp.Or(cmp.Compare(a.Mode.rank(), b.Mode.rank()), cmp.Compare(a.Levels.size(), b.Levels.size()))
}

// Reconcile settles two copies of one profile from tables, each of which may hold only some levels or columns.
// Where they agree in all that they share, it gives their union, which is a or b itself if that holds it all.
// Otherwise it gives the better one, whole.
func Reconcile(a, b *Copy) (result *Copy, agreed bool) {
	if order := CompareParts(a, b); order < 0 || order == 0 && b.Beats(a.Edition) {
		a, b = b, a
	}
	levels, agreed := join(&a.Levels, &b.Levels)
	if agreed = agreed && a.Located() == b.Located(); !agreed || levels.size() == a.Levels.size() {
		return a, agreed
	}
	union := *a
	union.Levels, union.DataCentre = levels, cmp.Or(a.DataCentre, b.DataCentre)
	return &union, true
}

func isNaN(value float32) bool { return math.IsNaN(float64(value)) }

func isBlank(flag Flag) bool { return flag == NoFlag }

// size counts the values and flags.
func (l *Levels) size() (size int) {
	for _, c := range l.Channels {
		size += filled(isNaN, c.Raw, c.Adjusted, c.AdjustedError) + filled(isBlank, c.RawFlags, c.AdjustedFlags)
	}
	return size
}

func filled[T any](isMissing func(T) bool, columns ...[]T) (count int) {
	for _, column := range columns {
		for _, value := range column {
			if !isMissing(value) {
				count++
			}
		}
	}
	return count
}

// pair is one level's index in two copies, or -1 in the one that lacks it.
type pair [2]int

func join(a, b *Levels) (Levels, bool) {
	pairs := pairLevels(a.Channel(Pressure), b.Channel(Pressure))
	union, agreed := Levels{Count: len(pairs)}, pairs != nil
	for _, c := range slices.Concat(a.Channels, b.Channels) {
		if union.Channel(c.Parameter) != nil {
			continue
		}
		absent := &Channel{Mode: c.Mode}
		x, y := cmp.Or(a.Channel(c.Parameter), absent), cmp.Or(b.Channel(c.Parameter), absent)
		numbers := func(x, y []float32) []float32 { return joinColumn(pairs, x, y, float32(math.NaN()), isNaN, &agreed) }
		flags := func(x, y []Flag) []Flag { return joinColumn(pairs, x, y, NoFlag, isBlank, &agreed) }
		union.Channels = append(union.Channels, Channel{
			Parameter: c.Parameter, Mode: c.Mode, Raw: numbers(x.Raw, y.Raw), RawFlags: flags(x.RawFlags, y.RawFlags),
			Adjusted: numbers(x.Adjusted, y.Adjusted), AdjustedFlags: flags(x.AdjustedFlags, y.AdjustedFlags),
			AdjustedError: numbers(x.AdjustedError, y.AdjustedError),
		})
		agreed = agreed && x.Mode == y.Mode
	}
	return union, agreed
}

// pairLevels matches levels by pressure, from the top down, and gives nil when the two have none of one kind.
func pairLevels(a, b *Channel) (pairs []pair) {
	var x, y []float32
	switch {
	case a == nil || b == nil:
	case a.Raw != nil && b.Raw != nil:
		x, y = a.Raw, b.Raw
	case a.Adjusted != nil && b.Adjusted != nil:
		x, y = a.Adjusted, b.Adjusted
	}
	for i, j := downwards(x), downwards(y); len(i)+len(j) > 0; {
		switch {
		case len(j) == 0 || len(i) > 0 && deeper(x[i[0]], y[j[0]]) < 0:
			pairs, i = append(pairs, pair{i[0], -1}), i[1:]
		case len(i) == 0 || deeper(x[i[0]], y[j[0]]) > 0:
			pairs, j = append(pairs, pair{-1, j[0]}), j[1:]
		default:
			pairs, i, j = append(pairs, pair{i[0], j[0]}), i[1:], j[1:]
		}
	}
	return pairs
}

// deeper compares pressures. They are negated so that NaN, which compares lowest, comes last.
func deeper(a, b float32) int { return cmp.Compare(-b, -a) }

func downwards(pressures []float32) []int {
	order := make([]int, len(pressures))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return deeper(pressures[a], pressures[b]) })
	return order
}

func joinColumn[T comparable](pairs []pair, a, b []T, missing T, isMissing func(T) bool, agreed *bool) []T {
	if a == nil && b == nil {
		return nil
	}
	union := slices.Repeat([]T{missing}, len(pairs))
	for side, column := range [][]T{a, b} {
		for level, p := range pairs {
			if column == nil || p[side] < 0 || isMissing(column[p[side]]) {
				continue
			}
			*agreed = *agreed && (isMissing(union[level]) || union[level] == column[p[side]])
			union[level] = column[p[side]]
		}
	}
	return union
}
