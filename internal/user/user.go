// Package user says whose work a context is. What is kept of a user is kept under their ID.
package user

import "context"

// Role is what a user may do.
type Role string

// The roles. Readers ask; administrators also load, delete and configure.
const (
	Reader        Role = "READER"
	Administrator Role = "ADMINISTRATOR"
)

// User is someone whom the front door has let in.
type User struct {
	ID   string `json:"id"`
	Role Role   `json:"role"`
}

// Local is whoever can open the data folder or the database, and anyone on loopback while no sign-in is configured.
var Local = User{ID: "local", Role: Administrator}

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
