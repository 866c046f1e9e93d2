package access

import (
	"context"
	"time"

	"floatchat/internal/fault"
)

// RecheckInterval is how long a socket or a stream outlives its credential.
const RecheckInterval = 10 * time.Second

// ErrStale is the refusal of a credential that is not, or is no longer, valid.
func ErrStale() error {
	return unidentified("The token or the session is unknown, has expired, or was revoked.")
}

// Identify returns the valid credential of a kind that has a secret, or INVALID_API_KEY.
func Identify(ctx context.Context, store Store, kind Kind, secret string) (*Credential, error) {
	found, err := store.Credential(ctx, Hash(secret))
	if err != nil {
		return nil, err
	} else if found == nil || found.Kind != kind || found.Expired(time.Now()) {
		return nil, ErrStale()
	}
	return found, nil
}

// While returns a context that ends once identify refuses its credential. A store that cannot be reached does not end it.
func While(ctx context.Context, identify func(context.Context) error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		for looks := time.Tick(RecheckInterval); ; {
			select {
			case <-ctx.Done():
				return
			case <-looks:
			}
			if err := identify(ctx); err != nil && fault.From(err).Code == fault.InvalidAPIKey {
				cancel()
			}
		}
	}()
	return ctx, cancel
}
