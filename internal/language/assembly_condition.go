package language

import (
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// test is a condition with the nodes that it came from.
type test struct {
	conditions []intent.Condition
	// name is the variable's node, or nil when the bound or its unit implies the variable.
	name, bound *node
}

var (
	opposites = map[intent.Operator]intent.Operator{intent.GT: intent.LTE, intent.GTE: intent.LT, intent.LT: intent.GTE, intent.LTE: intent.GT}
	mirrored  = map[intent.Operator]intent.Operator{intent.GT: intent.LT, intent.GTE: intent.LTE, intent.LT: intent.GT, intent.LTE: intent.GTE}
)

// conditions reads each bound as a test of a variable or as a layer.
func (a *assembly) conditions() {
	var tests []test
	for _, v := range peek[variable](a) {
		if v.value.test != nil {
			v.used = true
			tests = append(tests, test{[]intent.Condition{*v.value.test}, v.node, v.node})
		}
	}
	for _, b := range slices.Concat(peek[bound](a), pieces[bound](a, true, false)) {
		name, v := a.boundVariable(b)
		if v == "" {
			a.boundAsLayer(b)
		} else if t, ok := a.newTest(b, name, v); ok {
			tests = append(tests, t)
		}
	}
	if len(tests) == 0 {
		return
	}
	slices.SortFunc(tests, func(x, y test) int { return x.bound.index - y.bound.index })
	for i, t := range tests {
		if t.name != nil {
			t.name.used = true
		}
		if i > 0 && slices.ContainsFunc(a.nodes[tests[i-1].bound.index:t.bound.index], func(n *node) bool { return n.is("or") }) {
			a.doubt(t.bound, "Conditions all apply together, so ask for each alternative on its own.")
		}
	}
	var found []intent.Condition
	for _, t := range tests {
		depthless := len(a.in.Depths) == 0 && !said[layers](a) && !a.atOneLevel()
		own := a.ownDepth(t, len(tests))
		// Over a whole profile, different levels could meet the two ends of a range.
		if len(t.conditions) == 2 && t.conditions[0].Variable.HasDepth() && depthless {
			own = new(intent.Level(0))
			a.assume("conditions", "No depth was named, so the range is tested at the surface.")
		}
		for _, condition := range t.conditions {
			condition.Depth = own
			found = append(found, condition)
		}
	}
	replaced := func(old intent.Condition) bool {
		return slices.ContainsFunc(found, func(c intent.Condition) bool { return c.Variable == old.Variable })
	}
	a.in.Conditions = append(slices.DeleteFunc(a.in.Conditions, replaced), found...)
}

// boundVariable finds what a bound tests. It returns no variable for a depth.
func (a *assembly) boundVariable(b piece[bound]) (*node, catalog.Variable) {
	q := b.value.limit
	fits := func(n *node) bool {
		v, ok := valueOf[variable](n)
		return ok && !n.negated && len(v.names) == 1 && v.test == nil && q.fits(v.names[0]) && (b.value.variable == "" || b.value.variable == v.names[0])
	}
	name := a.nearestVariable(b, fits)
	if v, ok := valueOf[variable](name); ok {
		if b.value.vertical && !inMetres(v.names[0]) || q.bare() && !plausible(v.names[0], q.value) && q.value >= 50 && v.names[0] != catalog.Density {
			return nil, ""
		}
		return name, v.names[0]
	}
	switch {
	case b.value.variable != "":
		return nil, b.value.variable
	case q.vertical() || b.value.vertical:
		// With nothing else to measure, "profiles deeper than 2000 m" is about how far down they go.
		if q.unit.standard != decibars && (q.unit.scale < kilometre.scale || q.standard() <= deepestDive && !said[track](a)) && b.value.upper == nil && (b.value.deeper() || b.value.vertical) && !said[variable](a) && said[subject](a) && len(a.in.Variables) == 0 &&
			!slices.ContainsFunc(a.nodes, func(n *node) bool { return impliedVariable(n) != "" }) {
			if b.value.spatial {
				b.value.operator = mirrored[b.value.operator]
				b.mean(b.value)
			}
			return nil, catalog.ProfileDepth
		}
		return nil, ""
	case q.unit.standard == celsius:
		return nil, catalog.Temperature
	case q.unit.standard == salinityPSS:
		return nil, catalog.Salinity
	case a.prior != nil && len(a.prior.Conditions) == 1 && q.fits(a.prior.Conditions[0].Variable):
		return nil, a.prior.Conditions[0].Variable
	case a.prior != nil && len(a.prior.Variables) == 1 && q.fits(a.prior.Variables[0]):
		return nil, a.prior.Variables[0]
	}
	return nil, ""
}

// nearestVariable prefers the variable just before a bound, then the one just after, then any earlier one.
func (a *assembly) nearestVariable(b piece[bound], fits func(*node) bool) *node {
	before := a.at(a.skip(b.index-1, -1, func(n *node) bool { return !holds[variable](n) }))
	after := a.at(a.skip(b.index+1, 1, func(n *node) bool { return n.is("of", "in") || holds[layers](n) }))
	touches := before != nil && a.beside(b.node, -1) == before
	implied := b.value.variable != ""
	switch {
	case touches && fits(before) && (!implied || a.at(b.index-1) == before || a.at(b.index-1).is("is", "was")) && !a.at(b.index-1).is("with", "where", "for", "at"):
		return before
	case fits(after):
		return after
	case fits(before) && !implied && (!b.value.limit.vertical() || !slices.ContainsFunc(peek[variable](a), func(v piece[variable]) bool { return v.value.names[0].HasDepth() })):
		return before
	}
	return nil
}

func (a *assembly) newTest(b piece[bound], name *node, v catalog.Variable) (test, bool) {
	limits, _ := valueOf[bound](b.node)
	b.used = true
	t := test{name: name, bound: b.node}
	add := func(q quantity, operator intent.Operator) {
		value := q.standard()
		if v == catalog.DriftDistance && !q.bare() {
			value /= kilometre.scale
		}
		if v == catalog.Density && value > 1000 {
			value = quantity{value, unit{"kg/m³", "kg/m³", 1, -1000}}.standard()
			a.assume("conditions", "Density is given less 1000 kg/m³, so the limit is %s.", decimal(value))
		}
		if q.unit == degree && value > 45 || !q.fits(v) {
			a.doubt(b.node, "Its unit does not suit "+v.Entry().Label+".")
		}
		a.notes = append(a.notes, q.conversion("conditions")...)
		t.conditions = append(t.conditions, intent.Condition{Variable: v, Operator: operator, Value: value})
	}
	from := b.index - 1
	if name != nil {
		from = min(name.index, from)
	}
	derived := func(n *node) bool {
		c, _ := valueOf[comparison](n)
		return holds[anomaly](n) || holds[change](n) || c.difference
	}
	switch {
	case name != nil && (slices.ContainsFunc(a.nodes[max(from, 0):b.index], derived) || derived(a.at(name.index-1)) && !a.at(name.index-1).is("anomaly") ||
		a.at(name.index-1).is("of", "in") && derived(a.at(name.index-2))), name == nil && derived(a.beside(b.node, -1)):
		a.doubt(b.node, "A condition tests measured values, not an anomaly, a change or a difference.")
		return t, false
	case v == catalog.DriftDistance && !name.is("drift distance"):
		a.doubt(b.node, "A condition tests each cycle's distance, not a float's total. Floats can be ranked by it instead.")
		return t, false
	case criterionOf(named(v)) != "" && limits.limit.value > 0 && limits.limit.value <= 1 && a.says("mld", "mixed layer", "mixed layer depth") && !a.says("only"):
		a.doubt(b.node, "Give a mixed layer's criterion as “with a 0.03 kg/m³ threshold”.")
		return t, false
	case b.negated && (limits.upper != nil || v.HasDepth() && !a.atOneLevel()):
		a.doubt(b.node, "A profile passes a test if any of its levels does, so say what to keep, as in “below 30 °C at the surface”.")
		return t, false
	case b.negated:
		add(limits.limit, opposites[limits.operator])
	case limits.upper != nil:
		add(limits.limit, intent.GTE)
		add(*limits.upper, intent.LTE)
		if v.HasDepth() && !a.atOneLevel() && said[layers](a) {
			a.assume("conditions", "A profile passes if the layer has a level at or above the lower limit and one at or below the upper; name one depth to test one value.")
		}
	default:
		add(limits.limit, limits.operator)
	}
	if name != nil {
		a.testedStatistic(name, t.conditions[0].Operator)
	}
	return t, true
}

func (a *assembly) atOneLevel() bool {
	return slices.ContainsFunc(peek[layers](a), func(l piece[layers]) bool { return l.value.depths[0].IsLevel() }) ||
		slices.ContainsFunc(a.nodes, func(n *node) bool { v, _ := valueOf[variable](n); return v.surface })
}

// testedStatistic reads the "maximum" of "maximum temperature above 30", which adds nothing, and refuses a test of a mean.
func (a *assembly) testedStatistic(name *node, operator intent.Operator) {
	n := a.at(a.skip(name.index-1, -1, func(n *node) bool { return holds[layers](n) }))
	s, ok := valueOf[statistic](n)
	switch {
	case !ok:
	case s == statistic(intent.Max) && operator.Above(), s == statistic(intent.Min) && !operator.Above():
		n.used = said[subject](a)
	case said[subject](a) || said[grouping](a) || said[category](a):
		a.doubt(n, "A condition tests each profile's values, not a statistic of many. Groups can be ranked by it instead.")
	}
}

func (a *assembly) boundAsLayer(b piece[bound]) {
	limits := b.value
	if limits.limit.bare() && (limits.vertical || limits.limit.value >= 50 && said[variable](a)) {
		limits.limit.unit = metre
		if limits.upper != nil {
			limits.upper = &quantity{limits.upper.value, metre}
		}
		a.guess("depths", "%s is taken as a depth in metres.", decimal(limits.limit.value))
	}
	if !limits.limit.vertical() || limits.limit.unit.scale >= 1000 && (said[track](a) || a.says(drifts)) || b.negated && limits.upper != nil {
		a.doubt(b.node, "It is not clear what this is a limit of.")
		return
	}
	top, bottom := limits.limit, limits.upper
	if bottom == nil && limits.deeper() == b.negated {
		top, bottom = quantity{unit: top.unit}, &limits.limit
	}
	depth, notes := depthBetween(top, bottom)
	b.mean(layers{[]intent.Depth{depth}})
	b.negated, b.notes = false, append(b.notes, notes...)
}

// ownDepth takes the depth that belongs to a test alone. A lone test's depth is left to be the Intent's.
func (a *assembly) ownDepth(t test, tests int) *intent.Depth {
	if !t.conditions[0].Variable.HasDepth() {
		return nil
	}
	first, last := t.bound.index, t.bound.index
	name, _ := valueOf[variable](t.name)
	if t.name != nil {
		first, last = min(first, t.name.index), max(last, t.name.index)
	}
	asksValue := len(peek[variable](a)) > 0 || len(a.in.Variables) > 0 && a.in.Subject == intent.Measurements
	if tests == 1 && !asksValue && len(peek[layers](a)) < 2 && (!name.surface || len(peek[layers](a)) == 0) {
		if name.surface {
			a.in.Depths = []intent.Depth{intent.Level(0)}
		}
		return nil
	}
	if name.surface {
		return new(intent.Level(0))
	}
	trailing := a.at(a.skip(last+1, 1, func(n *node) bool { return n.is("at", "in", "the") }))
	for _, l := range peek[layers](a) {
		inside := l.index > first && l.index < last && last-first < 8 || l.index == first-1
		if len(l.value.depths) == 1 && (inside || l.node == trailing && (asksValue || a.othersHaveDepth(l.node))) {
			l.used = true
			return &l.value.depths[0]
		}
	}
	return nil
}

func (a *assembly) othersHaveDepth(own *node) bool {
	return slices.ContainsFunc(a.nodes, func(n *node) bool {
		v, _ := valueOf[variable](n)
		return v.surface || holds[layers](n) && n != own
	}) || slices.ContainsFunc(a.nodes[own.index:], holds[bound])
}

// depths settles the Intent's depths, in the order given.
func (a *assembly) depths() {
	var depths []intent.Depth
	var last *node
	for _, n := range a.nodes {
		l, isLayer := valueOf[layers](n)
		if v, ok := valueOf[variable](n); ok && v.surface && !n.used {
			l = oneLayer(0, new(0.0))
		} else if !isLayer || n.used || n.negated {
			continue
		}
		n.used = isLayer
		for _, depth := range l.depths {
			depths = a.addDepth(depths, depth, last, n)
		}
		last = n
	}
	switch {
	case len(depths) > 0 && a.adds(len(depths)):
		if a.in.Depths == nil {
			a.in.Depths = []intent.Depth{intent.Level(0)}
		}
		a.in.Depths = append(a.in.Depths, depths...)
	case len(depths) > 0:
		a.in.Depths = depths
	}
}

// addDepth lists a depth, or joins it to the last when they are two sides of one layer: "below 100 m and above 500 m".
func (a *assembly) addDepth(depths []intent.Depth, depth intent.Depth, lastNode, n *node) []intent.Depth {
	same := func(d intent.Depth) bool {
		return d.Min == depth.Min && d.Unit == depth.Unit && (d.Max == nil) == (depth.Max == nil) && (d.Max == nil || *d.Max == *depth.Max)
	}
	if slices.ContainsFunc(depths, same) {
		return depths
	}
	if len(depths) == 0 || lastNode == n || lastNode == nil {
		return append(depths, depth)
	}
	last := &depths[len(depths)-1]
	open, top := *last, depth
	if open.Max != nil {
		open, top = top, open
	}
	switch {
	case open.Max == nil && top.Max != nil && top.Min == 0 && *top.Max > open.Min && open.Unit == top.Unit && !a.compares():
		*last = intent.Depth{Min: open.Min, Max: top.Max, Unit: open.Unit}
	case !a.linked(lastNode, n) && (isVague(lastNode) || last.IsSurface() && holds[layers](lastNode) && depth.Max != nil && *depth.Max <= ocean.SurfaceDepth && !a.compares() && !a.at(n.index-1).is(",")):
		// "Deep water below 1500 m" says how deep it means.
		*last, lastNode.notes = depth, nil
	case !a.linked(lastNode, n) && isVague(n):
		n.notes = nil
	case !a.linked(lastNode, n) && !a.compares() && !a.at(n.index-1).is(",") && !a.at(n.index-2).is(","):
		a.doubt(n, "It conflicts with the other depth.")
	default:
		return append(depths, depth)
	}
	return depths
}

// isVague reports whether a depth was named by a word, such as "deep" or "upper ocean", and not by numbers.
func isVague(n *node) bool { return len(n.notes) > 0 && n.word != "" }
