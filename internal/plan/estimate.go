package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/chart"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

// The model's constants, in milliseconds on a modest core. Costs corrects them for the machine.
const (
	perStatement  = 1.5
	perScannedRow = 2e-5 // of the whole table, for each statement
	perColumn     = 0.25 // to plan
	perValue      = 3e-5 // that SQL aggregates
	perFetchedRow = 2e-3
	perFetched    = 4e-4 // value that passes between SQL and Go
	perProfile    = 0.04 // whose levels are fetched
	perLevel      = 1e-4 // that is unpacked
	perSeawater   = 1e-4 // level that goes through TEOS-10
	perNeighbour  = 2e-6 // pair of profiles in a search for baselines
	perStep       = 0.02 // that runs no SQL
)

// cost is the model's time for a step. Steps of one shape are off by a like factor.
type cost struct {
	shape        string
	milliseconds float64
}

// flow is what is expected to leave a step.
type flow struct {
	selection
	rows float64
	// columns is how many stored or computed columns a statement over the sample's values reads.
	columns float64
}

// estimator walks a plan from its filters to its charts.
type estimator struct {
	*statistics
	*Plan
	env   *operator.Env
	costs *Costs
	flows map[*Node]flow
}

func (e *estimator) statement(rows, columns float64) float64 {
	return perStatement + perScannedRow*float64(e.profiles) + columns*(perColumn+perValue*rows)
}

// scan is the time to fetch and evaluate the levels of the profiles that can give some variables.
func (e *estimator) scan(sel selection, rows float64, variables []catalog.Variable) float64 {
	var having, perEach float64
	for _, variable := range variables {
		needs := variable.Entry().Needs
		sensor := sensorIndex(needs[0])
		having = max(having, sel.having[sensor])
		perEach = max(perEach, sel.levels[sensor]*(perLevel+perSeawater*float64(len(needs)-1)))
	}
	return 3*e.statement(0, 1) + rows*having*(perProfile+perEach)
}

// rowsInto returns how many rows a node is expected to read, once its inputs have been estimated.
func (e *estimator) rowsInto(n *Node) (rows float64) {
	if n == e.result { // It works on the profiles behind the table.
		return e.sifted()
	}
	for _, input := range n.Inputs {
		rows += e.flows[input].rows
	}
	return rows
}

// set estimates a node, whose inputs have been.
func (e *estimator) set(n *Node) {
	var in flow
	if len(n.Inputs) > 0 {
		in = e.flows[n.Inputs[len(n.Inputs)-1]]
	}
	in.rows = e.rowsInto(n)
	out, c := e.model(n.Operator, in)
	e.flows[n], n.cost = out, func(rows float64) cost {
		_, c := e.model(n.Operator, flow{in.selection, rows, in.columns})
		return c
	}
	n.estimate = answer.Estimate{Rows: int(math.Round(out.rows)), Milliseconds: rounded(e.costs.estimate(c))}
	n.inStore = n.estimate.Milliseconds
}

func (e *estimator) model(op operator.Operator, in flow) (flow, cost) {
	out, branches := in, float64(len(e.table.Inputs))
	switch op := op.(type) {
	case operator.Filter:
		out.selection = e.selected(op.Branch, e.env.Gazetteer)
		out.rows = out.profiles
		return out, cost{"filter", e.statement(0, 0)}
	case operator.Search:
		return e.search(op, in)
	case operator.Compute:
		return e.compute(op, in)
	case operator.Sift:
		return e.sift(op.Branch, in)
	case operator.Aggregate:
		out.rows = e.groups(in)
		return out, cost{"aggregate" + wide(in), e.passes()*e.statement(in.rows, 2*in.columns) + out.rows*perFetchedRow}
	case operator.List:
		out.rows = min(in.rows, branches*float64(*cmp.Or(e.Intent.Limit, new(math.MaxInt32))))
		return out, cost{"list", branches*e.statement(in.rows, in.columns) + 4*perFetchedRow*min(out.rows, answer.MaxRows)}
	case operator.Join:
		if e.Intent.Lists() {
			return out, cost{"list floats", perStatement + 4*perFetchedRow*in.rows}
		}
		return out, cost{"join", perStep + perFetchedRow*in.rows}
	case operator.Evidence:
		return out, e.evidence(out, branches)
	case operator.Survey:
		out.rows = branches
		return out, cost{"survey", 4 * branches * e.statement(in.rows, 1)}
	case chart.Visualize:
		out.rows = 1
		return out, e.chart(op.Chart, in, branches)
	default:
		out.rows = min(in.rows, float64(len(catalog.Sensors())))
		return out, e.report(in, branches)
	}
}

// wide marks the shapes that read a column for each depth, whose time goes mostly into planning their SQL.
func wide(f flow) string {
	const manyColumns = 12
	if f.columns > manyColumns {
		return " by depth"
	}
	return ""
}

func (e *estimator) compute(c operator.Compute, in flow) (flow, cost) {
	var fromLevels []catalog.Variable
	var computed, patched, anomalies, legs float64
	policy := c.Policy()
	for _, m := range c.Measures {
		switch strategy := m.Strategy(policy); {
		case m.Variable.Entry().Leg != nil:
			legs++
		case c.FromLevels || strategy == answer.MeasuredLevels:
			if computed++; !slices.Contains(fromLevels, m.Variable) {
				fromLevels = append(fromLevels, m.Variable)
			}
		case m.Reduction == query.LayerMean:
			patched += float64(len(m.LayerDepths()))
		}
		if m.Anomaly {
			anomalies++
		}
	}
	in.columns = (float64(len(c.Measures)) + patched/2) / float64(len(c.Branches))
	total, parts := perStep, []string{"compute"}
	add := func(count float64, part string, milliseconds float64) {
		if count > 0 {
			total, parts = total+milliseconds, append(parts, part)
		}
	}
	read := in.rows / math.Exp2(float64(len(c.Passing)))
	add(computed, "levels", e.scan(in.selection, read, fromLevels)+read*computed*perFetched)
	add(patched, "layer gaps", e.statement(in.rows, patched/2)+2*perStatement)
	add(legs, "drift", 2*e.statement(0, 0)+2*in.rows*perFetchedRow)
	add(anomalies, "baselines", 2*e.statement(in.rows, anomalies)+in.rows*(4*perFetchedRow+4*anomalies*perFetched+in.rows*perNeighbour))
	return in, cost{strings.Join(parts, " "), perStep + (total-perStep)*(1-c.Done(e.env))}
}

func (e *estimator) sift(branch intent.Intent, in flow) (flow, cost) {
	variables := branch.UsedVariables()
	if len(variables)+len(branch.Depths)+len(branch.DataModes) == 0 {
		return in, cost{"keep", perStep}
	}
	c, having := cost{"sift" + wide(in), e.statement(in.rows, in.columns)}, 0.0
	for _, variable := range variables {
		having = max(having, in.having[sensorIndex(variable.Entry().Needs[0])])
	}
	if len(variables) > 0 {
		in.rows *= having / math.Exp2(float64(len(branch.Conditions)))
	}
	return in, c
}

func (e *estimator) sifted() (profiles float64) {
	for node := range nodesOf[operator.Sift](e.Plan) {
		profiles += e.flows[node].rows
	}
	return profiles
}

// passes is how many times an aggregate reads its sample.
func (e *estimator) passes() float64 {
	if s := e.Intent.Statistic; s == intent.Trend || s == intent.BalancedMean {
		return 2
	}
	return 1
}

func (e *estimator) groups(in flow) float64 {
	const daysPerMonth, usual = 30, 10
	groups, depths := 1.0, 1.0
	for _, grouping := range operator.RowGroupings(e.Intent) {
		switch grouping {
		case intent.ByDepth:
			depths = in.columns / float64(max(1, len(e.Intent.Variables)))
		case intent.ByDay:
			groups *= in.months * daysPerMonth
		case intent.ByWeek:
			groups *= in.months * daysPerMonth / 7
		case intent.ByMonth:
			groups *= in.months
		case intent.ByYear:
			groups *= math.Ceil(in.months / 12)
		case intent.ByFloat:
			groups *= float64(cmp.Or(len(e.Intent.Floats), int(math.Ceil(in.rows*float64(e.floats)/float64(max(1, e.profiles))))))
		case intent.ByCell, intent.ByCycle:
			groups *= in.rows / 3
		default:
			groups *= usual
		}
	}
	return max(1, min(groups, in.rows)) * depths
}

// dear reports whether even the values that are usually stored have to come from the levels.
func (e *estimator) dear() bool {
	return query.Selection{Intent: e.Intent}.Policy().Policy != argo.DefaultPolicy
}

func (e *estimator) evidence(out flow, branches float64) cost {
	const examinations = 5
	c, in := cost{"evidence", e.statement(out.rows, out.columns*branches) + e.statement(out.rows, 2)}, e.Intent
	switch {
	case out.rows < 1:
		c = cost{"evidence of nothing", c.milliseconds + examinations*e.statement(0, 0)}
	case in.Subject == intent.Measurements && in.Statistic != intent.Count && !in.GroupedBy(intent.ByDepth):
		c.shape += " and checks"
		if len(in.GroupBy) > 0 {
			c.shape += " of groups"
		}
		c.milliseconds += branches * examinations * e.statement(out.rows, out.columns)
	}
	if c.shape += wide(out); e.dear() && (len(in.Places) > 1 || in.ComparesPeriods()) {
		c = cost{"evidence from levels", c.milliseconds + e.scan(out.selection, out.rows, in.UsedVariables())}
	}
	return c
}

var seawater = []catalog.Variable{catalog.Density}

func (e *estimator) report(in flow, branches float64) cost {
	c := cost{"report " + strings.ToLower(string(e.Intent.Report)), branches * float64(len(catalog.Sensors())) * e.statement(in.rows, 1)}
	if scansLevels(e.Intent) || e.dear() {
		c.milliseconds += e.scan(in.selection, in.rows, seawater)
	}
	return c
}

// scansLevels reports whether a report reads every profile's levels itself.
func scansLevels(in intent.Intent) bool {
	return in.Report == intent.QualityReport || in.Report == intent.WaterMasses
}

func (e *estimator) chart(kind intent.ChartKind, in flow, branches float64) cost {
	const drawnProfiles, drawnPoints, mostPanels = 300, 5000, 3
	c := cost{"chart " + strings.ToLower(string(kind)), branches*e.statement(in.rows, 1) + min(in.rows, drawnPoints)*perFetchedRow}
	variables := e.Intent.Variables[:min(mostPanels, len(e.Intent.Variables))]
	panels, whole := float64(max(1, len(variables))), query.Selection{Intent: e.Intent}.Policy()
	grouped := len(e.Intent.GroupBy) > 0 || e.Intent.Statistic == intent.Trend
	switch {
	case in.rows < 1, grouped && kind == e.Intent.Chart:
		c = cost{"chart of rows", perStep + perFetchedRow*e.flows[e.table].rows}
	case kind == intent.TSDiagram, kind == intent.ProfileChart && e.Intent.Lists():
		c = cost{c.shape + " of levels", c.milliseconds + e.scan(in.selection, min(in.rows, drawnProfiles), seawater)}
	case kind == intent.QCDashboard && e.Intent.Report == "":
		c.milliseconds += e.scan(in.selection, in.rows, seawater)
	case kind == intent.ProfileChart, kind == intent.Hovmoller, kind == intent.Section:
		c.milliseconds = panels * branches * e.statement(in.rows/branches, float64(len(ocean.StandardDepths)))
		if slices.ContainsFunc(variables, func(v catalog.Variable) bool {
			return query.Whole(v, query.GoodLevels).Strategy(whole) == answer.MeasuredLevels
		}) {
			c = cost{c.shape + " from levels", c.milliseconds + panels*e.scan(in.selection, in.rows, variables)}
		}
	}
	return c
}
