package language

import (
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// layers are one or several depths.
type layers struct{ depths []intent.Depth }

func oneLayer(top float64, bottom *float64) layers {
	return layers{[]intent.Depth{{Min: top, Max: bottom, Unit: ocean.Metres}}}
}

var depthTerms = []term{
	// Being told to move leads to one level. "Down to" alone is the layer above it, and floats that "go down to" reach it.
	{"(now | then | next) go (down | up) to | go (deeper | shallower) to | (move | step | head) (down | up | deeper | shallower) to", rewording{words: "at"}},
	{"(go | goes | went | dive+s | dived) down to", rewording{words: "go to"}},
	{"[near | close to] [the] [sea | ocean] surface [layer | level] | top of the (ocean | sea | water column)", oneLayer(0, new(0.0))},
	{"deep (ocean | sea | water+s | layer+s) | in the deep | deep down | the depths", assuming(oneLayer(1000, nil), "depths", "Deep water means 1000 m and deeper.")},
	{"upper (ocean | layer+s | water+s | water column) | epipelagic [zone] | (sunlit | photic | euphotic) zone",
		assuming(oneLayer(0, new(200.0)), "depths", "The upper ocean is taken as the top 200 m.")},
	{"mesopelagic [zone] | twilight zone", assuming(oneLayer(200, new(1000.0)), "depths", "The mesopelagic is taken as 200 to 1000 m.")},
	{"intermediate (depth+s | layer+s)", assuming(oneLayer(500, new(1500.0)), "depths", "Intermediate depths are taken as 500 to 1500 m.")},
	{"parking depth", assuming(oneLayer(1000, new(1000.0)), "depths", "The usual parking depth is about 1000 m.")},
	{"(whole | entire | full) (profile | water column | column | depth) | any (depth | level) | anywhere in the (profile | water column)", oneLayer(0, nil)},
	{"abyss | abyssal [depths | ocean]", puzzle{"How deep?", []string{"from 4000 to 5000 m"}}},
	{"bottom of the (ocean | sea) | at the bottom | bottom water+s", puzzle{"Most floats turn at 2000 dbar, far above the sea floor.", []string{"at 1900 m"}}},
	{"subsurface | sub surface | shallow water+s | (below | beneath | under) the surface", puzzle{"How deep?", []string{"at 100 m", "in the top 200 m", "with depth"}}},
}

const (
	depthWord = "(depth+s | pressure+s)"
	depthTail = "[deep | down | underwater | depth (range | band | interval | layer | level) | [in | of] (depth+s | pressure) | level+s | layer | range | below the surface]"
)

var depthRules = []rule{
	{"the water column", "[water] column", func(m *match) any {
		// An extreme and a threshold are over the whole profile already.
		if m.elsewhere(func(n *node) bool {
			s, _ := valueOf[statistic](n)
			return holds[superlative](n) || holds[comparator](n) || holds[comparative](n) || holds[quantity](n) || holds[quantities](n) || intent.Statistic(s).IsExtreme()
		}) {
			return padding{}
		}
		return chart(intent.ProfileChart)
	}},
	{"a surface of one depth", "<quantity> surface", func(m *match) any {
		if the[quantity](m).unit.standard == decibars {
			return the[quantity](m)
		}
		return nil
	}},
	{"under the surface", "(<quantity> | <quantities>) <puzzle>", func(m *match) any {
		if m.has("below the surface", "beneath the surface", "under the surface") {
			return m.nodes[0].value
		}
		return nil
	}},
	{"under a sea", "(under | beneath | below) &([the] <place>)", func(m *match) any {
		if q, ok := valueOf[quantity](m.last()); ok && q.vertical() {
			return padding{}
		}
		return nil
	}},
	{"depth with no unit", depthWord + " [of | = | is] [$about] <number> | at <number> " + depthWord + " | " +
		depthWord + " [range] [of] [between | from] <number> ($to | and) <number>", func(m *match) any {
		items := m.amounts()
		if len(items) == 1 && m.next().is("to", "-") || items[0].value > 2000 && items[0].value < 2100 {
			return nil
		}
		in := metre
		if m.has("pressure", "pressures") {
			in = standardUnit(decibars)
		}
		for i := range items {
			items[i].unit = in
		}
		m.assume("depths", "The depth is taken to be in %s.", in.symbol)
		if len(items) == 1 {
			return items[0]
		}
		return quantities{items, true}
	}},
	{"limit that looks like a year", "2000", func(m *match) any {
		if (holds[comparator](m.last()) || m.last().is("at") || m.last().is("than") && nodeAt(m.before, len(m.before)-2).is("deeper", "shallower")) && !m.next().is("-", "to") {
			m.guess("depths", "2000 is taken as a depth in metres, not as a year.")
			return quantity{2000, metre}
		}
		return nil
	}},
	{"top layer", "[the] (top | upper | uppermost | first | shallowest) <quantity> [layer] | within <quantity> of <layers>", func(m *match) any {
		return m.layer(quantity{unit: the[quantity](m).unit}, new(the[quantity](m)))
	}},
	{"from the surface", "[between | from] <layers> ($to | and) [a depth of] <quantity> " + depthTail, func(m *match) any {
		if !m.isRange() || !the[layers](m).surface() {
			return nil
		}
		return m.layer(quantity{unit: the[quantity](m).unit}, new(the[quantity](m)))
	}},
	{"from a depth down", "from <quantity> [depth] (down | downward+s | to the bottom) !to", func(m *match) any { return m.layer(the[quantity](m), nil) }},
	{"down to", "([down | up] to | upto | until | till) [a depth of] <quantity> " + depthTail + " | <quantity> [depth] ~until", func(m *match) any {
		relates := func(n *node) bool { return holds[comparison](n) || holds[change](n) || n.is("switch") }
		if m.last().is("go", "goes", "went", "dive", "dived", "dives", "going", "reach", "reached", "reaching") || holds[quantity](m.last()) || holds[layers](m.last()) ||
			m.nodes[0].is("to") && slices.ContainsFunc(m.before, relates) {
			return nil
		}
		return m.layer(quantity{unit: the[quantity](m).unit}, new(the[quantity](m)))
	}},
	{"deep variable", "deep &(<variable> | <place>)", func(m *match) any {
		m.word = "deep water"
		m.assume("depths", "Deep water means 1000 m and deeper.")
		return oneLayer(1000, nil)
	}},
}

func (l layers) surface() bool {
	return len(l.depths) == 1 && l.depths[0].IsLevel() && l.depths[0].Min == 0
}

// depthBetween returns the depth from one quantity to another, which may be nil for an open layer.
func depthBetween(top quantity, bottom *quantity) (depth intent.Depth, notes []note) {
	depth, notes = intent.Depth{Min: top.standard(), Unit: ocean.Metres}, nil
	if top.unit.standard == decibars {
		depth.Unit = ocean.Decibars
	}
	if top.value != 0 {
		notes = top.conversion("depths")
	}
	if bottom != nil {
		depth.Min, depth.Max = min(depth.Min, bottom.standard()), new(max(depth.Min, bottom.standard()))
		notes = append(notes, bottom.conversion("depths")...)
	}
	return depth, notes
}

func (m *match) layer(top quantity, bottom *quantity) any {
	if !top.vertical() {
		return nil
	}
	depth, notes := depthBetween(top, bottom)
	m.notes = append(m.notes, notes...)
	return layers{[]intent.Depth{depth}}
}

const deepestDive = 6500 // metres

// readLevels reads the lengths that no rule took as a limit or a distance.
func readLevels(m *match) any {
	items := m.amounts()
	if !items[0].vertical() {
		return nil
	}
	if v, ok := valueOf[variable](m.last()); ok && inMetres(v.names[0]) && len(items) == 1 && v.names[0] != catalog.ProfileDepth {
		return nil
	}
	if last := items[len(items)-1]; last.unit.scale >= 1000 && last.standard() > deepestDive {
		return puzzled("Give a distance as “within 100 km of Goa”; no float goes that deep.")
	}
	var found layers
	for _, q := range items {
		if q.value < 0 {
			q.value = -q.value
			m.assume("depths", "A depth is counted downwards, so its sign is left out.")
		}
		depth, notes := depthBetween(q, &q)
		found.depths, m.notes = append(found.depths, depth), append(m.notes, notes...)
	}
	return found
}

// guessRules give a meaning to the numbers that are left.
var guessRules = []rule{
	{"level", "[[a] " + depthWord + " [level+s] [of | =]] [$about | <proximity>] (<quantity> | <quantities>) " + depthTail, readLevels},
	{"level with no unit", "at <number>", func(m *match) any {
		depth, ok := the[number](m).whole(0, 6000)
		if !ok || depth%10 != 0 || depth > 0 && depth < 50 {
			return nil
		}
		m.guess("depths", "%d is taken as a depth in metres.", depth)
		return oneLayer(float64(depth), new(float64(depth)))
	}},
}
