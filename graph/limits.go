package graph

import (
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"floatchat/internal/fault"
)

// The limits on a request. docs/api.md states them.
const (
	// MaxRequestBytes bounds a body, and a message on a socket.
	MaxRequestBytes = 1 << 20
	MaxTokens       = 20_000
	// MaxSelections bounds the fields and fragment spreads as they are written, since validation compares each pair.
	MaxSelections = 1000
	// MaxRepeats bounds the fields of one name, since validation makes an error of each pair that conflicts.
	MaxRepeats = 100
	// MaxDepth leaves room for the introspection query, which is 15 fields deep.
	MaxDepth = 20
	// MaxCost is roughly the number of values in the largest response.
	MaxCost = 1_000_000
)

// limits refuses a query that is too long before it is validated, and one that is too costly before it runs.
type limits struct{}

func (limits) ExtensionName() string { return "Limits" }

func (limits) Validate(graphql.ExecutableSchema) error { return nil }

func (limits) MutateOperationParameters(_ context.Context, params *graphql.RawParams) *gqlerror.Error {
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: params.Query}, MaxTokens)
	if err != nil {
		if strings.Contains(err.Error(), "exceeded token limit") {
			return asInvalid(fault.Invalid("The query is longer than the limit of %d tokens.", MaxTokens).Suggest("Pass long lists as variables."))
		}
		return nil // gqlgen meets the same syntax error, and reports it
	}
	selections, repeats := 0, map[string]int{}
	for _, operation := range document.Operations {
		selections += countSelections(operation.SelectionSet, repeats)
	}
	for _, fragment := range document.Fragments {
		selections += countSelections(fragment.SelectionSet, repeats)
	}
	if selections > MaxSelections {
		return asInvalid(fault.Invalid("The query names %d fields and fragments, and the limit is %d.", selections, MaxSelections).
			Suggest("Write repeated fields once, as a fragment."))
	}
	for name, count := range repeats {
		if count > MaxRepeats {
			return asInvalid(fault.Invalid("The query names %.40q %d times, and the limit is %d.", name, count, MaxRepeats).Suggest("Write repeated fields once, as a fragment."))
		}
	}
	return nil
}

func countSelections(set ast.SelectionSet, repeats map[string]int) int {
	count := len(set)
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			if selection.Name != "__typename" || selection.Alias != selection.Name || len(selection.Arguments) > 0 { // Clients add a plain one everywhere.
				repeats[selection.Alias]++
			}
			count += countSelections(selection.SelectionSet, repeats)
		case *ast.InlineFragment:
			count += countSelections(selection.SelectionSet, repeats)
		}
	}
	return count
}

func (limits) MutateOperationContext(ctx context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	refusal := checkCarrier(requestOf(ctx).carrier, operation.Operation.Operation)
	if refusal == nil {
		refusal = checkSize(measure(operation.Operation, operation.Variables))
	}
	if refusal == nil {
		return nil
	}
	return asInvalid(refusal)
}

// asInvalid makes each transport treat a refusal as it does an invalid query. The client gets the refusal's own code.
func asInvalid(refusal *fault.Error) *gqlerror.Error {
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
