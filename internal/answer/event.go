package answer

import (
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/intent"
)

// Event is one thing that happened in a run. Completed or Failed is the last.
type Event interface{ Header() *EventHeader }

// EventHeader is what every event has.
type EventHeader struct {
	RunID string
	// Sequence counts a run's events from 0.
	Sequence int
	At       time.Time
}

// Header returns the header itself, which makes each type that embeds it an Event.
func (h *EventHeader) Header() *EventHeader { return h }

// Interpreted tells how the question was read. Intent is nil when there is nothing to run.
type Interpreted struct {
	EventHeader
	Reading *Reading
	Intent  *intent.Intent
}

// Planned gives the plan before it runs.
type Planned struct {
	EventHeader
	Plan *Plan
}

// StepFinished tells that a step of the plan has ended.
type StepFinished struct {
	EventHeader
	Step Step
}

// PartialResult gives the answer as far as it is known.
type PartialResult struct {
	EventHeader
	// Part is what has been added, and Charts are the charts that have.
	Part   ResultPart
	Answer *Answer
	Charts []Chart
}

// ResultPart is a stage of an answer.
type ResultPart string

// The stages of an answer, in order.
const (
	EstimatePart ResultPart = "ESTIMATE" // from a sample of the profiles
	NumbersPart  ResultPart = "NUMBERS"  // the headline and table, not yet checked
	EvidencePart ResultPart = "EVIDENCE" // all but the charts
	ChartsPart   ResultPart = "CHARTS"
)

// Refined gives the answer to a wider or stricter question, beside the one that was asked.
type Refined struct {
	EventHeader
	Refinement Refinement
	Answer     *Answer
}

// Completed gives the final answer.
type Completed struct {
	EventHeader
	// Turn is its number in its conversation, or nil.
	Turn   *int
	Answer *Answer
}

// Failed ends a run that has no answer.
type Failed struct {
	EventHeader
	Error *fault.Error
}

// LiveUpdate is an Intent's answer, as the data now stands. Exactly one of Answer and Error is set.
type LiveUpdate struct {
	// Sequence counts the updates from 0.
	Sequence int
	At       time.Time
	Answer   *Answer
	Error    *fault.Error
}
