package chart

import (
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/ocean/teos10"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

const (
	// Profiles each have a colour up to maxNamedLines, and are drawn up to maxProfileLines.
	maxNamedLines, maxProfileLines = 8, 40
	// A median takes from minForMedian to maxForMedian profiles.
	minForMedian, maxForMedian = 5, 400
	// maxLevels is shared between a chart's lines.
	maxLevels = 6000
)

func (c canvas) measuredProfiles(ctx context.Context) (charts []answer.Chart, err error) {
	places := c.places()
	casts, sampled := make([][]cast, len(places)), false
	for b, branch := range places {
		var thinned bool
		if casts[b], thinned, err = c.casts(ctx, branch.Sample, c.Findings.Profiles, maxForMedian/len(places), c.depthPanels()...); err != nil {
			return nil, err
		}
		sampled = sampled || thinned
	}
	for _, variable := range c.depthPanels() {
		charts = append(charts, c.measuredProfile(variable, casts, sampled))
	}
	return charts, nil
}

// measuredProfile draws one variable of each place's profiles, over which go their median and spread.
func (c canvas) measuredProfile(variable catalog.Variable, places [][]cast, sampled bool) answer.Chart {
	chart := c.newProfile(variable.Entry().Label+" profiles", plainAxis(variable))
	places = slicex.Map(places, func(casts []cast) []cast {
		return slices.DeleteFunc(slices.Clone(casts), func(profile cast) bool { return c.within(profile, variable).Len() == 0 })
	})
	all := slices.Concat(places...)
	var medians []answer.Series
	summarised, levelsThinned := 0, false
	for b, casts := range places {
		ink := inkOf(variable)
		if len(places) > 1 {
			ink = inks[b%len(inks)]
		}
		for _, profile := range c.representatives(casts, variable, max(4, maxProfileLines/len(places))) {
			line := c.profileLine(profile, variable)
			levelsThinned = thinLine(&line, line.X, maxLevels/min(len(all), maxProfileLines)) || levelsThinned
			if line.Quiet = len(all) > maxNamedLines; line.Quiet || len(all) == 1 {
				line.Ink = ink
			}
			chart.Series = append(chart.Series, line)
		}
		if even := slices.DeleteFunc(slices.Clone(casts), func(profile cast) bool { return profile.extreme }); len(even) >= minForMedian {
			median := c.medianLine(even, variable)
			if median.Name, median.Ink = c.name(c.places()[b].Intent, false, "Median"), ink; len(places) == 1 {
				median.Ink = charcoal
			}
			medians, summarised = append(medians, median), summarised+len(even)
		}
	}
	linesThinned := sampled || len(chart.Series) < len(all)
	chart.Caption, chart.Thinned = c.shown(len(chart.Series), linesThinned), linesThinned || levelsThinned
	if levelsThinned {
		chart.Caption += " Levels are thinned, keeping their peaks."
	}
	if chart.Series = append(chart.Series, medians...); summarised > 0 {
		chart.Caption += " The median is of " + english.Profiles(summarised) + ", and the band is their 10th to 90th percentile."
	}
	if len(all) == 1 {
		chart.Title, chart.Annotations = variable.Entry().Label+": "+lowerFirst(label(all[0].Row)), append(chart.Annotations, c.mixedLayer(all[0])...)
	}
	return chart
}

func lowerFirst(text string) string { return strings.ToLower(text[:1]) + text[1:] }

// representatives returns about limit profiles: some evenly spread through time, and those with the highest and lowest level.
func (c canvas) representatives(casts []cast, variable catalog.Variable, limit int) (kept []cast) {
	if len(casts) <= limit {
		return casts
	}
	extremes := outermost(casts, 2, func(profile cast) span { return spanOf(c.within(profile, variable).Value) })
	for i, profile := range casts {
		if i*(limit-2)%len(casts) < limit-2 || profile.ID == extremes[0].ID || profile.ID == extremes[1].ID {
			kept = append(kept, profile)
		}
	}
	return kept
}

func (c canvas) profileLine(profile cast, variable catalog.Variable) answer.Series {
	levels := c.within(profile, variable)
	line := answer.Series{Name: label(profile.Row), Mark: answer.LineMark, Profiles: []string{profileID(profile.Row)}}
	for i, position := range levels.On(c.layer().Unit) {
		if i > 0 && levels.HasGap(i-1, i) {
			addGap(&line)
		}
		plot(&line, levels.Value[i], position)
	}
	return line
}

func (c canvas) medianLine(casts []cast, variable catalog.Variable) answer.Series {
	line := answer.Series{Mark: answer.LineMark}
	for _, level := range query.AtStandardDepths(variable, c.layer()) {
		values := slicex.Map(casts, func(profile cast) float64 { return profile.levels.Series(variable).At(level.Top, level.Axis) })
		if values = slices.DeleteFunc(values, math.IsNaN); len(values) < max(minForMedian, len(casts)/5) {
			if last := len(line.X) - 1; last >= 0 && !line.X[last].Missing() {
				addGap(&line)
			}
			continue
		}
		slices.Sort(values)
		plot(&line, ocean.Median(values), level.Top)
		addBand(&line, stat.Quantile(0.1, stat.Empirical, values, nil), stat.Quantile(0.9, stat.Empirical, values, nil))
		line.Counts = append(line.Counts, len(values))
	}
	return line
}

// mixedLayer rules off a profile's mixed layer, where the chart reaches it.
func (c canvas) mixedLayer(profile cast) []intent.Annotation {
	depth, layer := float64(profile.levels.Value(query.Measure{Variable: catalog.MixedLayerDepth})), c.layer()
	position := depth
	if layer.Unit == ocean.Decibars {
		position = teos10.Pressure(depth, profile.Latitude)
	}
	if math.IsNaN(depth) || position < layer.Min || layer.Max != nil && position > *layer.Max {
		return nil
	}
	return []intent.Annotation{{Text: "Mixed layer, " + amount(depth, catalog.MixedLayerDepth), Y: &position}}
}
