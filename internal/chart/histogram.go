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
	"floatchat/internal/query"
)

func (c canvas) histograms(ctx context.Context) (charts []answer.Chart, err error) {
	if len(c.in.Variables) == 0 {
		return c.dataModes(ctx)
	}
	for _, variable := range c.panels() {
		chart, err := c.histogram(ctx, variable)
		if err != nil {
			return nil, err
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

// histogram counts every profile. The store counts them in steps of the variable's last digit,
// which then go whole into any wider round bin, so that one statement serves before the range is known.
func (c canvas) histogram(ctx context.Context, variable catalog.Variable) (answer.Chart, error) {
	chart := answer.Chart{Kind: intent.Histogram, Title: c.measured(variable, c.Branches), X: c.valueAxis(variable), Y: linear("profiles", "")}
	fine := math.Pow10(-variable.Entry().Decimals)
	steps, sizes := make([][]query.Group, len(c.Branches)), make([]int, len(c.Branches))
	all, keys, total := spanOf[float64](), spanOf[float64](), 0
	for b, branch := range c.Branches {
		var err error
		if steps[b], err = operator.Groups(ctx, c.env, valuesOf(branch, variable), query.Aggregation{Step: fine, Extremes: true}); err != nil {
			return chart, err
		}
		for _, group := range steps[b] {
			all.take(group.Stats[0].Min)
			all.take(group.Stats[0].Max)
			keys.take(float64(group.Keys[0].Number))
			sizes[b], total = sizes[b]+group.Profiles, total+group.Profiles
		}
	}
	if total == 0 {
		return chart, nil
	}
	compared := len(c.Branches) > 1 // Shares, so that a small sample is not dwarfed by a large one.
	if compared {
		chart.Y = linear("share of profiles", "%")
	}
	perBin := max(1, math.Round(roundStep(keys.width(), min(max(int(3*math.Sqrt(float64(total))), 16), 60)/min(len(c.Branches), 2))))
	bin := func(key float64) int { return int(math.Floor(key / perBin)) }
	for b, branch := range c.Branches {
		bars := answer.Series{Name: c.name(branch.Intent, true, "Profiles"), Mark: answer.BarsMark, Counts: make([]int, bin(keys.high)-bin(keys.low)+1)}
		for _, group := range steps[b] {
			bars.Counts[bin(float64(group.Keys[0].Number))-bin(keys.low)] += group.Profiles
		}
		for i, count := range bars.Counts {
			from, height := float64(bin(keys.low)+i)*perBin, float64(count)
			if compared {
				height = 100 * height / float64(sizes[b])
			}
			plotBar(&bars, span{from * fine, (from + perBin) * fine}, height)
		}
		chart.Series = append(chart.Series, bars)
	}
	inkAlone(chart.Series, variable)
	chart.Caption = english.Say("%s, from %s to %s, all counted.", english.Profiles(total), amount(all.low, variable), amount(all.high, variable))
	chart.Annotations = c.ruleAtAnswer(variable)
	return chart, nil
}

// ruleAtAnswer marks the answer's one figure, when it is a value that the variable could take.
func (c canvas) ruleAtAnswer(variable catalog.Variable) []intent.Annotation {
	typical := []intent.Statistic{intent.Mean, intent.BalancedMean, intent.Median, intent.Min, intent.Max}
	if !c.in.OneRow() || len(c.Rows) != 1 || c.in.Subject != intent.Measurements || !slices.Contains(typical, c.in.Statistic) {
		return nil
	}
	value := c.Rows[0].Values[slices.Index(c.in.Variables, variable)].Number
	if math.IsNaN(value) {
		return nil
	}
	return []intent.Annotation{{Text: phrase.Capital(english.Figure(c.in.Statistic, amount(value, variable))), X: &value}}
}
