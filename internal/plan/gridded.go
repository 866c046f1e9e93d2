package plan

import (
	"floatchat/internal/answer"
	"floatchat/internal/chart"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
)

// buildGridded returns the plan for heatwaves or the atlas. Its table carries its own evidence.
func buildGridded(in intent.Intent, wants Wants) *Plan {
	p := &Plan{Intent: in, deadline: wants.Deadline, firstShare: 1}
	var branches []*Node
	for _, branch := range in.Branches() {
		switch {
		case in.Subject == intent.Atlas:
			branches = append(branches, p.add(operator.ReadAtlas{Branch: branch}))
		case in.Source == intent.OceanDataBank:
			branches = append(branches, p.add(operator.FetchLevels{Branch: branch}))
		default:
			branches = append(branches, p.add(operator.DetectHeatwaves{Branch: branch}, p.add(operator.FindSST{Branch: branch})))
		}
	}
	p.table = p.add(operator.JoinGridded{Intent: in}, branches...)
	if p.result = p.table; wants.Charts {
		for _, step := range chart.Steps(in) {
			p.charts = append(p.charts, p.add(step, p.result))
		}
	}
	return p
}

// estimateGridded goes by the size of the loaded grids within each branch's place.
func (e *estimator) estimateGridded() {
	// Milliseconds for each kilobyte of patches that is read, or searched cell by cell, and for the Ocean Data Bank's replies.
	const perKilobyte, perSearchedKilobyte, perFetch, usualRows = 0.02, 0.1, 2000, 100
	var read float64
	for _, node := range e.nodes {
		c := cost{"grid", perStatement}
		switch op := node.Operator.(type) {
		case operator.DetectHeatwaves:
			read = operator.KilobytesIn(op.Branch, e.env.Gazetteer, e.grids)
			if c = (cost{"heatwaves", perStatement + perKilobyte*read}); op.Branch.GroupedBy(intent.ByCell) {
				c = cost{"heatwaves by cell", c.milliseconds + perSearchedKilobyte*read}
			}
		case operator.ReadAtlas:
			if c = (cost{"atlas", 3*perStatement + perKilobyte*operator.KilobytesIn(op.Branch, e.env.Gazetteer, e.grids)}); op.Branch.Source == intent.OceanDataBank {
				c = cost{"fetch", perFetch}
			}
		case operator.FetchLevels:
			c = cost{"fetch", perFetch}
		case chart.Visualize:
			if op.Chart == intent.Heatmap && op.Rank > 0 && read > 0 {
				c = cost{"map of heatwaves", perStatement + perSearchedKilobyte*min(read, companionKilobytes)}
			}
		}
		node.cost = func(float64) cost { return c }
		if node.estimate.Rows, node.estimate.Milliseconds = usualRows, rounded(e.costs.estimate(c)); node.Operator.Kind() == answer.VisualizeOperator || node.Operator.Kind() == answer.FilterOperator {
			node.estimate.Rows = 1
		}
	}
}

// companionKilobytes is about the most that is mapped beside another chart.
const companionKilobytes = 40_000
