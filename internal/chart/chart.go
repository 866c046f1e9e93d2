// Package chart turns a result into pictures, as specs that any library can draw.
package chart

import (
	"context"
	"math"
	"slices"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// Bounds on a picture. A chart that reaches one says so in its caption.
const (
	maxPoints = 5000
	maxSeries = 12
	maxPanels = 3 // variables that each get a chart
)

var english = phrase.English

// Visualize draws the Intent's chart, and those that belong beside it.
type Visualize struct{ Intent intent.Intent }

// Kind implements operator.Operator.
func (Visualize) Kind() answer.OperatorKind { return answer.VisualizeOperator }

// Describe implements operator.Operator.
func (v Visualize) Describe() string {
	return "Draw the " + english.And(phrase.Each(v.kinds(), func(kind intent.ChartKind) string { return painters[kind].name }))
}

func (v Visualize) kinds() []intent.ChartKind {
	in, kinds := v.Intent, []intent.ChartKind{v.Intent.Chart}
	if in.Subject == intent.Measurements && len(in.GroupBy) == 0 && in.Chart == intent.Histogram && slices.ContainsFunc(in.Variables, catalog.Variable.HasDepth) {
		kinds = append(kinds, intent.ProfileChart)
	}
	if len(in.GroupBy) == 0 && in.Report == "" && in.Chart != intent.PositionMap && in.Chart != intent.Trajectory && in.Chart != intent.Heatmap {
		kinds = append(kinds, intent.PositionMap)
	}
	return kinds
}

// canvas is what a painter draws from.
type canvas struct {
	*operator.Output
	in  intent.Intent
	env *operator.Env
}

var painters = map[intent.ChartKind]struct {
	name  string
	paint func(canvas, context.Context) ([]answer.Chart, error)
}{
	intent.ProfileChart: {"profiles", canvas.profiles},
	intent.Trajectory:   {"tracks", canvas.tracks},
	intent.PositionMap:  {"positions", canvas.positions},
	intent.Heatmap:      {"gridded map", canvas.heatmaps},
	intent.Hovmoller:    {"depth-time plot", canvas.hovmollers},
	intent.TimeSeries:   {"time series", canvas.timeSeries},
	intent.TSDiagram:    {"T-S diagram", canvas.tsDiagram},
	intent.Histogram:    {"histogram", canvas.histograms},
	intent.Scatter:      {"scatter plot", canvas.scatter},
	intent.Bars:         {"bars", canvas.bars},
	intent.QCDashboard:  {"quality flags", canvas.qualityFlags},
}

// Run implements operator.Operator.
func (v Visualize) Run(ctx context.Context, env *operator.Env, inputs []*operator.Output) (*operator.Output, error) {
	out := *inputs[0]
	if out.Size = 0; out.Findings.Profiles == 0 {
		return &out, nil
	}
	c := canvas{Output: &out, in: v.Intent, env: env}
	for _, kind := range v.kinds() {
		charts, err := painters[kind].paint(c, ctx)
		if err != nil {
			return nil, err
		}
		for _, chart := range charts {
			if chart.Series = slices.DeleteFunc(chart.Series, func(s answer.Series) bool { return len(s.X) == 0 }); len(chart.Series) > 0 {
				out.Charts = append(out.Charts, c.captioned(chart))
			}
		}
	}
	out.Size = len(out.Charts)
	return &out, nil
}

// captioned puts the scope before a painter's own remarks, which it leaves in Caption.
func (c canvas) captioned(chart answer.Chart) answer.Chart {
	if len(chart.Series) > maxSeries && chart.Kind != intent.Trajectory && chart.Kind != intent.TSDiagram && !c.in.Lists() {
		chart.Caption = phrase.Join(chart.Caption, english.Say("The first %d of %d series are shown.", maxSeries, len(chart.Series)))
		chart.Series = chart.Series[:maxSeries]
	}
	scope := phrase.Join("Argo profiles", english.Where(c.in), english.Filters(c.in)) + ", " + strings.ToLower(string(c.in.Quality)) + " quality."
	if c.Findings.Simulated {
		scope = "Simulated " + strings.TrimPrefix(scope, "Argo ")
	}
	chart.Caption, chart.Title = phrase.Join(scope, chart.Caption), phrase.Capital(chart.Title)
	return chart
}

// panels returns the variables that get a chart each.
func (c canvas) panels(needDepth bool) []catalog.Variable {
	variables := slices.DeleteFunc(slices.Clone(c.in.Variables), func(v catalog.Variable) bool { return needDepth && !v.HasDepth() })
	if len(variables) == 0 && needDepth {
		return []catalog.Variable{catalog.Temperature}
	}
	return variables[:min(len(variables), maxPanels)]
}

// places returns the branches less those that differ only in depth, for charts that show every depth.
func (c canvas) places() []operator.Branch {
	return slices.DeleteFunc(slices.Clone(c.Branches), func(b operator.Branch) bool {
		return len(c.in.Depths) > 1 && english.DepthName(b.Intent.Depths[0]) != english.DepthName(c.in.Depths[0])
	})
}

// name names a branch in a legend, or is the fallback when nothing is compared.
func (c canvas) name(branch intent.Intent, withDepth bool, fallback string) string {
	var parts []string
	if len(c.in.Places) > 1 {
		parts = append(parts, english.PlaceName(branch.Places[0]))
	}
	if c.in.ComparesPeriods() && len(branch.Periods) > 0 {
		parts = append(parts, english.PeriodName(branch.Periods[0]))
	}
	if len(c.in.Depths) > 1 && withDepth {
		parts = append(parts, english.DepthName(branch.Depths[0]))
	}
	if len(parts) == 0 {
		return fallback
	}
	return strings.Join(parts, ", ")
}

// sample returns an even share of a branch's profiles, with the values of some variables.
func (c canvas) sample(ctx context.Context, branch operator.Branch, limit int, variables ...catalog.Variable) ([]query.Row, error) {
	sample := branch.Sample
	sample.Measures = nil
	for _, variable := range variables {
		sample.Measures = append(sample.Measures, operator.MeasureOf(branch.Intent, variable))
	}
	return operator.Collect(ctx, c.env, sample, query.Listing{Scattered: true, Limit: max(1, limit/len(c.Branches))})
}

// shown says how many profiles a chart draws.
func (c canvas) shown(count int) string {
	if count < c.Findings.Profiles {
		return english.Say("%s of %s are shown.", phrase.Whole(count), english.Profiles(c.Findings.Profiles))
	}
	return english.Profiles(c.Findings.Profiles) + "."
}

// quantity names what is plotted of a variable.
func (c canvas) quantity(variable catalog.Variable) string {
	if c.in.Anomaly {
		return variable.Entry().Label + " anomaly"
	}
	return variable.Entry().Label
}

func (c canvas) atDepth() string {
	if len(c.in.Depths) != 1 {
		return ""
	}
	return english.AtDepth(c.in.Depths[0])
}

func linear(label, unit string) answer.Axis {
	return answer.Axis{Label: phrase.Capital(label), Unit: unit, Scale: answer.LinearScale}
}

func (c canvas) valueAxis(variable catalog.Variable) answer.Axis {
	return linear(c.quantity(variable), variable.Entry().Unit)
}

// colourBar takes its limits from percentiles, so that one outlier cannot flatten the picture.
func (c canvas) colourBar(axis answer.Axis, scale string, series []answer.Series) *answer.ColourBar {
	var values []float64
	for _, s := range series {
		for _, value := range s.Colour {
			if !value.Missing() {
				values = append(values, float64(value))
			}
		}
	}
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	bar := &answer.ColourBar{Label: axis.Label, Unit: axis.Unit, Scale: scale, Min: values[len(values)/50], Max: values[len(values)-1-len(values)/50]}
	if c.in.Anomaly || scale == "balance" {
		bar.Scale, bar.Max = "balance", max(math.Abs(bar.Min), math.Abs(bar.Max))
		bar.Min = -bar.Max
	}
	return bar
}

func plot(s *answer.Series, x, y float64) {
	s.X, s.Y = append(s.X, answer.Number(x)), append(s.Y, answer.Number(y))
}

func label(row query.Row) string {
	key := row.ID.Key()
	return english.Say("Float %s, cycle %d, %s", key.Float, key.Cycle, english.Day(row.Time))
}
