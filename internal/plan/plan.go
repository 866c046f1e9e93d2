// Package plan builds the operator DAG for an Intent, and runs it. The plan that is shown is the plan that runs.
package plan

import (
	"strconv"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/chart"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
)

// Node is an operator with the nodes that it reads.
type Node struct {
	ID       string
	Operator operator.Operator
	Inputs   []*Node
}

// Plan is a DAG whose nodes each come after their inputs.
type Plan struct {
	Nodes []*Node
	// Result gives the table and its evidence, and Charts adds the pictures.
	Result, Charts *Node
}

func (p *Plan) add(op operator.Operator, inputs ...*Node) *Node {
	node := &Node{ID: strings.ToLower(string(op.Kind())) + "-" + strconv.Itoa(len(p.Nodes)+1), Operator: op, Inputs: inputs}
	p.Nodes = append(p.Nodes, node)
	return node
}

// Lookup adds the step that settles what "recent" means. It must run before Build, whose filters need its result.
func (p *Plan) Lookup(in intent.Intent) *Node { return p.add(operator.Recent{Intent: in}) }

// Build adds the steps that answer a resolved Intent, after any lookup.
func (p *Plan) Build(in intent.Intent) {
	lookups := p.Nodes
	var table operator.Operator = operator.Join{Intent: in}
	aggregates := false
	switch {
	case in.Report == intent.Unusual:
		table = operator.Unusual{Intent: in}
	case in.Report == intent.FloatCheck:
		table = operator.FloatCheck{Intent: in}
	case in.Report != "":
		table = operator.Report{Intent: in}
	case in.Subject == intent.Profiles && in.Lists():
		table = operator.List{Intent: in}
	default:
		aggregates = true
	}
	var branches []*Node
	for _, branch := range in.Branches() {
		node := p.add(operator.Sift{Branch: branch}, p.add(operator.NewCompute(branch), p.add(operator.Filter{Branch: branch}, lookups...)))
		if aggregates {
			node = p.add(operator.Aggregate{Intent: in}, node)
		}
		branches = append(branches, node)
	}
	p.Result = p.add(operator.Evidence{Intent: in}, p.add(table, branches...))
	p.Charts = p.add(chart.Visualize{Intent: in}, p.Result)
}

func (n *Node) step(actual *answer.StepRun) answer.Step {
	step := answer.Step{ID: n.ID, Operator: n.Operator.Kind(), Description: n.Operator.Describe(), Inputs: []string{}, Actual: actual}
	for _, input := range n.Inputs {
		step.Inputs = append(step.Inputs, input.ID)
	}
	if compute, ok := n.Operator.(operator.Compute); ok {
		step.Strategies = compute.Strategies()
	}
	return step
}
