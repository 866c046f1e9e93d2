package chart

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// outposts finds the profiles furthest north, south, east and west.
var outposts = slices.Concat(ends(intent.OrderByLatitude, 0, 1), ends(intent.OrderByLongitude, 0, 1))

// mapped returns the variable whose values colour a map's dots, if any.
func (c canvas) mapped() []catalog.Variable {
	if c.in.Statistic == intent.Count || c.in.ComparesPeriods() {
		return nil
	}
	if c.in.Order != nil && c.in.Order.Variable != "" {
		return []catalog.Variable{c.in.Order.Variable}
	}
	return first(c.in.Variables, 1)
}

// colourMap gives a map whose series hold a variable its colour bar and its extremes. With one profile or no value, its dots are plain.
func (c canvas) colourMap(chart *answer.Chart, variable catalog.Variable) {
	if c.Findings.Profiles > 1 {
		chart.Colour = colourBar(c.valueAxis(variable), c.scaleOf(variable), chart.Series...)
	}
	if chart.Colour == nil {
		for i := range chart.Series {
			chart.Series[i].Colour = nil
		}
		return
	}
	chart.Title = c.measured(variable, c.places()[:1])
	c.markExtremes(chart, func(value float64) string { return amount(value, variable) })
	for _, s := range chart.Series {
		for i, value := range s.Colour {
			if value.Missing() && !s.X[i].Missing() {
				chart.Caption += " A cross has no value."
				return
			}
		}
	}
}

func (c canvas) positions(ctx context.Context) ([]answer.Chart, error) {
	if c.in.Subject == intent.Floats && c.in.Lists() {
		return c.latestPositions(), nil
	}
	chart, err := c.unframedPositions(ctx)
	c.frame(&chart)
	return []answer.Chart{chart}, err
}

func (c canvas) unframedPositions(ctx context.Context) (answer.Chart, error) {
	chart, variables, places, count := newMap(intent.PositionMap, "where the profiles are"), c.mapped(), c.places(), 0
	for _, branch := range places {
		some, err := c.share(ctx, valuesOf(branch, variables...), c.allowance(len(places)), slices.Concat(valueEnds(len(variables)), outposts)...)
		if err != nil {
			return chart, err
		}
		points := dots(c.name(branch.Intent, false, "Profiles"), len(some.rows))
		for _, row := range some.rows {
			if plotProfile(&points, row.Longitude, row.Latitude, row); len(variables) > 0 {
				addColour(&points, row.Values[0])
			}
		}
		chart.Series, chart.Thinned, count = append(chart.Series, points), chart.Thinned || some.thinned, count+len(some.rows)
	}
	if chart.Caption = c.shown(count, chart.Thinned); len(variables) > 0 {
		c.colourMap(&chart, variables[0])
	}
	return chart, nil
}

func (c canvas) latestPositions() []answer.Chart {
	const maxNamed = 8
	chart := newMap(intent.PositionMap, "where each float last was")
	points := answer.Series{Name: "Floats", Mark: answer.PointsMark}
	rows := c.Rows
	if order := c.in.Order; order != nil && order.By == intent.OrderByDistance && c.in.Limit == nil && unbounded(c.in.Places) {
		rows = first(rows, maxNamed) // The list has no bound, and the whole fleet would hide those that were asked for.
	}
	for _, row := range rows {
		if at := row.Positions.Latest; row.Profiles > 0 {
			plot(&points, at.Longitude, at.Latitude)
			points.Labels = append(points.Labels, english.Say("Float %s, %s", row.Float(), english.Day(row.Last)))
			points.Profiles = append(points.Profiles, profileID(query.Row{ID: row.Positions.LatestID}))
			if len(rows) <= maxNamed {
				chart.Annotations = append(chart.Annotations, note(row.Float(), at.Longitude, at.Latitude))
			}
		}
	}
	chart.Series, chart.Caption = []answer.Series{points}, english.Floats(len(points.X))+", each at its latest matching profile."
	if len(rows) < len(c.Rows) {
		chart.Thinned, chart.Caption = true, english.Say("The first %d floats of the list, each at its latest matching profile.", len(rows))
	}
	c.frame(&chart)
	return []answer.Chart{chart}
}

func unbounded(places []intent.Place) bool {
	return len(places) == 1 && places[0].Near != nil && places[0].Near.RadiusKm == nil
}

// heatmaps keep every cell, of which the Earth has a bounded number. Places share a map.
// Periods and depths would cover each other, so each gets its own, with one view and one colour bar between them.
func (c canvas) heatmaps(ctx context.Context) (charts []answer.Chart, err error) {
	if !slices.Equal(operator.RowGroupings(c.in), []intent.Grouping{intent.ByCell}) {
		return c.positions(ctx)
	}
	sides, unplaced := len(c.Branches)/max(1, len(c.in.Places)), c.in
	unplaced.Places = nil
	for _, figure := range c.figures() {
		axis := c.figureAxis(figure)
		grids, profiles := slices.Repeat([]answer.Series{{Name: axis.Label, Mark: answer.CellsMark}}, sides), make([]int, sides)
		for _, row := range c.Rows {
			if value, side := c.number(row, figure), row.Branch%sides; !answer.Number(value).Missing() && row.Profiles > 0 {
				plotMapCell(&grids[side], row.Keys[0], value, behind(row, figure))
				profiles[side] += behind(row, figure)
			}
		}
		bar := colourBar(axis, c.figureScale(figure), grids...)
		for side, cells := range first(grids, maxPanels) {
			chart := newMap(intent.Heatmap, phrase.Join(c.figureTitle(figure), english.Branch(unplaced, c.Branches[side].Intent)))
			chart.Series, chart.Colour, chart.Caption = []answer.Series{cells}, bar, english.Profiles(profiles[side])+", in cells of 1°."+panelsShown(sides)
			if c.markExtremes(&chart, func(value float64) string { return c.figureAmount(figure, value) }); figure == counts {
				chart.Annotations = first(chart.Annotations, 1) // Many cells have the fewest.
			}
			charts = append(charts, chart)
		}
	}
	framed := make([]*answer.Chart, len(charts))
	for i := range charts {
		framed[i] = &charts[i]
	}
	c.frame(framed...)
	return charts, nil
}

// panelsShown says when some of the things compared have no chart.
func panelsShown(count int) string {
	if count <= maxPanels {
		return ""
	}
	return " The first " + phrase.Whole(maxPanels) + " of " + phrase.Whole(count) + " are drawn."
}

func plotMapCell(cells *answer.Series, key query.Key, value float64, profiles int) {
	corner := key.Corner()
	plotCell(cells, span{corner.Longitude, corner.Longitude + 1}, span{corner.Latitude, corner.Latitude + 1}, value)
	cells.Counts = append(cells.Counts, profiles)
}

func plotCell(cells *answer.Series, x, y span, value float64) {
	plot(cells, x.centre(), y.centre())
	addColour(cells, value)
	cells.Width, cells.Height = append(cells.Width, answer.Number(x.width())), append(cells.Height, answer.Number(y.width()))
}
