package plan

import (
	"context"
	"fmt"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

// Execution is one running of a plan. It is not safe for concurrent use.
type Execution struct {
	env     *operator.Env
	outputs map[*Node]*operator.Output
	runs    map[*Node]*answer.StepRun
}

// NewExecution returns an execution in which nothing has run.
func NewExecution(env *operator.Env) *Execution {
	return &Execution{env: env, outputs: map[*Node]*operator.Output{}, runs: map[*Node]*answer.StepRun{}}
}

// Run returns a node's output. It runs the node and its inputs, each at most once.
func (e *Execution) Run(ctx context.Context, node *Node) (*operator.Output, error) {
	if output, done := e.outputs[node]; done {
		return output, nil
	}
	inputs := make([]*operator.Output, len(node.Inputs))
	for i, input := range node.Inputs {
		var err error
		if inputs[i], err = e.Run(ctx, input); err != nil {
			return nil, err
		}
	}
	start := time.Now()
	ctx, trace := query.WithTrace(ctx)
	output, err := node.Operator.Run(ctx, e.env, inputs)
	if err != nil {
		return nil, fmt.Errorf("step %s: %w", node.ID, err)
	}
	e.outputs[node] = output
	statements, _ := trace.Done()
	e.runs[node] = &answer.StepRun{Rows: output.Size, Milliseconds: float64(time.Since(start).Microseconds()) / 1000, Statements: statements}
	return output, nil
}

// Describe returns the plan, with what each step has done so far.
func (e *Execution) Describe(p *Plan) *answer.Plan {
	described := &answer.Plan{Engine: e.env.Data.Engine()}
	for _, node := range p.Nodes {
		described.Steps = append(described.Steps, node.step(e.runs[node]))
	}
	return described
}
