package intent

import (
	"slices"
	"time"
)

// Branches splits a resolved Intent into the things that it compares: one for each place, period and depth,
// in the order given. With ComparePrevious, each period is followed by the one before it. Traits become conditions.
func (in Intent) Branches() []Intent {
	in.Conditions = in.tests()
	periods := in.Periods
	if in.ComparePrevious && len(periods) == 1 && periods[0].Start != nil && periods[0].End != nil {
		periods = []Period{periods[0], periods[0].Previous()}
	}
	var branches []Intent
	for _, place := range singles(in.Places) {
		for _, depth := range singles(in.Depths) {
			for _, period := range singles(periods) {
				branch := in
				branch.Places, branch.Periods, branch.Depths = place, period, depth
				branches = append(branches, branch)
			}
		}
	}
	return branches
}

func singles[T any](items []T) [][]T {
	if len(items) == 0 {
		return [][]T{nil}
	}
	return slices.Collect(slices.Chunk(items, 1))
}

// Previous returns the equally long period that ends where this closed one starts.
// Whole calendar months step back by months, so that the period before March is February.
func (p Period) Previous() Period {
	start, end := p.Start.Time, p.End.Time
	before := start.Add(-end.Sub(start))
	if StartsMonth(start) && StartsMonth(end) {
		before = start.AddDate(start.Year()-end.Year(), int(start.Month()-end.Month()), 0)
	}
	return Period{Start: At(before), End: p.Start, Months: p.Months}
}

// StartsMonth reports whether t is the first instant of a month.
func StartsMonth(t time.Time) bool { return t.Day() == 1 && StartsDay(t) }

// StartsDay reports whether t is a midnight in UTC.
func StartsDay(t time.Time) bool { return t.Equal(t.Truncate(24 * time.Hour)) }

// ComparesPeriods reports whether the Intent's branches differ in their period.
func (in Intent) ComparesPeriods() bool { return len(in.Periods) > 1 || in.ComparePrevious }

// TestsAnomaly reports whether a condition is on the anomaly that the Intent asks for, rather than on a plain value.
func (in Intent) TestsAnomaly(c Condition) bool {
	return in.Anomaly && c.Depth == nil && slices.Contains(in.Variables, c.Variable)
}
