package toolset

import (
	"cmp"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/tool"
)

type mixedLayerArguments struct {
	Criterion ocean.Criterion `json:"criterion,omitempty" jsonschema:"DENSITY by default."`
	Threshold *float64        `json:"threshold,omitempty" jsonschema:"The change from 10 m that ends the layer: 0.03 kg/m³ or 0.2 °C by default."`
	sample
}

// sloped is a variable that the catalog has a gradient of.
type sloped string

var slopedVariables = []sloped{"TEMPERATURE", "SALINITY", "DENSITY", "OXYGEN"}

type gradientsArguments struct {
	Variable sloped                `json:"variable,omitempty" jsonschema:"TEMPERATURE by default."`
	Method   ocean.Differentiation `json:"method,omitempty" jsonschema:"Finite differences by default."`
	depth
	sample
}

type anomaliesArguments struct {
	Variable catalog.Variable       `json:"variable,omitempty" jsonschema:"TEMPERATURE by default."`
	Baseline intent.AnomalyBaseline `json:"baseline,omitempty" jsonschema:"The atlas where it is loaded, and else the floats of other years."`
	Unusual  bool                   `json:"unusual,omitempty" jsonschema:"Lists the profiles that lie outside the usual range, in place of a statistic."`
	depth
	sample
}

type waterMassesArguments struct {
	scope
	depth
	quality
	paging
}

func (s set) analysis() []*tool.Tool {
	return []*tool.Tool{
		fromIntent(s, tool.Analysis, about{name: "mixed_layer", title: "Mixed layer depth", description: "Finds the depth of the surface mixed layer in each profile, " +
			"and gives its statistic for a place and period, or for each month, year or cell."},
			func(in mixedLayerArguments) (intent.Intent, paging) {
				layer := in.of(catalog.MixedLayerDepth)
				if in.Criterion != "" || in.Threshold != nil {
					layer.Method = &intent.Method{MixedLayerCriterion: in.Criterion, MixedLayerThreshold: in.Threshold}
				}
				return layer, in.paging
			}),
		fromIntent(s, tool.Analysis, about{name: "gradients", title: "Vertical gradients", description: "Gives how fast temperature, salinity, density or oxygen changes " +
			"with depth. With no depth and no groupBy, it gives the mean gradient at each standard depth, which shows the thermocline or halocline."},
			func(in gradientsArguments) (intent.Intent, paging) {
				slopes := in.of(catalog.Variable(cmp.Or(in.Variable, slopedVariables[0]) + "_GRADIENT"))
				if slopes.Depths = in.depths(); slopes.Depths == nil && len(in.GroupBy) == 0 && !in.Statistic.IsExtreme() {
					slopes.GroupBy = []intent.Grouping{intent.ByDepth}
				}
				if in.Method != "" {
					slopes.Method = &intent.Method{Gradient: in.Method}
				}
				return slopes, in.paging
			}),
		fromIntent(s, tool.Analysis, about{name: "anomalies", title: "Anomalies", description: "Gives how far a variable was from what is usual for each profile's place " +
			"and month, or lists the unusual profiles. Use it for: was it warmer than normal?"},
			func(in anomaliesArguments) (intent.Intent, paging) {
				departures := in.of(cmp.Or(in.Variable, catalog.Temperature))
				if departures.Depths, departures.AnomalyBaseline, departures.Anomaly = in.depths(), in.Baseline, !in.Unusual; in.Unusual {
					departures.Subject, departures.Report = intent.Profiles, intent.Unusual
				}
				return departures, in.paging
			}),
		fromIntent(s, tool.Analysis, about{name: "water_masses", title: "Water masses", description: "Names the water masses that the temperatures and salinities " +
			"of a place or a float are consistent with."},
			func(in waterMassesArguments) (intent.Intent, paging) {
				waters := in.intent(intent.Measurements)
				waters.Report, waters.Depths, waters.Quality = intent.WaterMasses, in.depths(), in.Quality
				return waters, in.paging
			}),
	}
}
