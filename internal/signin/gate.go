// Package signin knows who sends a request: by an API token, a token of the identity provider, or the app's cookie.
package signin

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"floatchat/internal/access"
	"floatchat/internal/bridge"
	"floatchat/internal/config"
	"floatchat/internal/fault"
	"floatchat/internal/server"
	"floatchat/internal/user"
)

// Gate is a server.Gate. It keeps nothing itself, so any replica can serve any request.
type Gate struct {
	config.Access
	store access.Store
	// count counts a request against its sender's rate.
	count func(context.Context) error
	log   *slog.Logger
	// provider is nil when there is none.
	provider *provider
	routes   *http.ServeMux
}

// New returns a gate. It does not yet call the identity provider, so a server can start while that is down.
func New(policy config.Access, store access.Store, count func(context.Context) error, log *slog.Logger) *Gate {
	g := &Gate{Access: policy, store: store, count: count, log: log, routes: http.NewServeMux()}
	g.handle("GET "+sessionRoute, g.showSession)
	if policy.Mode != config.LocalMode {
		g.handle("POST "+sessionRoute, g.signInByToken)
		g.handle("DELETE "+sessionRoute, g.signOut)
	}
	if policy.Mode != config.LocalMode && policy.Provider.Issuer != "" {
		g.provider = newProvider(policy.Provider, policy.URL)
		g.handle("GET "+loginRoute, g.sendToProvider)
		g.handle("GET "+callbackRoute, g.returnFromProvider)
		g.handle("GET "+metadataRoute, g.describeResource)
		g.handle("GET "+metadataRoute+"/", g.describeResource)
	}
	return g
}

func (g *Gate) ServeHTTP(w http.ResponseWriter, r *http.Request) { g.routes.ServeHTTP(w, r) }

func (g *Gate) handle(pattern string, serve func(http.ResponseWriter, *http.Request) error) {
	g.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		r = r.WithContext(g.asStranger(r))
		if err := serve(w, r); err != nil {
			g.fail(w, r, err)
		}
	})
}

func (g *Gate) fail(w http.ResponseWriter, r *http.Request, err error) {
	if cause := fault.From(err).Unwrap(); cause != nil && r.Context().Err() == nil {
		g.log.WarnContext(r.Context(), "a sign-in failed", "error", cause)
	}
	server.Fail(w, err)
}

func (g *Gate) withCaller(r *http.Request) context.Context {
	return bridge.WithCaller(r.Context(), bridge.Caller{ID: account(g.sender(r)), Remote: g.Mode != config.LocalMode, Origin: g.origin(r)})
}

func (g *Gate) asStranger(r *http.Request) context.Context {
	return user.With(g.withCaller(r), user.User{Address: account(g.sender(r))})
}

// Identify implements server.Gate. A request ends when its credential does.
func (g *Gate) Identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sender, err := g.identify(r)
		if err != nil || sender.User.Role == "" {
			w.Header().Set("WWW-Authenticate", g.challenge(r, err))
		}
		if err != nil {
			g.fail(w, r, cmp.Or(g.count(g.asStranger(r)), err))
			return
		}
		ctx := user.With(g.withCaller(r), sender.User)
		if sender.Kind != "" {
			var release func()
			ctx, release = access.While(ctx, func(context.Context) error {
				if again, err := g.identify(r); err != nil || again.User == sender.User {
					return err
				}
				return access.ErrStale()
			})
			defer release()
		}
		passed := r.Clone(ctx)
		passed.Header.Del("Authorization") // What is behind the gate has no use for a secret.
		passed.Header.Del("Cookie")
		next.ServeHTTP(w, passed)
	})
}

// identify returns a credential without a Kind for a request that brings none.
func (g *Gate) identify(r *http.Request) (*access.Credential, error) {
	if g.Mode == config.LocalMode {
		return identifyLocally(r)
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		if token = strings.TrimSpace(token); g.provider != nil && !strings.HasPrefix(token, access.SecretPrefix) {
			return g.provider.identifyClient(r.Context(), token)
		}
		return access.Identify(r.Context(), g.store, access.Token, token)
	}
	if secret := g.cookie(r, sessionCookie); secret != "" {
		// A browser whose session has ended is a stranger's again.
		if found, err := access.Identify(r.Context(), g.store, access.Session, secret); err == nil || fault.From(err).Code != fault.InvalidAPIKey {
			return found, err
		}
	}
	stranger := user.User{Address: account(g.sender(r))}
	if mark := g.cookie(r, guestCookie); g.Mode == config.PublicMode && mark != "" {
		stranger = user.Guest(access.Hash(mark)[:32], stranger.Address)
	} else if g.Mode == config.PublicMode {
		stranger = user.Guest("", stranger.Address)
	}
	return &access.Credential{User: stranger}, nil
}

func identifyLocally(r *http.Request) (*access.Credential, error) {
	if r.Header.Get("Forwarded") != "" || slices.ContainsFunc(forwardedFor(r), func(hop netip.Addr) bool { return !hop.IsLoopback() }) {
		return nil, fault.New(fault.SecurityViolation, "This request came through a proxy, and this server has no sign-in.").
			Suggest("Start it with --access private, or --access public.")
	}
	local := user.Local
	if server.FromAnotherSite(r.Context()) {
		local = user.User{ID: "site:" + r.Header.Get("Origin"), Role: user.Reader}
	}
	return &access.Credential{User: local}, nil
}

// challenge tells an MCP client where to learn how to get a token.
func (g *Gate) challenge(r *http.Request, err error) string {
	challenge := `Bearer realm="FloatChat"`
	if err != nil && fault.From(err).Code == fault.InvalidAPIKey {
		challenge += `, error="invalid_token"`
	}
	if g.provider != nil {
		challenge += `, resource_metadata="` + g.URL + metadataRoute + resourcePath(r.URL.Path) + `"`
	}
	return challenge
}

// Sweep removes old sessions, and what guests have left, each hour until ctx ends.
func (g *Gate) Sweep(ctx context.Context) {
	for hours := time.Tick(time.Hour); g.Mode != config.LocalMode; {
		if err := g.store.Sweep(ctx, time.Now()); err != nil && ctx.Err() == nil {
			g.log.WarnContext(ctx, "old sessions were not removed", "error", err)
		}
		select {
		case <-hours:
		case <-ctx.Done():
			return
		}
	}
}
