package assistant

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/language"
	"floatchat/internal/modelreader"
	"floatchat/internal/user"
)

// modelConfidence is that of a model's reading that passed every check.
const modelConfidence = 0.8

// understanding is what a request means, as far as that is known.
type understanding struct {
	language.Result
	// context is what the conversation keeps of this turn.
	context  conversation.Context
	warnings []answer.Warning

	// These go with an answer that runs nothing.
	passages []answer.Passage
	code     *answer.Code
	notes    []intent.Assumption
	// settled is set when the question is known not to be about data, and lacksSpec when it is for code that no loaded spec can give.
	settled, lacksSpec bool
	// scripted is set when a question about data also asks for code.
	scripted bool
}

// reading is nil when there were no words.
func (u *understanding) reading() *answer.Reading {
	if u.Reading.Question == "" {
		return nil
	}
	return new(u.Reading)
}

// adopt puts another source's reading in place of the grammar's.
func (u *understanding) adopt(in intent.Intent, source answer.ReadingSource, confidence float64, assumptions ...intent.Assumption) {
	u.Outcome, u.Intent, u.Assumptions = language.Understood, in, assumptions
	u.Reading.Source, u.Reading.Confidence = source, confidence
}

func (u *understanding) words(role answer.Role) (words []string) {
	for _, span := range u.Reading.Spans {
		if span.Role == role {
			words = append(words, span.Text)
		}
	}
	return words
}

// understand tries the grammar, then what the user has taught, then the documents, and only then a model.
func (w *work) understand(ctx context.Context) (*understanding, error) {
	r, u := w.request, &understanding{}
	if r.Question == "" {
		u.Intent, u.context.Intent = *r.Intent, *r.Intent
		return u, w.readDescription(ctx, u)
	}
	previous, err := w.previous(ctx)
	if err != nil {
		return nil, err
	}
	u.Result = w.parser().Parse(r.Question, w.languageContext(previous))
	if w.wantsCode() {
		if err := w.planCode(ctx, u, r.Question, r.Pick); err != nil || !u.scripted {
			return u, err
		}
		r.Pick = 0 // It was among the endpoints.
	}
	if err := w.readDescription(ctx, u); err != nil {
		return nil, err
	}
	if !u.FollowUp {
		previous = nil
	}
	switch {
	case r.Intent != nil || r.Pick > 0:
		err = w.pick(ctx, u, previous)
	case !u.scripted:
		err = w.lookFurther(ctx, u, previous)
	}
	if err != nil || u.Outcome != language.Understood {
		return u, err
	}
	earlier := cmp.Or(previous, &conversation.Context{})
	u.context = conversation.Context{
		Intent:     u.Intent,
		NamedPlace: earlier.NamedPlace || len(u.words(answer.RolePlace)) > 0,
		NamedTime:  earlier.NamedTime || len(u.words(answer.RoleTime)) > 0,
	}
	return u, w.applyPreferences(ctx, u)
}

func (w *work) lookFurther(ctx context.Context, u *understanding, previous *conversation.Context) error {
	if u.Outcome == language.Unclear {
		if err := w.recall(ctx, u); err != nil {
			return err
		}
	}
	if err := w.consult(ctx, u); err != nil || u.settled || u.Outcome != language.Unclear || !w.Models.Enabled(w.request.Model) {
		return err
	}
	return w.askModel(ctx, u, previous)
}

func (w *work) previous(ctx context.Context) (*conversation.Context, error) {
	if w.request.ConversationID == "" {
		return nil, nil
	}
	return w.Conversations.LastContext(ctx, user.Of(ctx).ID, w.request.ConversationID)
}

func (w *work) languageContext(previous *conversation.Context) language.Context {
	c := language.Context{Now: w.request.Now, Here: w.request.Here, Place: w.request.Place}
	if previous != nil {
		c.Previous = &language.Turn{Intent: previous.Intent, Floats: previous.Floats}
		for _, id := range previous.Profiles {
			c.Previous.Profiles = append(c.Previous.Profiles, id.Key())
		}
	}
	return c
}

// pick takes the user's own choice of reading, and remembers it if the question was in doubt.
func (w *work) pick(ctx context.Context, u *understanding, previous *conversation.Context) error {
	picked, unclear := w.request.Intent, u.Outcome == language.Unclear
	if picked == nil {
		if w.request.Pick > len(u.Suggestions) || !unclear {
			return fault.Invalid("The question has no interpretation number %d to pick.", w.request.Pick)
		}
		offer := u.Suggestions[w.request.Pick-1]
		if picked = offer.Intent; picked == nil {
			u.Result = w.parser().Parse(offer.Question, w.languageContext(previous))
			return nil
		}
	}
	u.adopt(*picked, answer.FromUser, 1)
	if !unclear {
		return nil
	}
	return w.remember(ctx, u, 1)
}

func (w *work) askModel(ctx context.Context, u *understanding, previous *conversation.Context) error {
	unexplained := u.words(answer.RoleUnknown)
	if len(unexplained) == 0 {
		return nil // No word is at fault, so there is nothing for a model to read.
	}
	examples, err := w.examples(ctx)
	if err != nil {
		return err
	}
	request := modelreader.Request{
		Question: w.request.Question, Now: w.request.Now, Unexplained: unexplained, Examples: examples, Places: w.Places,
	}
	if u.Intent.Subject != "" {
		request.Partial = new(u.Intent)
	}
	if previous != nil {
		request.Previous = &previous.Intent
	}
	reply, err := modelreader.Read(ctx, w.Models, w.request.Model, request)
	switch {
	case err != nil:
		w.Log.Warn("model failed", "run", w.run.ID, "error", err, "cause", errors.Unwrap(err))
		u.warnings = append(u.warnings, answer.Warning{Code: answer.WarnModelUnused, Text: fault.From(err).Message})
		return ctx.Err()
	case reply.OutOfScope:
		u.Outcome, u.Reading.Source = language.OutOfScope, answer.FromModel
		u.Message = "The model " + reply.Model + " finds that Argo floats cannot answer this. They measure temperature, salinity and some biogeochemistry in the open ocean."
	case reply.Confident:
		u.adopt(*reply.Intent, answer.FromModel, modelConfidence, append(reply.Assumptions,
			intent.Assumption{Field: "subject", Text: "The model " + reply.Model + " read this as: " + w.parser().Print(*reply.Intent)})...)
		return w.remember(ctx, u, modelConfidence)
	default:
		u.warnings = append(u.warnings, answer.Warning{Code: answer.WarnModelUnused, Text: reply.Doubt})
		if reply.Intent != nil { // It goes last, so that a pick by number means the same with or without a model.
			offer := answer.Suggestion{Question: w.parser().Print(*reply.Intent), Intent: reply.Intent}
			if !slices.ContainsFunc(u.Suggestions, func(s answer.Suggestion) bool { return s.Question == offer.Question }) {
				u.Suggestions = append(u.Suggestions, offer)
			}
		}
	}
	return nil
}
