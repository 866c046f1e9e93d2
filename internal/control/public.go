package control

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"floatchat/internal/bridge"
	"floatchat/internal/server"
	"floatchat/internal/telemetry"
	"floatchat/internal/user"
)

// publicRoutes are those of the holder that read no local path. One that ends in a slash starts its paths.
var publicRoutes = slices.Concat([]string{graphQLRoute, askRoute, server.RESTRoute}, server.FileRoutes)

func isPublic(path string) bool {
	return slices.ContainsFunc(publicRoutes, func(route string) bool {
		return path == route || strings.HasSuffix(route, "/") && strings.HasPrefix(path, route)
	})
}

// Visitor is on whose behalf, and by what clock, the holder works. A zero Now is the real clock.
type Visitor struct {
	bridge.Caller
	User user.User
	Now  time.Time
}

// VisitorOf returns the sender of a request that has passed the front door.
func VisitorOf(ctx context.Context, now time.Time) Visitor {
	return Visitor{bridge.CallerOf(ctx), user.Of(ctx), now}
}

func (v Visitor) signed(r *http.Request) *http.Request {
	r = r.Clone(r.Context())
	bridge.Sign(user.With(bridge.WithCaller(r.Context(), v.Caller), v.User), r.Header)
	telemetry.Send(r.Context(), r.Header)
	r.Header.Set(clockHeader, v.Now.Format(time.RFC3339))
	return r
}

// Public returns the handler of the holder's routes that a network may reach.
func Public(holder http.Handler, now time.Time) http.Handler {
	routes := http.NewServeMux()
	for _, route := range publicRoutes {
		routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			holder.ServeHTTP(w, VisitorOf(r.Context(), now).signed(r))
		})
	}
	return routes
}

// For returns a client whose calls are the visitor's.
func (c Client) For(v Visitor) Client { return Client{Transport: visit{v, c.Transport}} }

type visit struct {
	Visitor
	next http.RoundTripper
}

func (v visit) RoundTrip(r *http.Request) (*http.Response, error) {
	return v.next.RoundTrip(v.signed(r))
}

// counted has the bridge count each request from a network. A command's own are not counted, but for its questions.
func (b *Backend) counted(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if caller := bridge.CallerOf(r.Context()); caller.Origin != "" {
			if !caller.Paid {
				if err := b.Questions.Bridge.Count(r.Context()); err != nil {
					server.Fail(w, err)
					return
				}
			}
			r = r.WithContext(bridge.Counted(r.Context()))
		}
		next(w, r)
	}
}

// So many downloads may be under way on a server with a sign-in, and so many of them for one user.
const (
	MaxDownloads     = 6
	MaxDownloadsEach = 2
)

func (b *Backend) enterDownload(ctx context.Context) (leave func(), err error) {
	if !bridge.CallerOf(ctx).Remote {
		return func() {}, nil
	}
	return b.downloads.Enter(ctx)
}

func (b *Backend) fewAtOnce(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		leave, err := b.enterDownload(r.Context())
		if err != nil {
			server.Fail(w, err)
			return
		}
		defer leave()
		next.ServeHTTP(w, r)
	}
}
