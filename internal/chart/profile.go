package chart

import (
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

const (
	maxProfileLines = 30
	maxLineLevels   = 250
)

// layer returns the depths that a chart with a vertical axis covers: those asked for, unless that is one level.
func (c canvas) layer() intent.Depth {
	if len(c.in.Depths) == 1 && !c.in.Depths[0].IsLevel() {
		return c.in.Depths[0]
	}
	return intent.WholeProfile()
}

func (c canvas) depthAxis() answer.Axis {
	axis := linear("depth", "m")
	if c.layer().Unit == ocean.Decibars {
		axis = linear("pressure", "dbar")
	}
	axis.Reversed = true
	return axis
}

func (c canvas) profiles(ctx context.Context) (charts []answer.Chart, err error) {
	for _, variable := range c.panels(true) {
		entry := variable.Entry()
		chart := answer.Chart{Kind: intent.ProfileChart, Title: "mean " + entry.Label + " profile", X: linear(entry.Label, entry.Unit), Y: c.depthAxis()}
		switch depthKey := slices.Index(operator.RowGroupings(c.in), intent.ByDepth); {
		case depthKey >= 0:
			figure := slices.Index(c.in.Variables, variable)
			chart.Title, chart.X = english.Figure(c.in.Statistic, c.quantity(variable))+" by depth", c.figureAxis(figure)
			chart.Series, chart.Caption = c.lines(depthKey, figure, func(key query.Key) float64 { return float64(key.Number) }, nil), c.shown(math.MaxInt)
			for i := range chart.Series {
				chart.Series[i].X, chart.Series[i].Y = chart.Series[i].Y, chart.Series[i].X
			}
		case c.in.Lists():
			chart.Title = entry.Label + " profiles"
			err = c.measuredProfiles(ctx, &chart, variable)
		default:
			err = c.meanProfiles(ctx, &chart, variable)
		}
		if err != nil {
			return nil, err
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

func (c canvas) meanProfiles(ctx context.Context, chart *answer.Chart, variable catalog.Variable) error {
	profiles := 0
	for _, branch := range c.places() {
		sample := branch.Sample.Of(query.Whole(variable, query.GoodLevels))
		sample.Measures = query.AtStandardDepths(variable, c.layer())
		all, err := operator.Total(ctx, c.env, sample, query.Aggregation{})
		if err != nil {
			return err
		}
		series := answer.Series{Name: c.name(branch.Intent, false, "Mean"), Mark: answer.LineMark}
		deepest := len(all.Stats)
		for deepest > 0 && all.Stats[deepest-1].Count == 0 {
			deepest--
		}
		for i, s := range all.Stats[:deepest] {
			plot(&series, s.Mean, sample.Measures[i].Top)
			addBand(&series, s)
		}
		chart.Series, profiles = append(chart.Series, series), profiles+all.Profiles
	}
	chart.Caption = english.Say("The mean of up to %s at each standard depth, with one standard deviation either side.", english.Profiles(profiles))
	return nil
}

func addBand(series *answer.Series, s query.Stats) {
	series.Low, series.High = append(series.Low, answer.Number(s.Mean-s.StdDev)), append(series.High, answer.Number(s.Mean+s.StdDev))
	series.Counts = append(series.Counts, s.Count)
}

// eachProfile calls draw with the levels of an even share of each place's profiles, and returns how many there were.
func (c canvas) eachProfile(ctx context.Context, limit int, draw func(branch int, row query.Row, levels *query.Evaluator)) (count int, err error) {
	for b, branch := range c.places() {
		rows, err := c.sample(ctx, branch, limit)
		if err != nil {
			return 0, err
		}
		slices.SortFunc(rows, byTime)
		ids := make([]argo.ID, len(rows))
		for i, row := range rows {
			ids[i] = row.ID
		}
		profiles, err := c.env.Data.Profiles(ctx, ids)
		if err != nil {
			return 0, err
		}
		for _, row := range rows {
			profile := profiles[slices.IndexFunc(profiles, func(p argo.Profile) bool { return p.Main().Key == row.ID.Key() })]
			draw(b, row, query.NewEvaluator(profile, branch.Sample.Policy()))
		}
		count += len(rows)
	}
	return count, nil
}

func byTime(a, b query.Row) int { return a.Time.Compare(b.Time) }

func (c canvas) within(s ocean.Series) ocean.Series {
	m := query.At(catalog.Temperature, c.layer(), query.GoodLevels)
	return s.Within(m.Top, m.Bottom, m.Axis)
}

func (c canvas) measuredProfiles(ctx context.Context, chart *answer.Chart, variable catalog.Variable) error {
	count, err := c.eachProfile(ctx, maxProfileLines, func(_ int, row query.Row, levels *query.Evaluator) {
		s, series := c.within(levels.Series(variable)), answer.Series{Name: label(row), Mark: answer.LineMark}
		positions := s.On(c.layer().Unit)
		kept := thin(s.Value, maxLineLevels)
		for k, i := range kept {
			if k > 0 && s.HasGap(kept[k-1], i) {
				plot(&series, math.NaN(), math.NaN())
			}
			plot(&series, s.Value[i], positions[i])
		}
		chart.Series = append(chart.Series, series)
	})
	chart.Caption = c.shown(count)
	return err
}

// thin returns the indexes of about limit values, keeping both ends and the lowest and highest of each stretch.
func thin(values []float64, limit int) []int {
	var kept []int
	stretch := max(1, (2*len(values)+limit-1)/limit)
	for start := 0; start < len(values); start += stretch {
		part := values[start:min(start+stretch, len(values))]
		kept = append(kept, start+slices.Index(part, slices.Min(part)), start+slices.Index(part, slices.Max(part)))
	}
	if len(values) > 0 {
		kept = append(kept, 0, len(values)-1)
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

func (c canvas) hovmollers(ctx context.Context) (charts []answer.Chart, err error) {
	groupings := operator.RowGroupings(c.in)
	depthKey, timeKey := slices.Index(groupings, intent.ByDepth), slices.IndexFunc(groupings, inTime)
	for _, variable := range c.panels(true) {
		for b, branch := range c.places()[:min(maxPanels, len(c.places()))] {
			chart := answer.Chart{Kind: intent.Hovmoller, X: timeAxis, Y: c.depthAxis(), Caption: c.shown(math.MaxInt)}
			chart.Title = c.quantity(variable) + " by depth and time " + english.Branch(c.in, branch.Intent)
			cells := answer.Series{Name: variable.Entry().Label, Mark: answer.CellsMark}
			if depthKey >= 0 && timeKey >= 0 && len(groupings) == 2 {
				scale := scales[groupings[timeKey]]
				chart.X = scale.axis
				for _, row := range c.Rows {
					if row.Branch == b {
						plot(&cells, scale.position(row.Keys[timeKey]), float64(row.Keys[depthKey].Number))
						cells.Colour = append(cells.Colour, answer.Number(row.Values[slices.Index(c.in.Variables, variable)].Number))
					}
				}
			} else if chart.Caption, err = c.profileCells(ctx, &cells, branch, variable); err != nil {
				return nil, err
			}
			chart.Series = []answer.Series{cells}
			chart.Colour = c.colourBar(c.valueAxis(variable), variable.Entry().ColourScale, chart.Series)
			charts = append(charts, chart)
		}
	}
	return charts, nil
}

// profileCells draws a column for each profile, and returns the caption.
func (c canvas) profileCells(ctx context.Context, cells *answer.Series, branch operator.Branch, variable catalog.Variable) (string, error) {
	const maxColumns = 300
	sample := branch.Sample.Of(query.Whole(variable, query.GoodLevels))
	sample.Measures = query.AtStandardDepths(variable, c.layer())
	rows, err := operator.Collect(ctx, c.env, sample, query.Listing{Scattered: true, Limit: maxColumns})
	slices.SortFunc(rows, byTime)
	for _, row := range rows {
		for i, value := range row.Values {
			if !math.IsNaN(value) {
				plot(cells, float64(row.Time.UnixMilli()), sample.Measures[i].Top)
				cells.Colour = append(cells.Colour, answer.Number(value))
			}
		}
	}
	return c.shown(len(rows)), err
}
