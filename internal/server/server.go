// Package server is FloatChat's front door over HTTP: it decides who may come in, and routes to the API, the files and the app.
package server

import (
	"compress/gzip"
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"floatchat/internal/takeaway"
)

// The routes of jobs. JobFilesRoute is followed by a job's ID and its file's name.
const (
	UploadsRoute  = "/uploads"
	JobFilesRoute = "/downloads/"
)

// The routes of the tools, and that by which another FloatChat's command line asks.
const (
	MCPRoute      = "/mcp"
	RESTRoute     = "/api/"
	TerminalRoute = "/terminal/ask"
)

// maxQuestionBytes is above the size of any valid request of the command line.
const maxQuestionBytes = 2 << 20

// FileRoutes are those of exports, pictures and jobs' files.
var FileRoutes = []string{takeaway.ExportsRoute, takeaway.ChartsRoute, JobFilesRoute}

// Options is what a server serves.
type Options struct {
	// API answers at /graphql, RESTRoute and TerminalRoute, and Files at FileRoutes.
	API, Files http.Handler
	// MCP answers at and under MCPRoute, unless it is nil.
	MCP http.Handler
	// Uploads answers at UploadsRoute, unless it is nil.
	Uploads http.Handler
	// App is the built web app, or nil in a binary that has none.
	App fs.FS
	// Address is the HOST:PORT that the server was told to listen on. Requests may name that host, or a loopback one.
	Address string
}

// Handler returns every route, behind the check for foreign requests.
func Handler(options Options) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("/graphql", compressingJSON(options.API))
	routes.Handle(RESTRoute, compressingJSON(options.API))
	routes.Handle("POST "+TerminalRoute, http.MaxBytesHandler(options.API, maxQuestionBytes))
	if options.MCP != nil {
		routes.Handle(MCPRoute, options.MCP)
		routes.Handle(MCPRoute+"/", options.MCP)
	}
	for _, route := range FileRoutes {
		routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Security-Policy", filePolicy)
			options.Files.ServeHTTP(w, r)
		})
	}
	if options.Uploads != nil {
		routes.Handle(UploadsRoute, options.Uploads)
	}
	routes.Handle("/", appHandler(options.App))
	return withSafeHeaders(refuseForeign(options.Address, routes))
}

// compressingJSON leaves streams alone, whose events must not wait in a buffer.
var compressingJSON, _ = gzhttp.NewWrapper( // It fails only for a level that does not exist.
	gzhttp.ContentTypes([]string{"application/json", "application/graphql-response+json"}), gzhttp.CompressionLevel(gzip.BestSpeed),
)

// contentPolicy lets a page load from this server alone, but for the map tiles that a user may turn on. Plotly and
// GraphiQL write inline styles, and the latter's style sheet holds its fonts.
const contentPolicy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob: https://tile.openstreetmap.org; " +
	"font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// filePolicy keeps a file that is opened as a page, as an SVG can be, from running script or loading anything.
const filePolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

func withSafeHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}

// grace is how long requests have to wind up once they have been cancelled.
const grace = 2 * time.Second

// Serve serves until ctx ends, and then returns nil. That cancels every request, streams and sockets too.
// It closes the listener.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Shutdown does not wait for sockets, which have left the server's hands.
	var running sync.WaitGroup
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			running.Add(1)
			defer running.Done()
			handler.ServeHTTP(w, r)
		}),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}

	patience, finish := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer finish()
	if server.Shutdown(patience) != nil {
		return server.Close()
	}
	go func() {
		running.Wait()
		finish()
	}()
	<-patience.Done()
	return nil
}
