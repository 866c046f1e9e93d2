package chart

import (
	"context"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// cast is a profile with its measured levels.
type cast struct {
	query.Row
	levels *query.Evaluator
	// extreme is set when it was taken for its extremes, and is no part of an even share.
	extreme bool
}

// casts reads the levels of a share of a sample, which includes the profiles with the highest and lowest level of each variable.
func (c canvas) casts(ctx context.Context, sample query.Sample, size, limit int, variables ...catalog.Variable) (casts []cast, thinned bool, err error) {
	sample.Measures = nil
	var extremes []query.Listing
	if size > limit { // Finding them may take a pass over every level.
		for _, variable := range variables {
			extremes = append(extremes,
				query.Listing{By: intent.OrderByValue, Measure: len(sample.Measures), Limit: 1},
				query.Listing{By: intent.OrderByValue, Measure: len(sample.Measures) + 1, Limit: 1, Descending: true})
			sample.Measures = append(sample.Measures, query.At(variable, c.layer(), query.Lowest), query.At(variable, c.layer(), query.Highest))
		}
	}
	some, err := c.share(ctx, sample, limit, extremes...)
	if err != nil || len(some.rows) == 0 {
		return nil, false, err
	}
	profiles, err := c.env.Data.Profiles(ctx, slicex.Map(some.rows, func(row query.Row) argo.ID { return row.ID }))
	for _, profile := range profiles {
		i := slices.IndexFunc(some.rows, func(row query.Row) bool { return row.ID == profile.Main().ID() })
		casts = append(casts, cast{some.rows[i], query.NewEvaluator(profile, sample.Policy()), i >= some.even})
	}
	slices.SortFunc(casts, func(a, b cast) int { return byTime(a.Row, b.Row) })
	return casts, some.thinned, err
}

// within returns a profile's good levels in the chart's layer.
func (c canvas) within(profile cast, variable catalog.Variable) ocean.Series {
	m := query.At(variable, c.layer(), query.GoodLevels)
	return profile.levels.Series(variable).Within(m.Top, m.Bottom, m.Axis)
}
