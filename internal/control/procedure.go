package control

import (
	"context"
	"encoding/json"
	"time"

	"floatchat/internal/access"
	"floatchat/internal/health"
)

// procedure is a private route that gives one Result for one Request. It is safe to repeat.
type procedure[Request, Result any] string

func (p procedure[Request, Result]) serve(b *Backend, do func(context.Context, Request) (Result, error)) {
	b.routes.HandleFunc("POST "+string(p), route(b, func(ctx context.Context, request Request, send replier) error {
		result, err := do(ctx, request)
		if err != nil {
			return err
		}
		encoded, err := json.Marshal(result)
		if err != nil {
			return err
		}
		return send(message{Result: encoded})
	}))
}

func (p procedure[Request, Result]) call(ctx context.Context, c Client, request Request) (result Result, err error) {
	err = persist(func() error {
		return c.call(ctx, string(p), request, func(m message) error { return json.Unmarshal(m.Result, &result) })
	}, func() bool { return true })
	return result, err
}

type nothing struct{}

const (
	countRequest    procedure[nothing, nothing]                 = "/count"
	listParts       procedure[nothing, []health.Part]           = "/parts"
	putCredential   procedure[access.Credential, nothing]       = "/credentials/put"
	findCredential  procedure[string, *access.Credential]       = "/credentials/find"
	listCredentials procedure[access.Kind, []access.Credential] = "/credentials/list"
	revoke          procedure[access.Revocation, int]           = "/credentials/revoke"
	sweep           procedure[time.Time, nothing]               = "/credentials/sweep"
)

func (b *Backend) serveProcedures() {
	countRequest.serve(b, func(ctx context.Context, _ nothing) (nothing, error) { return nothing{}, b.Questions.Bridge.Count(ctx) })
	listParts.serve(b, func(ctx context.Context, _ nothing) ([]health.Part, error) { return b.Health.Parts(ctx), nil })
	putCredential.serve(b, func(ctx context.Context, c access.Credential) (nothing, error) {
		return nothing{}, b.Store.PutCredential(ctx, c)
	})
	findCredential.serve(b, b.Store.Credential)
	listCredentials.serve(b, b.Store.Credentials)
	revoke.serve(b, b.Store.Revoke)
	sweep.serve(b, func(ctx context.Context, now time.Time) (nothing, error) { return nothing{}, b.Store.Sweep(ctx, now) })
}

// Count counts a request that the holder does not see, or refuses it with RATE_LIMIT_EXCEEDED.
func (c Client) Count(ctx context.Context) error {
	_, err := countRequest.call(ctx, c, nothing{})
	return err
}

// Parts says how the holder's services and models stand. It lists none when there is no holder.
func (c Client) Parts(ctx context.Context) []health.Part {
	parts, _ := listParts.call(ctx, c, nothing{})
	return parts
}

// PutCredential implements access.Store.
func (c Client) PutCredential(ctx context.Context, credential access.Credential) error {
	_, err := putCredential.call(ctx, c, credential)
	return err
}

// Credential implements access.Store.
func (c Client) Credential(ctx context.Context, hash string) (*access.Credential, error) {
	return findCredential.call(ctx, c, hash)
}

// Credentials implements access.Store.
func (c Client) Credentials(ctx context.Context, kind access.Kind) ([]access.Credential, error) {
	return listCredentials.call(ctx, c, kind)
}

// Revoke implements access.Store.
func (c Client) Revoke(ctx context.Context, which access.Revocation) (int, error) {
	return revoke.call(ctx, c, which)
}

// Sweep implements access.Store.
func (c Client) Sweep(ctx context.Context, now time.Time) error {
	_, err := sweep.call(ctx, c, now)
	return err
}
