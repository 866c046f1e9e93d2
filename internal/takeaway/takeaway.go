// Package takeaway gives an answer the means to take it elsewhere.
package takeaway

import (
	"strings"
	"time"

	"floatchat/internal/answer"
)

// Attach completes an answer that has an Intent and a plan, and has not been handed out. now is the clock that it ran under.
// The answer's lists may be shared with other answers, so they are replaced and never written into.
func Attach(a *answer.Answer, _ time.Time) {
	var sql strings.Builder
	for _, step := range a.Plan.Steps {
		if step.Actual != nil {
			for _, statement := range step.Actual.Statements {
				sql.WriteString(statement.SQL + ";\n")
			}
		}
	}
	a.Reproduction = &answer.Reproduction{SQL: sql.String()}
}
