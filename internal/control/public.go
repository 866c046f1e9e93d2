package control

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"floatchat/internal/bridge"
	"floatchat/internal/server"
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
	Now time.Time
}

func (v Visitor) signed(r *http.Request) *http.Request {
	r = r.Clone(r.Context())
	v.Sign(r.Header)
	r.Header.Set(clockHeader, v.Now.Format(time.RFC3339))
	return r
}

// Public returns the handler of the holder's routes that a network may reach.
func Public(holder http.Handler, now time.Time) http.Handler {
	routes := http.NewServeMux()
	for _, route := range publicRoutes {
		routes.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			holder.ServeHTTP(w, Visitor{bridge.FromNetwork(r), now}.signed(r))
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
