package query

import (
	"context"
	"slices"

	"floatchat/internal/ocean"
)

// Trino is a cluster that can take part of a view's work, from a snapshot of the store in Parquet.
type Trino interface {
	// Offer returns how many workers it has, or else why it cannot take the work on some selections, as a sentence.
	Offer(ctx context.Context, selections []Selection) (workers int, refusal string, err error)
	// Route returns the view with its scans of levels sent to Trino, and with aggregates its other statements too.
	Route(aggregates bool) Routed
}

// Routed gives just what its view would. It sends Trino only what the snapshot is current for, and turns to the store when that fails.
type Routed interface {
	Snapshot
	// Evaluate fills a table with the measures of a sample's profiles, or reports that it has left it empty for the store to fill.
	Evaluate(ctx context.Context, sample Sample, into Scratch) (done bool, err error)
	// Outcome reports whether Trino has run anything, and why some work went back to the store.
	Outcome() (used bool, setback string)
}

// InLevelRows reports whether a snapshot's rows of levels give the measure: they hold the StandardVariables under each preset.
func (m Measure) InLevelRows(policy Policy) bool {
	reductions := []Reduction{AtLevel, Lowest, Highest, GoodLevels}
	if m.Axis == ocean.Metres { // In decibars, a layer's bounds are at other depths at each latitude.
		reductions = append(reductions, LayerMean)
	}
	return policy.Flags == "" && !m.Relative() && slices.Contains(StandardVariables, m.Variable) && slices.Contains(reductions, m.Reduction)
}
