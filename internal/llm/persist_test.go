package llm

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/health"
	"floatchat/internal/retry"
	"floatchat/internal/telemetry"
)

var emptyReply = chat(`"content":"{}"`, "stop")

func TestPassingFailuresAreRetried(t *testing.T) {
	for name, c := range map[string]struct {
		first http.HandlerFunc
		calls int
		code  fault.Code
	}{
		"overload":           {respond(503, ""), 2, ""},
		"dropped connection": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, 2, ""},
		"short wait":         {respond(429, "", "Retry-After", "1"), 2, ""},
		"wait past deadline": {respond(429, "", "Retry-After", "4"), 1, fault.RateLimitExceeded},
		"unnamed wait":       {respond(429, ""), 1, fault.RateLimitExceeded},
		"no credit":          {respond(429, `{"error":{"type":"insufficient_quota"}}`), 1, fault.RateLimitExceeded},
		"bad key":            {respond(401, ""), 1, fault.InvalidAPIKey},
	} {
		var failed atomic.Bool
		server := newFake(t, func(w http.ResponseWriter, r *http.Request) {
			if failed.Swap(true) {
				respond(200, emptyReply)(w, r)
			} else {
				c.first(w, r)
			}
		})
		_, err := modelsAt(t, server, Config{Provider: Compatible, Timeout: 4 * time.Second}).Generate(t.Context(), Choice{}, testRequest)
		if codeOf(err) != c.code || len(server.seen()) != c.calls {
			t.Errorf("%s: %v, after %d calls", name, err, len(server.seen()))
		}
	}
}

func TestOnlyTheOperatorsModelOpensItsCircuit(t *testing.T) {
	var status atomic.Int64
	server := newFake(t, func(w http.ResponseWriter, r *http.Request) { respond(int(status.Load()), emptyReply)(w, r) })
	models := modelsAt(t, server, Config{Provider: Compatible})
	fail := func(ctx context.Context, with int64, choice Choice, want health.State) {
		t.Helper()
		status.Store(with)
		for range retry.CircuitFailures {
			_, _ = models.Generate(ctx, choice, testRequest)
		}
		if state, detail := models.Probe(t.Context()); state != want {
			t.Fatalf("after HTTP %d for %v: %s, %s", with, choice, state, detail)
		}
	}
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	fail(late, 503, Choice{}, health.On)
	fail(t.Context(), 400, Choice{}, health.On)
	fail(t.Context(), 401, Choice{Provider: Compatible, APIKey: "wrong"}, health.On)
	fail(t.Context(), 503, Choice{Model: "other"}, health.On)
	fail(t.Context(), 503, Choice{}, health.Down)

	status.Store(200)
	before := len(server.seen())
	if _, err := models.Generate(t.Context(), Choice{}, testRequest); codeOf(err) != fault.ServerUnavailable || len(server.seen()) != before {
		t.Errorf("an open circuit let a call through: %v", err)
	}
	for provider, want := range map[Provider]health.State{Compatible: health.On, None: health.Off, Gemini: health.Down} { // Gemini has no key.
		err := models.SetDefault(provider, "")
		if state, _ := models.Probe(t.Context()); err != nil || state != want {
			t.Errorf("after a switch to %s: %s, %v", provider, state, err)
		}
	}
}

func TestTokensAreCountedAsEachProviderReportsThem(t *testing.T) {
	for body, want := range map[string]telemetry.Tokens{
		`{"usageMetadata":{"promptTokenCount":11,"candidatesTokenCount":7,"thoughtsTokenCount":3}}`: {Input: 11, Output: 10},
		`{"usage":{"prompt_tokens":11,"completion_tokens":7,"total_tokens":18}}`:                    {Input: 11, Output: 7},
		`{"usage":{"input_tokens":11,"output_tokens":7}}`:                                           {Input: 11, Output: 7},
		`{"usage":{"prompt_tokens":5,"input_tokens":5,"completion_tokens":-1}}`:                     {Input: 5},
	} {
		if got := tokensOf([]byte(body)); got != want {
			t.Errorf("%s: %+v", body, got)
		}
	}
	server := newFake(t, respond(200, `{"usage":{"input_tokens":11},"stop_reason":"refusal"}`))
	_, _ = modelsAt(t, server, Config{}).Generate(t.Context(), Choice{Provider: Anthropic, APIKey: goodKey}, testRequest)
	metrics := httptest.NewRecorder()
	(&telemetry.Monitor{Parts: new(health.Board).Parts}).Handler().ServeHTTP(metrics, httptest.NewRequest(http.MethodGet, telemetry.MetricsRoute, nil))
	if text := metrics.Body.String(); !strings.Contains(text, `{direction="input",provider="ANTHROPIC"}`) || strings.Contains(text, `{direction="input",provider="ANTHROPIC"} 0`) {
		t.Error("a refusal's tokens were not counted")
	}
}
