package chart

import (
	"context"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/phrase"
)

var pairsPainter = painter{intent.Scatter, "floats in both periods", canvas.pairs}

func (c canvas) pairs(context.Context) (charts []answer.Chart, err error) {
	for i, paired := range first(c.Findings.Paired, maxPanels) {
		if paired != nil && paired.Floats > 0 {
			charts = append(charts, c.pairsOf(c.in.Variables[i], paired))
		}
	}
	return charts, nil
}

// pairsOf joins each float's mean in the earlier period to its mean in the later.
func (c canvas) pairsOf(variable catalog.Variable, paired *answer.PairedDifference) answer.Chart {
	const maxLines = 200
	earlier := 0
	if a, b := c.Branches[0].Intent.Periods[0].Start, c.Branches[1].Intent.Periods[0].Start; a != nil && (b == nil || b.Before(a.Time)) {
		earlier = 1
	}
	chart := answer.Chart{
		Kind: intent.Scatter, Title: c.measured(variable, c.Branches) + ", float by float", Y: c.valueAxis(variable),
		X:       categories("", c.name(c.Branches[earlier].Intent, false, ""), c.name(c.Branches[1-earlier].Intent, false, "")),
		Caption: "Each line joins one float's means in the two periods. " + english.Floats(paired.Floats) + " measured in both.",
	}
	join := func(name string, means [2]float64) answer.Series {
		line := answer.Series{Name: name, Mark: answer.LineMark}
		plot(&line, 0, means[earlier])
		plot(&line, 1, means[1-earlier])
		return line
	}
	for _, pair := range outermost(paired.Pairs, maxLines, func(p answer.FloatPair) span { return span{p.First - p.Second, p.First - p.Second} }) {
		line := join("Float "+pair.Float, [2]float64{pair.First, pair.Second})
		if paired.Floats > len(inks) {
			line.Ink, line.Quiet = inkOf(variable), true
		}
		chart.Series = append(chart.Series, line)
	}
	if chart.Thinned = paired.Floats > maxLines; chart.Thinned {
		chart.Caption += " Of the " + phrase.Whole(len(paired.Pairs)) + " that the answer lists, the " + phrase.Whole(maxLines) + " that rose and fell most are shown."
	}
	if paired.Floats > 1 && paired.Floats == len(paired.Pairs) {
		var means [2]float64
		for _, pair := range paired.Pairs {
			means[0], means[1] = means[0]+pair.First/float64(paired.Floats), means[1]+pair.Second/float64(paired.Floats)
		}
		mean := join("Mean of the floats", means)
		mean.Ink, mean.Dashed = charcoal, true
		chart.Series = append(chart.Series, mean)
	}
	return chart
}
