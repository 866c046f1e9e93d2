package signin

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"floatchat/internal/access"
	"floatchat/internal/config"
	"floatchat/internal/fault"
	"floatchat/internal/server"
	"floatchat/internal/user"
)

const (
	sessionRoute = server.SignInRoute + "session"

	sessionCookie = "floatchat_session"
	guestCookie   = "floatchat_guest"
	// sessionLife is also how long a change of someone's groups at the identity provider can go unnoticed.
	sessionLife = 12 * time.Hour
)

// session is what the app is told.
type session struct {
	Mode config.Mode `json:"mode"`
	// Provider is set when people can sign in at loginRoute.
	Provider bool `json:"provider"`
	// Role is null for one who has not been let in, and Name for one who has not signed in.
	Role *user.Role `json:"role"`
	Name *string    `json:"name"`
}

func (g *Gate) describe(w http.ResponseWriter, c *access.Credential) error {
	s := session{Mode: g.Mode, Provider: g.provider != nil}
	if c.User.Role != "" {
		s.Role = &c.User.Role
	}
	if c.Kind != "" {
		s.Name = &c.Name
	}
	return sendJSON(w, s)
}

func sendJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // It fails only when the reader has left.
	return nil
}

func (g *Gate) showSession(w http.ResponseWriter, r *http.Request) error {
	sender, err := g.identify(r)
	if err != nil {
		return err
	}
	if sender.User.IsGuest() {
		g.setCookie(w, r, guestCookie, cmp.Or(g.cookie(r, guestCookie), rand.Text()), access.GuestHistory)
	}
	return g.describe(w, sender)
}

func (g *Gate) signInByToken(w http.ResponseWriter, r *http.Request) error {
	const maxBodyBytes = 4096
	if err := g.count(r.Context()); err != nil {
		return err
	}
	var body struct{ Token string }
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes)).Decode(&body) != nil {
		return fault.Invalid(`Send the token as JSON: {"token": "…"}.`)
	}
	token, err := access.Identify(r.Context(), g.store, access.Token, strings.TrimSpace(body.Token))
	if err != nil {
		return err
	}
	opened := &access.Credential{User: token.User, Name: token.Name, Parent: token.Hash, Expires: token.Expires}
	if err := g.open(w, r, opened); err != nil {
		return err
	}
	return g.describe(w, opened)
}

// open starts a session that lasts no longer than c does.
func (g *Gate) open(w http.ResponseWriter, r *http.Request, c *access.Credential) error {
	if end := time.Now().Add(sessionLife); !c.Expired(end) {
		c.Expires = end
	}
	c.Kind = access.Session
	secret, err := access.Issue(r.Context(), g.store, c)
	if err == nil {
		g.setCookie(w, r, sessionCookie, secret, time.Until(c.Expires))
		g.log.InfoContext(r.Context(), "signed in", "user", c.User.ID, "role", c.User.Role)
	}
	return err
}

func (g *Gate) signOut(w http.ResponseWriter, r *http.Request) error {
	if opened, err := access.Identify(r.Context(), g.store, access.Session, g.cookie(r, sessionCookie)); err == nil {
		if _, err := g.store.Revoke(r.Context(), access.Revocation{Hash: opened.Hash}); err != nil {
			return err
		}
	} else if fault.From(err).Code != fault.InvalidAPIKey {
		return err
	}
	g.setCookie(w, r, sessionCookie, "", -time.Second)
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// cookieName has, over HTTPS, the prefix with which no other host of the domain can set it.
func (g *Gate) cookieName(r *http.Request, name string) (_ string, secure bool) {
	if strings.HasPrefix(g.origin(r), "https:") {
		return "__Host-" + name, true
	}
	return name, false
}

// cookie is empty for another site's page, which must bring a token of its own.
func (g *Gate) cookie(r *http.Request, name string) string {
	name, _ = g.cookieName(r, name)
	if cookie, err := r.Cookie(name); err == nil && !server.FromAnotherSite(r.Context()) {
		return cookie.Value
	}
	return ""
}

func (g *Gate) setCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	name, secure := g.cookieName(r, name)
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // A browser would not keep a secure cookie that came over plain HTTP.
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()), Secure: secure, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}
