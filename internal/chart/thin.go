package chart

import (
	"cmp"
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// share is some of a sample's profiles.
type share struct {
	// rows start with an even share, in no order. Any after those are there for their extremes.
	rows    []query.Row
	even    int
	thinned bool
}

// ends returns the listings that find both ends of an order.
func ends(by intent.OrderKey, measure, count int) []query.Listing {
	return []query.Listing{{By: by, Measure: measure, Limit: count}, {By: by, Measure: measure, Limit: count, Descending: true}}
}

// valueEnds finds the highest and lowest few of each of some measures.
func valueEnds(measures int) (listings []query.Listing) {
	const outliers = 20
	for i := range measures {
		listings = append(listings, ends(intent.OrderByValue, i, outliers)...)
	}
	return listings
}

// share returns all of a sample that is within a limit, at the cost of one statement.
// Of a larger one it returns an even share, and the profiles that the given listings find.
func (c canvas) share(ctx context.Context, sample query.Sample, limit int, extremes ...query.Listing) (s share, err error) {
	if sample, err = operator.Prepare(ctx, c.env, sample); err != nil {
		return s, err
	}
	s.rows = make([]query.Row, 0, min(limit+1, c.Findings.Profiles))
	err = c.env.Data.List(ctx, sample, query.Listing{Scattered: true, Limit: limit + 1}, func(row query.Row) error {
		s.rows = append(s.rows, row)
		return nil
	})
	if err != nil {
		return s, err
	}
	if s.even, s.thinned = min(len(s.rows), limit), len(s.rows) > limit; !s.thinned {
		return s, nil
	}
	s.rows = s.rows[:limit]
	kept := make(map[argo.ID]bool, limit)
	for _, row := range s.rows {
		kept[row.ID] = true
	}
	for _, listing := range extremes {
		rows, err := operator.Collect(ctx, c.env, sample, listing)
		if err != nil {
			return s, err
		}
		for _, row := range rows {
			if !kept[row.ID] {
				s.rows, kept[row.ID] = append(s.rows, row), true
			}
		}
	}
	return s, nil
}

// allowance returns how many points each of some branches may have. Branches that fit the budget together are not thinned.
func (c canvas) allowance(branches int) int {
	if c.Findings.Profiles*max(1, branches/len(c.places())) <= c.budget {
		return c.budget
	}
	return max(c.budget/branches, 1)
}

// valuesOf returns a branch's sample, with the value that each profile gives of some variables.
func valuesOf(branch operator.Branch, variables ...catalog.Variable) query.Sample {
	branch.Sample.Measures = slicex.Map(variables, func(v catalog.Variable) query.Measure { return operator.MeasureOf(branch.Intent, v) })
	return branch.Sample
}

// shown says how many profiles a chart draws.
func (c canvas) shown(count int, thinned bool) string {
	if thinned {
		return english.Say("%s of %s are shown: an even share, and the extremes.", phrase.Whole(count), english.Profiles(c.Findings.Profiles))
	}
	return english.Profiles(count) + "."
}

// thin returns the indexes of about limit values, in order: both ends, and the lowest and highest of each stretch.
// Between two of those, it keeps a missing value if there is one, so that no gap is bridged.
func thin[T ~float64](values []T, limit int) []int {
	var peaks []int
	stretch := max(1, (2*len(values)+limit-1)/limit)
	for start := 0; start < len(values); start += stretch {
		part := values[start:min(start+stretch, len(values))]
		if s := spanOf(part); !s.empty() {
			peaks = append(peaks, start+slices.Index(part, T(s.low)), start+slices.Index(part, T(s.high)))
		}
	}
	if len(values) > 0 {
		peaks = append(peaks, 0, len(values)-1)
	}
	slices.Sort(peaks)
	var kept []int
	next := 0
	for _, peak := range slices.Compact(peaks) {
		if gap := slices.IndexFunc(values[next:peak], func(v T) bool { return answer.Number(v).Missing() }); gap >= 0 {
			kept = append(kept, next+gap)
		}
		kept, next = append(kept, peak), peak+1
	}
	return kept
}

// thinLine cuts a line down to about limit points, and reports whether it had to. Its values are its X or its Y.
func thinLine(s *answer.Series, values []answer.Number, limit int) bool {
	if len(values) <= limit {
		return false
	}
	keep(s, thin(values, limit))
	return true
}

// keep leaves a series the points at some indexes.
func keep(s *answer.Series, kept []int) {
	s.X, s.Y, s.Low, s.High, s.Colour = pick(s.X, kept), pick(s.Y, kept), pick(s.Low, kept), pick(s.High, kept), pick(s.Colour, kept)
	if s.Counts, s.Labels = pick(s.Counts, kept), pick(s.Labels, kept); len(s.Profiles) > 1 {
		s.Profiles = pick(s.Profiles, kept)
	}
}

func pick[T any](list []T, indexes []int) []T {
	if len(list) == 0 {
		return list
	}
	return slicex.Map(indexes, func(i int) T { return list[i] })
}

// outermost returns at most limit items, in their order: those that reach highest and those that reach lowest.
func outermost[T any](items []T, limit int, reach func(T) span) []T {
	if len(items) <= limit {
		return items
	}
	reaches, order := slicex.Map(items, reach), make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(reaches[b].high, reaches[a].high) })
	slices.SortStableFunc(order[limit/2:], func(a, b int) int { return cmp.Compare(reaches[a].low, reaches[b].low) })
	slices.Sort(order[:limit])
	return pick(items, order[:limit])
}
