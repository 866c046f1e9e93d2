package chart

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// trackGap is the silence after which a track is broken, rather than drawn straight: about three missed cycles.
const trackGap = 35 * 24 * time.Hour

func newMap(kind intent.ChartKind, title string) answer.Chart {
	return answer.Chart{
		Kind: kind, Title: title,
		X: answer.Axis{Label: "Longitude", Unit: "°E", Scale: answer.LongitudeScale},
		Y: answer.Axis{Label: "Latitude", Unit: "°N", Scale: answer.LatitudeScale},
	}
}

// frame moves western longitudes past 180° when that makes the map narrower.
func frame(series []answer.Series) {
	east := func(x answer.Number) answer.Number { return answer.Number(math.Mod(float64(x)+360, 360)) }
	var plain, shifted []answer.Number
	for _, s := range series {
		for _, x := range s.X {
			if !x.Missing() {
				plain, shifted = append(plain, x), append(shifted, east(x))
			}
		}
	}
	if len(plain) == 0 || slices.Max(shifted)-slices.Min(shifted) > slices.Max(plain)-slices.Min(plain)-30 {
		return
	}
	for _, s := range series {
		for i, x := range s.X {
			s.X[i] = east(x)
		}
	}
}

func (c canvas) positions(ctx context.Context) ([]answer.Chart, error) {
	if c.in.Subject == intent.Floats && c.in.Lists() {
		return c.latestPositions(), nil
	}
	chart, count := newMap(intent.PositionMap, "where the profiles are"), 0
	coloured := c.panels(false)
	if coloured = coloured[:min(1, len(coloured))]; c.in.Statistic == intent.Count || len(c.Branches) > 1 {
		coloured = nil
	}
	for _, branch := range c.places() {
		rows, err := c.sample(ctx, branch, maxPoints, coloured...)
		if err != nil {
			return nil, err
		}
		points := answer.Series{Name: c.name(branch.Intent, false, "Profiles"), Mark: answer.PointsMark}
		for _, row := range rows {
			plot(&points, row.Longitude, row.Latitude)
			if points.Labels = append(points.Labels, label(row)); len(coloured) > 0 {
				points.Colour = append(points.Colour, answer.Number(row.Values[0]))
			}
		}
		chart.Series, count = append(chart.Series, points), count+len(rows)
	}
	if chart.Caption = c.shown(count); len(coloured) > 0 {
		if chart.Colour = c.colourBar(c.valueAxis(coloured[0]), coloured[0].Entry().ColourScale, chart.Series); chart.Colour == nil {
			chart.Series[0].Colour = nil
		}
	}
	frame(chart.Series)
	return []answer.Chart{chart}, nil
}

func (c canvas) latestPositions() []answer.Chart {
	chart := newMap(intent.PositionMap, "where each float last was")
	points := answer.Series{Name: "Floats", Mark: answer.PointsMark}
	for _, row := range c.Rows {
		if row.Profiles > 0 {
			plot(&points, row.Positions.Latest.Longitude, row.Positions.Latest.Latitude)
			points.Labels = append(points.Labels, english.Say("Float %s, %s", row.Float(), english.Day(row.Last)))
		}
	}
	chart.Series, chart.Caption = []answer.Series{points}, english.Floats(len(points.X))+", each at its latest matching profile."
	frame(chart.Series)
	return []answer.Chart{chart}
}

func (c canvas) tracks(ctx context.Context) ([]answer.Chart, error) {
	var rows []query.Row
	for _, branch := range c.places() {
		branch.Sample.Measures = nil
		some, err := operator.Collect(ctx, c.env, branch.Sample, query.Listing{Limit: maxPoints})
		if err != nil {
			return nil, err
		}
		rows = append(rows, some...)
	}
	slices.SortStableFunc(rows, func(a, b query.Row) int { return cmp.Or(cmp.Compare(a.ID.Key().Float, b.ID.Key().Float), byTime(a, b)) })
	chart := newMap(intent.Trajectory, "float tracks")
	for i, row := range rows {
		if i == 0 || rows[i-1].ID.Key().Float != row.ID.Key().Float {
			chart.Series = append(chart.Series, answer.Series{Name: "Float " + row.ID.Key().Float, Mark: answer.LineMark})
		} else if track := &chart.Series[len(chart.Series)-1]; row.Time.Sub(rows[i-1].Time) > trackGap {
			plot(track, math.NaN(), math.NaN())
			track.Labels = append(track.Labels, "")
		}
		track := &chart.Series[len(chart.Series)-1]
		plot(track, row.Longitude, row.Latitude)
		track.Labels = append(track.Labels, label(row))
	}
	frame(chart.Series)
	for _, track := range chart.Series {
		for i := 1; i < len(track.X); i++ {
			if step := float64(track.X[i] - track.X[i-1]); math.Abs(step) > 180 { // The short way round.
				track.X[i] -= answer.Number(360 * math.Round(step/360))
			}
		}
	}
	chart.Caption = c.shown(len(rows))
	return []answer.Chart{chart}, nil
}

func (c canvas) heatmaps(ctx context.Context) (charts []answer.Chart, err error) {
	if !slices.Equal(operator.RowGroupings(c.in), []intent.Grouping{intent.ByCell}) {
		return c.positions(ctx)
	}
	// Places share a map. Periods and depths would cover each other, so each gets its own.
	maps := len(c.Branches) / max(1, len(c.in.Places))
	for _, figure := range c.figures() {
		axis, scale := c.figureAxis(figure), "amp"
		if figure >= 0 {
			scale = operator.Figures(c.in)[figure].Variable.Entry().ColourScale
		}
		cells := slices.Repeat([]answer.Series{{Name: axis.Label, Mark: answer.CellsMark}}, maps)
		for _, row := range c.Rows {
			s, centre := &cells[row.Branch%maps], operator.CellCentre(row.Keys[0])
			plot(s, centre.Longitude, centre.Latitude)
			s.Colour, s.Counts = append(s.Colour, answer.Number(c.number(row, figure))), append(s.Counts, row.Profiles)
		}
		frame(cells)
		colour, unplaced := c.colourBar(axis, scale, cells), c.in
		unplaced.Places = nil
		for i := range cells[:min(maps, maxPanels)] {
			chart := newMap(intent.Heatmap, phrase.Join(axis.Label, c.atDepth(), english.Branch(unplaced, c.Branches[i].Intent)))
			chart.Series, chart.Colour, chart.Caption = cells[i:i+1], colour, c.shown(math.MaxInt)+" Cells of 1°."
			charts = append(charts, chart)
		}
	}
	return charts, nil
}
