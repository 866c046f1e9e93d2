package assistant

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/journal"
	"floatchat/internal/language"
	"floatchat/internal/operator"
	"floatchat/internal/retry"
	"floatchat/internal/telemetry"
	"floatchat/internal/user"
)

// referableRows is how many rows of a result a follow-up can point at.
const referableRows = 100

// work is the state of one run.
type work struct {
	*Assistant
	run     *Run
	request Request
	tap     tap
	leave   func()
	// stage is the one that the run is in, and timed ends its timing.
	stage fault.Stage
	timed func(error)
	turn  *int
	// read is the data that the answer was made from, once it is whole, and version that of the store.
	read    *journal.Extent
	version journal.Version
}

// begin ends the stage that the run is in, and returns the context of the next.
func (w *work) begin(ctx context.Context, stage fault.Stage) context.Context {
	w.endStage(nil)
	w.stage = stage
	ctx, w.timed = telemetry.Stage(ctx, strings.ToLower(string(stage)))
	return ctx
}

func (w *work) endStage(err error) {
	if w.timed != nil {
		w.timed(err)
	}
}

func (w *work) answer(ctx context.Context) (*answer.Answer, error) {
	u, err := w.understand(w.begin(ctx, fault.StageInterpret))
	if err != nil {
		return nil, err
	}
	var result *answer.Answer
	switch {
	case u.scripted:
		u.readWhole(w.request.Question)
		result, err = w.resolve(ctx, u)
		result = withScript(result)
	case u.Outcome == language.Understood:
		result, err = w.resolve(ctx, u)
	default:
		result, err = w.tryPlugins(ctx, u, w.decline(u))
	}
	if err != nil || w.request.ConversationID == "" || w.request.Explain {
		return result, err
	}
	turn := conversation.Turn{Question: w.request.Question, AskedAt: time.Now().UTC(), Answer: result}
	if turn.Question == "" {
		turn.Question = w.parser().Print(u.Intent)
	}
	if u.Outcome == language.Understood {
		turn.Context = &u.context
	}
	number, err := w.Conversations.AddTurn(context.WithoutCancel(ctx), user.Of(ctx).ID, w.request.ConversationID, turn)
	w.turn = &number
	return result, err
}

// decline answers with words alone.
func (w *work) decline(u *understanding) *answer.Answer {
	w.run.publish(&answer.Interpreted{Reading: u.reading()})
	result := &answer.Answer{Status: answer.Answered, Text: u.Message, Reading: u.reading(), Suggestions: u.Suggestions, Warnings: u.warnings}
	result.Passages, result.Citations, result.Code, result.Assumptions = u.passages, citationsOf(u.passages), u.code, u.notes
	switch u.Outcome {
	case language.Unclear:
		result.Status, result.Interpretations, result.Suggestions = answer.NeedsClarification, u.Suggestions, nil
	case language.OutOfScope:
		result.Status = answer.OutOfScope
	default:
	}
	if u.lacksSpec {
		result.Status = answer.NoData
	}
	return result
}

func (w *work) resolve(ctx context.Context, u *understanding) (*answer.Answer, error) {
	u.Intent.Chart = cmp.Or(w.request.Chart, u.Intent.Chart)
	in, defaults, err := intent.Resolve(u.Intent, w.request.Now)
	if err == nil {
		in, err = operator.NameRegions(w.Places, in)
	}
	if err != nil {
		if failure := fault.From(err); failure.Code == fault.QueryAmbiguous || w.request.Intent == nil {
			u.Outcome, u.Message, u.Suggestions = language.Unclear, failure.Message, nil
			return w.decline(u), nil
		}
		return nil, err
	}
	u.Assumptions = slices.Concat(u.Assumptions, defaults)
	w.run.publish(&answer.Interpreted{Reading: u.reading(), Intent: new(in)})
	result, err := w.execute(ctx, u, in)
	if retry.IsTransient(err) && w.tap.sink == nil && w.tap.visit == nil { // The database was lost midway, and nothing has left yet.
		return w.execute(ctx, u, in)
	}
	return result, err
}

// noteRows records the result's floats and profiles, for follow-ups such as "the second float".
func (u *understanding) noteRows(in intent.Intent, out *operator.Output) {
	addFloat := func(wmo string) {
		if len(u.context.Floats) < referableRows && !slices.Contains(u.context.Floats, wmo) {
			u.context.Floats = append(u.context.Floats, wmo)
		}
	}
	profiles := slices.Clip(out.Profiles[:min(len(out.Profiles), referableRows)])
	for _, branch := range out.Findings.Branches {
		if extreme := cmp.Or(branch.Extremes...); extreme != nil {
			profiles = append(profiles, extreme.Row)
		}
	}
	for _, profile := range profiles {
		u.context.Profiles = append(u.context.Profiles, profile.ID)
		addFloat(profile.ID.Key().Float)
	}
	if key := slices.Index(operator.RowGroupings(in), intent.ByFloat); key >= 0 {
		for _, row := range out.Rows {
			addFloat(row.Keys[key].Float())
		}
	}
}
