package chart

import (
	"context"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

const (
	// maxColumns are drawn as they are, and more are binned.
	maxColumns = 400
	dayLength  = 24 * 60 * 60 * 1000 // milliseconds
)

// course is what runs across a plot with depth downwards.
type course struct {
	axis answer.Axis
	// title follows the variable's name.
	title string
	// step is the width of a bin, and stepName says it. There are no bins when it is zero.
	step     float64
	stepName string
}

// layout places some columns along an axis. Merged ones already hold several profiles.
type layout func(branch operator.Branch, columns []column, merged bool) course

// strips returns what gets a plot each: the places and periods, or else a few floats, whose profiles are not to be mixed.
func (c canvas) strips() (branches []operator.Branch, names []string) {
	branches = c.places()
	if len(branches) > 1 || len(c.in.Floats) < 2 || len(c.in.Floats) > maxPanels {
		return branches, slicex.Map(branches, c.placeAndPeriod)
	}
	return slicex.Map(c.in.Floats, func(wmo string) operator.Branch {
		own := branches[0]
		own.Sample.Intent.Floats = []string{wmo}
		return own
	}), slicex.Map(c.in.Floats, func(wmo string) string { return "for float " + wmo })
}

// slabs draws each variable's profiles as columns, at the standard depths.
func (c canvas) slabs(ctx context.Context, kind intent.ChartKind, coarse intent.Grouping, lay layout) (charts []answer.Chart, err error) {
	branches, names := c.strips()
	for _, variable := range c.depthPanels() {
		measures := query.AtStandardDepths(variable, c.layer())
		for i := range measures {
			measures[i].Anomaly = c.in.Anomaly
		}
		depths, start := slicex.Map(measures, func(m query.Measure) float64 { return m.Top }), len(charts)
		for b, branch := range first(branches, maxPanels) {
			sample := branch.Sample.Of(query.Whole(variable, query.GoodLevels))
			sample.Measures = measures
			columns, merged, err := c.columnsOf(ctx, sample, coarse)
			if err != nil {
				return nil, err
			}
			if len(columns) == 0 {
				continue
			}
			along := lay(branch, columns, merged)
			chart := answer.Chart{Kind: kind, Title: phrase.Join(c.quantity(variable), along.title, names[b]), X: along.axis, Y: c.depthAxis(), Caption: c.counted()}
			if !merged {
				chart.X.Stations, chart.Caption = stations(columns), english.Profiles(len(columns))+", ticked along the top."
			}
			if along.step > 0 {
				columns = bin(columns, along.step)
				chart.Thinned, chart.Caption = true, chart.Caption+" Colours are means in bins of "+along.stepName+", and rings mark the extremes of single profiles."
				chart.Annotations = binnedExtremes(columns, depths, func(value float64) string { return amount(value, variable) })
			}
			chart.Series, chart.Caption = []answer.Series{cellsOf(variable.Entry().Label, columns, depths)}, chart.Caption+panelsShown(len(branches))
			charts = append(charts, chart)
		}
		shareLimits(charts[start:], c.valueAxis(variable), c.scaleOf(variable))
	}
	return charts, nil
}

// shareLimits gives plots of one variable one colour bar, and one depth axis that ends at their deepest cell.
func shareLimits(charts []answer.Chart, values answer.Axis, scale string) {
	all := slicex.Map(charts, func(chart answer.Chart) answer.Series { return chart.Series[0] })
	bar, bottom := colourBar(values, scale, all...), 0.0
	for _, cells := range all {
		for i, depth := range cells.Y {
			bottom = max(bottom, float64(depth+cells.Height[i]/2))
		}
	}
	for i := range charts {
		if charts[i].Colour = bar; charts[i].Y.Max == nil || bottom < *charts[i].Y.Max {
			charts[i].Y.Max = &bottom
		}
	}
}
