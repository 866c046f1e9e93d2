package language

// negation leaves out what follows it, or what comes before it.
type negation struct{ after bool }

var negationTerms = []term{
	{"not | no | non | without | except [for] | excepting | exclude | excluding | excl | (leave | leaving | setting) (out | aside) | barring | save for | with the exception of | nothing | get rid of | take out | throw out | avoid | avoiding | other than | apart from | aside from | outside [of] | " +
		"ignore | ignoring | omit | omitting | skip | skipping | remove | removing | drop | discard | discarding | filter out | not (counting | including) | " +
		"lack | lacks | lacking | missing | away from | w / o", negation{}},
	{"excluded | left out | removed | omitted | ~except", negation{after: true}},
	{"never | neither | nor | none", puzzled("What never happened cannot be asked for, since profiles are picked one by one.")},
}

// transparent words may stand between a negation and what it governs. A verb of happening may not:
// "floats that did not report in 2023" are not the floats with a profile outside 2023.
var transparent = wordSet("in the a an any of from for during by with at on those these that are is were was all have has carry carrying equipped fitted " +
	"data values measurements readings ones use using include want need located taken collected region area months")

// negate marks the nodes that each negation governs: the nearest one that means something, and those listed with it.
func (a *assembly) negate() {
	for _, not := range take[negation](a) {
		step := 1
		if not.value.after {
			step = -1
		}
		at := a.skip(not.index+step, step, isTransparent)
		// "Do not measure oxygen" is about a sensor, not about something that happened.
		if a.at(at).is("measure", "measuring", "record", "report") && (holds[variable](a.at(at+1)) || holds[sensors](a.at(at+1))) {
			at++
		}
		if a.at(at).is("run", "operated", "managed", "owned", "deployed", "launched", "processed", "handled", "made", "built", "belonging", "belong", "provided", "maintained") && a.at(at+1).is("by", "to") {
			a.at(at).used = true
			at = a.skip(at+2, 1, isTransparent)
		}
		for _, passed := range a.nodes[min(not.index, max(at, 0)):max(not.index, min(at, len(a.nodes)))] {
			passed.used = passed.used || passed.is("include")
		}
		first := a.at(at)
		if first == nil || first.value == nil || holds[negation](first) || holds[subject](first) || holds[padding](first) || not.is("no") && holds[subject](a.at(not.index+1)) && !holds[floatIDs](first) {
			a.doubt(not.node, "It is not clear what is to be left out.")
			continue
		}
		for next := first; next != nil && family(next) == family(first); next = a.at(at) {
			next.negated = true
			joint := a.skip(at+step, step, func(n *node) bool { return n.is("data", "region") })
			if !a.at(joint).is(",", "and", "or") {
				break
			}
			// After a bare comma, a preposition or another kind of thing starts a new clause.
			comma := a.at(joint).is(",") && !a.at(joint+step).is("and", "or")
			at = a.skip(joint, step, func(n *node) bool { return n.is(",", "and", "or", "the") || !comma && n.is("in", "during", "from") })
			if comma && a.at(at) != nil && a.at(at).kind != first.kind {
				break
			}
		}
	}
}

func isTransparent(n *node) bool { return transparent[n.word] || holds[subject](n) }

// family joins the kinds that can be listed together.
func family(n *node) string {
	switch n.kind {
	case "window":
		return "period"
	case "model":
		return "institutions"
	}
	return n.kind
}
