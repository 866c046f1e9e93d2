// Package answer defines what a run gives back: the Answer, its charts and plan, and the events on the way.
// The types are plain data, with the same names in JSON and in GraphQL.
package answer

import (
	"encoding/json"
	"time"

	"floatchat/internal/intent"
)

// Status tells whether a question was answered.
type Status string

// The statuses of an answer.
const (
	Answered           Status = "ANSWERED"
	Partial            Status = "PARTIAL"
	NoData             Status = "NO_DATA"
	NeedsClarification Status = "NEEDS_CLARIFICATION"
	OutOfScope         Status = "OUT_OF_SCOPE"
	// Explained has a plan that was not run.
	Explained Status = "EXPLAINED"
)

// Answer is the reply to a question or an Intent. It is not changed once it has been handed out.
type Answer struct {
	Status Status `json:"status"`
	Text   string `json:"text"`
	// Covered is, in a PARTIAL answer, the share of the matching profiles that it rests on.
	Covered *float64 `json:"covered"`
	// Simulated is set when the numbers come from the simulated fleet.
	Simulated bool `json:"simulated"`
	// Reading is nil when an Intent was given in place of words.
	Reading *Reading `json:"reading"`
	// Intent is what was run, with its defaults filled in. It is nil when nothing was run.
	Intent   *intent.Intent `json:"intent"`
	Headline *Headline      `json:"headline"`
	// Differences are given when exactly two things are compared: one for each figure.
	Differences []Difference `json:"differences"`
	Table       *Table       `json:"table"`
	Charts      []Chart      `json:"charts"`
	Evidence    *Evidence    `json:"evidence"`

	Assumptions []intent.Assumption `json:"assumptions"`
	// Warnings come most important first.
	Warnings    []Warning    `json:"warnings"`
	Definitions []Definition `json:"definitions"`
	// Interpretations are the readings, best first, of a question that needs clarification.
	Interpretations []Suggestion `json:"interpretations"`
	// Score is nil unless the run could refine.
	Score       *Score       `json:"score"`
	Refinements []Refinement `json:"refinements"`
	// Suggestions are questions to ask next.
	Suggestions []Suggestion `json:"suggestions"`
	Citations   []string     `json:"citations"`
	// Passages are those that the text cites, and those that only come near.
	Passages []Passage `json:"passages"`
	// Code is nil unless a script was asked for.
	Code *Code `json:"code"`
	// PluginCall is nil unless a plugin's tool gave the answer.
	PluginCall *PluginCall `json:"pluginCall"`
	Plan       *Plan       `json:"plan"`
	// Downloads and Reproduction are empty when nothing was run.
	Downloads    []Download    `json:"downloads"`
	Reproduction *Reproduction `json:"reproduction"`
	// Fetchable is nil unless the answer is empty or thin, and a known index lists more.
	Fetchable *Fetchable `json:"fetchable"`
}

// MarshalJSON writes an empty list as [], as GraphQL does.
func (a Answer) MarshalJSON() ([]byte, error) {
	type plain Answer
	a.Charts, a.Assumptions, a.Warnings, a.Definitions = orEmpty(a.Charts), orEmpty(a.Assumptions), orEmpty(a.Warnings), orEmpty(a.Definitions)
	a.Interpretations, a.Suggestions, a.Citations = orEmpty(a.Interpretations), orEmpty(a.Suggestions), orEmpty(a.Citations)
	a.Differences, a.Downloads, a.Refinements = orEmpty(a.Differences), orEmpty(a.Downloads), orEmpty(a.Refinements)
	a.Passages = orEmpty(a.Passages)
	return json.Marshal(plain(a))
}

func orEmpty[T any](items []T) []T { return append([]T{}, items...) }

// Headline is the answer as one unrounded number.
type Headline struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
	// Label says what the number is: "mean temperature", "difference".
	Label string `json:"label"`
	// Decimals is how many are worth showing.
	Decimals int `json:"decimals"`
}

// Difference is one figure of the first thing compared, less that of the second.
type Difference struct {
	Label    string  `json:"label"`
	Value    float64 `json:"value"`
	Unit     string  `json:"unit"`
	Decimals int     `json:"decimals"`
	// Paired is set for the mean of two periods that share a float.
	Paired *PairedDifference `json:"paired"`
}

// PairedDifference is the mean over the floats in both periods of each one's own difference.
type PairedDifference struct {
	Value float64 `json:"value"`
	// Low and High bound its 95% interval, and are missing with one float.
	Low    Number `json:"low"`
	High   Number `json:"high"`
	Floats int    `json:"floats"`
	// Pairs holds the first MaxRows of them.
	Pairs []FloatPair `json:"pairs"`
}

// FloatPair is one float's mean in each of two periods.
type FloatPair struct {
	Float  string  `json:"float"`
	First  float64 `json:"first"`
	Second float64 `json:"second"`
}

// MaxRows is the most rows that an Answer's table holds. CSV output is not capped.
const MaxRows = 1000

// Table is the answer's rows. A cell is a string, a finite float64, an int or nil.
type Table struct {
	Columns []Column `json:"columns"`
	Rows    [][]any  `json:"rows"`
	// TotalRows exceeds len(Rows) when the table was capped.
	TotalRows int `json:"totalRows"`
}

// Column heads a table's column. Unit is empty when there is none.
type Column struct {
	Name string `json:"name"`
	Unit string `json:"unit"`
	// Decimals is how many are worth showing of a number.
	Decimals int `json:"decimals"`
}

// Evidence is what an answer rests on.
type Evidence struct {
	// Profiles and Floats count those that gave a value.
	Profiles int `json:"profiles"`
	Floats   int `json:"floats"`
	// MatchedProfiles also counts those in the place and period that gave none.
	MatchedProfiles int             `json:"matchedProfiles"`
	First           *time.Time      `json:"first"`
	Last            *time.Time      `json:"last"`
	DataModes       []DataModeCount `json:"dataModes"`
	// ValuesRemoved counts the measured values, at any depth of the matched profiles, that quality control left out.
	ValuesRemoved int `json:"valuesRemoved"`
}

// DataModeCount is the number of profiles in one data mode.
type DataModeCount struct {
	Mode     intent.DataMode `json:"mode"`
	Profiles int             `json:"profiles"`
}

// Warning is a reason to read the answer with care.
type Warning struct {
	Code WarningCode `json:"code"`
	Text string      `json:"text"`
	// Remedy is a question that avoids the trouble, or nil.
	Remedy *Suggestion `json:"remedy,omitempty"`
}

// WarningCode is the kind of a warning.
type WarningCode string

// The kinds of warning.
const (
	WarnUncheckedValues WarningCode = "UNCHECKED_VALUES"
	WarnFloatLeftOut    WarningCode = "FLOAT_LEFT_OUT"
	WarnUnevenSample    WarningCode = "UNEVEN_SAMPLE"
	WarnFewValues       WarningCode = "FEW_VALUES"
	WarnOutlier         WarningCode = "OUTLIER"
	WarnRealTimeData    WarningCode = "REAL_TIME_DATA"
	WarnOldData         WarningCode = "OLD_DATA"
	WarnPartlyMissing   WarningCode = "PARTLY_MISSING"
	WarnCoarseLevels    WarningCode = "COARSE_LEVELS"
	WarnChartFailed     WarningCode = "CHART_FAILED"
	WarnModelUnused     WarningCode = "MODEL_UNUSED"
	WarnNotApplied      WarningCode = "NOT_APPLIED"
)

// Definition explains a term that the answer uses.
type Definition struct {
	Term string `json:"term"`
	Text string `json:"text"`
}
