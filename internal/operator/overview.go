package operator

import (
	"context"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// OverviewOf returns an overview's branch as the question of means that it stands for.
// The report gives an Entry, with Stats, for each of its variables that has a value.
func OverviewOf(branch intent.Intent) intent.Intent {
	branch.Subject, branch.Report, branch.Statistic = intent.Measurements, "", intent.Mean
	if len(branch.Variables) == 0 {
		branch.Variables = []catalog.Variable{
			catalog.Temperature, catalog.Salinity, catalog.MixedLayerDepth, catalog.ThermoclineDepth, catalog.OxygenMinimum, catalog.ChlorophyllMaximum,
		}
	}
	if len(branch.Depths) == 0 {
		branch.Depths = []intent.Depth{intent.Level(0)}
	}
	return branch
}

func overview(ctx context.Context, env *Env, branch Branch) (entries []Entry, err error) {
	means := OverviewOf(branch.Intent)
	all, err := Total(ctx, env, branch.Sample.Of(slicex.Map(means.Variables, func(v catalog.Variable) query.Measure { return MeasureOf(means, v) })...),
		query.Aggregation{Extremes: true})
	for i, variable := range means.Variables {
		entries = append(entries, Entry{Variable: variable, Profiles: all.Stats[i].Count, Stats: all.Stats[i]})
	}
	return entries, err
}

var overviewColumns = []column[Entry]{
	variableColumn,
	textColumn("depth", func(e Entry) string {
		if !e.Variable.HasDepth() {
			return ""
		}
		return phrase.English.DepthName(OverviewOf(e.Branch).Depths[0])
	}),
	numberColumn("mean", "", 2, func(e Entry) float64 { return e.Stats.Mean }),
	numberColumn("stddev", "", 2, func(e Entry) float64 { return e.Stats.StdDev }),
	numberColumn("min", "", 2, func(e Entry) float64 { return e.Stats.Min }),
	numberColumn("max", "", 2, func(e Entry) float64 { return e.Stats.Max }),
	textColumn("unit", func(e Entry) string { return e.Variable.Entry().Unit }),
	profilesColumn,
}
