package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"floatchat/internal/fault"
)

// The limits on a request. docs/api.md states them.
const (
	// MaxRequestBytes bounds a body, and a message on a socket.
	MaxRequestBytes = 1 << 20
	MaxTokens       = 10_000
	// MaxDepth leaves room for the introspection query, which is 15 fields deep.
	MaxDepth = 20
	// MaxCost is roughly the number of values in the largest response.
	MaxCost = 1_000_000
)

// limits refuses a valid operation before any of it runs.
type limits struct{}

func (limits) ExtensionName() string { return "Limits" }

func (limits) Validate(graphql.ExecutableSchema) error { return nil }

func (limits) MutateOperationContext(ctx context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	refusal := checkCarrier(requestOf(ctx).carrier, operation.Operation.Operation)
	if refusal == nil {
		refusal = checkSize(measure(operation.Operation, operation.Variables))
	}
	if refusal == nil {
		return nil
	}
	// This code makes each transport treat the refusal as it does an invalid query. The client gets the refusal's own.
	err := gqlerror.Wrap(refusal)
	errcode.Set(err, errcode.ValidationFailed)
	return err
}

func checkCarrier(by carrier, kind ast.Operation) *fault.Error {
	switch {
	case kind == ast.Subscription && (by == byGet || by == byPost):
		return fault.Invalid("A subscription needs a stream.").Suggest("POST it with the header Accept: text/event-stream.", "Use a WebSocket.")
	case kind == ast.Mutation && by == byGet:
		return fault.Invalid("A mutation cannot be sent by GET.").Suggest("Send it by POST.")
	}
	return nil
}

func checkSize(s size) *fault.Error {
	switch {
	case s.depth > MaxDepth:
		return fault.Invalid("The query is %d fields deep, and the limit is %d.", s.depth, MaxDepth)
	case s.cost > MaxCost:
		return fault.Invalid("The query's cost is %.0f, and the limit is %d.", s.cost, MaxCost).
			Suggest("Ask for smaller pages with first, or for fewer fields.", "Use analyze for statistics.")
	}
	return nil
}
