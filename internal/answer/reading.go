package answer

import "floatchat/internal/intent"

// Reading is how a question's words were understood.
type Reading struct {
	Question string `json:"question"`
	// Language is a BCP 47 tag: en, zh-Hans, zh-Hant or hi.
	Language string `json:"language"`
	// Confidence runs from 0 to 1, and falls with each word that was guessed or left unexplained.
	Confidence float64 `json:"confidence"`
	// Source says who made the reading.
	Source ReadingSource `json:"source"`
	// Spans account for every word, in order.
	Spans []Span `json:"spans"`
}

// ReadingSource is what turned the words into an Intent.
type ReadingSource string

// The sources of a reading.
const (
	FromGrammar ReadingSource = "GRAMMAR"
	FromModel   ReadingSource = "MODEL"
	FromMemory  ReadingSource = "MEMORY"
	FromUser    ReadingSource = "USER" // who picked it
)

// Span is a stretch of the question. Start and End count Unicode code points, and End is excluded.
type Span struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
	Role  Role   `json:"role"`
}

// Role is what a span of words did.
type Role string

// The roles of words.
const (
	RoleSubject   Role = "SUBJECT"
	RoleVariable  Role = "VARIABLE"
	RoleStatistic Role = "STATISTIC"
	RolePlace     Role = "PLACE"
	RoleTime      Role = "TIME"
	RoleDepth     Role = "DEPTH"
	RoleFloat     Role = "FLOAT"
	RoleCondition Role = "CONDITION"
	RoleQuality   Role = "QUALITY"
	RoleGrouping  Role = "GROUPING"
	RoleOrder     Role = "ORDER"
	RoleChart     Role = "CHART"
	RoleFiller    Role = "FILLER"
	RoleUnknown   Role = "UNKNOWN"
)

// Suggestion is a question that can be asked in one step.
type Suggestion struct {
	// Question says it in words.
	Question string `json:"question"`
	// Intent is its exact meaning, or nil when only the words are offered.
	Intent *intent.Intent `json:"intent,omitempty"`
}
