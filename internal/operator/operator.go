// Package operator holds the steps from which a plan is built. An operator is plain data:
// what it finds goes into its Output, never into the operator itself.
package operator

import (
	"context"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/odb"
	"floatchat/internal/query"
)

// Operator is one step of a plan.
type Operator interface {
	Kind() answer.OperatorKind
	Describe() string
	// Run must not change its inputs.
	Run(ctx context.Context, env *Env, inputs []*Output) (*Output, error)
}

// Env is what operators work on, several at once.
type Env struct {
	Data      query.Snapshot
	Gazetteer *gazetteer.Gazetteer
	// Bank is nil unless the Ocean Data Bank is configured.
	Bank *odb.Client
	Now  time.Time
	// Simulated is set when Data holds the simulated fleet.
	Simulated bool
	// Share, when set, narrows each branch to a fair sample.
	Share query.Share
	// Memo, when set, spares computing the same values twice.
	Memo Memo
	// Sink, when set, receives every row of the table, however many there are.
	Sink Sink
}

// Sink receives a table: its columns once, then its rows.
type Sink interface {
	Columns(columns []answer.Column, simulated bool) error
	Row(cells []any) error
}

// Output is what is known after an operator. Each operator carries its input forward and adds its own part.
type Output struct {
	// Size is the number of rows that the operator gave.
	Size int
	// Branches are the things compared, in order. Until they are joined there is one.
	Branches []Branch
	// Rows are the aggregated results, ranked and cut once they are joined.
	Rows []Row
	// Profiles are the first rows of a list of profiles.
	Profiles []query.Row
	// Entries are the lines of a report.
	Entries []Entry
	// Unusual and Check are the results of the reports of those names.
	Unusual []UnusualValue
	Check   *Check
	// Gridded is the result for heatwaves or the atlas.
	Gridded *Gridded
	// Total is the number of rows before any limit.
	Total int
	Table *answer.Table
	// Findings are what the evidence shows.
	Findings *Findings
	// Spreads follows the branches.
	Spreads []Spread
	Charts  []answer.Chart
}

// Branch is one place, period and depth of an Intent, with its profiles.
type Branch struct {
	Intent intent.Intent
	Sample query.Sample
	// Profiles counts the sample, before any limit.
	Profiles int
	// Found is nil unless the Intent searches.
	Found *Found
}
