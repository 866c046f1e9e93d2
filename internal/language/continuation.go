package language

import (
	"slices"

	"floatchat/internal/intent"
)

// lean is how a question stands to the one before it.
type lean int

const (
	standsAlone lean = iota
	follows
	// eitherWay is a whole sentence that names no place, after one that did.
	eitherWay
)

// restart is "new question" or "forget that".
type restart struct{}

// leaning tells whether the question only makes sense after the previous one.
func (a *assembly) leaning() lean {
	floats := len(peek[floatIDs](a)) > 0
	located := len(peek[place](a)) > 0 || floats || a.says("worldwide", "globally", "global")
	topic := slices.ContainsFunc(a.nodes, isGridded) && !a.says("behind", "add", "against", "with") || said[variable](a) || said[subject](a) || said[report](a) || said[overview](a) || floats || a.says("about") ||
		a.says("data") && !said[modes](a) && !said[quality](a) && !said[export](a) ||
		slices.ContainsFunc(a.nodes, func(n *node) bool { return impliedVariable(n) != "" && !holds[comparative](n) && !holds[bound](n) })
	opening := a.skip(0, 1, func(n *node) bool {
		return n.is("ok", "okay", "so", ",", "thanks", "thank you", "please", "hmm", "um", "oh", "great", "nice", "alright", "right", "well", "interesting", "wow", "perfect")
	})
	first, second := a.at(opening), a.at(opening+1)
	if said[restart](a) {
		return standsAlone
	}
	var leans bool
	switch {
	case said[reference](a), a.liftsFilter(), a.says("instead", "same"), first.is("and"), first.is("what", "how") && second.is("about"), a.says("~about"):
		leans = true
	case topic && located:
		leans = a.says("its", "their") && !said[floatIDs](a) && !said[subject](a) && !said[place](a) || a.pointsBack() && a.compares() && a.things() < 2 || a.onlyMoves(first)
	case a.pointsBack(), first.is("only", "just", "but", "also", "then", "add", "try", "actually", "switch", "repeat"), a.says("again"), holds[negation](first), holds[padding](first) && first.word == "", a.says("too", "as well"):
		leans = true
	case !topic:
		// A place with a chart, or two things to compare, is a whole question.
		leans = !located || !said[chart](a) && !said[track](a) && a.things() < 2 || !a.compares() && a.things() > 1
	default:
		return a.leaningWithNoPlace()
	}
	if leans {
		return follows
	}
	return standsAlone
}

// onlyMoves holds for "only float 2902203" and "now for float 2902203", where a float is no topic of its own.
func (a *assembly) onlyMoves(first *node) bool {
	meaningful := a.meaningful()
	opens := first.is("only", "just", "for", "from", "add", "try", "switch", "use") || holds[padding](first) && first.word == "" && a.says("for") || a.says("only", "too", "as well")
	return opens && len(meaningful) == 1 && holds[floatIDs](meaningful[0]) && len(a.nodes) <= 4
}

func (a *assembly) meaningful() []*node {
	return slices.DeleteFunc(slices.Clone(a.nodes), func(n *node) bool { return n.value == nil || holds[padding](n) })
}

// leaningWithNoPlace judges a question that has a topic of its own and no place.
func (a *assembly) leaningWithNoPlace() lean {
	const mostPieces = 3
	earlier, meaningful := a.Previous.Intent, a.meaningful()
	everywhere := a.says("database", "dataset", "archive", "ocean", "oceans", "ever", "on record", "total", "in total") || a.says("all") && said[subject](a) || a.lifts("places") ||
		slices.ContainsFunc(peek[grouping](a), func(g piece[grouping]) bool { return g.value.by == intent.ByRegion || g.value.by == intent.ByOcean })
	sentence := a.says("what", "whats", "which", "where", "when", "how", "is", "are", "was", "were", "do", "does", "did", "has", "have", "show", "show me", "list", "find", "give me", "tell me", "plot") ||
		said[counting](a) && len(a.nodes) > 2 || slices.ContainsFunc(meaningful, meaning(report(intent.Coverage)))
	ranksTime := slices.ContainsFunc(peek[grouping](a), func(g piece[grouping]) bool { return g.value.ranked && g.value.by.Sequential() })
	bareNoun := len(meaningful) == 1 && said[subject](a) && (len(a.nodes) <= 2 || a.says("the") && !a.says("where"))
	switch {
	case everywhere:
		return standsAlone
	// "Salinity?", "how many floats?" and "which month was warmest?" say too little to stand alone.
	case !sentence && len(meaningful) <= mostPieces, (bareNoun || ranksTime) && !said[period](a), said[subject](a) && a.says("were", "was") && !said[period](a) && len(meaningful) <= 2:
		return follows
	case len(earlier.Places)+len(earlier.Floats) == 0, said[report](a) && !a.says("the"), said[subject](a) && (said[period](a) || said[counting](a) || len(meaningful) > 2):
		return standsAlone
	}
	return eitherWay
}
