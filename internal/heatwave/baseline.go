package heatwave

import (
	"maps"
	"slices"
)

const (
	// FullBaseline is the years that Hobday et al. ask for.
	FullBaseline = 30
	// LeastBaseline is the fewest years that are chosen unasked.
	LeastBaseline = 10
	// ShortestBaseline is the fewest that a question can set.
	ShortestBaseline = 3
	// wholeYear is the days that a year needs to open or close a baseline.
	wholeYear = 292
)

// UsualBaseline is the first thirty years of the satellite record.
var UsualBaseline = Years{1982, 2011}

// Coverage counts the days that a record has in each year.
type Coverage map[int]int

// Spans reports whether a baseline's first and last years are nearly whole.
func (c Coverage) Spans(baseline Years) bool {
	return c[baseline.First] >= wholeYear && c[baseline.Last] >= wholeYear
}

// WholeYears counts the years that are nearly whole.
func (c Coverage) WholeYears() int { return len(c.wholeYears()) }

func (c Coverage) wholeYears() []int {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c)), func(year int) bool { return c[year] < wholeYear })
}

// Baseline returns the usual one where the record has it, and else its first thirty years, or as many as it has.
func (c Coverage) Baseline() (baseline Years, ok bool) {
	years := c.wholeYears()
	filled := func(y Years) bool {
		days := 0
		for year := y.First; year <= y.Last; year++ {
			days += min(c[year], calendarDays)
		}
		return c.Spans(y) && float64(days) >= leastBaselineShare*float64(NewYear(y.Last+1)-NewYear(y.First))
	}
	if filled(UsualBaseline) {
		return UsualBaseline, true
	}
	for length := FullBaseline; length >= LeastBaseline; length-- {
		for _, first := range years {
			if baseline = (Years{first, first + length - 1}); filled(baseline) {
				return baseline, true
			}
		}
	}
	return Years{}, false
}
