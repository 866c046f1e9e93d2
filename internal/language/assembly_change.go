package language

import (
	"reflect"
	"slices"

	"floatchat/internal/intent"
)

// rankedChange reads "which seas warmed the most in 2024" as a ranking against the period before.
// Over three years or more, the rows are ranked by their trends instead.
func (a *assembly) rankedChange() {
	in, moves := &a.in, peek[change](a)
	ranked := in.Order != nil && (in.Order.By == intent.OrderByValue || in.Order.By == intent.OrderByCount) && (said[superlative](a) || said[ranking](a) || said[limit](a))
	if !ranked || a.inTime() || in.GroupedBy(intent.ByDepth) || len(in.GroupBy) == 0 && len(in.Places) < 2 && !in.ComparePrevious {
		return
	}
	if len(moves) == 0 {
		if said[previous](a) {
			a.pairPeriods()
		}
		return
	}
	move := moves[0]
	if move.value.loose || move.is("trend", "trends") {
		return
	}
	if move.value.sign < 0 && (!said[superlative](a) || in.Order.By == intent.OrderByCount) { // A superlative has turned a value's order already.
		in.Order.Descending = !in.Order.Descending
	}
	switch span := a.span(); {
	case in.ComparePrevious:
	case len(in.Periods) > 1:
		if !a.pairPeriods() {
			a.doubt(move.node, "A ranking by change compares one period with the equally long one just before it. Name one period, or ask for a trend.")
		}
	case span > 0 && span <= oneYear:
		in.ComparePrevious = true
		a.assume("comparePrevious", "The change is from the equally long period before.")
	case span > 0 && intent.StartsMonth(in.Periods[0].Start.Time) && in.Periods[0].Start.AddDate(2, 0, 0).Equal(in.Periods[0].End.Time):
		in.Periods, in.ComparePrevious = []intent.Period{{Start: intent.At(in.Periods[0].Start.AddDate(1, 0, 0)), End: in.Periods[0].End}}, true
		a.assume("comparePrevious", "The change is from the first year to the second.")
	}
	if in.ComparePrevious {
		in.Order.By = intent.OrderByChange
	}
	if move.value.sign == 0 && in.Order.Descending {
		a.assume("order", "The rows run from the greatest rise to the greatest fall.")
	}
}

// pairPeriods turns two periods, of which one is the other's previous, into the later one and a comparison.
func (a *assembly) pairPeriods() bool {
	in := &a.in
	if len(in.Periods) != 2 || slices.ContainsFunc(in.Periods, func(p intent.Period) bool { return p.Start == nil || p.End == nil }) {
		return false
	}
	for i, later := range in.Periods {
		if reflect.DeepEqual(later.Previous(), in.Periods[1-i]) {
			in.Periods, in.ComparePrevious = []intent.Period{later}, true
			return true
		}
	}
	return false
}
