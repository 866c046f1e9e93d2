package resident

import (
	"math"
	"slices"

	"floatchat/internal/query"
)

// sums gathers one measure's values in a group.
type sums struct {
	count         int
	total         float64
	least, utmost float64
	// squares are of the distances from the first value, which keeps the digits of a small spread around a large mean.
	first, squares float64
	// values are kept only for a median.
	values []float32
}

// add takes in some rows of a vector.
func (s *sums) add(values []float32, rows []int32, keep bool) {
	count, total, squares := s.count, s.total, s.squares // Locals stay in registers.
	for _, row := range rows {
		value := float64(values[row])
		switch {
		case math.IsNaN(value):
			continue
		case count == 0:
			s.first, s.least, s.utmost = value, value, value
		case value < s.least:
			s.least = value
		case value > s.utmost:
			s.utmost = value
		}
		if count, total, squares = count+1, total+value, squares+(value-s.first)*(value-s.first); keep {
			s.values = append(s.values, values[row])
		}
	}
	s.count, s.total, s.squares = count, total, squares
}

// distances returns their sum from the first value.
func (s *sums) distances() float64 { return s.total - float64(s.count)*s.first }

func (s *sums) merge(more *sums) {
	if s.count == 0 {
		*s = *more
	} else if more.count > 0 {
		gap := more.first - s.first
		s.squares += more.squares + 2*gap*more.distances() + float64(more.count)*gap*gap
		s.count, s.total, s.least, s.utmost = s.count+more.count, s.total+more.total, min(s.least, more.least), max(s.utmost, more.utmost)
		s.values = append(s.values, more.values...)
	}
}

func (s *sums) stats(extremes bool) query.Stats {
	n, nan := float64(s.count), math.NaN()
	stats := query.Stats{Count: s.count, Mean: s.total / n, StdDev: nan, Min: nan, Max: nan, Median: nan}
	if s.count > 1 {
		stats.StdDev = math.Sqrt(max(0, s.squares-s.distances()*s.distances()/n) / (n - 1))
	}
	if extremes && s.count > 0 {
		stats.Min, stats.Max = s.least, s.utmost
	}
	if len(s.values) > 0 {
		slices.Sort(s.values)
		stats.Median = (float64(s.values[(s.count-1)/2]) + float64(s.values[s.count/2])) / 2
	}
	return stats
}
