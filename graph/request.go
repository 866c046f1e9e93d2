package graph

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/gorilla/websocket"

	"floatchat/internal/fault"
	"floatchat/internal/telemetry"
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
	return context.WithValue(ctx, requestKey{}, &request{id: telemetry.RequestID(ctx), carrier: by})
}

func requestOf(ctx context.Context) *request { return ctx.Value(requestKey{}).(*request) }

// RequestID returns the ID under which the errors of a resolver's request are logged.
func RequestID(ctx context.Context) string { return requestOf(ctx).id }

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

// admit counts a request, and refuses a malformed one before gqlgen would, since gqlgen's refusals have no code
// and echo the body.
func (g gate) admit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			r.Header.Del("Upgrade") // some clients offer HTTP/2 this way, and gqlgen would take it for a socket
		}
		r = r.WithContext(withRequest(r.Context(), carrierOf(r)))
		w.Header().Set(telemetry.RequestHeader, RequestID(r.Context()))
		w.Header().Set("Cache-Control", "no-store")

		var status int
		var params graphql.RawParams
		var refusal *fault.Error
		switch {
		case requestOf(r.Context()).carrier == bySocket:
		case r.Method == http.MethodGet:
			status, refusal = checkURL(r.URL, &params)
		case r.Method == http.MethodPost:
			status, refusal = checkBody(w, r, &params)
		default:
			w.Header().Set("Allow", "GET, POST")
			status, refusal = http.StatusMethodNotAllowed, fault.Invalid("Send GraphQL by POST or GET, not by %.20s.", r.Method)
		}
		if err := g.count(r.Context(), params.Query); err != nil {
			status, refusal = http.StatusTooManyRequests, fault.From(err)
			w.Header().Set("Retry-After", strconv.Itoa(refusal.RetryAfterSeconds))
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

func checkURL(address *url.URL, params *graphql.RawParams) (int, *fault.Error) {
	values, err := url.ParseQuery(address.RawQuery)
	if err != nil {
		return http.StatusBadRequest, fault.Invalid("The URL cannot be read: %v.", err)
	}
	for name, object := range map[string]*map[string]any{"variables": &params.Variables, "extensions": &params.Extensions} {
		if text := values.Get(name); text != "" && json.Unmarshal([]byte(text), object) != nil {
			return http.StatusBadRequest, fault.Invalid("The %s parameter is not a JSON object.", name)
		}
	}
	if params.Query = values.Get("query"); params.Query == "" && persistedHash(params) == "" {
		return http.StatusBadRequest, fault.Invalid("The URL has no query parameter.").Suggest("Open /graphiql to explore the API.")
	}
	return http.StatusOK, nil
}

// checkBody reads the body, and puts it back.
func checkBody(w http.ResponseWriter, r *http.Request, params *graphql.RawParams) (int, *fault.Error) {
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
	err = json.Unmarshal(body, params)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return http.StatusBadRequest, fault.Invalid("The request's body is not JSON: %v.", syntax).Suggest(exampleBody)
	}
	if err != nil || strings.TrimSpace(params.Query) == "" && persistedHash(params) == "" {
		return http.StatusBadRequest, fault.Invalid("The request's body must be one object, with a string as query and an object as variables.").Suggest(exampleBody)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return http.StatusOK, nil
}
