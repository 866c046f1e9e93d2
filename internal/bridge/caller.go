package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/netip"
)

// Caller is whom a call is counted against.
type Caller struct {
	ID string `json:"id"`
	// Remote is set for one who is not on this machine.
	Remote bool `json:"remote"`
	// Origin starts the URLs that the caller can follow. It is empty for one who reached no server.
	Origin string `json:"origin"`
}

// terminal is the caller of a command that names none.
const terminal = "terminal"

// callerHeader carries a Caller to the process that holds the data folder. From a network it is always overwritten.
const callerHeader = "Floatchat-Caller"

// FromNetwork identifies the sender of a request by its address. A household or a lab has a whole IPv6 /64 to pick from.
func FromNetwork(r *http.Request) Caller {
	sender, _ := netip.ParseAddrPort(r.RemoteAddr)
	address, scheme := sender.Addr().Unmap(), "http"
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	c := Caller{ID: address.String(), Remote: !address.IsLoopback(), Origin: scheme + "://" + r.Host}
	if network, err := address.Prefix(64); err == nil && c.Remote {
		c.ID = network.String()
	}
	return c
}

// Sign puts the caller on a request for the holder.
func (c Caller) Sign(header http.Header) {
	encoded, _ := json.Marshal(c)
	header.Set(callerHeader, string(encoded))
}

type callerKey struct{}

// Signed returns a request's context with the caller that Sign put on it.
func Signed(r *http.Request) context.Context {
	var c Caller
	_ = json.Unmarshal([]byte(r.Header.Get(callerHeader)), &c)
	return WithCaller(r.Context(), c)
}

// WithCaller says whose work a context is.
func WithCaller(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// CallerOf returns whose work a context is.
func CallerOf(ctx context.Context) Caller {
	c, _ := ctx.Value(callerKey{}).(Caller)
	c.ID = cmp.Or(c.ID, terminal)
	return c
}
