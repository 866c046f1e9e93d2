package answer

// Score tells how well the data can bear an answer. Each part runs from 0 to 1.
type Score struct {
	// Value is the geometric mean of the other four.
	Value    float64 `json:"value"`
	Count    float64 `json:"count"`
	Good     float64 `json:"good"`
	Spatial  float64 `json:"spatial"`
	Temporal float64 `json:"temporal"`
}

// Refinement is one try at a question near the one that was asked, with better data behind it.
type Refinement struct {
	// Round counts from 1.
	Round    int                `json:"round"`
	Strategy RefinementStrategy `json:"strategy"`
	// Change says what was changed, and Reason why.
	Change string `json:"change"`
	Reason string `json:"reason"`
	Score  Score  `json:"score"`
	// Helped is set when it scores at least 0.1 more than the best before it, or is the first to have data.
	Helped bool `json:"helped"`
	// Adopt is the refined question, to be asked in one step.
	Adopt    Suggestion `json:"adopt"`
	Status   Status     `json:"status"`
	Text     string     `json:"text"`
	Headline *Headline  `json:"headline"`
}

// RefinementStrategy is a kind of change to a question.
type RefinementStrategy string

// The kinds of change.
const (
	WidenArea      RefinementStrategy = "WIDEN_AREA"
	DoublePeriod   RefinementStrategy = "DOUBLE_PERIOD"
	NearestPeriod  RefinementStrategy = "NEAREST_PERIOD"
	NearestPlace   RefinementStrategy = "NEAREST_PLACE"
	NearestDepth   RefinementStrategy = "NEAREST_DEPTH"
	TightenQuality RefinementStrategy = "TIGHTEN_QUALITY"
	BalanceSample  RefinementStrategy = "BALANCE_SAMPLE"
)
