package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"floatchat/internal/user"
)

// Caller is where a call comes from.
type Caller struct {
	// ID tells the local user's callers apart: an address, or a kind of command.
	ID string `json:"id"`
	// Remote is set for one of a server that has a sign-in, or is public.
	Remote bool `json:"remote"`
	// Origin starts the URLs that the caller can follow. It is empty for one who reached no server.
	Origin string `json:"origin"`
	// Paid is set when the request is part of one that has been counted.
	Paid bool `json:"paid"`
}

// terminal is the caller of a command that names none.
const terminal = "terminal"

// callerHeader carries a Caller and a user to the process that holds the data folder. From a network it is always overwritten.
const callerHeader = "Floatchat-Caller"

type signature struct {
	Caller
	User user.User `json:"user"`
}

// Sign puts a context's caller and user on a request for the holder.
func Sign(ctx context.Context, header http.Header) {
	encoded, _ := json.Marshal(signature{CallerOf(ctx), user.Of(ctx)})
	header.Set(callerHeader, string(encoded))
}

// Signed returns a request's context with what Sign put on it. A request without that is the terminal's.
func Signed(r *http.Request) context.Context {
	s := signature{User: user.Local}
	if text := r.Header.Get(callerHeader); text != "" && json.Unmarshal([]byte(text), &s) != nil {
		s.User = user.User{}
	}
	return user.With(WithCaller(r.Context(), s.Caller), s.User)
}

type callerKey struct{}

// WithCaller says where a context's work comes from.
func WithCaller(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// CallerOf returns where a context's work comes from.
func CallerOf(ctx context.Context) Caller {
	c, _ := ctx.Value(callerKey{}).(Caller)
	c.ID = cmp.Or(c.ID, terminal)
	return c
}

// accountOf returns whom a call is counted against.
func accountOf(ctx context.Context) string {
	if caller := CallerOf(ctx); !caller.Remote {
		return caller.ID
	}
	return user.Of(ctx).Account()
}
