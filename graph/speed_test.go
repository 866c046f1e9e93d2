package graph_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/graph"
	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/cache"
	"floatchat/internal/gazetteer"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/plan"
	"floatchat/internal/testenv"
	"floatchat/resolvers"
	"floatchat/storage"
)

// bench is the API over the whole corpus.
type bench struct {
	store   *storage.Store
	answers *assistant.Assistant
	url     string
}

func succeed(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkRuns(b *testing.B) {
	paths, _ := ingest.Walk([]string{testenv.Corpus(b)})
	store, err := storage.Open(b.Context(), b.TempDir())
	succeed(b, err)
	defer store.Close()
	succeed(b, ingest.Files(b.Context(), store, paths, func([]ingest.FileResult) {}))
	models, err := llm.New(llm.Config{})
	succeed(b, err)
	quiet := slog.New(slog.DiscardHandler)
	answers := assistant.New(assistant.Parts{Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: gazetteer.Builtin(), Log: quiet})
	defer answers.Close()
	server := httptest.NewServer(graph.NewHandler(resolvers.New(resolvers.Services{Assistant: answers}), graph.Parts{Log: quiet}))
	defer server.Close()

	on := bench{store, answers, server.URL}
	b.Run("planning", on.planning)
	b.Run("cached", on.cached)
	b.Run("first event", on.firstEvent)
	b.Run("estimates", on.estimates)
}

func reportSpread(b *testing.B, values []float64, unit string) {
	slices.Sort(values)
	b.ReportMetric(values[len(values)/2], "median-"+unit)
	b.ReportMetric(values[len(values)*95/100], "p95-"+unit)
}

func since(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// variedIntents are resolved, and differ from each other.
func variedIntents(count int) (all []intent.Intent) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for len(all) < count {
		if in, _, err := intent.Resolve(intenttest.Random(random, "1902671", "2902093"), intenttest.Now); err == nil && !in.Recent && !seen[in.Key()] {
			all, seen[in.Key()] = append(all, in), true
		}
	}
	return all
}

func (on bench) planning(b *testing.B) {
	engine := &plan.Engine{Data: on.store, Places: gazetteer.Builtin(), Cache: cache.New(on.store.Journal(), cache.DefaultBytes, nil), Costs: plan.NewCosts(memory.New(on.store))}
	defer engine.Cache.Close()
	session := engine.Open(intenttest.Now)
	defer session.Close()
	intents, times := variedIntents(200), []float64{}
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		_, err := session.Plan(b.Context(), intents[i%len(intents)], plan.Wants{Charts: true, Explain: true, Deadline: assistant.DefaultDeadline})
		times = append(times, since(start))
		succeed(b, err)
	}
	reportSpread(b, times, "ms")
}

func (on bench) post(b *testing.B, accept, query string) *http.Response {
	body, _ := json.Marshal(vars{"query": query})
	request, err := http.NewRequestWithContext(b.Context(), http.MethodPost, on.url, bytes.NewReader(body))
	succeed(b, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {accept}}
	response, err := http.DefaultClient.Do(request)
	succeed(b, err)
	return response
}

func (on bench) get(b *testing.B, query string) string {
	response := on.post(b, "application/json", query)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	succeed(b, err)
	return string(text)
}

// cached asks in words, so it also pays for parsing, preferences and the score.
func (on bench) cached(b *testing.B) {
	const ask = `mutation { ask(input: {question: "mean SST in the Arabian Sea in 2023"}) { run { answer {
		status text headline { value unit } table { rows } evidence { profiles floats } charts { title pngUrl } plan { steps { cached } } } } } }`
	on.get(b, ask)
	var times []float64
	for b.Loop() {
		start := time.Now()
		reply := on.get(b, ask)
		if times = append(times, since(start)); !strings.Contains(reply, "ANSWERED") || strings.Contains(reply, `"cached":false`) {
			b.Fatal(reply)
		}
	}
	reportSpread(b, times, "ms")
}

// firstEvent times a question that is not cached, from before it is asked until a subscriber has its first event.
func (on bench) firstEvent(b *testing.B) {
	var times []float64
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		var asked struct {
			Data struct {
				Ask struct{ Run struct{ ID string } }
			}
		}
		succeed(b, json.Unmarshal([]byte(on.get(b, fmt.Sprintf(`mutation { ask(input: {question: "SST within %d km of 15N 65E"}) { run { id } } }`, 500+i))), &asked))
		response := on.post(b, "text/event-stream", fmt.Sprintf(`subscription { runEvents(runId: %q) { __typename } }`, asked.Data.Ask.Run.ID))
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if strings.Contains(lines.Text(), "Interpreted") {
				times = append(times, since(start))
			}
		}
		response.Body.Close()
	}
	reportSpread(b, times, "ms")
}

// estimates learns from 100 varied runs, and then gives the factor by which the estimates of 100 others are off.
func (on bench) estimates(b *testing.B) {
	var plans, steps []float64
	off := func(estimate, actual float64) float64 { return math.Max(estimate/actual, actual/estimate) }
	for b.Loop() {
		for i, in := range variedIntents(200) {
			a, err := on.answers.Answer(b.Context(), assistant.Request{Intent: &in, Now: intenttest.Now}, nil)
			if succeed(b, err); i < 100 || a.Status == answer.Partial || a.Plan.Steps[0].Cached {
				continue
			}
			var actual float64
			for _, step := range a.Plan.Steps {
				if step.Actual != nil && !step.Cached {
					actual, steps = actual+step.Actual.Milliseconds, append(steps, off(step.Estimate.Milliseconds, step.Actual.Milliseconds))
				}
			}
			plans = append(plans, off(a.Plan.EstimatedMilliseconds, actual))
		}
	}
	reportSpread(b, plans, "factor/plan")
	reportSpread(b, steps, "factor/step")
}
