package answer

// Plan is the operator DAG with the way that each operator runs. Steps come in running order, after their inputs.
type Plan struct {
	// Engine names the database that runs the SQL.
	Engine string `json:"engine"`
	Steps  []Step `json:"steps"`
}

// Step is one operator of the DAG.
type Step struct {
	ID          string       `json:"id"`
	Operator    OperatorKind `json:"operator"`
	Description string       `json:"description"`
	// Inputs are the IDs of the steps whose results this one reads.
	Inputs []string `json:"inputs"`
	// Strategies says where a COMPUTE step gets its values from.
	Strategies []Strategy `json:"strategies,omitempty"`
	// Actual is nil until the step has run.
	Actual *StepRun `json:"actual"`
}

// StepRun is what a step did.
type StepRun struct {
	Rows         int         `json:"rows"`
	Milliseconds float64     `json:"milliseconds"`
	Statements   []Statement `json:"statements,omitempty"`
}

// Statement is SQL that ran, with the values bound to $1, $2 and so on, as text.
type Statement struct {
	SQL        string   `json:"sql"`
	Parameters []string `json:"parameters,omitempty"`
}

// OperatorKind is the sort of work that a step does.
type OperatorKind string

// The kinds of operator.
const (
	FilterOperator    OperatorKind = "FILTER"
	ComputeOperator   OperatorKind = "COMPUTE"
	AggregateOperator OperatorKind = "AGGREGATE"
	JoinOperator      OperatorKind = "JOIN"
	VisualizeOperator OperatorKind = "VISUALIZE"
)

// Strategy is a source of each profile's value. All of them give the same number.
type Strategy string

// The strategies, cheapest first.
const (
	ProfileColumns Strategy = "PROFILE_COLUMNS"
	StandardDepths Strategy = "STANDARD_DEPTHS"
	MeasuredLevels Strategy = "MEASURED_LEVELS"
)
