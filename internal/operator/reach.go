package operator

import (
	"cmp"
	"context"
	"math"
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/query"
)

// Reach is found when under half of the profiles that have a variable have it at the depth asked for,
// or under half of those that have its sensors give a variable of the whole profile.
type Reach struct {
	Variable          catalog.Variable
	Reached, Profiles int
	// Instead is the nearest round depth that at least half of them reach, or nil.
	Instead *intent.Depth
}

// roundDepths are those offered in place of one that few profiles reach.
var roundDepths = []float64{10, 20, 50, 100, 200, 300, 400, 500, 700, 900, 1000, 1200, 1400, 1500, 1800, 1900, 2000, 3000, 4000, 5000}

// findReaches returns those of the variables that few profiles give.
func findReaches(ctx context.Context, env *Env, branch Branch) (reaches []*Reach, err error) {
	in := branch.Intent
	for _, variable := range in.Variables {
		if len(in.Depths) == 0 && variable.HasDepth() || in.GroupedBy(intent.ByDepth) {
			continue
		}
		if reach, err := reachOf(ctx, env, branch, variable); err != nil {
			return nil, err
		} else if reach != nil && (reach.Reached > 0 || variable.HasDepth()) {
			reaches = append(reaches, reach)
		}
	}
	return reaches, nil
}

func reachOf(ctx context.Context, env *Env, branch Branch, variable catalog.Variable) (*Reach, error) {
	depth, asked := depthOf(branch.Intent), withoutAnomaly(Figure{variable, branch.Intent.Statistic}.measures(branch.Intent))[0]
	sample := branch.Sample.Of(query.Whole(variable, query.GoodLevels))
	if !variable.HasDepth() {
		sample.AnyOf = nil
		for _, sensor := range usedSensors(intent.Intent{Variables: []catalog.Variable{variable}, Method: branch.Intent.Method}) {
			sample.AllOf = append(sample.AllOf, query.Whole(sensor, query.GoodLevels))
		}
	}
	// A test of the value itself would hide the profiles that lack it.
	sample.Measures = []query.Measure{asked}
	sample.Tests = slices.DeleteFunc(slices.Clone(sample.Tests), func(t query.Test) bool { return t.Measure.Variable == variable })
	all, err := Total(ctx, env, sample, query.Aggregation{})
	if err != nil || 2*all.Stats[0].Count >= all.Profiles {
		return nil, err
	}
	reach := &Reach{Variable: variable, Reached: all.Stats[0].Count, Profiles: all.Profiles}
	if !variable.HasDepth() {
		return reach, nil
	}

	var offers []intent.Depth
	sample.Measures = nil
	for _, round := range roundDepths {
		offer := intent.Depth{Min: round, Max: &round, Unit: depth.Unit}
		if !depth.IsLevel() {
			offer.Min = depth.Min
		}
		if depth.IsLevel() || round > depth.Min {
			offers, sample.Measures = append(offers, offer), append(sample.Measures, query.At(variable, offer, asked.Reduction))
		}
	}
	if all, err = Total(ctx, env, sample, query.Aggregation{}); err != nil {
		return nil, err
	}
	target := *cmp.Or(depth.Max, &roundDepths[len(roundDepths)-1])
	for i, offer := range offers {
		if 2*all.Stats[i].Count >= reach.Profiles && (reach.Instead == nil || math.Abs(*offer.Max-target) < math.Abs(*reach.Instead.Max-target)) {
			reach.Instead = &offer
		}
	}
	return reach, nil
}
