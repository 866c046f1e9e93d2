package language

import (
	"cmp"
	"math"
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// method is one or more of the choices by which a variable is derived.
type method intent.Method

var methodTerms = []term{
	{"[cubic] spline+s [fit | interpolation | method | based]", method{Gradient: ocean.Spline}},
	{"(finite | centred | centered | central) (difference+s | differencing) [method]", method{Gradient: ocean.FiniteDifference}},
}

const (
	criterionWord = "(threshold+s | criterion | criteria | cutoff | cut off | definition | method)"
	stepWord      = "(difference | change | step | increase | decrease | drop | jump | offset)"
	// A step of more than this, in °C or kg/m³, is no mixed layer's.
	largestStep = 2
)

var methodRules = []rule{
	{"a criterion", "[defined | computed | calculated] [by | as | with] [a] (" +
		"$number [<variable>] [" + stepWord + "] " + criterionWord + " | " +
		"(<variable> [" + stepWord + "] " + criterionWord + " | " + criterionWord + " | <variable> " + stepWord + " | delta <variable>) [of | = | is | at | to] $number | " +
		"$number <variable> " + stepWord + " | <variable> [" + stepWord + "] " + criterionWord + ") [(from | relative_to) [the] <quantity>]", readCriterion},
	{"a criterion by its variable", "<variable> (based | defined) | (based_on | using | (defined | computed | calculated) (by | from | using | with) | by) <variable>", func(m *match) any {
		if criterion := criterionOf(the[variable](m)); criterion != "" && m.derives(catalog.MixedLayerSetting) && !m.elsewhere(holds[ranking]) && !m.elsewhere(holds[limit]) {
			return method{MixedLayerCriterion: criterion}
		} else if v, _ := valueOf[variable](m.last()); m.has("using", "based on") && slices.Equal(v.names, []catalog.Variable{catalog.MixedLayerDepth}) {
			return puzzled("The mixed layer is defined by density or by temperature.")
		}
		return nil
	}},
	{"a step alone", "[defined] [as | by] <quantity>", func(m *match) any {
		if q := the[quantity](m); q.vertical() || q.value > largestStep || holds[comparator](m.last()) || m.last().is("than", "between", "and", "to", "from") || !m.derives(catalog.MixedLayerSetting) ||
			q.unit == degree || m.next().is("to", "-", "and", "or") {
			return nil
		}
		return readCriterion(m)
	}},
	{"the zone's definition", "defined [as | by]", func(m *match) any {
		if m.derives(catalog.OxygenSetting) {
			return padding{}
		}
		return nil
	}},
}

func criterionOf(v variable) ocean.Criterion {
	switch {
	case len(v.names) != 1 || v.surface:
		return ""
	case v.names[0] == catalog.Density:
		return ocean.ByDensity
	case v.names[0] == catalog.Temperature || v.names[0] == catalog.PotentialTemperature:
		return ocean.ByTemperature
	}
	return ""
}

// derives reports whether a variable of the question, or of the one that it follows, depends on a setting.
func (m *match) derives(setting catalog.Setting) bool {
	if !m.elsewhere(holds[variable]) {
		return m.Previous != nil && m.Previous.Intent.Uses(setting)
	}
	return m.elsewhere(func(n *node) bool {
		v, ok := valueOf[variable](n)
		return ok && (v.names[0].Entry().Setting == setting || setting == catalog.OxygenSetting && v.isZone())
	})
}

func readCriterion(m *match) any {
	by, names := find[variable](m)
	amounts := m.amounts()
	if m.has("from", "relative to") {
		if reference := amounts[len(amounts)-1]; !reference.vertical() {
			return nil
		} else if reference.standard() != ocean.SurfaceDepth {
			return puzzle{"The mixed layer is measured from the water at 10 m.", []string{""}}
		}
		amounts = (&match{nodes: m.nodes[:len(m.nodes)-1]}).amounts()
	}
	var step quantity
	if len(amounts) > 0 {
		step = amounts[0]
	}
	if m.derives(catalog.OxygenSetting) && step.value > 0 && step.fits(catalog.Oxygen) && (!names || by.names[0] == catalog.Oxygen) && (!step.bare() || names || step.value > largestStep) {
		m.notes = append(m.notes, step.conversion("method")...)
		return method{OxygenThreshold: new(step.standard())}
	}
	criterion := criterionOf(by)
	if !m.derives(catalog.MixedLayerSetting) || names && criterion == "" || step.value > largestStep || step.value < 0 {
		return nil
	}
	if step.value == 0 {
		return method{MixedLayerCriterion: criterion}
	}
	byUnit := map[string]ocean.Criterion{celsius: ocean.ByTemperature, "kg/m³": ocean.ByDensity}[step.unit.standard]
	switch {
	case !step.bare() && (byUnit == "" || names && byUnit != criterion):
		return nil
	case step.bare() && !names && !m.elsewhere(holds[method]) && m.elsewhere(holds[variable]) && step.value >= 0.2 && !m.elsewhere(func(n *node) bool { v, _ := valueOf[variable](n); return criterionOf(v) != "" }):
		return puzzle{"It could be of temperature or of density.", []string{decimal(step.value) + " °C threshold", decimal(step.value) + " kg/m3 threshold"}}
	}
	// A step is a difference, so a scale's offset does not apply.
	size := math.Round(step.value*cmp.Or(step.unit.scale, 1)*1e4) / 1e4
	return method{MixedLayerCriterion: cmp.Or(criterion, byUnit), MixedLayerThreshold: &size}
}

// method settles how the variables are derived. A follow-up keeps the earlier choices that still apply.
func (a *assembly) method() {
	var chosen intent.Method
	for _, part := range take[method](a) {
		said := intent.Method(part.value)
		if merged := overlaid(said, chosen); merged.Science() != new(overlaid(chosen, said)).Science() {
			a.doubt(part.node, "One method can be used at a time. Ask for each on its own.")
		}
		chosen = overlaid(chosen, said)
	}
	if chosen.OxygenThreshold != nil && named(a.in.Variables...).isZone() {
		a.in.Variables = []catalog.Variable{catalog.OxygenZoneThickness}
	}
	if a.in.Method != nil {
		if a.compares() && chosen != (intent.Method{}) && !a.othersCompared() {
			a.doubt(nil, "One method can be used at a time. Ask for each on its own.")
		}
		chosen = overlaid(a.stillApplying(*a.in.Method, chosen), chosen)
	}
	if a.in.Method = nil; chosen != (intent.Method{}) {
		a.in.Method = &chosen
	}
}

func (a *assembly) stillApplying(earlier, said intent.Method) intent.Method {
	if !a.in.Uses(catalog.MixedLayerSetting) || said.MixedLayerCriterion != "" && said.MixedLayerCriterion != cmp.Or(earlier.MixedLayerCriterion, ocean.ByDensity) {
		earlier.MixedLayerCriterion, earlier.MixedLayerThreshold = "", nil
	}
	if !a.in.Uses(catalog.GradientSetting) {
		earlier.Gradient = ""
	}
	if !a.in.Uses(catalog.OxygenSetting) {
		earlier.OxygenThreshold = nil
	}
	return earlier
}

func overlaid(under, over intent.Method) intent.Method {
	return intent.Method{
		MixedLayerCriterion: cmp.Or(over.MixedLayerCriterion, under.MixedLayerCriterion), MixedLayerThreshold: cmp.Or(over.MixedLayerThreshold, under.MixedLayerThreshold),
		Gradient: cmp.Or(over.Gradient, under.Gradient), OxygenThreshold: cmp.Or(over.OxygenThreshold, under.OxygenThreshold),
	}
}

// zoneLimit reads the "oxygen below 60" beside the zone's thickness as its definition. "Only where" makes that a condition.
func (a *assembly) zoneLimit() {
	thickness := slices.ContainsFunc(peek[variable](a), func(v piece[variable]) bool { return v.value.names[0] == catalog.OxygenZoneThickness }) ||
		slices.Contains(a.in.Variables, catalog.OxygenZoneThickness) && !a.says("with")
	if !thickness || a.says("only") {
		return
	}
	for _, b := range peek[bound](a) {
		name, _ := valueOf[variable](a.beside(b.node, -1))
		isOxygen := slices.Equal(name.names, []catalog.Variable{catalog.Oxygen})
		if limit := b.value.limit; !b.value.operator.Above() && limit.fits(catalog.Oxygen) && (isOxygen || !limit.bare()) {
			if isOxygen {
				a.beside(b.node, -1).used = true
			}
			b.mean(method{OxygenThreshold: new(limit.standard())})
		}
	}
}

func printMethod(m *intent.Method) []string {
	if m == nil {
		return nil
	}
	var asides []string
	criterion, unit := "density", "kg/m³"
	if m.MixedLayerCriterion == ocean.ByTemperature {
		criterion, unit = "temperature", celsius
	}
	if step := m.MixedLayerThreshold; step != nil {
		asides = append(asides, spaced("with a", criterion, "criterion of", decimal(*step), unit))
	} else if m.MixedLayerCriterion != "" {
		asides = append(asides, "with a "+criterion+" criterion")
	}
	if m.Gradient != "" {
		asides = append(asides, map[ocean.Differentiation]string{ocean.Spline: "by spline", ocean.FiniteDifference: "by finite differences"}[m.Gradient])
	}
	if m.OxygenThreshold != nil {
		asides = append(asides, spaced("with an oxygen threshold of", decimal(*m.OxygenThreshold), micromoles))
	}
	return asides
}
