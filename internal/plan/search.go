package plan

import (
	"cmp"
	"fmt"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

// search estimates a search of the profiles that a filter gave.
func (e *estimator) search(op operator.Search, in flow) (flow, cost) {
	const lookUps = 3 // of the reference, the number that fit, and the traits of the best
	similar, filters := op.Branch.Similar, op.Filters()
	terms := float64(len(similar.Traits))
	if similar.Profile != nil {
		terms = 2 * float64(len(operator.ShapeDepths))
	}
	passing, _ := e.sift(op.Branch, in)
	out, tested, rankings := in, in, 1.0
	out.rows = min(passing.rows, float64(*similar.Count))
	if op.FiltersAfter {
		for tested.rows = operator.FirstCandidates * float64(*similar.Count); tested.rows*passing.rows < out.rows*in.rows; rankings++ {
			tested.rows *= operator.FirstCandidates
		}
		tested.rows, rankings = min(tested.rows, in.rows), 2*rankings
	}
	_, c := e.compute(filters, tested)
	return out, cost{"search " + c.shape, c.milliseconds + rankings*e.statement(in.rows, terms) + lookUps*e.statement(0, 1)}
}

// chooseSearch takes the cheaper order of filtering and ranking, or the forced one. Both find the same profiles.
func (e *estimator) chooseSearch(node *Node, op operator.Search, forced answer.Strategy) {
	in := e.flows[node.Inputs[0]]
	for _, op.FiltersAfter = range []bool{false, true} {
		_, c := e.search(op, in)
		node.alternatives = append(node.alternatives, answer.Alternative{Strategy: op.Strategy(), Milliseconds: rounded(e.costs.estimate(c))})
	}
	ways := node.alternatives
	slices.SortStableFunc(ways, func(a, b answer.Alternative) int { return cmp.Compare(a.Milliseconds, b.Milliseconds) })
	best := slices.IndexFunc(ways, func(way answer.Alternative) bool { return way.Strategy == forced })
	if node.reason = "It was asked for."; best < 0 {
		subset := phrase.Join("the", phrase.Whole(int(in.rows)), "or so profiles", phrase.English.Where(op.Branch))
		names := map[answer.Strategy]string{answer.SubsetFirst: "to filter " + subset + " and rank those that pass", answer.FilterAfter: "to rank them all and filter the best"}
		best, node.reason = 0, fmt.Sprintf("It is the cheapest exact way: about %.2f ms %s, against %.2f ms %s.",
			ways[0].Milliseconds, names[ways[0].Strategy], ways[1].Milliseconds, names[ways[1].Strategy])
	}
	ways[best].Chosen, op.FiltersAfter = true, ways[best].Strategy == answer.FilterAfter
	node.Operator = op
	e.set(node)
}
