package graph_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"floatchat/graph"
	"floatchat/internal/argo"
	"floatchat/internal/assistant"
	"floatchat/internal/bridge"
	"floatchat/internal/browse"
	"floatchat/internal/gazetteer"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/operator"
	"floatchat/internal/query"
	"floatchat/internal/starters"
	"floatchat/resolvers"
	"floatchat/storage"
	"floatchat/storage/storagetest"
)

// api is the real handler over a real store.
type api struct {
	*testing.T
	url     string
	handler http.Handler
	store   *storage.Store
	log     *logBuffer
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// option changes the services before they are served.
type option func(*storage.Store, *resolvers.Services)

func serve(t *testing.T, files []*argo.File, options ...option) *api {
	t.Helper()
	store := storagetest.Open(t)
	a := &api{T: t, store: store, log: &logBuffer{}}
	a.load(files...)
	logger := slog.New(slog.NewTextHandler(a.log, nil))
	answers := newAssistant(t, store, logger)
	services := resolvers.Services{
		Assistant: answers, History: answers, Models: answers.Models, Browser: browse.New(store, selector),
		Starters: starters.New(store, answers), Places: answers.Places, Version: "1.2.3",
	}
	for _, change := range options {
		change(store, &services)
	}
	a.handler = graph.NewHandler(resolvers.New(services), graph.Parts{Bridge: bridge.New(nil, bridge.Rates{}, logger), Log: logger})
	server := httptest.NewServer(a.handler)
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

func newAssistant(t *testing.T, store *storage.Store, logger *slog.Logger) *assistant.Assistant {
	t.Helper()
	models, err := llm.New(llm.Config{})
	if err != nil {
		t.Fatal(err)
	}
	a := assistant.New(assistant.Parts{
		Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: gazetteer.Builtin(), Log: logger,
	})
	t.Cleanup(a.Close)
	return a
}

func selector(ctx context.Context, snapshot query.Snapshot, in intent.Intent) (query.Selection, error) {
	return operator.Select(ctx, snapshot, gazetteer.Builtin(), in)
}

// through makes browsing go through a wrapper of each of the store's snapshots.
func through(wrap func(browse.Snapshot) browse.Snapshot) option {
	return func(store *storage.Store, services *resolvers.Services) {
		services.Browser = browse.New(wrappedStore{store, wrap}, selector)
	}
}

type wrappedStore struct {
	store browse.Store
	wrap  func(browse.Snapshot) browse.Snapshot
}

func (w wrappedStore) Browse(ctx context.Context) (browse.Snapshot, error) {
	snapshot, err := w.store.Browse(ctx)
	if err != nil {
		return nil, err
	}
	return w.wrap(snapshot), nil
}

func (a *api) load(files ...*argo.File) {
	a.Helper()
	if len(files) == 0 {
		return
	}
	if _, err := ingest.Simulated(a.Context(), a.store, slices.Values(files), func(int) {}); err != nil {
		a.Fatal(err)
	}
}

type vars = map[string]any

type reply struct {
	Data   json.RawMessage
	Errors []struct {
		Message    string
		Extensions struct {
			Code, Stage, RequestID string
			Suggestions            []string
		}
	}
	status int
	header http.Header
	body   string
}

func (a *api) send(method, target, body string, headers ...string) reply {
	a.Helper()
	request, err := http.NewRequestWithContext(a.Context(), method, a.url+target, strings.NewReader(body))
	if err != nil {
		a.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		a.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		a.Fatal(err)
	}
	r := reply{status: response.StatusCode, header: response.Header, body: string(text)}
	if response.Header.Get("Content-Type") != "text/event-stream" {
		a.decode(text, &r)
	}
	return r
}

func (a *api) decode(text []byte, into any) {
	a.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		a.Fatalf("%v in %.300s", err, text)
	}
}

func (a *api) encode(value any) string {
	a.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		a.Fatal(err)
	}
	return string(text)
}

func (a *api) post(query string, variables vars) reply {
	a.Helper()
	return a.send(http.MethodPost, "", a.encode(vars{"query": query, "variables": variables}))
}

// get runs an operation that must succeed, and decodes its data.
func (a *api) get(query string, variables vars, into any) {
	a.Helper()
	r := a.post(query, variables)
	if len(r.Errors) > 0 {
		a.Fatalf("%.200s: %+v\n%s", query, r.Errors, a.log)
	}
	a.decode(r.Data, into)
}

func (a *api) expect(query string, variables vars, want string) {
	a.Helper()
	var got, wanted any
	a.get(query, variables, &got)
	a.decode([]byte(want), &wanted)
	if diff := cmp.Diff(wanted, got); diff != "" {
		a.Errorf("%s (-want +got):\n%s", query, diff)
	}
}

// refused checks that the reply's first error is whole, and has the code and the words.
func (a *api) refused(r reply, code, words string) {
	a.Helper()
	if len(r.Errors) == 0 {
		a.Errorf("want %s with %q, got %.300s", code, words, r.body)
		return
	}
	first := r.Errors[0]
	if e := first.Extensions; e.Code != code || !strings.Contains(first.Message, words) || e.Stage == "" || e.RequestID == "" || e.Suggestions == nil {
		a.Errorf("want %s with %q, got %+v", code, words, first)
	}
}
