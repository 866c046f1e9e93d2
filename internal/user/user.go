// Package user says whose work a context is. What is kept of a user is kept under their ID.
package user

import (
	"cmp"
	"context"
	"strings"
)

// Role is what a user may do.
type Role string

// The roles. Readers ask; administrators also load, delete and configure.
const (
	Reader        Role = "READER"
	Administrator Role = "ADMINISTRATOR"
)

// User is someone at the front door. One without a role has not been let in.
type User struct {
	ID   string `json:"id"`
	Role Role   `json:"role"`
	// Address is set for one who has not signed in, and so could take a new ID with each request.
	Address string `json:"address,omitempty"`
}

// Local is whoever can open the data folder or the database, and anyone on loopback while there is no sign-in.
var Local = User{ID: "local", Role: Administrator}

// GuestPrefix starts the ID of a stranger on a public server.
const GuestPrefix = "guest:"

// Guest returns the stranger whose browser has a mark. All those without one share an ID, under which nothing is kept.
func Guest(mark, address string) User {
	return User{ID: GuestPrefix + mark, Role: Reader, Address: address}
}

// IsGuest reports whether the user is a stranger.
func (u User) IsGuest() bool { return strings.HasPrefix(u.ID, GuestPrefix) }

// IsAnonymous reports whether the user is a stranger who cannot be told from others.
func (u User) IsAnonymous() bool { return u.ID == GuestPrefix }

// Account is what limits are counted against.
func (u User) Account() string { return cmp.Or(u.Address, u.ID) }

type key struct{}

// With returns a context whose work is a user's.
func With(ctx context.Context, u User) context.Context { return context.WithValue(ctx, key{}, u) }

// Of returns whose work a context is. Work that did not come through the front door is Local's.
func Of(ctx context.Context) User {
	if u, named := ctx.Value(key{}).(User); named {
		return u
	}
	return Local
}
