package control

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"floatchat/internal/assistant"
	"floatchat/internal/download"
	"floatchat/internal/export"
	"floatchat/internal/fault"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
	"floatchat/internal/operator"
	"floatchat/internal/simulate"
)

// Store is the part of storage that the routes use.
type Store interface {
	ingest.Store
	Close() error
}

// Backend serves the routes, and owns the store and the assistant. It is a host.Backend.
type Backend struct {
	store     Store
	assistant *assistant.Assistant
	api       func() http.Handler
	log       *slog.Logger
	routes    *http.ServeMux

	leaving context.Context
	leave   context.CancelFunc
	// serving is held for reading by each request, so that Close can wait for them.
	serving sync.RWMutex
	// asking holds the context of each question and download under way.
	asking sync.Map
}

// NewBackend returns the holder's side. It calls api once, when GraphQL is first asked for.
func NewBackend(store Store, answers *assistant.Assistant, api func() http.Handler, log *slog.Logger) *Backend {
	b := &Backend{store: store, assistant: answers, api: sync.OnceValue(api), log: log, routes: http.NewServeMux()}
	b.leaving, b.leave = context.WithCancel(context.Background())
	b.routes.HandleFunc("POST "+askRoute, route(b, b.ask))
	b.routes.HandleFunc("POST "+ingestRoute, route(b, b.ingest))
	b.routes.HandleFunc("POST "+demoRoute, route(b, b.demo))
	b.routes.HandleFunc(graphQLRoute, b.graphQL)
	files := download.Handler(answers, log)
	for _, route := range fileRoutes {
		b.routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			b.asking.Store(r.Context(), nil)
			defer b.asking.Delete(r.Context())
			files.ServeHTTP(w, r)
		})
	}
	return b
}

func (b *Backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.serving.RLock()
	defer b.serving.RUnlock()
	b.routes.ServeHTTP(w, r)
}

// Leave waits for the questions under way, whose readers may be slow.
// It then stops each ingest after its current commit, and closes WebSockets.
func (b *Backend) Leave(ctx context.Context) {
	defer b.leave()
	var underWay []context.Context
	for request := range b.asking.Range {
		underWay = append(underWay, request.(context.Context))
	}
	for _, request := range underWay {
		select {
		case <-request.Done():
		case <-ctx.Done():
		}
	}
}

// Close stops the runs, waits for the requests, and closes the store.
func (b *Backend) Close() error {
	b.leave()
	b.assistant.Close()
	b.serving.Lock()
	defer b.serving.Unlock()
	return b.store.Close()
}

// untilLeaving returns a context that also ends when this process gives the folder up.
func (b *Backend) untilLeaving(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(b.leaving, cancel)
	return ctx, func() { stop(); cancel() }
}

// Public returns the handler that a network may reach: GraphQL alone, with a fixed clock unless now is zero.
func Public(holder http.Handler, now time.Time) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = graphQLRoute, ""
		r.Header.Set(clockHeader, now.Format(time.RFC3339))
		holder.ServeHTTP(w, r)
	})
}

// PublicFiles returns the handler of exports and pictures that a network may reach. Their URLs hold their own clock.
func PublicFiles(holder http.Handler) http.Handler {
	routes := http.NewServeMux()
	for _, route := range fileRoutes {
		routes.Handle(route, holder)
	}
	return routes
}

func (b *Backend) graphQL(w http.ResponseWriter, r *http.Request) {
	now, _ := intent.ParseTime(r.Header.Get(clockHeader))
	ctx := assistant.WithClock(r.Context(), now)
	if r.Header.Get("Upgrade") != "" { // A socket has no end of its own to wait for.
		var release func()
		ctx, release = b.untilLeaving(ctx)
		defer release()
	}
	b.api().ServeHTTP(w, r.WithContext(ctx))
}

// replier sends a reply's messages as they come.
type replier func(message) error

func (send replier) Write(csv []byte) (int, error) { return len(csv), send(message{CSV: csv}) }

func route[Request any](b *Backend, handle func(context.Context, Request, replier) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		encoder := json.NewEncoder(w)
		send := func(m message) error { return errors.Join(encoder.Encode(m), http.NewResponseController(w).Flush()) }
		var request Request
		err := json.NewDecoder(r.Body).Decode(&request)
		if err == nil {
			err = handle(r.Context(), request, send)
		}
		if err == nil {
			_ = send(message{Done: true})
			return
		}
		if errors.Is(err, context.Canceled) || r.Context().Err() != nil {
			return // Left without an ending, the client takes its work to the next holder.
		}
		failure := fault.From(err)
		if failure.Code == fault.InternalError && failure.RequestID == "" {
			b.log.Error("command failed", "route", r.URL.Path, "error", err)
		}
		_ = send(message{Error: failure})
	}
}

func (b *Backend) ask(ctx context.Context, request askRequest, send replier) error {
	b.asking.Store(ctx, nil)
	defer b.asking.Delete(ctx)
	request.Model = llm.Choice{Provider: request.Provider, Model: request.ModelName, APIKey: llm.Key(request.ModelKey)}
	csv := export.NewCSV(send)
	var sink operator.Sink
	if request.CSV {
		sink = csv
	}
	result, err := b.assistant.Answer(ctx, request.Request, sink)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return errors.Join(csv.Flush(), send(message{Answer: encoded}))
}

func (b *Backend) ingest(ctx context.Context, request ingestRequest, send replier) error {
	ctx, release := b.untilLeaving(ctx)
	defer release()
	paths := make([]string, len(request.Paths))
	for i, path := range request.Paths {
		paths[i] = string(path)
	}
	return ingest.Files(ctx, b.store, paths, func(files []ingest.FileResult) { _ = send(message{Files: files}) })
}

func (b *Backend) demo(ctx context.Context, request demoRequest, send replier) error {
	counts, err := ingest.Simulated(ctx, b.store, simulate.Demo(request.Now))
	if err != nil && !errors.Is(err, ingest.ErrRealData) {
		return err
	}
	return send(message{Demo: &DemoResult{Counts: counts, RealData: err != nil}})
}
