package control

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"floatchat/internal/access"
	"floatchat/internal/assistant"
	"floatchat/internal/bridge"
	"floatchat/internal/download"
	"floatchat/internal/fault"
	"floatchat/internal/health"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/knowledge"
	"floatchat/internal/quota"
	"floatchat/internal/server"
	"floatchat/internal/simulate"
	"floatchat/internal/takeaway"
	"floatchat/internal/telemetry"
	"floatchat/internal/work"
)

// Store is the part of storage that the routes use.
type Store interface {
	ingest.Store
	access.Store
	Close() error
}

// Parts is what a Backend serves.
type Parts struct {
	Store     Store
	Questions bridge.Questions
	Work      *work.Service
	Knowledge *knowledge.Base
	Health    *health.Board
	// API is called once, when GraphQL is first asked for.
	API func() http.Handler
	// Tools serves server.RESTRoute, and CloseTools ends what they have started.
	Tools      http.Handler
	CloseTools func()
	// BackUp writes an archive of the data folder.
	BackUp func(context.Context, io.Writer) error
	// Attend runs for as long as a server does.
	Attend func(context.Context)
	Log    *slog.Logger
}

// Backend serves the routes, and owns the store, the assistant, the knowledge base and the jobs. It is a host.Backend.
type Backend struct {
	Parts
	routes *http.ServeMux

	leaving context.Context
	leave   context.CancelFunc
	// serving is held for reading by each request, so that Close can wait for them.
	serving sync.RWMutex
	// asking holds the context of each question and download under way.
	asking sync.Map
	// downloads bounds the files that are made as they are read, since a slow reader holds a view of the store all that time.
	downloads quota.Quota
}

// NewBackend returns the holder's side.
func NewBackend(parts Parts) *Backend {
	parts.API = sync.OnceValue(parts.API)
	b := &Backend{Parts: parts, routes: http.NewServeMux()}
	b.downloads = quota.Quota{What: "downloads are under way", Most: MaxDownloads, Each: MaxDownloadsEach}
	b.leaving, b.leave = context.WithCancel(context.Background())
	b.routes.HandleFunc("POST "+askRoute, b.counted(route(b, b.ask)))
	b.routes.HandleFunc("POST "+ingestRoute, route(b, b.ingest))
	b.routes.HandleFunc("POST "+documentsRoute, route(b, b.ingestDocuments))
	b.routes.HandleFunc("POST "+demoRoute, route(b, b.demo))
	b.routes.HandleFunc("POST "+submitRoute, route(b, b.submit))
	b.routes.HandleFunc("POST "+followRoute, route(b, b.follow))
	b.routes.HandleFunc("POST "+cancelRoute, route(b, b.cancel))
	b.routes.HandleFunc("POST "+attendRoute, route(b, b.attend))
	b.serveProcedures()
	b.routes.HandleFunc(graphQLRoute, b.graphQL)
	files := download.Handler(b.Questions.Assistant, b.Log)
	for route, serve := range map[string]http.HandlerFunc{
		takeaway.ExportsRoute: b.fewAtOnce(files), takeaway.ChartsRoute: files.ServeHTTP,
		"GET " + server.JobFilesRoute: b.Work.ServeFile, "GET " + backupRoute: b.backUp, server.RESTRoute: b.Tools.ServeHTTP,
	} {
		b.routes.HandleFunc(route, b.counted(func(w http.ResponseWriter, r *http.Request) {
			b.asking.Store(r.Context(), nil)
			defer b.asking.Delete(r.Context())
			serve(w, r)
		}))
	}
	return b
}

func (b *Backend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.serving.RLock()
	defer b.serving.RUnlock()
	now, _ := intent.ParseTime(r.Header.Get(clockHeader))
	ctx := telemetry.Receive(assistant.WithClock(bridge.Signed(r), now), r.Header)
	w.Header().Set(telemetry.RequestHeader, telemetry.RequestID(ctx))
	b.routes.ServeHTTP(w, r.WithContext(ctx))
}

// Drain waits for the runs under way, or until ctx ends.
func (b *Backend) Drain(ctx context.Context) { b.Questions.Drain(ctx) }

// Leave waits for the questions under way, whose readers may be slow.
// It then stops each ingest after its current commit, and closes streams and WebSockets.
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

// Close pauses the jobs, stops the runs, waits for the requests, and closes the store.
func (b *Backend) Close() error {
	b.leave()
	b.Work.Close()
	b.Questions.Close()
	b.CloseTools()
	b.serving.Lock()
	defer b.serving.Unlock()
	b.Knowledge.Close()
	return b.Store.Close()
}

// untilLeaving returns a context that also ends when this process gives the folder up.
func (b *Backend) untilLeaving(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(b.leaving, cancel)
	return ctx, func() { stop(); cancel() }
}

func (b *Backend) graphQL(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	// A socket or a subscription has no end of its own to wait for.
	if r.Header.Get("Upgrade") != "" || strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
		var release func()
		ctx, release = b.untilLeaving(ctx)
		defer release()
	}
	b.API().ServeHTTP(w, r.WithContext(ctx))
}

// replier sends a reply's messages as they come.
type replier func(message) error

func (send replier) Write(csv []byte) (int, error) { return len(csv), send(message{CSV: csv}) }

func route[Request any](b *Backend, handle func(context.Context, Request, replier) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/jsonl")
		encoder := json.NewEncoder(w)
		send := func(m message) error { return errors.Join(encoder.Encode(m), http.NewResponseController(w).Flush()) }
		var request Request
		err := json.NewDecoder(r.Body).Decode(&request)
		if err == nil {
			err = handle(r.Context(), request, send)
		} else {
			err = fault.Invalid("The request cannot be read: %.200s.", err)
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
			b.Log.ErrorContext(r.Context(), "command failed", "route", r.URL.Path, "error", err)
		}
		_ = send(message{Error: failure})
	}
}

func (b *Backend) ingest(ctx context.Context, request ingestRequest, send replier) error {
	ctx, release := b.untilLeaving(ctx)
	defer release()
	sources := make([]ingest.Source, len(request.Paths))
	for i, path := range request.Paths {
		sources[i] = ingest.Source{Path: string(path), Name: string(path), Position: request.Position}
	}
	return ingest.Sources(ctx, b.Store, sources, func(files []ingest.FileResult) { _ = send(message{Files: files}) })
}

func (b *Backend) demo(ctx context.Context, request demoRequest, send replier) error {
	counts, err := ingest.Simulated(ctx, b.Store, simulate.Demo(request.Now), func(int) {})
	if err != nil && !errors.Is(err, ingest.ErrRealData) {
		return err
	}
	return send(message{Demo: &DemoResult{Counts: counts, RealData: err != nil}})
}
