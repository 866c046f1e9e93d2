package assistant

import (
	"context"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
)

// Proposer has a model propose one call of a plugin's tool, and makes it. It gives nil when no tool fits.
type Proposer interface {
	Propose(ctx context.Context, question string, choice llm.Choice) (*answer.PluginCall, error)
}

// tryPlugins offers them a question that FloatChat has declined. One that it could answer, or has readings of, stays its own.
func (w *work) tryPlugins(ctx context.Context, u *understanding, declined *answer.Answer) (*answer.Answer, error) {
	open := declined.Status == answer.OutOfScope || declined.Status == answer.NeedsClarification && len(u.words(answer.RoleUnknown)) > 0
	if !open || w.Plugins == nil || w.request.Explain || !w.Models.Enabled(w.request.Model) {
		return declined, nil
	}
	call, err := w.Plugins.Propose(ctx, w.request.Question, w.request.Model)
	if err != nil {
		declined.Warnings = append(declined.Warnings, answer.Warning{Code: answer.WarnModelUnused, Text: fault.From(err).Message})
	}
	if call == nil {
		return declined, ctx.Err()
	}
	u.readWhole(w.request.Question)
	u.Reading.Source, u.Reading.Confidence = answer.FromModel, modelConfidence
	text := "This comes from the plugin tool " + call.Tool + ", not from Argo data, and FloatChat has not checked it:\n" + call.Result
	if call.Truncated {
		text += "\nPart of the plugin's reply is left out."
	}
	return &answer.Answer{Status: answer.Answered, Text: text, Reading: u.reading(), PluginCall: call, Assumptions: []intent.Assumption{{
		Field: "subject", Text: "The model " + w.Models.Name(w.request.Model) + " chose the tool, and gave it: " + call.Arguments,
	}}}, nil
}
