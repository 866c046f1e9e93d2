package chart

import (
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/ocean/teos10"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// points draws a point for each of an even share of the profiles that have all the variables.
func (c canvas) points(ctx context.Context, chart *answer.Chart, at func(query.Row) (x, y float64), variables ...catalog.Variable) error {
	count := 0
	for _, branch := range c.Branches {
		rows, err := c.sample(ctx, branch, maxPoints, variables...)
		if err != nil {
			return err
		}
		points := answer.Series{Name: c.name(branch.Intent, true, "Profiles"), Mark: answer.PointsMark}
		for _, row := range rows {
			if x, y := at(row); !math.IsNaN(x + y) {
				plot(&points, x, y)
				points.Labels = append(points.Labels, label(row))
			}
		}
		chart.Series, count = append(chart.Series, points), count+len(points.X)
	}
	chart.Caption = c.shown(count)
	return nil
}

func (c canvas) valuesInTime(ctx context.Context) (charts []answer.Chart, err error) {
	for _, variable := range c.panels(false) {
		chart := answer.Chart{Kind: intent.TimeSeries, Title: phrase.Join(c.quantity(variable), c.atDepth()), X: timeAxis, Y: c.valueAxis(variable)}
		if err := c.points(ctx, &chart, func(row query.Row) (x, y float64) { return float64(row.Time.UnixMilli()), row.Values[0] }, variable); err != nil {
			return nil, err
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

func (c canvas) scatter(ctx context.Context) ([]answer.Chart, error) {
	if len(c.in.Variables) < 2 {
		return c.valuesInTime(ctx)
	}
	y, x := c.in.Variables[0], c.in.Variables[1]
	chart := answer.Chart{Kind: intent.Scatter, Title: phrase.Join(c.quantity(y), "against", c.quantity(x), c.atDepth()), X: c.valueAxis(x), Y: c.valueAxis(y)}
	err := c.points(ctx, &chart, func(row query.Row) (x, y float64) { return row.Values[0], row.Values[1] }, x, y)
	return []answer.Chart{chart}, err
}

// roundStep returns the 1, 2 or 5 times a power of ten that cuts a range into at most the given number of parts.
func roundStep(width float64, parts int) float64 {
	if !(width > 0) {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(width/float64(parts))))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	return steps[max(0, slices.IndexFunc(steps, func(step float64) bool { return width/step <= float64(parts) }))]
}

func (c canvas) histograms(ctx context.Context) (charts []answer.Chart, err error) {
	const maxBins = 30
	for _, variable := range c.panels(false) {
		chart := answer.Chart{Kind: intent.Histogram, X: c.valueAxis(variable), Y: linear("profiles", "")}
		if chart.Title = phrase.Join(c.quantity(variable), c.atDepth()); c.in.Statistic.IsExtreme() && variable.HasDepth() {
			chart.Title = "each profile's " + english.Figure(c.in.Statistic, chart.Title)
		}
		if err := c.points(ctx, &chart, func(row query.Row) (x, y float64) { return row.Values[0], 0 }, variable); err != nil {
			return nil, err
		}
		var all []answer.Number
		for _, series := range chart.Series {
			all = append(all, series.X...)
		}
		if len(all) == 0 {
			continue
		}
		step := roundStep(float64(slices.Max(all)-slices.Min(all)), maxBins)
		bin := func(x answer.Number) int { return int(math.Floor(float64(x) / step)) }
		first, last := bin(slices.Min(all)), bin(slices.Max(all))
		for i, values := range chart.Series {
			bars := answer.Series{Name: values.Name, Mark: answer.BarsMark}
			for b := first; b <= last; b++ {
				plot(&bars, (float64(b)+0.5)*step, 0)
			}
			for _, x := range values.X {
				bars.Y[bin(x)-first]++
			}
			chart.Series[i] = bars
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

func (c canvas) tsDiagram(ctx context.Context) ([]answer.Chart, error) {
	const profiles = 100
	chart := answer.Chart{Kind: intent.TSDiagram, Title: "temperature against salinity", X: linear("practical salinity", ""), Y: linear("potential temperature", "°C")}
	for _, branch := range c.places() {
		chart.Series = append(chart.Series, answer.Series{Name: c.name(branch.Intent, false, "Levels"), Mark: answer.PointsMark})
	}
	count, err := c.eachProfile(ctx, profiles, func(branch int, _ query.Row, levels *query.Evaluator) {
		temperature, salinity := c.within(levels.Series(catalog.PotentialTemperature)), levels.Series(catalog.Salinity)
		for _, i := range thin(temperature.Value, maxPoints/min(profiles, c.Findings.Profiles)) {
			points := &chart.Series[branch]
			plot(points, salinity.At(temperature.Pressure[i], ocean.Decibars), temperature.Value[i])
			if len(chart.Series) == 1 {
				points.Colour = append(points.Colour, answer.Number(temperature.Depth[i]))
			}
		}
	})
	c.in.Anomaly = false
	chart.Colour = c.colourBar(linear("depth", "m"), "deep", chart.Series)
	chart.Caption = c.shown(count) + " Grey lines are potential density less 1000 kg/m³."
	chart.Series = append(densityContours(chart.Series), chart.Series...)
	return []answer.Chart{chart}, err
}

// densityContours returns lines of equal sigma0 across the rectangle that holds the points.
func densityContours(series []answer.Series) (contours []answer.Series) {
	var salinities, temperatures []answer.Number
	for _, s := range series {
		salinities, temperatures = append(salinities, s.X...), append(temperatures, s.Y...)
	}
	if salinities = slices.DeleteFunc(salinities, answer.Number.Missing); len(salinities) == 0 {
		return nil
	}
	fresh, salty := float64(slices.Min(salinities)), float64(slices.Max(salinities))
	cold, warm := float64(slices.Min(temperatures)), float64(slices.Max(temperatures))
	sigma := func(salinity, temperature float64) float64 {
		sa := teos10.ReferenceSalinity(salinity)
		return teos10.Sigma0(sa, teos10.ConservativeFromPotential(sa, temperature))
	}
	const steps = 60
	lightest, densest := sigma(fresh, warm), sigma(salty, cold)
	step := roundStep(densest-lightest, 10)
	for n := math.Ceil(lightest / step); n*step < densest; n++ {
		contour := answer.Series{Name: phrase.Plain(n * step), Mark: answer.GuideMark}
		for i := range steps + 1 {
			// Density rises almost linearly with salinity, so two secant steps find the line.
			temperature, salinity := cold+(warm-cold)*float64(i)/steps, fresh
			for range 2 {
				salinity += (n*step - sigma(salinity, temperature)) / (sigma(salinity+1, temperature) - sigma(salinity, temperature))
			}
			if salinity >= fresh && salinity <= salty {
				plot(&contour, salinity, temperature)
			}
		}
		contours = append(contours, contour)
	}
	return contours
}
