package chart

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
	"floatchat/internal/stats"
)

var timeAxis = answer.Axis{Label: "Time", Scale: answer.TimeScale}

// scale lays a grouping along an axis. Keys that are more than step apart have a gap between them.
type scale struct {
	axis     answer.Axis
	position func(query.Key) float64
	step     int64
}

func dayPosition(key query.Key) float64   { return float64(key.Day().UnixMilli()) }
func monthPosition(key query.Key) float64 { return float64(key.Month().UnixMilli()) }
func keyNumber(key query.Key) float64     { return float64(key.Number) }

func categories(label string, names ...string) answer.Axis {
	return answer.Axis{Label: label, Scale: answer.CategoryScale, Categories: names}
}

var scales = map[intent.Grouping]scale{
	intent.ByDay:         {timeAxis, dayPosition, 1},
	intent.ByWeek:        {timeAxis, dayPosition, 7},
	intent.ByMonth:       {timeAxis, monthPosition, 1},
	intent.ByYear:        {timeAxis, monthPosition, 12},
	intent.ByCycle:       {linear("cycle", ""), keyNumber, 1},
	intent.ByMonthOfYear: {categories("Month", strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")...), keyNumber, 1},
	intent.BySeason:      {categories("Season", "Dec–Feb", "Mar–May", "Jun–Aug", "Sep–Nov"), func(key query.Key) float64 { return keyNumber(key) / 3 }, 3},
}

func inTime(grouping intent.Grouping) bool { return scales[grouping].position != nil }

// figures returns the indexes of the figures that each get a chart. A count has the one figure -1.
func (c canvas) figures() []int {
	if operator.Counted(c.in) {
		return []int{-1}
	}
	if c.in.Order != nil || c.in.Statistic == intent.Correlation {
		return []int{operator.MainFigure(c.in)}
	}
	return []int{0, 1, 2}[:len(c.panels(false))]
}

func (c canvas) figureAxis(index int) answer.Axis {
	if index < 0 && c.in.Subject == intent.Floats && !c.in.Lists() {
		return linear("floats", "")
	} else if index < 0 {
		return linear("profiles", "")
	}
	figure := operator.Figures(c.in)[index]
	unit, _ := figure.Unit()
	if figure.Statistic == intent.Correlation {
		return linear(english.Figure(figure.Statistic, english.Variables(c.in.Variables)), unit)
	}
	return linear(english.Figure(figure.Statistic, c.quantity(figure.Variable)), unit)
}

func (c canvas) number(row operator.Row, figure int) float64 {
	if figure < 0 {
		return float64(row.Count(c.in))
	}
	return row.Values[figure].Number
}

// rowName names a row by its branch and its keys, less one key that an axis shows.
func (c canvas) rowName(row operator.Row, shownKey int) string {
	var parts []string
	if name := c.name(c.Branches[row.Branch].Intent, true, ""); name != "" {
		parts = append(parts, name)
	}
	for i, grouping := range operator.RowGroupings(c.in) {
		if i != shownKey {
			parts = append(parts, operator.KeyLabel(english, c.in, grouping, row.Keys[i]))
		}
	}
	return phrase.Capital(strings.Join(parts, ", "))
}

// lines draws a figure along one key, with a line for each branch and each value of the other keys.
func (c canvas) lines(key, figure int, position func(query.Key) float64, gap func(previous, next query.Key) bool) []answer.Series {
	var lines []answer.Series
	index, previous := map[string]int{}, map[string]query.Key{}
	banded := figure >= 0 && operator.Figures(c.in)[figure].Statistic == intent.Mean
	rows := slices.Clone(c.Rows)
	slices.SortStableFunc(rows, func(a, b operator.Row) int {
		return cmp.Or(cmp.Compare(a.Branch, b.Branch), cmp.Compare(a.Keys[key].Number, b.Keys[key].Number))
	})
	for _, row := range rows {
		name := c.rowName(row, key)
		if _, started := index[name]; !started {
			index[name], lines = len(lines), append(lines, answer.Series{Name: cmp.Or(name, c.figureAxis(figure).Label), Mark: answer.LineMark})
		} else if line := &lines[index[name]]; gap != nil && gap(previous[name], row.Keys[key]) {
			plot(line, (position(previous[name])+position(row.Keys[key]))/2, math.NaN())
			if banded {
				addBand(line, query.Stats{Mean: math.NaN()})
			}
		}
		plot(&lines[index[name]], position(row.Keys[key]), c.number(row, figure))
		if previous[name] = row.Keys[key]; banded {
			addBand(&lines[index[name]], row.Values[figure].Stats)
		}
	}
	return lines
}

func (c canvas) timeSeries(ctx context.Context) (charts []answer.Chart, err error) {
	key := slices.IndexFunc(operator.RowGroupings(c.in), inTime)
	switch {
	case key < 0 && c.in.Statistic == intent.Trend:
		return c.trends(), nil
	case key < 0:
		return c.valuesInTime(ctx)
	}
	scale := scales[operator.RowGroupings(c.in)[key]]
	for _, figure := range c.figures() {
		chart := answer.Chart{Kind: intent.TimeSeries, X: scale.axis, Y: c.figureAxis(figure), Caption: c.shown(math.MaxInt)}
		chart.Title = phrase.Join(chart.Y.Label, c.atDepth())
		chart.Series = c.lines(key, figure, scale.position, func(previous, next query.Key) bool { return next.Number-previous.Number > scale.step })
		for i := range chart.Series {
			if figure < 0 {
				chart.Series[i].Mark = answer.BarsMark
			}
		}
		if figure >= 0 && c.in.Statistic == intent.Mean {
			chart.Caption += " The band is one standard deviation either side."
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

func (c canvas) trends() (charts []answer.Chart) {
	for figure, variable := range c.panels(false) {
		chart := answer.Chart{Kind: intent.TimeSeries, X: timeAxis, Y: c.valueAxis(variable), Caption: c.shown(math.MaxInt)}
		chart.Title = phrase.Join("monthly mean", c.quantity(variable), c.atDepth())
		for _, row := range c.Rows {
			value := row.Values[figure]
			means := answer.Series{Name: cmp.Or(c.rowName(row, -1), "Monthly mean"), Mark: answer.LineMark}
			var meanMonth, meanValue float64
			for i, m := range value.Series {
				if i > 0 && m.Month > value.Series[i-1].Month+1 {
					plot(&means, monthOf(value.Series[i-1].Month+1), math.NaN())
				}
				plot(&means, monthOf(m.Month), m.Mean)
				meanMonth, meanValue = meanMonth+float64(m.Month)/float64(len(value.Series)), meanValue+m.Mean/float64(len(value.Series))
			}
			if chart.Series = append(chart.Series, means); !math.IsNaN(value.Trend.Slope) {
				fit := answer.Series{Name: "Trend", Mark: answer.GuideMark}
				for _, m := range []stats.Monthly{value.Series[0], value.Series[len(value.Series)-1]} {
					plot(&fit, monthOf(m.Month), meanValue+value.Trend.Slope*(float64(m.Month)-meanMonth)/12)
				}
				chart.Series = append(chart.Series, fit)
			}
		}
		charts = append(charts, chart)
	}
	return charts
}

func monthOf(month int) float64 { return monthPosition(query.Key{Number: int64(month)}) }

func (c canvas) bars(ctx context.Context) (charts []answer.Chart, err error) {
	const maxBars = 40
	if len(c.Rows) == 0 {
		return c.histograms(ctx)
	}
	rows, caption := c.Rows, c.shown(math.MaxInt)
	if len(rows) > maxBars {
		rows, caption = rows[:maxBars], english.Say("The first %d of %s rows are shown.", maxBars, phrase.Whole(len(rows)))
	}
	for _, figure := range c.figures() {
		chart := answer.Chart{Kind: intent.Bars, X: categories(""), Y: c.figureAxis(figure), Caption: caption}
		chart.Title = phrase.Join(chart.Y.Label, c.atDepth())
		bars := answer.Series{Name: chart.Y.Label, Mark: answer.BarsMark}
		for i, row := range rows {
			chart.X.Categories, bars.Counts = append(chart.X.Categories, cmp.Or(c.rowName(row, -1), "All")), append(bars.Counts, row.Profiles)
			plot(&bars, float64(i), c.number(row, figure))
		}
		// Bars start at zero, from where salinities of 36.7 and 36.9 look alike.
		if values := slices.DeleteFunc(slices.Clone(bars.Y), answer.Number.Missing); figure >= 0 && len(values) > 1 && slices.Min(values) > slices.Max(values)*0.75 {
			bars.Mark = answer.PointsMark
		}
		chart.Series = []answer.Series{bars}
		charts = append(charts, chart)
	}
	return charts, nil
}

var flagMeanings = map[int]string{0: "not checked", 1: "good", 2: "probably good", 3: "probably bad", 4: "bad", 5: "changed", 8: "estimated", 9: "missing"}

func (c canvas) qualityFlags(ctx context.Context) ([]answer.Chart, error) {
	entries := c.Entries
	if c.in.Report != intent.QualityReport {
		var err error
		if entries, err = operator.Entries(ctx, c.env, intent.QualityReport, c.places()); err != nil {
			return nil, err
		}
	}
	chart := answer.Chart{Kind: intent.QCDashboard, Title: "values under each quality flag", X: categories(""), Y: linear("share of values", "%"), Caption: c.shown(math.MaxInt)}
	for _, entry := range entries {
		chart.X.Categories = append(chart.X.Categories, phrase.Join(phrase.Capital(entry.Variable.Entry().Label), english.Branch(c.in, entry.Branch)))
	}
	for _, flag := range operator.UsedFlags {
		bars := answer.Series{Name: english.Say("%d: %s", flag, flagMeanings[flag]), Mark: answer.BarsMark}
		for i, entry := range entries {
			if entry.Flags[flag] > 0 {
				plot(&bars, float64(i), 100*float64(entry.Flags[flag])/float64(entry.Values))
			}
		}
		chart.Series = append(chart.Series, bars)
	}
	return []answer.Chart{chart}, nil
}
