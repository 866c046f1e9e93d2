package chart

import (
	"cmp"
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

// mostSeriesDays can be told apart on one chart. Of a longer period, the year around one event is drawn.
const mostSeriesDays, halfYear = 4 * 366, 183

// categoryInks darken with the category, as in Hobday et al. (2018).
var categoryInks = map[heatwave.Category]string{heatwave.Moderate: "#f0b429", heatwave.Strong: "#ef7215", heatwave.Severe: "#cf2e1e", heatwave.Extreme: "#8e1146"}

func categorySeries(c heatwave.Category, mark answer.Mark) answer.Series {
	return answer.Series{Name: phrase.Capital(operator.CategoryName(c.Level())), Mark: mark, Ink: categoryInks[c]}
}

func dayAt(day heatwave.Day) float64 { return instant(day.Time()) }

func (c canvas) heatwaveSeries(context.Context) (charts []answer.Chart, err error) {
	areas := c.Gridded.Answered()
	for _, a := range first(areas, maxPanels) {
		draw := c.dailySeries
		if a.OneMonthOfCells() { // Its map says more than a series of one point.
			continue
		} else if a.Monthly != nil {
			draw = c.monthlySeries
		}
		chart := draw(a)
		chart.Caption += panelsShown(len(areas))
		charts = append(charts, chart)
	}
	return charts, nil
}

// window returns the days to draw of an area, and what to say when they are not all.
func (c canvas) window(a *operator.Area) (from, to heatwave.Day, remark string) {
	d := a.Daily
	switch i := slices.IndexFunc(c.Gridded.Rows, func(r *operator.GridRow) bool { return r.Area == a && r.Event != nil }); {
	case d.To-d.From < mostSeriesDays:
		return d.From, d.To, ""
	case len(d.Listed) == 0:
		return d.To - 2*halfYear, d.To, " The period's last year is drawn."
	case i >= 0 && c.in.Order != nil:
		e := c.Gridded.Rows[i].Event
		return max(e.Start-halfYear, d.First), min(e.End+halfYear, d.Last()), " Half a year is drawn either side of the table's first event."
	}
	e := d.Strongest()
	return max(e.Start-halfYear, d.First), min(e.End+halfYear, d.Last()), " Half a year is drawn either side of the most intense event."
}

func (c canvas) dailySeries(a *operator.Area) answer.Chart {
	d := a.Daily
	from, to, remark := c.window(a)
	chart := answer.Chart{
		Kind: intent.TimeSeries, Title: phrase.Join("marine heatwaves", areaScope(a)), X: timeAxis, Y: linear("sea surface temperature", "°C"),
		Caption: c.source(a) + " Each event is shaded above the threshold, in the colour of its category." + remark, Thinned: remark != "",
	}
	if a.Cells > 1 {
		chart.Caption += " It is the mean of " + phrase.Whole(a.Cells) + " cells."
	}
	usual := answer.Series{Name: "Climatology", Mark: answer.LineMark, Ink: blue}
	threshold := answer.Series{Name: "90th percentile", Mark: answer.LineMark, Ink: teal, Dashed: true}
	measured := answer.Series{Name: "SST", Mark: answer.LineMark, Ink: "#5f7078"}
	for day := from; day <= to; day++ {
		plot(&usual, dayAt(day), d.Mean[day-d.First])
		plot(&threshold, dayAt(day), d.Threshold[day-d.First])
		plot(&measured, dayAt(day), d.At(day))
	}
	chart.Series = []answer.Series{usual, threshold, measured}
	for _, category := range heatwave.Categories {
		shaded := categorySeries(category, answer.LineMark)
		for _, e := range d.Events {
			if e.Category != category || e.End < from || e.Start > to {
				continue
			}
			addGap(&shaded)
			for day := max(e.Start, from); day <= min(e.End, to); day++ {
				plot(&shaded, dayAt(day), d.At(day))
				addBand(&shaded, d.Threshold[day-d.First], max(d.At(day), d.Threshold[day-d.First]))
			}
		}
		chart.Series = append(chart.Series, shaded)
	}
	return chart
}

// monthlySeries draws how much of the sea reached each category, or for one cell its anomaly.
func (c canvas) monthlySeries(a *operator.Area) answer.Chart {
	chart := answer.Chart{Kind: intent.TimeSeries, Title: phrase.Join("marine heatwaves", areaScope(a)), X: timeAxis, Y: linear("share of the sea", "%"), Caption: c.source(a)}
	along := func(s *answer.Series, value func(*operator.GridRow) float64) {
		for i, row := range a.Monthly.Months {
			if i > 0 && !a.Monthly.Months[i-1].Day.Time().AddDate(0, 1, 0).Equal(row.Day.Time()) {
				addGap(s)
			}
			plot(s, dayAt(row.Day), value(row))
		}
	}
	if a.Cells == 1 {
		chart.Y, chart.Series = linear("SST anomaly", "°C"), []answer.Series{{Name: "Anomaly", Mark: answer.LineMark, Ink: grey}}
		along(&chart.Series[0], func(r *operator.GridRow) float64 { return r.Levels.Anomaly() })
	}
	for i, category := range first(heatwave.Categories, max(a.Monthly.Total.Highest, 1)) {
		series := categorySeries(category, answer.PointsMark)
		for _, row := range a.Monthly.Months {
			if a.Cells == 1 && row.Levels.Highest == category.Level() {
				plot(&series, dayAt(row.Day), row.Levels.Anomaly())
			}
		}
		if a.Cells > 1 {
			if series.Mark = answer.LineMark; category != heatwave.Extreme {
				series.Name += " or worse"
			}
			along(&series, func(r *operator.GridRow) float64 { return r.Levels.Percent(heatwave.Categories[i:]...) })
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}

// heatwaveBars draws the table's periods, or else each event of a long record.
func (c canvas) heatwaveBars(context.Context) (charts []answer.Chart, err error) {
	areas := c.Gridded.Answered()
	for _, a := range first(areas, maxPanels) {
		switch by := slices.IndexFunc(c.in.GroupBy, intent.Grouping.InTime); {
		case by >= 0 && (c.in.Chart == intent.Bars || !c.in.GroupedBy(intent.ByDay) && c.in.Chart != intent.Heatmap):
			charts = append(charts, c.periodBars(a, c.in.GroupBy[by]))
		case a.Daily != nil && len(a.Daily.Listed) > 1 && a.Daily.To-a.Daily.From >= mostSeriesDays && c.in.Chart != intent.Heatmap:
			charts = append(charts, c.eventDots(a))
		}
	}
	return charts, nil
}

func (c canvas) periodBars(a *operator.Area, by intent.Grouping) answer.Chart {
	m := a.Measure()
	chart := answer.Chart{Kind: intent.Bars, Title: phrase.Join(m.Label, areaScope(a)), X: timeScales[by].axis, Y: linear(m.Label, m.Unit), Caption: c.source(a)}
	bars := answer.Series{Name: chart.Y.Label, Mark: answer.BarsMark, Ink: rust}
	for _, row := range a.Periods(by) {
		start := row.Day.Time()
		switch by {
		case intent.ByMonthOfYear:
			plot(&bars, float64(row.Month-1), row.Value(0))
		case intent.BySeason:
			plot(&bars, float64(row.Month/3), row.Value(0))
		default:
			end := cmp.Or(map[intent.Grouping]float64{intent.ByYear: instant(start.AddDate(1, 0, 0)), intent.ByMonth: instant(start.AddDate(0, 1, 0))}[by], dayAt(row.Day+1))
			plotBar(&bars, span{instant(start), end}, row.Value(0))
		}
	}
	chart.Series = []answer.Series{bars}
	return chart
}

func (c canvas) eventDots(a *operator.Area) answer.Chart {
	chart := answer.Chart{Kind: intent.TimeSeries, Title: phrase.Join("each marine heatwave", areaScope(a)), X: timeAxis, Y: linear("peak intensity", "°C"), Caption: c.source(a)}
	for _, category := range heatwave.Categories {
		points := categorySeries(category, answer.PointsMark)
		for _, e := range a.Daily.Listed {
			if e.Category == category {
				plot(&points, dayAt(e.Peak), e.MaxIntensity)
				points.Labels = append(points.Labels, english.Say("%d days from %s", e.Days(), english.Day(e.Start.Time())))
			}
		}
		chart.Series = append(chart.Series, points)
	}
	return chart
}
