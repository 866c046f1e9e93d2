package chart

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

func (c canvas) qualityFlags(ctx context.Context) ([]answer.Chart, error) {
	entries := c.Entries
	if c.in.Report != intent.QualityReport {
		var err error
		if entries, err = operator.Entries(ctx, c.env, intent.QualityReport, c.places()); err != nil {
			return nil, err
		}
	}
	chart := answer.Chart{Kind: intent.QCDashboard, Title: "values under each quality flag", X: categories(""), Y: linear("share of values", "%")}
	chart.Caption = c.counted() + " Every stored value is counted, whatever its flag."
	span{0, 100}.fix(&chart.Y)
	for _, entry := range entries {
		chart.X.Categories = append(chart.X.Categories, phrase.Join(plainAxis(entry.Variable).Label, english.Branch(c.in, entry.Branch)))
	}
	for _, flag := range operator.UsedFlags {
		bars := answer.Series{Name: english.Say("%d: %s", flag, flagKeys[flag].meaning), Mark: answer.BarsMark, Ink: flagKeys[flag].ink}
		for i, entry := range entries {
			if entry.Flags[flag] > 0 {
				plot(&bars, float64(i), 100*float64(entry.Flags[flag])/float64(entry.Values))
				bars.Labels = append(bars.Labels, english.Say("Flag %s: %s of %s values", bars.Name, phrase.Whole(entry.Flags[flag]), phrase.Whole(entry.Values)))
			}
		}
		chart.Series = append(chart.Series, bars)
	}
	turn(&chart)
	return []answer.Chart{chart}, nil
}

var modesPainter = painter{intent.QCDashboard, "data modes", canvas.dataModes}

// dataModes stacks the profiles of each period by data mode, with a chart for each place.
func (c canvas) dataModes(ctx context.Context) (charts []answer.Chart, err error) {
	period, name := intent.ByYear, "year"
	switch from, to := c.Findings.First, c.Findings.Last; {
	case to.Before(from.AddDate(0, 3, 0)):
		period, name = intent.ByDay, "day"
	case to.Before(from.AddDate(6, 0, 0)):
		period, name = intent.ByMonth, "month"
	}
	tallest := 0
	for _, branch := range first(c.places(), maxPanels) {
		branch.Sample.Measures = nil
		groups, err := operator.Groups(ctx, c.env, branch.Sample, query.Aggregation{GroupBy: []intent.Grouping{period, intent.ByDataMode}})
		if err != nil {
			return nil, err
		}
		chart := answer.Chart{Kind: intent.QCDashboard, X: timeAxis, Y: linear("profiles", "")}
		chart.Title = phrase.Join("profiles each", name, "by data mode", c.placeAndPeriod(branch))
		total, stacks := 0, map[query.Key]int{}
		for _, mode := range slices.Backward(intent.DataModes) {
			bars := answer.Series{Name: phrase.Capital(english.Mode(mode)), Mark: answer.BarsMark, Ink: modeInks[mode.Letter()]}
			for _, group := range groups {
				if group.Keys[1].Text == string(rune(mode.Letter())) {
					plotBar(&bars, timeScales[period].extent(group.Keys[0].Number), float64(group.Profiles))
					stacks[group.Keys[0]] += group.Profiles
					total, tallest = total+group.Profiles, max(tallest, stacks[group.Keys[0]])
				}
			}
			chart.Series = append(chart.Series, bars)
		}
		chart.Caption = english.Profiles(total) + "."
		charts = append(charts, chart)
	}
	for i := range charts {
		span{0, 1.05 * float64(tallest)}.fix(&charts[i].Y)
	}
	return charts, nil
}

// placeAndPeriod says which of the compared places and periods a chart is about.
func (c canvas) placeAndPeriod(branch operator.Branch) string {
	c.in.Depths = nil
	return english.Branch(c.in, branch.Intent)
}
