package answer

// Plan is the operator DAG with the way that each operator runs. Steps come after their inputs.
type Plan struct {
	// Engine names the database that runs the SQL.
	Engine string `json:"engine"`
	// EngineReason says why. It is empty when there was no choice to make.
	EngineReason string `json:"engineReason,omitempty"`
	Steps        []Step `json:"steps"`
	// Rules are those that changed the DAG, in order.
	Rules []Rule `json:"rules"`
	// EstimatedMilliseconds adds up the steps that have to run.
	EstimatedMilliseconds float64 `json:"estimatedMilliseconds"`
	// DeadlineSeconds is nil when there is none.
	DeadlineSeconds *float64 `json:"deadlineSeconds"`
	MeetsDeadline   bool     `json:"meetsDeadline"`
	// Sliced is set when the plan runs on growing samples, each of which gives an estimate.
	Sliced bool `json:"sliced"`
}

// Engine is one that a request can ask for, in place of the planner's choice.
type Engine string

// The engines. The store is DuckDB or PostgreSQL.
const (
	StoreEngine Engine = "STORE"
	TrinoEngine Engine = "TRINO"
)

// Rule is a named change to a plan that leaves its answer as it was.
type Rule struct {
	Name        string `json:"name"`
	Description string `json:"description"`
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
	// Alternatives are a COMPUTE step's exact ways to its values, and Reason is why one was chosen.
	Alternatives []Alternative `json:"alternatives,omitempty"`
	Reason       string        `json:"reason,omitempty"`
	Estimate     Estimate      `json:"estimate"`
	// Cached is set when the step's result came from the cache. Actual is then what it took when it ran.
	Cached bool `json:"cached"`
	// Actual is nil until the step has run.
	Actual *StepRun `json:"actual"`
}

// Alternative is one way to a branch's values.
type Alternative struct {
	Strategy Strategy `json:"strategy"`
	// Milliseconds is the estimate for the whole branch.
	Milliseconds float64 `json:"milliseconds"`
	Chosen       bool    `json:"chosen"`
}

// Estimate is what a step is expected to do.
type Estimate struct {
	Rows         int     `json:"rows"`
	Milliseconds float64 `json:"milliseconds"`
}

// StepRun is what a step did.
type StepRun struct {
	Rows         int         `json:"rows"`
	Milliseconds float64     `json:"milliseconds"`
	Statements   []Statement `json:"statements,omitempty"`
}

// Statement is SQL that ran, or that memory stood in for, with the values bound to $1, $2 and so on, as text.
type Statement struct {
	SQL        string   `json:"sql"`
	Parameters []string `json:"parameters,omitempty"`
}

// OperatorKind is the sort of work that a step does.
type OperatorKind string

// The kinds of operator.
const (
	FilterOperator    OperatorKind = "FILTER"
	SearchOperator    OperatorKind = "SEMANTIC_SEARCH"
	ComputeOperator   OperatorKind = "COMPUTE"
	AggregateOperator OperatorKind = "AGGREGATE"
	JoinOperator      OperatorKind = "JOIN"
	VisualizeOperator OperatorKind = "VISUALIZE"
)

// Strategy is a source of each profile's value, or a way to search. The choice never changes the answer.
type Strategy string

// The strategies, most direct first.
const (
	CachedResult   Strategy = "CACHED_RESULT"
	ProfileColumns Strategy = "PROFILE_COLUMNS"
	StandardDepths Strategy = "STANDARD_DEPTHS"
	MeasuredLevels Strategy = "MEASURED_LEVELS"
	// A search takes one of these two.
	SubsetFirst Strategy = "SUBSET_FIRST"
	FilterAfter Strategy = "FILTER_AFTER"
)
