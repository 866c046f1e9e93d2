package chart

import (
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

// points draws a point for each profile that has all the variables: one against time, or two against each other.
func (c canvas) points(ctx context.Context, chart *answer.Chart, variables ...catalog.Variable) error {
	extremes, count := valueEnds(len(variables)), 0
	if len(variables) == 1 {
		extremes = append(extremes, ends(intent.OrderByTime, 0, 1)...)
	}
	for _, branch := range c.Branches {
		sample := valuesOf(branch, variables...)
		sample.AllOf = slices.Concat(sample.AllOf, sample.Measures)
		some, err := c.share(ctx, sample, c.allowance(len(c.Branches)), extremes...)
		if err != nil {
			return err
		}
		points := dots(c.name(branch.Intent, true, "Profiles"), len(some.rows))
		for _, row := range some.rows {
			x := instant(row.Time)
			if len(variables) > 1 {
				x = row.Values[1]
			}
			plotProfile(&points, x, row.Values[0], row)
		}
		chart.Series, chart.Thinned, count = append(chart.Series, points), chart.Thinned || some.thinned, count+len(points.X)
	}
	chart.Caption = c.shown(count, chart.Thinned)
	return nil
}

func (c canvas) valuesInTime(ctx context.Context) (charts []answer.Chart, err error) {
	if len(c.in.Variables) == 0 {
		return c.dataModes(ctx)
	}
	for _, variable := range c.panels() {
		chart := answer.Chart{Kind: intent.TimeSeries, Title: c.measured(variable, c.Branches), X: timeAxis, Y: c.valueAxis(variable)}
		if err := c.points(ctx, &chart, variable); err != nil {
			return nil, err
		}
		inkAlone(chart.Series, variable)
		charts = append(charts, chart)
	}
	return charts, nil
}

func (c canvas) scatter(ctx context.Context) ([]answer.Chart, error) {
	if len(c.in.Variables) < 2 {
		return c.valuesInTime(ctx)
	}
	y, x := c.in.Variables[0], c.in.Variables[1]
	chart := answer.Chart{Kind: intent.Scatter, Title: c.quantity(y) + " against " + c.measured(x, c.Branches), X: c.valueAxis(x), Y: c.valueAxis(y)}
	if !x.HasDepth() {
		chart.Title = c.measured(y, c.Branches) + " against " + c.quantity(x)
	}
	if err := c.points(ctx, &chart, y, x); err != nil {
		return nil, err
	}
	if c.in.Statistic == intent.Correlation && c.in.OneRow() && !math.IsNaN(c.Rows[0].Values[0].Number) {
		chart.Series = append(chart.Series, leastSquares(c.Rows[0], spanOf(chart.Series[0].X)))
	}
	return []answer.Chart{chart}, nil
}

// leastSquares takes its line from the figures of all the profiles, so that thinning cannot tilt it.
func leastSquares(row operator.Row, over span) answer.Series {
	r, y, x := row.Values[0].Number, row.Values[0].Stats, row.Values[1].Stats
	fit := answer.Series{Name: "Least squares, r = " + phrase.Number(r, 2), Mark: answer.LineMark, Ink: charcoal, Dashed: true}
	for _, at := range []float64{over.low, over.high} {
		plot(&fit, at, y.Mean+r*y.StdDev/x.StdDev*(at-x.Mean))
	}
	return fit
}
