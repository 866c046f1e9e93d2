package reference

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/gazetteer"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/storage/storagetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// desk is an assistant over a real store.
type desk struct{ *assistant.Assistant }

func newDesk(t *testing.T, paths []string) desk {
	t.Helper()
	store := storagetest.Open(t)
	models, err := llm.New(llm.Config{})
	must(t, err)
	d := desk{assistant.New(assistant.Parts{
		Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: gazetteer.Builtin(), Log: slog.New(slog.DiscardHandler),
	})}
	t.Cleanup(func() {
		d.Close()
		must(t, store.Close())
	})
	must(t, ingest.Files(t.Context(), store, paths, func([]ingest.FileResult) {}))
	return d
}

// ask takes words, or an Intent when they start with a brace.
func (d desk) ask(t *testing.T, question string) *answer.Answer {
	t.Helper()
	request := assistant.Request{Question: question, Now: time.Date(2025, time.October, 1, 0, 0, 0, 0, time.UTC)}
	if strings.HasPrefix(question, "{") {
		in, err := intent.Decode([]byte(question))
		must(t, err)
		request.Question, request.Intent = "", &in
	}
	a, err := d.Answer(t.Context(), request, nil)
	must(t, err)
	return a
}

// saying is a question with words that its text must have, words that a warning must have, and words that neither may.
type saying struct{ question, says, warns, never string }

func (d desk) check(t *testing.T, sayings []saying) {
	t.Helper()
	for _, s := range sayings {
		a, warned := d.ask(t, s.question), ""
		for _, warning := range a.Warnings {
			warned += " " + warning.Text
		}
		if !strings.Contains(a.Text, s.says) || !strings.Contains(warned, s.warns) || s.never != "" && strings.Contains(a.Text+warned, s.never) {
			t.Errorf("%+v\n text: %s\n warnings:%s", s, a.Text, warned)
		}
	}
}
