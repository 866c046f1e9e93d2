package operator

import (
	"cmp"
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
	"floatchat/internal/stats"
)

// BranchFindings are about one branch: its first variable, unless they name another. Each part is empty unless it applies.
type BranchFindings struct {
	// Uneven is about the first variable whose sample is.
	Uneven  *Uneven
	Reaches []*Reach
	// Extremes follows Figures, and is nil where a figure is no extreme.
	Extremes []*Extreme
	Outlier  *Outlier
	// Companion is oxygen's minimum or chlorophyll's maximum, beside a surface value.
	Companion *Companion
	// DriftKm is, for a trend, how far the profiles' centre moved between the two halves of the series.
	DriftKm float64

	// NetKm is, for one float's total drift, the distance from its first position to its last.
	NetKm float64

	// floats holds each figure's values by float.
	floats [][]query.Group
}

// Uneven is a sample that a few floats, one cell or one month dominate.
type Uneven struct {
	Variable catalog.Variable
	// Profiles gave a value.
	Profiles int
	// Dominant are the floats, cell and month that each supply over a third of the profiles,
	// with any others of their kind that supply over a fifth.
	Dominant []Share
	// Balanced is the balanced mean, or NaN when the statistic is no mean.
	Balanced float64
}

// Share is the part of a branch's profiles that one group supplies.
type Share struct {
	Grouping intent.Grouping
	Key      query.Key
	Profiles int
}

// Reach is found when under half of the profiles that have a variable have it at the depth asked for,
// or under half of those that have its sensors give a variable of the whole profile.
type Reach struct {
	Variable          catalog.Variable
	Reached, Profiles int
	// Instead is the nearest round depth that at least half of them reach, or nil.
	Instead *intent.Depth
}

// Extreme is the profile behind a highest or lowest value. Depth is NaN for a value of the whole profile.
type Extreme struct {
	query.Row
	Depth float64
}

// Outlier is a float with a value far outside those of all the others.
type Outlier struct {
	Variable catalog.Variable
	Float    string
	Value    float64
	// Nearest is the closest value of any other float.
	Nearest float64
	// Slight is set when the float moves the mean by under a tenth of the others' standard deviation, and their spread by under half.
	Slight bool
}

// Companion is the mean of a profile's extreme, and of its depth.
type Companion struct {
	Variable     catalog.Variable
	Value, Depth query.Stats
}

func examineBranch(ctx context.Context, env *Env, branch Branch, grouped bool) (f BranchFindings, err error) {
	in, figures := branch.Intent, Figures(branch.Intent)
	if in.GroupedBy(intent.ByDepth) || in.Statistic == intent.Count {
		return f, nil
	}
	measures := slicex.Map(figures, func(figure Figure) query.Measure { return figure.measures(in)[0] })
	if branch.Sample, err = Prepare(ctx, env, branch.Sample.Of(measures...)); err != nil {
		return f, err
	}
	floats, err := env.Data.Aggregate(ctx, branch.Sample, query.Aggregation{GroupBy: []intent.Grouping{intent.ByFloat}, Extremes: true})
	if err != nil {
		return f, err
	}
	for i, figure := range figures {
		f.floats = append(f.floats, only(i, floats))
		f.Outlier = cmp.Or(f.Outlier, findOutlier(f.floats[i], figure))
	}
	if f.Reaches, err = findReaches(ctx, env, branch); err != nil || grouped {
		return f, err
	}
	for _, figure := range figures {
		extreme, err := findExtreme(ctx, env, branch, figure)
		if err != nil {
			return f, err
		}
		f.Extremes = append(f.Extremes, extreme)
	}
	f.Companion, err = findCompanion(ctx, env, branch)
	switch {
	case err != nil:
	case len(in.Floats) == 1 && slices.Contains(figures, Figure{catalog.DriftDistance, intent.Sum}):
		f.NetKm, err = netDrift(ctx, env, branch.Sample)
	case in.Statistic == intent.Trend && len(f.floats[0]) > 0:
		f.DriftKm, err = findDrift(ctx, env, branch.Sample.Of(measures[0]))
	case len(in.Floats) == 0 && slices.Contains([]intent.Statistic{intent.Mean, intent.Median, intent.StdDev, intent.Correlation}, in.Statistic):
		f.Uneven, err = findUneven(ctx, env, branch, f.floats)
	}
	return f, err
}

// only returns the groups that have one of the measures, as if it were their only one.
func only(measure int, groups []query.Group) (kept []query.Group) {
	for _, group := range groups {
		if group.Stats = group.Stats[measure : measure+1]; group.Stats[0].Count > 0 {
			group.Profiles = group.Stats[0].Count
			kept = append(kept, group)
		}
	}
	return kept
}

// findUneven takes a branch whose measures follow its figures.
func findUneven(ctx context.Context, env *Env, branch Branch, floats [][]query.Group) (*Uneven, error) {
	in, groupings := branch.Intent, []intent.Grouping{intent.ByCell}
	if p := in.Periods; len(p) == 0 || p[0].Start == nil || cmp.Or(p[0].End, intent.At(env.Now)).After(p[0].Start.AddDate(1, 0, 0)) {
		groupings = append(groupings, intent.ByMonth)
	}
	for i, variable := range in.Variables {
		uneven := &Uneven{Variable: variable, Profiles: pool(floats[i]).Count, Balanced: math.NaN()}
		sample := branch.Sample.Of(branch.Sample.Measures[i])
		uneven.note(intent.ByFloat, floats[i])
		for _, grouping := range groupings {
			largest, err := env.Data.Aggregate(ctx, sample, query.Aggregation{GroupBy: []intent.Grouping{grouping}, Largest: 2})
			if err != nil {
				return nil, err
			}
			uneven.note(grouping, largest)
		}
		if len(uneven.Dominant) == 0 {
			continue
		}
		if in.Statistic != intent.Mean {
			return uneven, nil
		}
		in.Statistic, in.OtherStatistics, in.Variables = intent.BalancedMean, nil, []catalog.Variable{variable}
		rows, err := aggregate(ctx, env, Branch{Intent: in, Sample: sample}, nil)
		if err == nil {
			uneven.Balanced = rows[0].Values[0].Number
		}
		return uneven, err
	}
	return nil, nil
}

func (u *Uneven) note(grouping intent.Grouping, groups []query.Group) {
	dominated := slices.ContainsFunc(groups, func(g query.Group) bool { return 3*g.Profiles > u.Profiles })
	for _, group := range groups {
		if dominated && 5*group.Profiles > u.Profiles {
			u.Dominant = append(u.Dominant, Share{grouping, group.Keys[0], group.Profiles})
		}
	}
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
	sample.Measures, sample.Tests = []query.Measure{asked}, nil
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

func findExtreme(ctx context.Context, env *Env, branch Branch, figure Figure) (*Extreme, error) {
	if !figure.Statistic.IsExtreme() {
		return nil, nil
	}
	m := figure.measures(branch.Intent)[0]
	rows, err := Collect(ctx, env, branch.Sample.Of(m), query.Listing{By: intent.OrderByValue, Descending: figure.Statistic == intent.Max, Limit: 1})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	extreme := &Extreme{Row: rows[0], Depth: math.NaN()}
	if m.Reduction != query.Lowest && m.Reduction != query.Highest {
		return extreme, nil
	}
	profiles, err := env.Data.Profiles(ctx, []argo.ID{extreme.ID})
	for _, profile := range profiles {
		_, extreme.Depth = query.NewEvaluator(profile, branch.Sample.Policy()).Extreme(m)
	}
	return extreme, err
}

// findOutlier looks for a float whose most extreme value lies beyond all the others' by several of their standard deviations.
func findOutlier(floats []query.Group, figure Figure) *Outlier {
	const minFloats, minProfiles = 4, 20 // for the rest to have a spread worth comparing with
	deviations := 5.0
	if figure.Statistic.IsExtreme() { // The answer is that one value.
		deviations = 3
	}
	if len(floats) < minFloats || figure.Statistic == intent.Median || figure.Statistic == intent.Count {
		return nil
	}
	for _, side := range []intent.Statistic{intent.Min, intent.Max} {
		if figure.Statistic.IsExtreme() && figure.Statistic != side {
			continue
		}
		sign, end := 1.0, func(g query.Group) float64 { return g.Stats[0].Max }
		if side == intent.Min {
			sign, end = -1, func(g query.Group) float64 { return g.Stats[0].Min }
		}
		ranked := slices.SortedFunc(slices.Values(floats), func(a, b query.Group) int { return cmp.Compare(sign*end(b), sign*end(a)) })
		rest := pool(ranked[1:])
		_, decimals := figure.Unit()
		shift := math.Abs(pool(ranked).Mean - rest.Mean)
		matters := figure.Statistic.IsExtreme() || shift >= math.Pow10(-decimals)
		if rest.Count >= minProfiles && matters && sign*(end(ranked[0])-end(ranked[1])) > deviations*rest.StdDev {
			return &Outlier{Variable: figure.Variable, Float: ranked[0].Keys[0].Float(), Value: end(ranked[0]), Nearest: end(ranked[1]),
				Slight: figure.Statistic == intent.Mean && shift < rest.StdDev/10 && pool(ranked).StdDev < 1.5*rest.StdDev}
		}
	}
	return nil
}

// pool returns the count, mean and standard deviation of all the groups' first measure.
func pool(groups []query.Group) (all query.Stats) {
	for _, g := range groups {
		all.Count, all.Mean = all.Count+g.Stats[0].Count, all.Mean+g.Stats[0].Sum()
	}
	all.Mean /= float64(all.Count)
	var squares float64
	for _, g := range groups {
		s := g.Stats[0]
		if squares += float64(s.Count) * (s.Mean - all.Mean) * (s.Mean - all.Mean); s.Count > 1 {
			squares += float64(s.Count-1) * s.StdDev * s.StdDev
		}
	}
	all.StdDev = math.Sqrt(squares / float64(all.Count-1))
	return all
}

var companions = map[catalog.Variable][2]catalog.Variable{
	catalog.Oxygen:      {catalog.OxygenMinimum, catalog.OxygenMinimumDepth},
	catalog.Chlorophyll: {catalog.ChlorophyllMaximum, catalog.ChlorophyllMaximumDepth},
}

func findCompanion(ctx context.Context, env *Env, branch Branch) (*Companion, error) {
	in := branch.Intent
	pair, ok := companions[in.Variables[0]]
	if !ok || in.Statistic != intent.Mean || in.Anomaly || !depthOf(in).IsSurface() {
		return nil, nil
	}
	all, err := Total(ctx, env, branch.Sample.Of(query.Measure{Variable: pair[0]}, query.Measure{Variable: pair[1]}), query.Aggregation{})
	if err != nil || all.Stats[0].Count == 0 {
		return nil, err
	}
	return &Companion{Variable: pair[0], Value: all.Stats[0], Depth: all.Stats[1]}, nil
}

func findDrift(ctx context.Context, env *Env, sample query.Sample) (float64, error) {
	parts, err := Groups(ctx, env, sample.Of(sample.Measures...), query.Aggregation{GroupBy: []intent.Grouping{intent.ByMonth, intent.ByCell}})
	if err != nil {
		return 0, err
	}
	middle := parts[0].Keys[0].Number + parts[len(parts)-1].Keys[0].Number
	var halves [2]geo.Centroid
	for _, part := range parts {
		half := 0
		if 2*part.Keys[0].Number > middle {
			half = 1
		}
		halves[half].Add(CellCentre(part.Keys[1]), float64(part.Profiles))
	}
	return geo.DistanceKm(halves[0].Point(), halves[1].Point()), nil
}

func pairFloats(first, second []query.Group) *answer.PairedDifference {
	if len(first) == 0 || len(second) == 0 {
		return nil
	}
	means := make(map[query.Key]float64, len(second))
	for _, float := range second {
		means[float.Keys[0]] = float.Stats[0].Mean
	}
	var differences []float64
	var pairs []answer.FloatPair
	for _, float := range first {
		if other, inBoth := means[float.Keys[0]]; inBoth {
			differences = append(differences, float.Stats[0].Mean-other)
			pairs = append(pairs, answer.FloatPair{Float: float.Keys[0].Float(), First: float.Stats[0].Mean, Second: other})
		}
	}
	mean, low, high := stats.MeanInterval(differences)
	return &answer.PairedDifference{Value: mean, Low: answer.Number(low), High: answer.Number(high), Floats: len(pairs), Pairs: pairs[:min(len(pairs), answer.MaxRows)]}
}
