// Package narrate writes an Answer from a result. Every sentence is built from the computed numbers, never by a model.
package narrate

import (
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

// ArgoCitation credits the data behind every answer that is not simulated.
const ArgoCitation = "Argo (2000). Argo float data and metadata from Global Data Assembly Centre (Argo GDAC). SEANOE. https://doi.org/10.17882/42182"

// Narrator writes answers in one language.
type Narrator struct {
	Voice phrase.Voice
	Now   time.Time
	// Ask words an Intent as a question that can be asked next.
	Ask func(intent.Intent) string
}

// story is one result being told.
type story struct {
	phrase.Voice
	Now time.Time
	Ask func(intent.Intent) string
	*operator.Output
	in      intent.Intent
	figures []operator.Figure
}

func (n Narrator) story(in intent.Intent, out *operator.Output) story {
	return story{Voice: n.Voice, Now: n.Now, Ask: n.Ask, Output: out, in: in, figures: operator.Figures(in)}
}

// Answer returns the answer to a resolved Intent, from an output that has its findings.
func (n Narrator) Answer(in intent.Intent, out *operator.Output) *answer.Answer {
	if in.Gridded() {
		return n.gridded(in, out)
	}
	s := n.story(in, out)
	a := s.numbers()
	if empty := out.Findings.Empty; empty == nil {
		a.Text, a.Suggestions = s.Join(s.result(), s.meaning()), s.nextQuestions()
	} else if a.Text, a.Suggestions = s.explainEmpty(empty); empty.Cause != operator.NonePass || in.Statistic != intent.Count {
		a.Status = answer.NoData // A count of none is an answer only when there were profiles to test.
	}
	if out.Check != nil && len(out.Check.Compared()) == 0 {
		a.Status = answer.NoData
	}
	return s.concluded(a)
}

// numbers returns an answer that has yet to get its text.
func (s story) numbers() *answer.Answer {
	return &answer.Answer{
		Status: answer.Answered, Simulated: s.Findings.Simulated, Intent: new(s.in), Table: s.Table, Charts: s.Charts,
		Evidence: &s.Findings.Evidence, Headline: s.headline(), Differences: s.differences(), Definitions: s.definitions(), Warnings: append(s.atlasWarnings(), s.warnings()...),
	}
}

// concluded adds the caveat that matters most, and where the data is from.
func (s story) concluded(a *answer.Answer) *answer.Answer {
	if len(a.Warnings) > 0 {
		a.Text = s.Join(a.Text, a.Warnings[0].Text)
	}
	if a.Simulated {
		a.Text = s.Say("From simulated data, not real measurements: %s", a.Text)
	} else if s.Findings.Profiles > 0 {
		a.Citations = []string{ArgoCitation}
	}
	for _, shelf := range s.Findings.Shelves {
		if citation := atlasCitation(shelf.Product); !slices.Contains(a.Citations, citation) {
			a.Citations = append(a.Citations, citation)
		}
	}
	return a
}
