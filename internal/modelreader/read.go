// Package modelreader has a language model read a question that the grammar was unsure of.
// The model writes only an Intent, and nothing that it says is taken on trust: the Intent must be valid,
// keep what the grammar understood, and owe everything else to words of the question.
package modelreader

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
)

// Models is the part of *llm.Models that reading needs.
type Models interface {
	Generate(ctx context.Context, choice llm.Choice, request llm.Request) (json.RawMessage, error)
	Name(choice llm.Choice) string
}

// Request is a question, with what is already known of it.
type Request struct {
	Question string
	Now      time.Time
	// Previous is the conversation's last Intent, if it has one.
	Previous *intent.Intent
	// Partial is what the grammar understood, with no defaults filled in, and Unexplained the words that it did not.
	// With no Partial, the model must account for the whole Intent.
	Partial     *intent.Intent
	Unexplained []string
	// Examples are remembered readings, the most relevant first.
	Examples []answer.Suggestion
	// Places defaults to the built-in gazetteer.
	Places *gazetteer.Gazetteer
}

// Reply is a model's reading. Only a Confident one may be acted on without asking the user.
type Reply struct {
	// Intent is valid, and has no defaults filled in. When the reply is not Confident, it can be offered as a reading.
	// It is nil for a question that is out of scope, and when the model wrote nonsense.
	Intent *intent.Intent
	// OutOfScope says that Argo cannot answer, and comes only with Confident.
	OutOfScope bool
	Confident  bool
	// Doubt is a sentence for the user that says why the reply is not Confident.
	Doubt string
	// Unexpressed are words of the question that the Intent leaves out, or that put it out of scope.
	Unexpressed []string
	// Assumptions say what the places that the model added were taken to cover.
	Assumptions []intent.Assumption
	Model       string
}

// Read asks the model, and once more if the reply fails a check. An error is one of llm.Models.Generate:
// nonsense is no error, but a Reply with no Intent.
func Read(ctx context.Context, models Models, choice llm.Choice, request Request) (Reply, error) {
	request.Places = cmp.Or(request.Places, gazetteer.Builtin())
	q := study(request)
	exchange := llm.Request{System: instructions(), User: q.prompt(), Schema: replySchema()}
	for range 2 {
		text, err := models.Generate(ctx, choice, exchange)
		if err != nil && !errors.Is(err, llm.ErrMalformed) {
			return Reply{}, err
		}
		reply, problem := q.judge(text)
		if problem == nil {
			reply.Model = models.Name(choice)
			return reply, nil
		}
		exchange.User += repairPrompt(text, problem)
	}
	return Reply{Doubt: "The model's reading did not fit the question.", Model: models.Name(choice)}, nil
}
