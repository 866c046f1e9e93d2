package answer

import (
	"time"

	"floatchat/internal/selection"
)

// Fetchable is what a known index lists for an answer's place, period and floats, and the store lacks.
type Fetchable struct {
	Profiles  int       `json:"profiles"`
	Floats    int       `json:"floats"`
	IndexDate time.Time `json:"indexDate"`
	// Selections would fetch them. They may take in more, as a box does round a circle.
	Selections []selection.Selection `json:"selections"`
}
