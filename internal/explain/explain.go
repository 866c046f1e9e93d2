// Package explain answers from the knowledge base: it tells which questions are for the documents, and quotes a passage
// or has a language model write from some. It would rather find nothing than quote what is beside the point.
package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
	"floatchat/internal/glossary"
	"floatchat/internal/intent"
	"floatchat/internal/knowledge"
	"floatchat/internal/language"
	"floatchat/internal/llm"
	"floatchat/internal/phrase"
)

// mostRelated is how many passages an answer lists that it does not cite.
const mostRelated = 3

// Explainer explains for one request.
type Explainer struct {
	Base   *knowledge.Base
	Models *llm.Models
	Choice llm.Choice
}

// Reply is an explanation or, when Found is false, what to say of there being none.
type Reply struct {
	Found bool
	// Text then still has what the grammar said, wherever that may be of use. Alone is set when it does not.
	Text        string
	Alone       bool
	Passages    []answer.Passage
	Assumptions []intent.Assumption
	Warnings    []answer.Warning
}

// Explain takes a question that is Wanted.
func (e Explainer) Explain(ctx context.Context, read language.Result) (*Reply, error) {
	if slices.Contains(read.Terms, glossary.Help) {
		return &Reply{Found: true, Text: read.Message}, nil
	}
	q, asked := examine(read.Reading), read.Reading
	found, err := e.Base.Search(ctx, knowledge.Query{Text: asked.Question, Topic: q.topic, Language: asked.Language, Substance: true})
	if err != nil {
		return nil, err
	}
	reply, near := &Reply{}, []candidate(nil)
	for _, id := range read.Terms {
		near = append(near, candidate{Passage: knowledge.Term(id, asked.Language)})
	}
	writes := e.Models.Enabled(e.Choice)
	for i, p := range found.Passages {
		c := q.judge(p, found.Matches[i], found.Terms, i == 0)
		if read.Terms != nil && p.Collection == knowledge.Manual && c.headed == 0 {
			continue // It only uses the term.
		}
		// A model can tell for itself what is to the point.
		if (c.isNear() || writes) && (p.Collection != knowledge.Glossary || !slices.Contains(read.Terms, p.DocumentID)) {
			near = append(near, c)
		}
	}
	if at := pick(near, asked.Question); at > 0 && read.Terms == nil {
		near = slices.Concat(near[at:at+1], near[:at], near[at+1:])
	}
	for i, c := range near {
		c.Number = i + 1
		reply.Passages = append(reply.Passages, c.Passage)
	}

	declined := false
	// A question that may yet be about data is not given to a model to explain, unless a passage is known to answer it.
	if writes && len(near) > 0 && (read.Terms != nil || near[0].answers || (q.plain || !q.measured) && slices.ContainsFunc(near, candidate.isNear)) {
		switch reply.Text, err = e.write(ctx, asked, reply.Passages); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			reply.Warnings = []answer.Warning{{Code: answer.WarnModelUnused, Text: fault.From(err).Message}}
		case reply.Text != "":
			reply.Assumptions = []intent.Assumption{{Field: "subject", Text: "The model " + e.Models.Name(e.Choice) + " wrote this from the passages that it cites."}}
		default:
			declined = true
		}
	}
	switch {
	case reply.Text != "":
	case read.Terms != nil:
		var marks []string
		for i := range read.Terms {
			reply.Passages[i].Cited, marks = true, append(marks, fmt.Sprintf("[%d]", i+1))
		}
		reply.Text = read.Message + " " + strings.Join(marks, " ")
	case len(near) > 0 && near[0].answers && !declined:
		reply.Passages[0].Cited, reply.Text = true, near[0].quotation+" [1]"
		if near[0].Collection != knowledge.Glossary {
			reply.Text = fmt.Sprintf(quoting.in(asked.Language), near[0].Title, near[0].quotation, 1)
		}
	}
	reply.Found = reply.Text != ""
	reply.keepRelated(near)
	if !reply.Found {
		reply.sayNothingFound(q, read, writes)
	}
	if found.Note != "" && !reply.Found && (q.plain || len(reply.Passages) > 0) {
		reply.Assumptions = append(reply.Assumptions, intent.Assumption{Field: "subject", Text: found.Note})
	}
	return reply, nil
}

// keepRelated drops the uncited passages that are not worth a look. A link between terms counts only beside an answer.
func (r *Reply) keepRelated(candidates []candidate) {
	related, listed := 0, map[string]bool{}
	for _, p := range r.Passages {
		listed[p.Citation()] = listed[p.Citation()] || p.Cited
	}
	r.Passages = slices.DeleteFunc(r.Passages, func(p answer.Passage) bool {
		if p.Cited {
			return false
		} else if related == mostRelated || listed[p.Citation()] || !candidates[p.Number-1].isNear() || p.LinkedFrom != "" && !r.Found {
			return true
		}
		related, listed[p.Citation()] = related+1, true
		return false
	})
}

// sayNothingFound keeps the grammar's account of a question that may be about data, or that a model may yet read as that.
func (r *Reply) sayNothingFound(q question, read language.Result, hasModel bool) {
	if read.Outcome == language.OutOfScope && !q.plain && !q.api {
		r.Passages = nil
	}
	nothing := nothingFound
	if len(r.Passages) > 0 {
		nothing = nothingSure
	}
	worded := q.plain && (!q.measured || q.asks && (q.steps || q.unknown >= 2))
	likely := !hasModel && !q.measured && (q.meaning && !q.partlyRead || len(r.Passages) > 0)
	switch said := nothing.in(read.Reading.Language); {
	case read.Outcome == language.Understood || read.Outcome == language.Unclear && !q.located && (worded || likely):
		r.Text, r.Alone = said, true
	case q.plain || len(r.Passages) > 0 || q.meaning && !q.measured && !q.located:
		r.Text = phrase.Join(read.Message, said)
	default:
		r.Text = read.Message
	}
}
