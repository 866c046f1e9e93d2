package plan

import (
	"context"
	"fmt"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// Trino's constants, in milliseconds. Costs corrects them for the cluster, as it does the store's.
const (
	perTrinoStatement = 250
	// perTrinoCheck is for counting the rows of the snapshot's tables, once for each question.
	perTrinoCheck = 400
	perTrinoLevel = 4e-5 // on one worker
	perTrinoRow   = 4e-3 // that comes back
	perTrinoValue = 1e-3 // within it
)

// scanOnTrino returns the cost there of a step that reads levels, or nil if the snapshot's rows do not give its values.
func (e *estimator) scanOnTrino(node *Node, compute operator.Compute, workers int) func(rows float64) cost {
	measures, policy := compute.FromTheLevels(), compute.Policy()
	if len(measures) == 0 || slices.ContainsFunc(measures, func(m query.Measure) bool { return !m.InLevelRows(policy) }) {
		return nil
	}
	// Files are by year, so the levels of other places in those years are read too.
	in := compute.Branches[0]
	in.Places, in.Floats, in.Months, in.Sensors = nil, nil, nil, nil
	years, sel := e.selected(in, e.env.Gazetteer), e.flows[node.Inputs[0]].selection
	var fixed, perRow float64
	var seen []string
	for _, m := range measures {
		sensor := sensorIndex(m.Variable.Entry().Needs[0])
		if perRow += sel.having[sensor] * perTrinoValue; !slices.Contains(seen, string(m.Variable)) {
			seen = append(seen, string(m.Variable))
			fixed += perTrinoStatement + years.profiles*years.having[0]*years.levels[0]*perTrinoLevel/float64(workers)
			perRow += sel.having[sensor] * perTrinoRow
		}
	}
	return func(rows float64) cost { return cost{"trino levels", fixed + rows*perRow} }
}

// statementsOnTrino returns the cost there of a step that only runs SQL, or nil for one that runs none.
func (e *estimator) statementsOnTrino(node *Node, workers int) func(rows float64) cost {
	const inEvidence, inSurvey = 7, 4
	statements := 1.0
	switch node.Operator.(type) {
	case operator.Compute, operator.Join:
		return nil
	case operator.Evidence:
		statements = inEvidence
	case operator.Survey:
		statements = inSurvey
	}
	return func(rows float64) cost {
		c := node.cost(rows)
		if c.milliseconds < perStatement {
			return c
		}
		return cost{"trino " + c.shape, statements*perTrinoStatement + c.milliseconds/float64(workers)}
	}
}

// offload is a share of a plan's work that Trino could take.
type offload struct {
	costs map[*Node]func(rows float64) cost
	// aggregates is set when that is the plan's SQL, and not only its scans of levels.
	aggregates       bool
	inStore, onTrino float64
}

// offloadFor takes the scans of levels. It takes the SQL of a plan that has none, since Trino cannot see values computed here.
func (e *estimator) offloadFor(workers int, forced bool) offload {
	o := offload{costs: map[*Node]func(float64) cost{}, aggregates: true, onTrino: perTrinoCheck}
	for node, compute := range nodesOf[operator.Compute](e.Plan) {
		o.aggregates = o.aggregates && (forced || !compute.Computes())
		if scan := e.scanOnTrino(node, compute, workers); scan != nil && !node.spared && compute.Done(e.env) < 1 {
			o.costs[node] = scan
		}
	}
	for _, node := range e.nodes {
		if statements := e.statementsOnTrino(node, workers); o.aggregates && statements != nil && !node.spared {
			o.costs[node] = statements
		}
		if o.costs[node] != nil {
			o.inStore, o.onTrino = o.inStore+node.estimate.Milliseconds, o.onTrino+e.costs.estimate(o.costs[node](e.rowsInto(node)))
		}
	}
	return o
}

// chooseEngine gives Trino the work that it would do sooner, or all that it can when it is asked for. trino may be nil.
func (e *estimator) chooseEngine(ctx context.Context, trino query.Trino, wanted answer.Engine) error {
	forced := wanted == answer.TrinoEngine
	switch {
	case trino == nil && forced:
		e.engineReason = "Trino was asked for, but this FloatChat has none."
		return nil
	case trino == nil:
		return nil
	case wanted == answer.StoreEngine:
		e.engineReason = "It was asked for."
		return nil
	case e.Intent.Gridded():
		e.engineReason = "Trino's snapshot holds no grids."
		return nil
	}
	// Most questions are settled here, without a call to Trino: no number of workers would make up for its delay.
	const manyWorkers = 1000
	o, bound := e.offloadFor(manyWorkers, forced), "at least"
	if len(o.costs) > 0 && (forced || o.onTrino < o.inStore) {
		workers, refusal, err := trino.Offer(ctx, e.selections())
		if e.engineReason = refusal; refusal != "" || err != nil {
			return err
		}
		o, bound = e.offloadFor(workers, forced), "about"
	}
	work := "scans of the levels"
	if o.aggregates {
		work = "work"
	}
	times := fmt.Sprintf("the plan's %s should take %s %s ms on Trino, and about %s ms in %s.", work, bound, phrase.Number(o.onTrino, 0), phrase.Number(o.inStore, 0), e.Plan.engine)
	switch {
	case len(o.costs) == 0:
		e.engineReason = "The plan has no work that Trino could take."
		return nil
	case forced:
		e.engineReason = "It was asked for: " + times
	case o.onTrino < o.inStore:
		e.engineReason = "It is the faster: " + times
	default:
		e.engineReason = "It is the faster: " + times
		return nil
	}
	e.routed = trino.Route(o.aggregates)
	for node, onTrino := range o.costs {
		node.onTrino, node.estimate.Milliseconds = onTrino, rounded(e.costs.estimate(onTrino(e.rowsInto(node))))
	}
	return nil
}

// selections are those of the plan's filters, with the regions that are seas resolved.
func (e *estimator) selections() (all []query.Selection) {
	for _, filter := range nodesOf[operator.Filter](e.Plan) {
		selection := query.Selection{Intent: filter.Branch, Regions: map[string]query.Region{}}
		for _, place := range filter.Branch.Places {
			region, _ := e.env.Gazetteer.Region(place.Region)
			selection.Regions[place.Region] = query.Region{Seas: region.Seas}
		}
		all = append(all, selection)
	}
	return all
}

// describeEngine names the engine that was chosen or, once the plan has run, the one that did the work.
func (p *Plan) describeEngine() (name, reason string) {
	if p.routed == nil {
		return p.engine, p.engineReason
	}
	p.mu.Lock()
	ran := p.result.actual != nil
	p.mu.Unlock()
	switch used, setback := p.routed.Outcome(); {
	case setback != "" && used:
		return trinoName, p.engineReason + " " + p.engine + " took over part of the work. " + setback
	case setback != "":
		return p.engine, "It took over from Trino. " + setback
	case ran && !used:
		return p.engine, "The plan's statements read tables that only the store has."
	}
	return trinoName, p.engineReason
}

const trinoName = "Trino"
