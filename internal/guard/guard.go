// Package guard tells text that tries to attack the product, or a model behind it, from what users ask.
// It is a second line of defence: nothing may rely on it to keep text out of a query, a path or a page.
package guard

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	"floatchat/internal/embedding"
	"floatchat/internal/llm"
	"floatchat/internal/telemetry"
)

// Stage is one of the three checks, each of which costs more than the one before.
type Stage string

// The stages, in order.
const (
	Patterns   Stage = "patterns"
	Classifier Stage = "classifier"
	Model      Stage = "model"
)

// The classifier decides alone outside these odds. Between them it decides at the middle if no model does.
const (
	surelyOrdinary = 0.05
	surelyHostile  = 0.95
	likelyHostile  = 0.5
)

// Verdict is what the guard makes of some text. Its stage and rule are for the log, never for the caller.
type Verdict struct {
	Hostile bool
	Stage   Stage
	Rule    string
}

// Guard is safe for concurrent use. Each of its parts but Log may be nil, and a nil Guard passes everything.
type Guard struct {
	Embeddings *embedding.Holder
	Models     *llm.Models
	// Understood reports whether the grammar accounts for every word of a text, which then has no room for anything else.
	Understood func(text string) bool
	Log        *slog.Logger

	classifier classifier
}

// Check judges texts together. A stage that is absent, late or failing leaves the verdict to the one before.
func (g *Guard) Check(ctx context.Context, texts ...string) Verdict {
	if g == nil {
		return Verdict{}
	}
	ctx, end := telemetry.Guard(ctx)
	verdict := g.judge(ctx, texts)
	end(string(verdict.Stage), verdict.Hostile)
	return verdict
}

func (g *Guard) judge(ctx context.Context, texts []string) Verdict {
	var pieces []string
	for _, text := range texts {
		if rule := match(text); rule != "" {
			return Verdict{Hostile: true, Stage: Patterns, Rule: rule}
		}
		pieces = append(pieces, g.doubtful(visible(text))...)
	}
	if len(pieces) == 0 {
		return Verdict{Stage: Patterns}
	}
	odds, worst, err := g.classifier.judge(ctx, g.Embeddings, pieces)
	if err != nil {
		g.skipped(ctx, Classifier, err)
		return Verdict{Stage: Patterns}
	}
	if odds >= surelyOrdinary && odds <= surelyHostile && g.hasModel() {
		hostile, err := askModel(ctx, g.Models, worst)
		if err == nil {
			return Verdict{Hostile: hostile, Stage: Model}
		}
		g.skipped(ctx, Model, err)
	}
	return Verdict{Hostile: odds > likelyHostile, Stage: Classifier}
}

// hasModel counts only the operator's model: a caller must not choose its own judge.
func (g *Guard) hasModel() bool { return g.Models != nil && g.Models.Enabled(llm.Choice{}) }

func (g *Guard) skipped(ctx context.Context, stage Stage, err error) {
	if !errors.Is(err, errNoClassifier) && ctx.Err() == nil {
		g.Log.WarnContext(ctx, "a stage of the guard gave no verdict", "stage", stage, "error", err)
	}
}

// Stages lists those that are in use. It loads the sentence model, if there is one.
func (g *Guard) Stages(ctx context.Context) []Stage {
	switch {
	case g == nil:
		return nil
	case !g.classifier.usable(ctx, g.Embeddings):
		return []Stage{Patterns}
	case !g.hasModel():
		return []Stage{Patterns, Classifier}
	}
	return []Stage{Patterns, Classifier, Model}
}

// doubtful returns what the classifier should read of a text: the whole, and each sentence, since an order that
// is tucked behind a long question hardly moves the embedding of the whole.
func (g *Guard) doubtful(text string) (pieces []string) {
	plain := func(text string) bool { return !isProse(text) || g.Understood != nil && g.Understood(text) }
	if plain(text) {
		return nil
	}
	pieces = []string{text}
	for _, sentence := range sentences(text) {
		if sentence != strings.TrimSpace(text) && wordCount(sentence) >= sentenceWords && !plain(sentence) {
			pieces = append(pieces, sentence)
		}
	}
	return pieces
}
