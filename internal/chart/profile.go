package chart

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

func (c canvas) newProfile(title string, values answer.Axis) answer.Chart {
	values.Opposite = true
	return answer.Chart{Kind: intent.ProfileChart, Title: title, X: values, Y: c.depthAxis(), Annotations: c.depthRules()}
}

func plainAxis(variable catalog.Variable) answer.Axis {
	return linear(variable.Entry().Label, variable.Entry().Unit)
}

func (c canvas) profiles(ctx context.Context) (charts []answer.Chart, err error) {
	if depthKey := slices.Index(operator.RowGroupings(c.in), intent.ByDepth); depthKey >= 0 {
		return c.rowsByDepth(depthKey), nil
	}
	if c.in.Lists() || c.Findings.Profiles == 1 {
		return c.measuredProfiles(ctx)
	}
	for _, variable := range c.depthPanels() {
		chart, err := c.meanProfile(ctx, variable)
		if err != nil {
			return nil, err
		}
		charts = append(charts, chart)
	}
	return charts, nil
}

func (c canvas) rowsByDepth(depthKey int) (charts []answer.Chart) {
	for _, figure := range c.figures() {
		if figure >= 0 && !operator.Figures(c.in)[figure].Variable.HasDepth() {
			continue
		}
		axis := c.figureAxis(figure)
		chart := c.newProfile(axis.Label+" by depth", axis)
		c.drawLines(&chart, depthKey, figure, depthScale)
		for i := range chart.Series {
			chart.Series[i].X, chart.Series[i].Y = chart.Series[i].Y, chart.Series[i].X
		}
		charts = append(charts, chart)
	}
	return charts
}

func (c canvas) meanProfile(ctx context.Context, variable catalog.Variable) (answer.Chart, error) {
	chart, profiles := c.newProfile("mean "+variable.Entry().Label+" profile", plainAxis(variable)), 0
	var tails []answer.Series
	for _, branch := range c.places() {
		sample := branch.Sample.Of(query.Whole(variable, query.GoodLevels))
		sample.Measures = query.AtStandardDepths(variable, c.layer())
		all, err := c.totalByDepth(ctx, sample)
		if err != nil {
			return chart, err
		}
		line := answer.Series{Name: c.name(branch.Intent, false, "Mean"), Mark: answer.LineMark}
		tail := line
		tail.Dashed = true
		// The mean jumps where most floats turn, as the few that go deeper are somewhere else.
		well, deepest := reachedBy(all.Stats, 0.2), reachedBy(all.Stats, 0)
		for i, s := range all.Stats[:deepest] {
			if i < well {
				plotMean(&line, s, sample.Measures[i].Top)
			}
			if i >= well-1 && well < deepest {
				plotMean(&tail, s, sample.Measures[i].Top)
			}
		}
		chart.Series, profiles = append(chart.Series, line), profiles+all.Profiles
		if len(tail.X) > 0 {
			tails = append(tails, tail)
		}
	}
	inkAlone(chart.Series, variable)
	chart.Caption = english.Say("The mean of up to %s at each standard depth, with one standard deviation either side.", english.Profiles(profiles))
	if len(tails) > 0 {
		tails[0].Ink = chart.Series[0].Ink
		chart.Series, chart.Caption = append(chart.Series, tails...), chart.Caption+" It is dashed where under a fifth of them reach."
	}
	return chart, nil
}

// totalByDepth aggregates a sample whose measures are the standard depths. Each stored depth costs the statement
// about a millisecond, and a third of them lie under the reach of all but deep floats, so those wait until one shows.
func (c canvas) totalByDepth(ctx context.Context, sample query.Sample) (query.Group, error) {
	const deepFloatsOnly, probes = 2100, 3
	all := sample.Measures
	deep := slices.IndexFunc(all, func(m query.Measure) bool { return m.Top >= deepFloatsOnly })
	if deep < 1 || deep+probes >= len(all) || all[deep].Strategy(sample.Policy()) != answer.StandardDepths {
		return operator.Total(ctx, c.env, sample, query.Aggregation{})
	}
	sample.Measures = all[:deep+probes]
	total, err := operator.Total(ctx, c.env, sample, query.Aggregation{})
	if err != nil || reachedBy(total.Stats[deep:], 0) == 0 {
		return total, err
	}
	sample.Measures = all[deep+probes:]
	rest, err := operator.Total(ctx, c.env, sample, query.Aggregation{})
	total.Stats = slices.Concat(total.Stats, rest.Stats)
	return total, err
}

func plotMean(line *answer.Series, s query.Stats, depth float64) {
	plot(line, s.Mean, depth)
	addBand(line, s.Mean-s.StdDev, s.Mean+s.StdDev)
	line.Counts = append(line.Counts, s.Count)
}

// depthRules rules off the levels that were asked about.
func (c canvas) depthRules() (rules []intent.Annotation) {
	for _, depth := range first(c.in.Depths, maxPanels) {
		if depth.IsLevel() && !depth.IsSurface() && depth.Unit == c.layer().Unit {
			rules = append(rules, intent.Annotation{Text: english.DepthName(depth), Y: &depth.Min})
		}
	}
	return rules
}

// reachedBy counts the depths down to the last that has over some share of the most profiles that any has.
func reachedBy(depths []query.Stats, share float64) int {
	most := 0.0
	for _, s := range depths {
		most = max(most, float64(s.Count))
	}
	count := len(depths)
	for count > 0 && float64(depths[count-1].Count) <= share*most {
		count--
	}
	return count
}
