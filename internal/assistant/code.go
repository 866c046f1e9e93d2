package assistant

import (
	"context"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/apicode"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/language"
	"floatchat/internal/phrase"
)

func (w *work) wantsCode() bool {
	return w.Knowledge != nil && w.request.Intent == nil && apicode.Asked(w.request.Question)
}

// planCode settles a request for code, unless Argo's data is what it is about. Then it leaves the question as one about data.
func (w *work) planCode(ctx context.Context, u *understanding, question string, pick int) error {
	apis, err := w.Knowledge.APIs(ctx)
	if err != nil {
		return err
	}
	parse := func(words string) language.Result { return w.parser().Parse(words, w.languageContext(nil)) }
	planner := apicode.Planner{APIs: apis, Places: w.Places, Parse: parse, Now: w.request.Now}
	asData := parse(apicode.WithoutRequest(question))
	argoHasIt := asData.Outcome == language.Understood && !asData.Intent.Gridded()
	planned, err := planner.Plan(question)
	unread := err != nil && fault.From(err).Code != fault.QueryAmbiguous
	if argoHasIt && apicode.OtherLanguage(question) == "" && (unread || apicode.NamesArgo(question)) {
		u.Result, u.scripted = asData, true
		return nil
	}
	if unread && len(apis) > 0 && w.Models.Enabled(w.request.Model) {
		if proposed, failure := planner.PlanWith(ctx, w.Models, w.request.Model, question); failure == nil {
			planned, err = proposed, nil
		} else {
			u.warnings = append(u.warnings, answer.Warning{Code: answer.WarnModelUnused, Text: fault.From(failure).Message})
		}
	}
	if err == nil {
		u.takeScript(w.request.Question, planned)
		return ctx.Err()
	}

	refusal := fault.From(err)
	if refusal.Code == fault.DataNotFound { // It may be about scripts, rather than for one.
		if err := w.consult(ctx, u); err != nil || u.Outcome == language.Explanation || u.settled && strings.Contains(strings.ToLower(question), "floatchat") {
			return err
		}
	}
	if argoHasIt && len(refusal.Suggestions) > 0 {
		refusal = refusal.Suggest(strings.TrimRight(question, " ?.？。") + ", from Argo")
	}
	if pick > 0 && pick <= len(refusal.Suggestions) {
		return w.planCode(ctx, u, refusal.Suggestions[pick-1], 0)
	} else if pick > 0 {
		return fault.Invalid("The question has no interpretation number %d to pick.", pick)
	}
	u.Outcome, u.Message, u.settled, u.lacksSpec = language.Unclear, refusal.Message, true, refusal.Code == fault.DataNotFound
	u.Suggestions, u.passages, u.notes = nil, nil, nil
	for _, offer := range refusal.Suggestions {
		u.Suggestions = append(u.Suggestions, answer.Suggestion{Question: offer})
	}
	u.readWhole(w.request.Question)
	return ctx.Err()
}

func (u *understanding) takeScript(question string, planned *apicode.Result) {
	u.Outcome, u.Message, u.Suggestions, u.settled = language.Explanation, planned.Summary(), nil, true
	u.code, u.passages, u.notes = &planned.Code, []answer.Passage{planned.Source}, planned.Assumptions
	if len(planned.Unapplied) > 0 {
		warning := answer.Warning{Code: answer.WarnNotApplied, Text: "The script does not act on " + phrase.English.And(planned.Unapplied) + "."}
		u.warnings, u.Message = append(u.warnings, warning), phrase.Join(u.Message, warning.Text)
	}
	u.readWhole(question)
}

// withScript gives an answer from Argo's data the script that has it again.
func withScript(a *answer.Answer) *answer.Answer {
	if a == nil || a.Reproduction == nil || a.Status == answer.NoData {
		return a
	}
	a = new(*a)
	a.Code = &answer.Code{Python: a.Reproduction.Python}
	a.Assumptions = append([]intent.Assumption{{Field: "subject", Text: "The script gets this from FloatChat's own API, so it needs “floatchat serve”."}}, a.Assumptions...)
	return a
}
