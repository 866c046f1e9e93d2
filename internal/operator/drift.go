package operator

import (
	"cmp"
	"context"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/query"
)

// fillLegs gives each ascent its drift from the one before, which may lie outside the sample's place and period.
func fillLegs(ctx context.Context, env *Env, sample query.Sample, scratch query.Scratch) error {
	floats, err := env.Data.Aggregate(ctx, matching(sample), query.Aggregation{GroupBy: []intent.Grouping{intent.ByFloat}})
	if err != nil {
		return err
	}
	const floatsAtOnce = 1000
	for some := range slices.Chunk(floats, floatsAtOnce) {
		ascents := intent.Intent{Direction: argo.Ascending}
		for _, float := range some {
			ascents.Floats = append(ascents.Floats, float.Keys[0].Float())
		}
		fixes, err := Collect(ctx, env, query.Sample{Selection: query.Selection{Intent: ascents}}, query.Listing{})
		if err != nil {
			return err
		}
		slices.SortStableFunc(fixes, func(a, b query.Row) int {
			return cmp.Or(cmp.Compare(a.ID.Key().Float, b.ID.Key().Float), a.Time.Compare(b.Time))
		})
		for i, to := range fixes {
			if i == 0 || fixes[i-1].ID.Key().Float != to.ID.Key().Float {
				continue
			}
			from, values := fixes[i-1], make([]float32, len(scratch.Measures))
			leg := ocean.Leg{Km: geo.DistanceKm(from.Point, to.Point), Elapsed: to.Time.Sub(from.Time), Estimated: from.Estimated || to.Estimated}
			for k, m := range scratch.Measures {
				values[k] = float32(m.Variable.Entry().Leg(leg))
			}
			scratch.Add(to.ID, values)
		}
	}
	return nil
}

// netDrift returns the distance from the first profile in a sample's place and period to the last.
func netDrift(ctx context.Context, env *Env, sample query.Sample) (float64, error) {
	fixes, err := Collect(ctx, env, matching(sample), query.Listing{By: intent.OrderByTime})
	if len(fixes) == 0 {
		return 0, err
	}
	return geo.DistanceKm(fixes[0].Point, fixes[len(fixes)-1].Point), err
}
