package language

import (
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

const (
	travelled = "(drifted | travelled | traveled | moved | covered)"
	// drifts is the word of a variable or a superlative that a verb of motion gave its meaning.
	drifts = "~drifts"
)

var driftTerms = []term{
	{"(drift | drifting | float | travel | parking depth drift) (speed+s | velocity | velocities) | (speed | rate) of drift | drift rate+s", named(catalog.DriftSpeed)},
	{"(drift | drifting | travel) distance+s | distance+s " + travelled + " | (track | trajectory | path) length+s | mileage", named(catalog.DriftDistance)},
	{"moving | travelling | traveling", track{}},
}

// driftRules tell how a float moves from how its sensor does, and from how fast the sea changes.
var driftRules = []rule{
	{"a sensor's drift", "(<variable> [sensor+s] | sensor+s | calibration) [is | has | been | has been] (drift+s | drifting | drifted | bias | biased | offset) | " +
		"(drift | bias | offset) (in | of) [the | its] (<variable> [sensor] | sensor+s) | (drifting | biased) (<variable> [sensor+s] | sensor+s)", func(m *match) any {
		if v, ok := find[variable](m); ok && (isDrift(v.names[0]) || m.next().is("speed", "distance")) {
			return nil
		}
		return floatCheck{the[variable](m).names}
	}},
	{"drifting in a variable", "(drift+s | drifting | drifted) in [the | its] <variable>", func(m *match) any {
		if v := the[variable](m); !isDrift(v.names[0]) && m.elsewhere(isFloatNumber) {
			return floatCheck{v.names}
		}
		return nil
	}},
	// "Is the salinity of float 2902203 drifting", but not "does the salinity change as it drifts".
	{"whether a float's readings drift", "drift+s | drifting | drifted", func(m *match) any {
		asks := nodeAt(m.before, 0).is("is", "has", "was", "does", "did", "are", "have") && slices.ContainsFunc(m.before, isSeaVariable)
		sensor := slices.ContainsFunc(m.before, func(n *node) bool { return n.is("sensor", "sensors", "calibration") })
		if !asks && !sensor || !m.elsewhere(isFloatNumber) || m.elsewhere(holds[change]) || m.elsewhere(func(n *node) bool { return n.is("as", "while", "when", "where", "along", "during") }) {
			return nil
		}
		return floatCheck{}
	}},
	{"drift of either kind", "drifting END", func(m *match) any {
		if len(m.before) < 2 || !m.before[0].is("is") || m.elsewhere(holds[variable]) || m.elsewhere(holds[floatCheck]) {
			return nil
		}
		return puzzle{"It could be the float or its sensor.", []string{"salinity drift", "drift speed"}}
	}},
	{"how fast a float goes", "how_fast | how_quickly | speed+s | velocity", func(m *match) any {
		if m.word = drifts; m.ofFloats() && !m.elsewhere(isSeaVariable) && !m.elsewhere(holds[change]) && (m.elsewhere(isMotion) || m.has("speed", "speeds") || m.elsewhere(isGoing)) {
			return named(catalog.DriftSpeed)
		}
		return nil
	}},
	{"how far a float goes", "how far !(<compass> | away | from | off) | <counting> (km+s | kilometre+s | kilometer+s | mile+s | nautical_miles) | distance+s | length &(of)", func(m *match) any {
		switch {
		case !m.ofFloats() || m.elsewhere(holds[ordering]) || !m.elsewhere(isMotion) && (!m.elsewhere(isGoing) || m.elsewhere(isSeaVariable)):
			return nil
		case m.elsewhere(func(n *node) bool { return n.is("from", "net", "straight") }) && !m.elsewhere(isYear):
			return puzzle{reason: "The distance is added up along the track, and is not that from where the float started."}
		case m.has("mile", "miles", "nautical miles"):
			m.assume("variables", "The distance is given in kilometres.")
		}
		m.word = drifts
		return named(catalog.DriftDistance)
	}},
	{"the fastest float", "fastest | slowest | quickest", func(m *match) any {
		if m.word = drifts; !m.elsewhere(isFloatNoun) || m.elsewhere(isSeaVariable) || m.elsewhere(holds[change]) {
			return nil
		}
		return superlative{variable: catalog.DriftSpeed, greatest: !m.has("slowest")}
	}},
	{"the float that went furthest", "(furthest | farthest) !(from | away | <proximity>) | (longest | shortest) (<track> | &<variable>) | most | least", func(m *match) any {
		distance := func(n *node) bool {
			v, _ := valueOf[variable](n)
			return slices.Equal(v.names, []catalog.Variable{catalog.DriftDistance})
		}
		moved := m.elsewhere(isMotion) || m.elsewhere(distance) || len(m.nodes) == 2 || m.has("furthest", "farthest") && m.elsewhere(isGoing)
		if m.word = drifts; !moved || !m.elsewhere(isFloatNoun) || m.elsewhere(isSeaVariable) || m.has("most", "least") && !isMotion(m.last()) && (!m.last().is("the") || !isMotion(nodeAt(m.before, len(m.before)-2))) {
			return nil
		}
		return superlative{variable: catalog.DriftDistance, greatest: !m.has("shortest", "least")}
	}},
	{"the motion that is measured", "<track> | covered", func(m *match) any {
		if !m.elsewhere(func(n *node) bool { return n.is(drifts) }) || m.elsewhere(holds[chart]) && m.has("track", "tracks", "trajectory") {
			return nil
		}
		return padding{}
	}},
	{"since its launch", "since [it | they] [was | were] [its | their] [first] <deployment> | (in | over) its (life | lifetime)", func(m *match) any {
		if m.elsewhere(holds[variable]) || m.elsewhere(holds[track]) {
			return padding{}
		}
		return nil
	}},
	{"total distance", "total | cumulative | sum | altogether", func(m *match) any {
		if m.elsewhere(func(n *node) bool {
			v, _ := valueOf[variable](n)
			return slices.Contains(v.names, catalog.DriftDistance)
		}) ||
			m.Previous != nil && slices.Contains(m.Previous.Intent.Variables, catalog.DriftDistance) && !m.elsewhere(holds[variable]) && !m.elsewhere(holds[counting]) {
			return statistic(intent.Sum)
		}
		return nil
	}},
}

func isDrift(v catalog.Variable) bool { return v.Entry().Leg != nil }

func isSeaVariable(n *node) bool {
	v, ok := valueOf[variable](n)
	return ok && !isDrift(v.names[0]) || impliedVariable(n) != "" && !isDrift(impliedVariable(n))
}

func isMotion(n *node) bool { return holds[track](n) || n.is("covered", "cover") }

func isGoing(n *node) bool { return n.is("go", "goes", "going", "gone", "went") }

func isFloatNoun(n *node) bool { noun, _ := valueOf[subject](n); return noun.of == intent.Floats }

func isYear(n *node) bool { digits, _ := valueOf[number](n); _, ok := digits.year(); return ok }

// isFloatNumber holds for a float both before and after the rules have read its number.
func isFloatNumber(n *node) bool {
	id, _ := valueOf[number](n)
	return len(id.digits) == 7 || holds[floatIDs](n)
}

// ofFloats reports whether the question, or the one before it, is about floats.
func (m *match) ofFloats() bool {
	return m.elsewhere(isFloatNoun) || m.elsewhere(isFloatNumber) || m.Previous != nil && (len(m.Previous.Intent.Floats) > 0 || m.Previous.Intent.Subject == intent.Floats)
}
