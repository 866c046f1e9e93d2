// Package chart turns a result into pictures, as specs that any library can draw.
package chart

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
)

// Visualize draws one kind of the charts that an Intent gets. Steps makes them.
type Visualize struct {
	Intent intent.Intent
	Chart  intent.ChartKind
	// Rank is its place among the Intent's steps, and 0 for the main chart.
	Rank int
}

// Steps returns the operators that draw an Intent's charts, with the main one first. None depends on another.
func Steps(in intent.Intent) (steps []Visualize) {
	for rank, p := range paintersFor(in) {
		steps = append(steps, Visualize{Intent: in, Chart: p.kind, Rank: rank})
	}
	return steps
}

// painter draws one kind of chart: one for each variable or branch where they cannot share axes.
type painter struct {
	kind  intent.ChartKind
	name  string
	paint func(canvas, context.Context) ([]answer.Chart, error)
}

var painters = map[intent.ChartKind]painter{
	intent.ProfileChart: {intent.ProfileChart, "profiles", canvas.profiles},
	intent.Trajectory:   {intent.Trajectory, "tracks", canvas.tracks},
	intent.PositionMap:  {intent.PositionMap, "positions", canvas.positions},
	intent.Heatmap:      {intent.Heatmap, "gridded map", canvas.heatmaps},
	intent.Hovmoller:    {intent.Hovmoller, "depth-time plot", canvas.hovmollers},
	intent.Section:      {intent.Section, "section", canvas.sections},
	intent.TimeSeries:   {intent.TimeSeries, "time series", canvas.timeSeries},
	intent.TSDiagram:    {intent.TSDiagram, "T-S diagram", canvas.tsDiagram},
	intent.Histogram:    {intent.Histogram, "histogram", canvas.histograms},
	intent.Scatter:      {intent.Scatter, "scatter plot", canvas.scatter},
	intent.Bars:         {intent.Bars, "bars", canvas.bars},
	intent.QCDashboard:  {intent.QCDashboard, "quality flags", canvas.qualityFlags},
}

// Kind implements operator.Operator.
func (Visualize) Kind() answer.OperatorKind { return answer.VisualizeOperator }

// Describe implements operator.Operator.
func (v Visualize) Describe() string {
	return "Draw the " + paintersFor(v.Intent)[v.Rank].name
}

// paintersFor returns what the Intent's shape calls for, with the main chart first.
func paintersFor(in intent.Intent) []painter {
	switch {
	case in.Gridded():
		return gridPainters(in)
	case in.Report == intent.FloatCheck:
		return withMain(in.Chart, checkPainters)
	case in.Report == intent.Unusual:
		return withMain(in.Chart, unusualPainters)
	case in.Chart == intent.Dashboard:
		return dashboard(in)
	}
	chosen, ungrouped := []painter{painters[in.Chart]}, len(in.GroupBy) == 0 && in.Report == ""
	if in.Chart == intent.QCDashboard {
		chosen = append(chosen, modesPainter)
	}
	if ungrouped && in.Subject == intent.Measurements && in.Chart == intent.Histogram && slices.ContainsFunc(in.Variables, catalog.Variable.HasDepth) {
		chosen = append(chosen, painters[intent.ProfileChart])
	}
	if ungrouped && in.Subject == intent.Measurements && in.ComparesPeriods() && len(in.Branches()) == 2 && in.Statistic == intent.Mean {
		chosen = append(chosen, pairsPainter)
	}
	if (ungrouped || in.Chart == intent.Section) && !slices.Contains([]intent.ChartKind{intent.PositionMap, intent.Trajectory, intent.Heatmap}, in.Chart) {
		chosen = append(chosen, companionMap(in))
	}
	return chosen
}

// withMain returns a report's painters, with that of the kind asked for first.
func withMain(main intent.ChartKind, own []painter) []painter {
	if i := slices.IndexFunc(own, func(p painter) bool { return p.kind == main }); i >= 0 {
		return slices.Concat(own[i:i+1], own[:i], own[i+1:])
	} else if main == intent.Dashboard {
		return own
	}
	return append([]painter{painters[main]}, own...)
}

// companionMap shows where the profiles behind another chart are.
func companionMap(in intent.Intent) painter {
	if len(in.Floats) > 0 && !in.ComparesPeriods() && in.Subject != intent.Floats {
		return painters[intent.Trajectory]
	}
	return painters[intent.PositionMap]
}

// Run implements operator.Operator. Its output holds only this step's charts.
func (v Visualize) Run(ctx context.Context, env *operator.Env, inputs []*operator.Output) (*operator.Output, error) {
	out := *inputs[0]
	if out.Size, out.Charts = 0, nil; out.Findings.Profiles == 0 && out.Gridded == nil {
		return &out, nil
	}
	c := newCanvas(v.Intent, env, out)
	if v.Rank > 0 {
		c.budget = companionPoints
	}
	charts, err := paintersFor(v.Intent)[v.Rank].paint(c, ctx)
	if err == nil && v.Intent.ShowAtlas {
		err = c.behindProfiles(ctx, charts)
	}
	if err != nil {
		return nil, err
	}
	for _, chart := range charts {
		if chart = c.finish(chart); slices.ContainsFunc(chart.Series, func(s answer.Series) bool { return s.Mark != answer.GuideMark }) {
			out.Charts = append(out.Charts, chart)
		}
	}
	if style := v.Intent.ChartStyle; style != nil {
		dress(out.Charts, *style, v.Rank == 0)
	}
	out.Size = len(out.Charts)
	return &out, nil
}
