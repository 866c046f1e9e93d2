package language

import (
	"slices"
	"strings"
)

// particleRules read the Chinese and Hindi words whose sense depends on their neighbours. The other rules
// take the remaining postpositions beside the English prepositions that they match.
var particleRules = []rule{
	{"recent or nearest", "~recent", func(m *match) any {
		switch {
		case slices.ContainsFunc(m.before, func(n *node) bool { return n.is("~distance") }), m.last().is("~near") && holds[subject](m.next()):
			return nearestFirst
		case m.next() != nil && holds[number](m.next()) && isStep(nodeAt(m.after, 1)):
			m.word = "past"
			return padding{}
		}
		return recency{}
	}},
	{"distance from", "~distance", constant(padding{})},
	{"how many, or how much", "~many", func(m *match) any {
		if slices.ContainsFunc(slices.Concat(m.before[max(len(m.before)-1, 0):], m.after), holds[subject]) {
			return counting{}
		}
		return padding{}
	}},
	{"what is", "~what", constant(padding{})},
	{"besides", "~outside", func(m *match) any {
		if slices.ContainsFunc(m.before, holds[negation]) {
			return padding{}
		}
		return negation{after: true}
	}},
}

func isStep(n *node) bool {
	return n != nil && steps[strings.Trim(n.word, "~s")] != step{}
}

// readPartAfter reads 孟加拉湾北部, where the part follows the place.
func readPartAfter(m *match) any {
	toward := strings.TrimSuffix(strings.TrimPrefix(m.nodes[1].word, "~"), "ern")
	return m.part(the[place](m), compass(toward))
}
