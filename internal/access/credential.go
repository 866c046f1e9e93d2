package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"strings"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/user"
)

// Kind is what a secret is for.
type Kind string

// The kinds of credential: an API token, and the cookie of a person who has signed in to the app.
const (
	Token   Kind = "TOKEN"
	Session Kind = "SESSION"
)

// SecretPrefix starts the secrets that FloatChat makes, so that they can be told from JWTs and found by scanners.
const SecretPrefix = "floatchat_"

// Credential is what is stored of a secret.
type Credential struct {
	Hash string    `json:"hash"`
	Kind Kind      `json:"kind"`
	User user.User `json:"user"`
	// Name is the user's, for showing. Label says what a token is for.
	Name  string `json:"name"`
	Label string `json:"label"`
	// Parent is the hash of the token that a session was opened with. The session ends with it.
	Parent  string    `json:"parent"`
	Created time.Time `json:"created"`
	// Expires is zero for never.
	Expires time.Time `json:"expires"`
}

// ID names a credential to the operator. The secret cannot be worked out from it.
func (c Credential) ID() string { return c.Hash[:12] }

// Expired reports whether the credential's time has run out.
func (c Credential) Expired(now time.Time) bool { return !c.Expires.IsZero() && !now.Before(c.Expires) }

// Hash is what a secret is looked up by. A secret has 130 random bits, so a slow hash would add nothing.
func Hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Revocation picks the credential with a hash, or all those of a user.
type Revocation struct{ Hash, Owner string }

// Store keeps credentials. It caches nothing, so a change is seen at once by every replica.
type Store interface {
	PutCredential(ctx context.Context, c Credential) error
	// Credential returns nil when there is none, or when its parent is gone. It may have expired.
	Credential(ctx context.Context, hash string) (*Credential, error)
	// Credentials lists those of a kind, the oldest first.
	Credentials(ctx context.Context, kind Kind) ([]Credential, error)
	// Revoke also ends the sessions that were opened with a token, and counts all that it removed.
	Revoke(ctx context.Context, which Revocation) (int, error)
	// Sweep removes the sessions that have expired, and what guests have not used for GuestHistory.
	Sweep(ctx context.Context, now time.Time) error
}

// GuestHistory is how long a guest's conversations and memories outlast their last use.
const GuestHistory = 7 * 24 * time.Hour

// Issue stores a credential under a new secret, which it returns this once.
func Issue(ctx context.Context, store Store, c *Credential) (secret string, err error) {
	secret = SecretPrefix + rand.Text()
	c.Hash, c.Created = Hash(secret), time.Now().UTC()
	return secret, store.PutCredential(ctx, *c)
}

// Prefixes keep the users of tokens and of the identity provider apart from each other, and from FloatChat's own owners.
const (
	namedPrefix    = "user:"
	ProviderPrefix = "oidc:"
)

var userName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._@+-]{0,99}$`)

// UserID returns the ID of the user whom the operator names.
func UserID(name string) (string, error) {
	name = strings.TrimSpace(name)
	if subject, isProviders := strings.CutPrefix(name, ProviderPrefix); isProviders && subject != "" {
		return name, nil
	}
	switch name = strings.TrimPrefix(strings.ToLower(name), namedPrefix); {
	case name == user.Local.ID:
		return name, nil
	case !userName.MatchString(name):
		return "", fault.Invalid("A user's name has up to 100 letters, digits and the marks . _ @ + and -, and no space.")
	}
	return namedPrefix + name, nil
}

// NameOf is the inverse of UserID.
func NameOf(id string) string { return strings.TrimPrefix(id, namedPrefix) }
