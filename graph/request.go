package graph

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/gorilla/websocket"

	"floatchat/internal/fault"
)

// carrier is the way that a request came, which decides the operations that it may hold.
type carrier int

const (
	byPost carrier = iota
	byGet
	byEventStream
	bySocket
)

// request is an HTTP request, or one operation on a socket.
type request struct {
	id      string
	carrier carrier
	// logged holds the causes that are in the log already: a batch that fails gives one to each of its items.
	logged sync.Map
}

type requestKey struct{}

func withRequest(ctx context.Context, by carrier) context.Context {
	return context.WithValue(ctx, requestKey{}, &request{id: rand.Text()[:16], carrier: by})
}

func requestOf(ctx context.Context) *request { return ctx.Value(requestKey{}).(*request) }

// RequestID returns the ID under which the errors of a resolver's request are logged.
func RequestID(ctx context.Context) string { return requestOf(ctx).id }

func identifySocketOperations(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	if requestOf(ctx).carrier == bySocket {
		ctx = withRequest(ctx, bySocket)
	}
	return next(ctx)
}

func carrierOf(r *http.Request) carrier {
	switch {
	case r.Header.Get("Upgrade") != "":
		return bySocket
	case r.Method == http.MethodGet:
		return byGet
	case transport.SSE{}.Supports(r):
		return byEventStream
	}
	return byPost
}

// admit gives a request its ID, and refuses a malformed one before gqlgen would, since gqlgen's refusals have no code
// and echo the body.
func admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			r.Header.Del("Upgrade") // some clients offer HTTP/2 this way, and gqlgen would take it for a socket
		}
		r = r.WithContext(withRequest(r.Context(), carrierOf(r)))
		w.Header().Set("X-Request-Id", RequestID(r.Context()))
		w.Header().Set("Cache-Control", "no-store")

		var status int
		var refusal *fault.Error
		switch {
		case requestOf(r.Context()).carrier == bySocket:
		case r.Method == http.MethodGet:
			status, refusal = checkURL(r.URL)
		case r.Method == http.MethodPost:
			status, refusal = checkBody(w, r)
		default:
			w.Header().Set("Allow", "GET, POST")
			status, refusal = http.StatusMethodNotAllowed, fault.Invalid("Send GraphQL by POST or GET, not by %.20s.", r.Method)
		}
		if refusal != nil {
			w.Header().Set("Content-Type", "application/json")
			transport.SendError(w, status, shown(r.Context(), refusal))
			return
		}
		next.ServeHTTP(w, r)
	})
}

const exampleBody = `{"query": "{ status { profiles } }"}`

func checkURL(address *url.URL) (int, *fault.Error) {
	values, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return http.StatusBadRequest, fault.Invalid("The URL cannot be read: %v.", err)
	}
	if values.Get("query") == "" {
		return http.StatusBadRequest, fault.Invalid("The URL has no query parameter.").Suggest("Open /graphiql to explore the API.")
	}
	for _, name := range []string{"variables", "extensions"} {
		if text := values.Get(name); text != "" && json.Unmarshal([]byte(text), new(map[string]any)) != nil {
			return http.StatusBadRequest, fault.Invalid("The %s parameter is not a JSON object.", name)
		}
	}
	return http.StatusOK, nil
}

// checkBody reads the body, and puts it back.
func checkBody(w http.ResponseWriter, r *http.Request) (int, *fault.Error) {
	if mediaType, _, err := mime.ParseMediaType(r.Header.Get("Content-Type")); err != nil || mediaType != "application/json" {
		return http.StatusUnsupportedMediaType, fault.Invalid("The request's Content-Type must be application/json.")
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxRequestBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge, fault.Invalid("The request is larger than the limit of %d bytes.", MaxRequestBytes)
	}
	if err != nil {
		return http.StatusBadRequest, fault.Invalid("The request's body did not arrive whole.")
	}
	var params graphql.RawParams
	err = json.Unmarshal(body, &params)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return http.StatusBadRequest, fault.Invalid("The request's body is not JSON: %v.", syntax).Suggest(exampleBody)
	}
	if err != nil || strings.TrimSpace(params.Query) == "" {
		return http.StatusBadRequest, fault.Invalid("The request's body must be one object, with a string as query and an object as variables.").Suggest(exampleBody)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return http.StatusOK, nil
}
