package toolset

import (
	"cmp"
	"slices"

	"floatchat/internal/atlas"
	"floatchat/internal/catalog"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/slicex"
	"floatchat/internal/tool"
)

type gridSource struct {
	Source intent.GridSource `json:"source,omitempty" jsonschema:"By default what is loaded, and else the Ocean Data Bank if it is configured."`
}

type heatwaveArguments struct {
	place
	period
	Measure  intent.HeatwaveMeasure `json:"measure,omitempty" jsonschema:"The figure to give."`
	Baseline *heatwave.Years        `json:"baseline,omitempty" jsonschema:"The years that say what is usual: 1982 to 2011 by default."`
	gridSource
	paging
}

func (h heatwaveArguments) by(grouping intent.Grouping) (intent.Intent, paging) {
	return intent.Intent{
		Subject: intent.Heatwaves, Places: h.places(), Periods: h.periods(), Source: h.Source, GroupBy: []intent.Grouping{grouping},
		Heatwave: &intent.HeatwaveOptions{Measure: h.Measure, Baseline: h.Baseline},
	}, h.paging
}

type timeStep intent.Grouping

var timeSteps = []timeStep{"DAY", "MONTH", "YEAR"}

type heatwaveSeriesArguments struct {
	Step timeStep `json:"step,omitempty" jsonschema:"MONTH by default. DAY needs loaded SST."`
	heatwaveArguments
}

type atlasSplit intent.Grouping

var atlasSplits = []atlasSplit{"DEPTH", "CELL", "MONTH_OF_YEAR", "SEASON"}

type atlasArguments struct {
	Variables []atlas.Variable `json:"variables,omitempty" jsonschema:"Temperature and salinity by default."`
	place
	depth
	months
	GroupBy     []atlasSplit `json:"groupBy,omitempty" jsonschema:"Gives a row for each. With no depth either, it is DEPTH."`
	Field       atlas.Field  `json:"field,omitempty" jsonschema:"Which of the atlas's means to read."`
	GridDegrees *float64     `json:"gridDegrees,omitempty" jsonschema:"0.25, 1 or 5."`
	gridSource
	paging
}

func atlasVariables() (all []atlas.Variable) {
	for _, entry := range catalog.Entries() {
		if v := atlas.Variable(entry.Variable); v.Entry() != nil {
			all = append(all, v)
		}
	}
	return append(all, atlas.OwnVariables...)
}

func (a atlasArguments) intent() (intent.Intent, paging) {
	in := intent.Intent{
		Subject: intent.Atlas, Places: a.places(), Depths: a.depths(), Months: a.Months, Source: a.Source,
		GroupBy: slicex.Map(a.GroupBy, func(s atlasSplit) intent.Grouping { return intent.Grouping(s) }),
		Atlas:   &intent.AtlasOptions{Field: a.Field, GridDegrees: a.GridDegrees},
	}
	for _, v := range a.Variables {
		if slices.Contains(atlas.OwnVariables, v) {
			in.Atlas.Variables = append(in.Atlas.Variables, v)
		} else {
			in.Variables = append(in.Variables, catalog.Variable(v))
		}
	}
	if len(in.Depths)+len(in.GroupBy) == 0 {
		in.GroupBy = []intent.Grouping{intent.ByDepth}
	}
	return in, a.paging
}

func (s set) ocean() []*tool.Tool {
	return []*tool.Tool{
		fromIntent(s, tool.Ocean, about{name: "heatwave_map", title: "Map of marine heatwaves", reachesOut: true, description: "Gives a figure of marine heatwaves " +
			"for each grid cell of a place, over a period, from sea surface temperature. The answer says which definition was used. To draw it, give its intent to chart."},
			func(in heatwaveArguments) (intent.Intent, paging) { return in.by(intent.ByCell) }),
		fromIntent(s, tool.Ocean, about{name: "heatwave_time_series", title: "Marine heatwaves over time", reachesOut: true, description: "Gives a figure of marine " +
			"heatwaves for each day, month or year at a place. The answer says which definition was used. To list single events, use ask."},
			func(in heatwaveSeriesArguments) (intent.Intent, paging) {
				return in.by(cmp.Or(intent.Grouping(in.Step), intent.ByMonth))
			}),
		fromIntent(s, tool.Ocean, about{name: "atlas_table", title: "World Ocean Atlas", reachesOut: true, description: "Gives the long-term means of the World " +
			"Ocean Atlas 2023 by place, depth and month. They are what is usual, and of no one year."}, atlasArguments.intent),
	}
}
