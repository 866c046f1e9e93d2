package language

import (
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

type (
	// comparator is "above", "at least" or "warmer than".
	comparator struct {
		// operator is for a value. For a depth, "above" and "below" turn it round.
		operator intent.Operator
		spatial  bool
		// vertical is set by words that can only be about depth.
		vertical bool
	}
	// comparative is "warmer" or "higher". With a number it is a comparator, and otherwise it compares two things.
	comparative struct {
		variable catalog.Variable
		greater  bool
		vertical bool
	}
	// bound is a limit or a range, of a depth or of a variable: the assembly decides.
	bound struct {
		comparator
		variable catalog.Variable
		limit    quantity
		// upper is the other end of a range.
		upper *quantity
	}
)

var boundTerms = []term{
	{"above | over", comparator{operator: intent.GT, spatial: true}},
	{"below | under | beneath", comparator{operator: intent.LT, spatial: true}},
	{"> | exceed+s | exceeding | exceeded | in excess of | beyond | tops | topped | topping | surpassed | surpassing", comparator{operator: intent.GT}},
	{"<", comparator{operator: intent.LT}},
	{">= | at least | (no | not) (less | lower) than | (greater | more) than or equal to | reach | reaches | reached | reaching | hit", comparator{operator: intent.GTE}},
	{"<= | at most | (no | not) (more | greater | higher) than | not exceeding | less than or equal to", comparator{operator: intent.LTE}},
	{"at or above", comparator{operator: intent.GTE, spatial: true}},
	{"at or below", comparator{operator: intent.LTE, spatial: true}},
	{"(no | not) deeper than", comparator{operator: intent.LTE, vertical: true}},
	{"more | greater | higher | larger | bigger | stronger | thicker | richer", comparative{greater: true}},
	{"less | lower | smaller | weaker | thinner | poorer", comparative{}},
	{"deeper", comparative{greater: true, vertical: true}},
	{"shallower", comparative{vertical: true}},
	{"warmer | hotter", comparative{variable: catalog.Temperature, greater: true}},
	{"colder | cooler | chillier", comparative{variable: catalog.Temperature}},
	{"saltier | more (salty | saline)", comparative{variable: catalog.Salinity, greater: true}},
	{"fresher | less (salty | saline)", comparative{variable: catalog.Salinity}},
	{"denser | heavier", comparative{variable: catalog.Density, greater: true}},
	{"lighter | less dense", comparative{variable: catalog.Density}},
	{"more acidic", comparative{variable: catalog.PH}},
	{"less acidic", comparative{variable: catalog.PH, greater: true}},
	{"(more | better) oxygenated", comparative{variable: catalog.Oxygen, greater: true}},
	{"sub zero | subzero | below (freezing | zero)", rewording{words: "below 0 celsius"}},
}

func (c comparative) bound(limit quantity, inclusive bool) bound {
	operator := map[[2]bool]intent.Operator{{true, false}: intent.GT, {true, true}: intent.GTE, {false, false}: intent.LT, {false, true}: intent.LTE}
	return bound{comparator: comparator{operator: operator[[2]bool{c.greater, inclusive}], vertical: c.vertical}, variable: c.variable, limit: limit}
}

// deeper reports whether the bound, read as a depth, keeps what lies under its limit.
func (b bound) deeper() bool { return b.operator.Above() != b.spatial }

var boundRules = []rule{
	{"range of values", "<quantities> " + depthTail + " | [between | from | in the range [of]] <number> ($to | and) <number> [~between]", func(m *match) any {
		items := m.amounts()
		if list, ok := find[quantities](m); ok && !list.isRange || !ok && !m.isRange() {
			return nil
		}
		if items[0].standard() > items[1].standard() {
			items[0], items[1] = items[1], items[0]
		}
		return bound{comparator: comparator{operator: intent.GTE}, limit: items[0], upper: &items[1]}
	}},
	{"more than", "<comparative> than [$about] $number " + depthTail + " | $number ~from <comparative>", func(m *match) any {
		return the[comparative](m).bound(m.amounts()[0], false)
	}},
	{"or more", "$number [deep] (and | or) (<comparative> | above | over | below | under | up | down) !($number | than) | $number (+ | ~above | ~below)", func(m *match) any {
		if c, ok := find[comparative](m); ok {
			return c.bound(m.amounts()[0], true)
		}
		b := bound{comparator: comparator{operator: intent.LTE, spatial: !m.has("+")}, limit: m.amounts()[0]}
		if m.has("above", "over", "up", "+", "~above") {
			b.operator = intent.GTE
		}
		return b
	}},
	{"past a limit", "[" + depthWord + " [of | is]] <comparator> [$about | a depth of | depths of | a value of] $number " + depthTail + " | $number ~from (above | below)", func(m *match) any {
		b := bound{comparator: the[comparator](m), limit: m.amounts()[0]}
		if m.nodes[0].is("depth", "depths", "pressure", "pressures") {
			b.vertical = true
			if b.limit.bare() && m.has("pressure", "pressures") {
				b.limit.unit = standardUnit(decibars)
			}
		}
		// "Over 500 m" is more than that, where "above 500 m" is nearer the surface.
		if v, _ := valueOf[variable](m.last()); m.has("over") && b.limit.vertical() && len(m.nodes) == 2 && (holds[statistic](m.last()) || v.names != nil && v.names[0].HasDepth()) {
			depth := decimal(b.limit.value) + " " + b.limit.unit.symbol
			return puzzle{"It could be the water above that depth or below it.", []string{"in the top " + depth, "below " + depth}}
		}
		if m.last().is("thermocline", "oxycline", "dcm", "deep chlorophyll maximum") && m.has("above", "below") {
			depth := decimal(b.limit.value) + " m"
			return puzzle{"It could mean deeper or shallower.", []string{"deeper than " + depth, "shallower than " + depth}}
		}
		if m.has("over") && b.limit.vertical() || m.has("under") && m.has("deep") {
			b.spatial = false
		}
		return b
	}},
	{"up to a value", "up to $number", func(m *match) any { return bound{comparator: comparator{operator: intent.LTE}, limit: m.amounts()[0]} }},
	{"going down to", "(go | goes | went | dive+s | dived | going) (down to | to) <quantity> " + depthTail, func(m *match) any {
		// With nothing named that could go there, it is the question that moves.
		if !m.elsewhere(holds[subject]) && !m.elsewhere(holds[floatIDs]) && !m.elsewhere(holds[variable]) && m.has("go") && !m.elsewhere(func(n *node) bool { return n.is("that", "which", "they") }) {
			return the[quantity](m)
		}
		return bound{comparator: comparator{operator: intent.GTE, vertical: true}, limit: the[quantity](m)}
	}},
}
