// Package language turns a question's words into an Intent, and an Intent back into words.
//
// A question is split into tokens with spans. Chinese, Hindi, shorthand and an operator's definitions are reworded
// into English words, slips are mended, and the lexicon gives phrases their meanings. Small rules then build
// larger meanings from smaller ones, in the order of [stages], with one file for each dimension.
// Last, the assembly makes one Intent of the pieces. A word or a piece that it cannot use is a doubt,
// and any doubt means asking back.
package language

import (
	"sync"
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
type Parser struct {
	gazetteer *gazetteer.Gazetteer
	// These are built when they are first needed.
	places      func() phraseIndex
	placeWords  func() map[string]bool
	foreign     func() phraseIndex
	definitions func() phraseIndex
	speller     func() speller
}

// New returns a parser that knows the gazetteer's places and definitions.
func New(g *gazetteer.Gazetteer) *Parser {
	p := &Parser{gazetteer: g}
	p.places = sync.OnceValue(func() phraseIndex { return placeLexicon(g) })
	p.placeWords = sync.OnceValue(func() map[string]bool { return p.places().words() })
	p.foreign = sync.OnceValue(func() phraseIndex { return foreignLexicon(g) })
	p.definitions = sync.OnceValue(func() phraseIndex { return definitionLexicon(g) })
	p.speller = sync.OnceValue(func() speller { return newSpeller(builtinWords(), p.placeWords()) })
	return p
}

// Context is what a question's words may refer to.
type Context struct {
	Now time.Time
	// Here is the point chosen on a map, or nil.
	Here *geo.Point
	// Place is the track or area that came with the question, or nil.
	Place *intent.Place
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
	// Terms are the IDs of the glossary's entries that an Explanation gives.
	Terms []string
	// Suggestions are ranked readings, or questions to try.
	Suggestions []answer.Suggestion
}
