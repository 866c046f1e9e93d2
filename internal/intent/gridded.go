package intent

import (
	"cmp"
	"slices"

	"floatchat/internal/atlas"
	"floatchat/internal/catalog"
	"floatchat/internal/heatwave"
	"floatchat/internal/slicex"
)

// GridSource is where heatwaves or the atlas's values come from.
type GridSource string

// The sources.
const (
	Loaded        GridSource = "LOADED"
	OceanDataBank GridSource = "OCEAN_DATA_BANK"
)

// AnomalyBaseline is what an anomaly is measured from.
type AnomalyBaseline string

// The baselines.
const (
	AtlasBaseline  AnomalyBaseline = "ATLAS"
	FloatsBaseline AnomalyBaseline = "FLOATS"
)

// HeatwaveMeasure is the figure of heatwaves that is counted, averaged, ranked or mapped.
type HeatwaveMeasure string

// The measures. Of a group of days, a duration is the longest event's, and an intensity or a category the highest.
const (
	EventCount          HeatwaveMeasure = "EVENTS"
	HeatwaveDays        HeatwaveMeasure = "DAYS"
	Duration            HeatwaveMeasure = "DURATION"
	Intensity           HeatwaveMeasure = "INTENSITY"
	CumulativeIntensity HeatwaveMeasure = "CUMULATIVE_INTENSITY"
	Category            HeatwaveMeasure = "CATEGORY"
)

// HeatwaveMeasures lists every HeatwaveMeasure.
var HeatwaveMeasures = []HeatwaveMeasure{EventCount, HeatwaveDays, Duration, Intensity, CumulativeIntensity, Category}

// HeatwaveOptions are the choices of a question about heatwaves.
type HeatwaveOptions struct {
	Measure HeatwaveMeasure `json:"measure,omitempty"`
	// Categories keeps the events that are of these.
	Categories []heatwave.Category `json:"categories,omitempty"`
	// Baseline is the years that say what is usual. With none, each record gets the best that it can give.
	Baseline *heatwave.Years `json:"baseline,omitempty"`
}

// Keeps reports whether the options keep an event of a category.
func (o HeatwaveOptions) Keeps(c heatwave.Category) bool {
	return c != "" && (len(o.Categories) == 0 || slices.Contains(o.Categories, c))
}

// AtlasOptions are the choices of a question to the atlas. With no field or step, the best that is at hand is used.
type AtlasOptions struct {
	// Variables are those that no float measures. They follow the Intent's.
	Variables   []atlas.Variable `json:"variables,omitempty"`
	Field       atlas.Field      `json:"field,omitempty"`
	GridDegrees *float64         `json:"gridDegrees,omitempty"`
}

// Gridded reports whether the Intent is answered from grids, and not from floats.
func (in Intent) Gridded() bool { return in.Subject == Heatwaves || in.Subject == Atlas }

// HeatwaveChoices returns the Intent's options, which may be empty.
func (in Intent) HeatwaveChoices() HeatwaveOptions { return *cmp.Or(in.Heatwave, &HeatwaveOptions{}) }

// AtlasChoices returns the Intent's options, which may be empty.
func (in Intent) AtlasChoices() AtlasOptions { return *cmp.Or(in.Atlas, &AtlasOptions{}) }

// AtlasVariables returns all of the Intent's variables by their names in the atlas, which may lack some.
func (in Intent) AtlasVariables() []atlas.Variable {
	return append(slicex.Map(in.Variables, func(v catalog.Variable) atlas.Variable { return atlas.Variable(v) }), in.AtlasChoices().Variables...)
}

// InAtlas reports whether the atlas has every variable of the Intent.
func (in Intent) InAtlas() bool {
	return !slices.ContainsFunc(in.AtlasVariables(), func(v atlas.Variable) bool { return v.Entry() == nil })
}

// NeedsDailySST reports whether a resolved question about heatwaves asks what monthly levels cannot tell.
func (in Intent) NeedsDailySST() bool {
	o := in.HeatwaveChoices()
	return in.Subject == Heatwaves && (in.GroupedBy(ByDay) || in.Statistic != "" || o.Baseline != nil && *o.Baseline != heatwave.UsualBaseline ||
		slices.Contains([]HeatwaveMeasure{EventCount, Duration, CumulativeIntensity}, o.Measure))
}

// IsPoint reports whether a place is a bare position, which on a grid stands for the nearest cell.
func (p Place) IsPoint() bool { return p.Near != nil && p.Near.RadiusKm == nil && p.Label == "" }

func validateGridded(in Intent) error {
	const firstYear, lastYear = 1800, 2200
	h, a := in.HeatwaveChoices(), in.AtlasChoices()
	years := *cmp.Or(h.Baseline, &heatwave.UsualBaseline)
	return cmp.Or(
		refuse("source", optional(in.Source, oneOf(Loaded, OceanDataBank))),
		refuse("anomalyBaseline", optional(in.AnomalyBaseline, oneOf(AtlasBaseline, FloatsBaseline))),
		refuse("the Intent", unless(max(len(h.Categories), len(a.Variables)) <= MaxListed, "a list has more than the limit of %d items", MaxListed)),
		refuse("heatwave.measure", optional(h.Measure, oneOf(HeatwaveMeasures...))),
		each("heatwave.categories", h.Categories, oneOf(heatwave.Categories...)),
		refuse("heatwave.baseline", unless(years.First >= firstYear && years.Last <= lastYear && years.First <= years.Last && years.Count() >= heatwave.ShortestBaseline,
			"it runs over at least %d years, between %d and %d", heatwave.ShortestBaseline, firstYear, lastYear)),
		each("atlas.variables", a.Variables, oneOf(atlas.OwnVariables...)),
		refuse("atlas.field", optional(a.Field, oneOf(atlas.Fields...))),
		refuse("atlas.gridDegrees", unless(a.GridDegrees == nil || slices.Contains(atlas.Steps, *a.GridDegrees), "it is 0.25, 1 or 5")),
	)
}
