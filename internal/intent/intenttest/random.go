// Package intenttest draws Intents for property tests.
package intenttest

import (
	"math/rand/v2"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/atlas"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/trait"
)

// Now is the clock that the drawn periods lie before.
var Now = time.Date(2024, 4, 15, 0, 0, 0, 0, time.UTC)

func one[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

// maybe returns one of the items once in so many draws, and otherwise the zero value.
func maybe[T any](r *rand.Rand, draws int, items ...T) (item T) {
	if r.IntN(draws) == 0 {
		return one(r, items...)
	}
	return item
}

// some returns one or two of the items once in so many draws.
func some[T any](r *rand.Rand, draws int, items ...T) (drawn []T) {
	for _, i := range r.Perm(len(items))[:min(len(items), maybe(r, draws, 1, 1, 2))] {
		drawn = append(drawn, items[i])
	}
	return drawn
}

// Random returns any combination of the features of floats, which need not be valid. It may name some of the floats.
func Random(r *rand.Rand, floats ...string) intent.Intent {
	year := func(y int) *intent.Time { return intent.At(time.Date(y, 1, 1, 0, 0, 0, 0, time.UTC)) }
	variables := []catalog.Variable{catalog.Temperature, catalog.Salinity, catalog.Oxygen, catalog.MixedLayerDepth, one(r, catalog.Entries()...).Variable}
	places := []intent.Place{
		{Region: "Arabian Sea"}, {Region: "Red Sea"}, {Box: &geo.Box{West: 60, South: -20, East: -170, North: 20}},
		{Near: &intent.Near{Latitude: 15, Longitude: 65}},
		{Polygon: []geo.Point{{Latitude: 10, Longitude: 175}, {Latitude: 10, Longitude: -175}, {Latitude: 20, Longitude: 179}}},
		{Line: &intent.Line{Points: []geo.Point{{Latitude: 10, Longitude: 170}, {Latitude: 16, Longitude: -175}}}},
	}
	periods := []intent.Period{{Start: year(2023), End: year(2024)}, {Start: year(2021)}, {End: year(2023)}, {Months: []int{6, 7}}}
	depths := []intent.Depth{intent.Level(0), intent.Level(100), intent.Level(137), {Max: new(100.0)}, {Min: 50}, {Min: 60, Max: new(60.0), Unit: ocean.Decibars}}
	return intent.Intent{
		Subject: one(r, intent.Measurements, intent.Profiles, intent.Floats), Variables: some(r, one(r, 1, 1, 1, 9), variables...),
		Statistic: maybe(r, 2, intent.Statistics...), OtherStatistics: some(r, 8, intent.Mean, intent.Max, intent.Median, intent.Count),
		Places: some(r, 2, places...), Periods: some(r, 3, periods...), Months: some(r, 10, 1, 6, 7), Depths: some(r, 2, depths...),
		Active: maybe(r, 20, true), Recent: maybe(r, 10, true), ComparePrevious: maybe(r, 8, true), Anomaly: maybe(r, 10, true),
		Floats: some(r, 6, floats...), Cycles: maybe(r, 15, &intent.Cycles{Min: 2}), Sensors: some(r, 15, catalog.Oxygen),
		Institutions: some(r, 20, "INCOIS", "AOML"), Biogeochemical: maybe(r, 20, true),
		Conditions: some(r, 6, intent.Condition{Variable: one(r, variables...), Operator: one(r, intent.Operators...), Value: 25}),
		Exclude:    maybe(r, 10, &intent.Exclusions{Places: places[3:4]}, &intent.Exclusions{Floats: floats[:1]}, &intent.Exclusions{}),
		Quality:    maybe(r, 6, argo.Research, argo.All), DataModes: some(r, 10, intent.DataModes...), Flags: some(r, 20, 1, 4),
		GroupBy: some(r, 3, intent.Groupings...), Limit: maybe(r, 8, new(1), new(3)),
		Order:     maybe(r, 5, &intent.Order{By: one(r, intent.OrderKeys...), Descending: one(r, true, false), Statistic: maybe(r, 5, intent.Max, intent.Count, intent.Trend)}),
		Direction: maybe(r, 20, argo.Ascending), PlatformTypes: some(r, 30, "APEX"),
		Similar: maybe(r, 8, &intent.Similarity{Profile: &intent.ProfileKey{Float: floats[0], Cycle: 2}}, &intent.Similarity{Traits: []trait.Trait{"WARM_SURFACE"}},
			&intent.Similarity{Traits: []trait.Trait{"WARM_SURFACE", "SHALLOW_MIXED_LAYER"}, Count: new(3)}),
		SilentDuring: maybe(r, 20, &periods[0]),
		Method:       maybe(r, 12, &intent.Method{MixedLayerCriterion: ocean.ByTemperature}, &intent.Method{MixedLayerThreshold: new(0.1)}, &intent.Method{Gradient: ocean.Spline}),
		Report:       maybe(r, 12, intent.Reports...), Chart: maybe(r, 3, intent.ChartKinds...),
	}
}

// RandomGridded returns an Intent about heatwaves or the atlas, or one that sets floats against the atlas. It need not be valid.
func RandomGridded(r *rand.Rand) intent.Intent {
	drawn := Random(r, "1900001")
	in := intent.Intent{
		Subject: one(r, intent.Heatwaves, intent.Heatwaves, intent.Atlas, intent.Atlas, intent.Measurements), Places: drawn.Places, Months: drawn.Months,
		GroupBy: some(r, 3, intent.ByCell, intent.ByYear, intent.ByMonth, intent.ByMonthOfYear, intent.BySeason, intent.ByDay, intent.ByDepth),
		Order:   maybe(r, 6, &intent.Order{By: one(r, intent.OrderByValue, intent.OrderByTime), Descending: one(r, true, false)}), Limit: maybe(r, 10, new(1), new(3)),
		Statistic: maybe(r, 3, intent.Mean, intent.Min, intent.Max, intent.Count), Chart: maybe(r, 5, intent.TimeSeries, intent.Heatmap, intent.Bars, intent.ProfileChart),
	}
	if in.Gridded() {
		in.Source = maybe(r, 4, intent.Loaded, intent.OceanDataBank)
	}
	if in.Subject == intent.Heatwaves {
		in.Periods, in.Recent = drawn.Periods, drawn.Recent
		in.Heatwave = maybe(r, 2, &intent.HeatwaveOptions{
			Measure: maybe(r, 2, intent.HeatwaveMeasures...), Categories: some(r, 3, heatwave.Categories...), Baseline: maybe(r, 4, &heatwave.Years{First: 2011, Last: 2020}),
		})
		return in
	}
	if in.Variables, in.Depths = some(r, 1, catalog.Temperature, catalog.Salinity, catalog.Oxygen), drawn.Depths; in.Subject == intent.Atlas {
		in.Atlas = maybe(r, 2, &intent.AtlasOptions{Variables: some(r, 2, atlas.OwnVariables...), Field: maybe(r, 3, atlas.Fields...), GridDegrees: maybe(r, 4, new(0.25), new(1.0))})
	} else if in.Anomaly = one(r, true, false); in.Anomaly {
		in.AnomalyBaseline = maybe(r, 2, intent.AtlasBaseline, intent.FloatsBaseline)
	} else {
		in.ShowAtlas = true
	}
	return in
}
