package chart

import (
	"math"
	"slices"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

const (
	// The most points that the main chart draws, and each chart beside it.
	mainPoints, companionPoints = 10_000, 2500
	// maxPanels bounds the variables, and the branches, that each get a chart.
	maxPanels = 4
)

var english = phrase.English

// canvas is what a painter draws from.
type canvas struct {
	operator.Output
	in     intent.Intent
	env    *operator.Env
	budget int // points
}

func newCanvas(in intent.Intent, env *operator.Env, out operator.Output) canvas {
	c := canvas{Output: out, in: in, env: env, budget: mainPoints}
	// A chart draws the previous period as rows of the branch that follows.
	c.Rows = slices.Clip(c.Rows)
	for _, row := range out.Rows {
		if row.Previous != nil {
			previous := *row.Previous
			previous.Branch = row.Branch + 1
			c.Rows = append(c.Rows, previous)
		}
	}
	return c
}

// panels returns the variables that get a chart each.
func (c canvas) panels() []catalog.Variable { return first(c.in.Variables, maxPanels) }

// depthPanels returns those that change with depth, or else temperature.
func (c canvas) depthPanels() []catalog.Variable {
	variables := slices.DeleteFunc(slices.Clone(c.in.Variables), func(v catalog.Variable) bool { return !v.HasDepth() })
	if len(variables) == 0 {
		return []catalog.Variable{catalog.Temperature}
	}
	return first(variables, maxPanels)
}

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }

// places returns the branches less those that differ only in depth, for charts that show every depth.
func (c canvas) places() []operator.Branch {
	return slices.DeleteFunc(slices.Clone(c.Branches), func(b operator.Branch) bool {
		return len(c.in.Depths) > 1 && english.DepthName(b.Intent.Depths[0]) != english.DepthName(c.in.Depths[0])
	})
}

// layer returns the depths that a chart with a vertical axis covers: those asked for, unless that is one level.
func (c canvas) layer() intent.Depth {
	if len(c.in.Depths) == 1 && !c.in.Depths[0].IsLevel() {
		return c.in.Depths[0]
	}
	whole := intent.WholeProfile()
	if len(c.in.Depths) > 0 {
		whole.Unit = c.in.Depths[0].Unit
	}
	return whole
}

// branchNames returns what sets a branch apart from the others, with its period first.
func (c canvas) branchNames(branch intent.Intent, withDepth bool) (names []string) {
	if c.in.ComparesPeriods() && len(branch.Periods) > 0 {
		names = append(names, english.PeriodName(branch.Periods[0]))
	}
	if len(c.in.Places) > 1 {
		names = append(names, english.PlaceName(branch.Places[0]))
	}
	if len(c.in.Depths) > 1 && withDepth {
		names = append(names, english.DepthName(branch.Depths[0]))
	}
	return names
}

// name names a branch in a legend, or is the fallback when nothing is compared.
func (c canvas) name(branch intent.Intent, withDepth bool, fallback string) string {
	if names := c.branchNames(branch, withDepth); len(names) > 0 {
		return phrase.Capital(strings.Join(names, ", "))
	}
	return fallback
}

// quantity names what is plotted of a variable.
func (c canvas) quantity(variable catalog.Variable) string {
	if c.in.Anomaly {
		return variable.Entry().Label + " anomaly"
	}
	return variable.Entry().Label
}

// measured names the value that each profile of some branches gives, with its depth when they share it.
func (c canvas) measured(variable catalog.Variable, branches []operator.Branch) string {
	m, name := operator.MeasureOf(branches[0].Intent, variable), c.quantity(variable)
	depth := intent.Depth{Min: m.Top, Unit: m.Axis}
	if !math.IsInf(m.Bottom, 1) {
		depth.Max = &m.Bottom
	}
	switch m.Reduction {
	case query.OfProfile:
		return name
	case query.Lowest:
		name = "each profile's lowest " + name
	case query.Highest:
		name = "each profile's highest " + name
	default:
	}
	if slices.ContainsFunc(branches, func(b operator.Branch) bool { return operator.MeasureOf(b.Intent, variable) != m }) {
		return name
	}
	return phrase.Join(name, english.AtDepth(depth))
}

func (c canvas) atDepth() string {
	if len(c.in.Depths) != 1 {
		return ""
	}
	return english.AtDepth(c.in.Depths[0])
}

var timeAxis = answer.Axis{Label: "Time", Scale: answer.TimeScale}

func linear(label, unit string) answer.Axis {
	if !strings.HasPrefix(label, catalog.PH.Entry().Label) {
		label = phrase.Capital(label)
	}
	return answer.Axis{Label: label, Unit: unit, Scale: answer.LinearScale}
}

func categories(label string, names ...string) answer.Axis {
	return answer.Axis{Label: label, Scale: answer.CategoryScale, Categories: names}
}

func (c canvas) valueAxis(variable catalog.Variable) answer.Axis {
	return linear(c.quantity(variable), variable.Entry().Unit)
}

// depthAxis runs down from the top of the layer.
func (c canvas) depthAxis() answer.Axis {
	axis := linear("depth", "m")
	if c.layer().Unit == ocean.Decibars {
		axis = linear("pressure", "dbar")
	}
	axis.Reversed, axis.Min, axis.Max = true, new(c.layer().Min), c.layer().Max
	return axis
}

// amount writes a value as the answer's text would.
func amount(value float64, variable catalog.Variable) string {
	return phrase.Amount(value, variable.Entry().Decimals, variable.Entry().Unit)
}

// counted is the caption of a chart that rests on every profile.
func (c canvas) counted() string { return english.Profiles(c.Findings.Profiles) + "." }
