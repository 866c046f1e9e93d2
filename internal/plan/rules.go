package plan

import (
	"iter"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

// rule rewrites a plan into one that gives the same answer, and reports whether it changed it.
type rule struct {
	answer.Rule
	apply func(*Plan) bool
}

// rules run in this order. Scans can be shared only once their filters are, and a shared scan
// may skip only the profiles that every one of its branches would.
var rules = []rule{
	{answer.Rule{Name: "shareIdenticalFilters", Description: "Branches that differ only in depth select their profiles once."}, shareIdenticalFilters},
	{answer.Rule{Name: "shareIdenticalScans", Description: "Branches with the same profiles get their values in one pass."}, shareIdenticalScans},
	{answer.Rule{Name: "shareScanWithEvidence", Description: "The pass over the levels also counts the good ones, which the evidence needs."}, shareScanWithEvidence},
	{answer.Rule{Name: "pushFilterIntoScan", Description: "Conditions on stored values are tested before any levels are read."}, pushFilterIntoScan},
}

func (p *Plan) rewrite(rules []rule) {
	for _, r := range rules {
		if r.apply(p) {
			p.rules = append(p.rules, r.Rule)
		}
	}
}

// nodesOf returns the nodes that have one type of operator, each with it.
func nodesOf[Op operator.Operator](p *Plan) iter.Seq2[*Node, Op] {
	return func(yield func(*Node, Op) bool) {
		for _, node := range slices.Clone(p.nodes) {
			if op, ok := node.Operator.(Op); ok && !yield(node, op) {
				return
			}
		}
	}
}

func shareIdenticalFilters(p *Plan) (changed bool) {
	if len(p.Intent.Depths) < 2 {
		return false
	}
	first := map[string]*Node{}
	for node, filter := range nodesOf[operator.Filter](p) {
		if key := filter.Branch.SelectionKey(); first[key] == nil {
			first[key] = node
		} else {
			p.replace(node, first[key])
			changed = true
		}
	}
	return changed
}

func shareIdenticalScans(p *Plan) (changed bool) {
	first := map[*Node]*Node{}
	for node, compute := range nodesOf[operator.Compute](p) {
		shared := first[node.Inputs[0]]
		if shared == nil {
			first[node.Inputs[0]] = node
			continue
		}
		both := shared.Operator.(operator.Compute).With(compute.Measures...)
		both.Branches = slices.Concat(both.Branches, compute.Branches)
		shared.Operator, changed = both, true
		p.replace(node, shared)
	}
	return changed
}

func readsLevels(c operator.Compute) bool {
	return slices.Contains(c.Strategies(), answer.MeasuredLevels)
}

func shareScanWithEvidence(p *Plan) (changed bool) {
	var counted []query.Measure
	if len(p.Intent.Places) < 2 && !p.Intent.ComparesPeriods() { // Otherwise the census is of the branches' union.
		counted = operator.CensusMeasures(p.Intent)
	}
	for _, variable := range p.Intent.Variables {
		if p.Intent.Subject == intent.Measurements && variable.HasDepth() && len(p.Intent.Depths) > 0 {
			counted = append(counted, query.Whole(variable, query.GoodLevels))
		}
	}
	for node, compute := range nodesOf[operator.Compute](p) {
		census := slices.DeleteFunc(slices.Clone(counted), func(m query.Measure) bool { return m.Strategy(compute.Policy()) != answer.MeasuredLevels })
		if more := compute.With(census...); readsLevels(compute) && len(more.Measures) > len(compute.Measures) {
			node.Operator, changed = more, true
		}
	}
	return changed
}

func pushFilterIntoScan(p *Plan) (changed bool) {
	if len(p.Intent.Conditions) == 0 {
		return false
	}
	for node, compute := range nodesOf[operator.Compute](p) {
		tests := slices.DeleteFunc(testsOf(compute.Branches[0]), func(t query.Test) bool {
			return t.Measure.Relative() || t.Measure.Strategy(compute.Policy()) == answer.MeasuredLevels ||
				slices.ContainsFunc(compute.Branches, func(branch intent.Intent) bool { return !slices.Contains(testsOf(branch), t) })
		})
		if len(tests) > 0 && readsLevels(compute) {
			compute.Passing, changed = tests, true
			node.Operator = compute
		}
	}
	return changed
}

func testsOf(branch intent.Intent) []query.Test {
	return operator.SampleOf(query.Selection{Intent: branch}).Tests
}
