// Package download serves the URLs that an Answer gives: its exports and its pictures.
// Each request runs the URL's Intent again, on the data of the moment.
package download

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/operator"
	"floatchat/internal/server"
	"floatchat/internal/takeaway"
)

// Answers runs Intents.
type Answers interface {
	Answer(ctx context.Context, request assistant.Request, sink operator.Sink) (*answer.Answer, error)
	Behind(ctx context.Context, request assistant.Request, visit assistant.Visitor) (*answer.Answer, error)
}

type handler struct {
	answers Answers
	log     *slog.Logger
	// drawing bounds the pictures in memory.
	drawing *semaphore.Weighted
}

// Handler serves takeaway.ExportsRoute and takeaway.ChartsRoute.
func Handler(answers Answers, log *slog.Logger) http.Handler {
	h := &handler{answers: answers, log: log, drawing: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}
	routes := http.NewServeMux()
	routes.Handle("GET "+takeaway.ExportsRoute+"{token}/{file}", h.route(h.export))
	routes.Handle("GET "+takeaway.ChartsRoute+"{token}/{file}", h.route(h.chart))
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		server.Fail(w, fault.New(fault.DataNotFound, "There is no such file.").Suggest("GET one of the URLs that an answer gives."))
	})
	return routes
}

func (h *handler) route(serve func(*response, *http.Request, assistant.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		reply := &response{ResponseWriter: w, headOnly: r.Method == http.MethodHead}
		in, now, err := takeaway.Token(r.PathValue("token")).Open()
		if err == nil {
			err = serve(reply, r, assistant.Request{Intent: &in, Now: now})
		}
		if err == nil || reply.headOnly && reply.started {
			return
		}
		if failure := fault.From(err); failure.Code == fault.InternalError && failure.RequestID == "" {
			h.log.Error("download failed", "file", r.PathValue("file"), "error", err)
		}
		if reply.started {
			panic(http.ErrAbortHandler) // It breaks the connection, so that half a file cannot pass for a whole one.
		}
		w.Header().Del("Content-Disposition")
		server.Fail(w, err)
	}
}

// stallLimit is how long a reader may take nothing, since an export of levels holds a snapshot open for it.
const stallLimit = 10 * time.Minute

// errReaderGone stops a file that nobody reads. It is coded, so that it is not logged as a fault.
var errReaderGone = fault.New(fault.ServerUnavailable, "The download's reader has left.")

// response knows whether it is too late to send an error.
type response struct {
	http.ResponseWriter
	headOnly, started bool
}

func (r *response) Write(content []byte) (int, error) {
	if r.started = true; r.headOnly {
		return 0, errReaderGone
	}
	_ = http.NewResponseController(r.ResponseWriter).SetWriteDeadline(time.Now().Add(stallLimit))
	n, err := r.ResponseWriter.Write(content)
	if err != nil {
		return n, errors.Join(errReaderGone, err)
	}
	return n, nil
}

// savedName is what a browser calls a file. It holds no user's text.
func savedName(name string, a *answer.Answer) string {
	if a.Simulated {
		return "floatchat-simulated-" + name
	}
	return "floatchat-" + name
}

// Describe sets the headers of a file.
func Describe(header http.Header, disposition, name, mediaType string) {
	header.Set("Content-Type", mediaType)
	header.Set("Content-Disposition", disposition+`; filename="`+name+`"`)
	header.Set("Cache-Control", "no-store")
}

// nothing says why an answer has no file to give.
func nothing(what string, a *answer.Answer) error {
	return fault.New(fault.DataNotFound, "There is %s. %s", what, a.Text)
}
