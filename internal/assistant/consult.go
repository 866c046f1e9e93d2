package assistant

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/explain"
	"floatchat/internal/language"
)

// consult looks in the documents for a question that is not one about data. If they have no answer, the question
// keeps the status that the grammar gave it.
func (w *work) consult(ctx context.Context, u *understanding) error {
	if w.Knowledge == nil || !explain.Wanted(u.Result) {
		return nil
	}
	reply, err := explain.Explainer{Base: w.Knowledge, Models: w.Models, Choice: w.request.Model}.Explain(ctx, u.Result)
	if err != nil {
		return err
	}
	u.Message, u.passages, u.notes, u.warnings = reply.Text, reply.Passages, reply.Assumptions, append(u.warnings, reply.Warnings...)
	if u.settled = reply.Found || reply.Alone; u.settled && u.Outcome != language.Explanation {
		u.Outcome, u.Suggestions = language.Unclear, nil
		u.readWhole(w.request.Question)
	}
	if reply.Found {
		u.Outcome = language.Explanation
	}
	return nil
}

// readWhole replaces the grammar's account of the words, for a question that it did not have to read.
func (u *understanding) readWhole(question string) {
	u.Reading.Question, u.Reading.Confidence = question, 1
	u.Reading.Spans = []answer.Span{{End: len([]rune(question)), Text: question, Role: answer.RoleSubject}}
}

func citationsOf(passages []answer.Passage) (citations []string) {
	for _, p := range passages {
		if p.Cited && !slices.Contains(citations, p.Citation()) {
			citations = append(citations, p.Citation())
		}
	}
	return citations
}
