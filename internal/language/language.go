// Package language turns a question's words into an Intent, and an Intent back into words.
package language

import (
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

// MaxQuestionLength is the most characters that a question may have.
const MaxQuestionLength = 2000

// Parser reads questions. It is safe for concurrent use.
type Parser struct{ gazetteer *gazetteer.Gazetteer }

// New returns a parser that knows the gazetteer's places and definitions.
func New(g *gazetteer.Gazetteer) *Parser { return &Parser{gazetteer: g} }

// Context is what a question's words may refer to.
type Context struct {
	Now time.Time
	// Here is the point chosen on a map, or nil.
	Here *geo.Point
	// Previous is the conversation's last understood turn, or nil.
	Previous *Turn
}

// Turn is an earlier question and its result.
type Turn struct {
	// Intent is as Parse returned it, with no defaults filled in.
	Intent intent.Intent
	// Floats and Profiles are the rows of the result, in order.
	Floats   []string
	Profiles []argo.Key
}

// Outcome is what became of a question.
type Outcome int

// The outcomes.
const (
	Understood Outcome = iota
	Unclear
	OutOfScope
	Explanation
)

// Result is the reading of one question.
type Result struct {
	Outcome Outcome
	Reading answer.Reading
	// Intent holds only what the words said. When Unclear, it is the best partial reading, if there is one.
	Intent intent.Intent
	// FollowUp reports whether the Intent builds on the previous turn.
	FollowUp bool
	// Assumptions are what the words left open and the parser chose.
	Assumptions []intent.Assumption
	// Message is in the question's language. It names the words at fault, says no, or explains.
	Message string
	// Suggestions are ranked readings, or questions to try.
	Suggestions []answer.Suggestion
}

// Parse reads a question.
func (p *Parser) Parse(question string, _ Context) Result {
	return Result{Outcome: Unclear, Reading: answer.Reading{Question: question, Language: "en", Source: answer.FromGrammar}}
}

// Print returns the canonical English question for an Intent.
func (p *Parser) Print(in intent.Intent) string { return string(in.Subject) }

// Complete returns up to limit whole questions that continue the prefix.
func (p *Parser) Complete(_ string, _ int) []string { return nil }
