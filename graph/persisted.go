package graph

import (
	"context"
	"crypto/sha256"
	"encoding/hex"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"floatchat/internal/fault"
)

const (
	persistedBytes = 4 << 20
	// longestPersisted is the longest query that is kept. A client sends a longer one in full each time.
	longestPersisted = 64 << 10
	// notPersisted is the code on which Apollo's clients send the query itself.
	notPersisted = "PERSISTED_QUERY_NOT_FOUND"
)

// persisted serves automatic persisted queries. gqlgen's own extension gives errors without a code, and keeps queries of any size.
type persisted struct {
	local *otter.Cache[string, string]
	// shared is nil without Redis.
	shared graphql.Cache[string]
}

func newPersisted(shared graphql.Cache[string]) persisted {
	return persisted{otter.Must(&otter.Options[string, string]{
		MaximumWeight: persistedBytes,
		Weigher:       func(hash, query string) uint32 { return uint32(len(hash) + len(query)) }, //nolint:gosec // Both are short.
	}), shared}
}

func (persisted) ExtensionName() string { return "PersistedQueries" }

func (persisted) Validate(graphql.ExecutableSchema) error { return nil }

func persistedHash(params *graphql.RawParams) string {
	extension, _ := params.Extensions["persistedQuery"].(map[string]any)
	hash, _ := extension["sha256Hash"].(string)
	return hash
}

func (p persisted) MutateOperationParameters(ctx context.Context, params *graphql.RawParams) *gqlerror.Error {
	switch hash := persistedHash(params); {
	case hash == "":
	case params.Query == "":
		if params.Query = p.recall(ctx, hash); params.Query == "" {
			err := gqlerror.Wrap(fault.New(notPersisted, "PersistedQueryNotFound"))
			errcode.Set(err, notPersisted)
			return err
		}
	case hashOf(params.Query) != hash:
		return asInvalid(fault.Invalid("The persisted query's sha256Hash is not that of its text."))
	case len(params.Query) <= longestPersisted:
		if p.local.Set(hash, params.Query); p.shared != nil {
			p.shared.Add(ctx, hash, params.Query)
		}
	}
	return nil
}

func (p persisted) recall(ctx context.Context, hash string) string {
	query, found := p.local.GetIfPresent(hash)
	if !found && p.shared != nil && len(hash) == 2*sha256.Size {
		if query, found = p.shared.Get(ctx, hash); found {
			p.local.Set(hash, query)
		}
	}
	return query
}

func hashOf(query string) string {
	sum := sha256.Sum256([]byte(query))
	return hex.EncodeToString(sum[:])
}
