package chart_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/assistant"
	"floatchat/internal/gazetteer"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/slicex"
	"floatchat/storage"
	"floatchat/storage/storagetest"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// fileOf writes profiles that all have the same parameters to one file.
func fileOf(tb testing.TB, profiles []argotest.Profile) string {
	var copies []*argo.Copy
	for _, profile := range profiles {
		copies = append(copies, profile.Copy())
	}
	path := filepath.Join(tb.TempDir(), "profiles.nc")
	must(tb, os.WriteFile(path, compose.Encode(copies...), 0o600))
	return path
}

func storeOf(tb testing.TB, paths ...string) *storage.Store {
	store := storagetest.Open(tb)
	must(tb, ingest.Files(tb.Context(), store, paths, func([]ingest.FileResult) {}))
	return store
}

// studio answers Intents over a real store.
type studio struct{ *assistant.Assistant }

func newStudio(t *testing.T, paths ...string) studio {
	store := storeOf(t, paths...)
	models, err := llm.New(llm.Config{})
	must(t, err)
	s := studio{assistant.New(assistant.Parts{
		Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: gazetteer.Builtin(), Log: slog.Default(),
	})}
	t.Cleanup(s.Close)
	return s
}

// draw returns the charts of an Intent, given as JSON without its braces, after checking what must hold of any chart.
func (s studio) draw(t *testing.T, fields string) []answer.Chart {
	t.Helper()
	if !strings.Contains(fields, `"subject"`) {
		fields += `, "subject": "MEASUREMENTS"`
	}
	in, err := intent.Decode([]byte("{" + fields + "}"))
	must(t, err)
	a, err := s.Answer(t.Context(), assistant.Request{Intent: &in, Now: intenttest.Now}, nil)
	must(t, err)
	if flaw := flawOf(a); flaw != "" || len(a.Charts) == 0 {
		t.Fatalf("%s: %d charts, %s: %s", fields, len(a.Charts), flaw, a.Text)
	}
	return a.Charts
}

func flawOf(a *answer.Answer) string {
	if slices.ContainsFunc(a.Warnings, func(w answer.Warning) bool { return w.Code == answer.WarnChartFailed }) {
		return "a chart failed"
	}
	for _, chart := range a.Charts {
		if chart.Title == "" || chart.Library == "" || !strings.Contains(chart.Caption, "quality") || strings.Contains(chart.Caption, "NaN") {
			return fmt.Sprintf("%s is named %q, %q, %q", chart.Kind, chart.Title, chart.Library, chart.Caption)
		}
		if _, err := json.Marshal(chart); err != nil {
			return err.Error()
		}
		for _, s := range chart.Series {
			lengths := []int{len(s.Low), len(s.High), len(s.Colour), len(s.Width), len(s.Height), len(s.Counts), len(s.Labels)}
			switch {
			case len(s.Y) != len(s.X), len(s.Profiles) > 1 && len(s.Profiles) != len(s.X), slices.ContainsFunc(lengths, func(n int) bool { return n != 0 && n != len(s.X) }):
				return fmt.Sprintf("%q of %s is ragged", s.Name, chart.Kind)
			case s.Mark == answer.CellsMark && (len(s.Width) == 0 || len(s.Height) == 0), len(s.Colour) > 0 && chart.Colour == nil,
				s.Mark != answer.GuideMark && s.Ink == "" && len(s.Colour) == 0:
				return fmt.Sprintf("%q of %s cannot be drawn", s.Name, chart.Kind)
			}
		}
	}
	return ""
}

// text writes numbers to two decimals, with a dash for a gap.
func text(values []answer.Number) string {
	var words []string
	for _, value := range values {
		if value.Missing() {
			words = append(words, "-")
		} else {
			words = append(words, fmt.Sprint(math.Round(float64(value)*100)/100))
		}
	}
	return strings.Join(words, " ")
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectIn(t *testing.T, text, words string) {
	t.Helper()
	if !strings.Contains(text, words) {
		t.Errorf("%q does not say %q", text, words)
	}
}

func named(t *testing.T, chart answer.Chart, name string) answer.Series {
	t.Helper()
	i := slices.IndexFunc(chart.Series, func(s answer.Series) bool { return s.Name == name && !s.Dashed })
	if i < 0 {
		t.Fatalf("%q has no series %q", chart.Title, name)
	}
	return chart.Series[i]
}

func kinds(charts []answer.Chart) string {
	return fmt.Sprint(slicex.Map(charts, func(c answer.Chart) intent.ChartKind { return c.Kind }))
}

func notes(chart answer.Chart) string {
	return strings.Join(slicex.Map(chart.Annotations, func(a intent.Annotation) string { return a.Text }), "; ")
}
