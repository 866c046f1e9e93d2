package chart

import (
	"context"
	"slices"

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
	// usualBottom is where the cell of 2000 m ends.
	usualBottom = 2050
	dayLength   = 24 * 60 * 60 * 1000 // milliseconds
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

// shareLimits gives plots of one variable one colour bar, and one depth axis.
// Unless a bottom was asked for, that ends where most columns have, lest one deep float squeeze the rest into a strip.
func shareLimits(charts []answer.Chart, values answer.Axis, scale string) {
	all := slicex.Map(charts, func(chart answer.Chart) answer.Series { return chart.Series[0] })
	var bottoms []float64
	for _, cells := range all {
		for i, x := range cells.X {
			if i == len(cells.X)-1 || cells.X[i+1] != x { // Cells come column by column, from the top.
				bottoms = append(bottoms, float64(cells.Y[i]+cells.Height[i]/2))
			}
		}
	}
	if len(bottoms) == 0 {
		return
	}
	slices.Sort(bottoms)
	bar, deepest, usual := colourBar(values, scale, all...), bottoms[len(bottoms)-1], max(bottoms[len(bottoms)*3/4], usualBottom)
	for i := range charts {
		switch chart := &charts[i]; {
		case chart.Y.Max != nil:
			chart.Y.Max = new(min(*chart.Y.Max, deepest))
		case deepest > 1.2*usual && *chart.Y.Min < usualBottom/2:
			chart.Y.Max, chart.Caption = &usual, chart.Caption+" A few columns go on below the axis, to "+phrase.Amount(deepest, 0, chart.Y.Unit)+"."
			for n, remark := range chart.Annotations {
				if *remark.Y > usual {
					chart.Annotations[n] = note(remark.Text+", at "+phrase.Amount(*remark.Y, 0, chart.Y.Unit)+" ↓", *remark.X, usual)
				}
			}
		default:
			chart.Y.Max = &deepest
		}
		charts[i].Colour = bar
	}
}
