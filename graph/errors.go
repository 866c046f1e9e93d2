package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"floatchat/internal/fault"
)

// maxErrors is the most that a response lists. A batch that fails would give thousands that say the same.
const maxErrors = 20

// reporter splits an error in two: its code and message for the client, and its cause for the log.
type reporter struct{ logger *slog.Logger }

func (r reporter) present(ctx context.Context, err error) *gqlerror.Error {
	located := graphql.DefaultErrorPresenter(ctx, err)
	coded := classify(located)
	if cause := coded.Unwrap(); cause != nil && !errors.Is(cause, context.Canceled) {
		// gqlerror's own text starts with the path, which differs for each item of a batch.
		text := cause.Error()
		if errors.Is(cause, located) {
			text = located.Message
		}
		if _, seen := requestOf(ctx).logged.LoadOrStore(text, true); !seen {
			r.logger.ErrorContext(ctx, "request failed", "requestId", cmp.Or(coded.RequestID, RequestID(ctx)),
				"code", coded.Code, "path", located.Path.String(), "cause", text)
		}
	}
	result := shown(ctx, coded)
	result.Path, result.Locations = located.Path, located.Locations
	return result
}

// classify trusts a message only when it is ours, or is the GraphQL parser's or validator's.
func classify(err *gqlerror.Error) *fault.Error {
	if _, ours := errors.AsType[*fault.Error](err); ours {
		return fault.From(err)
	}
	switch err.Extensions["code"] {
	case errcode.ParseFailed:
		unreadable := fault.New(fault.QueryParseError, "%.500s", err.Message)
		unreadable.Stage = fault.StageInput
		return unreadable
	case errcode.ValidationFailed:
		if len(err.Path) > 0 { // to a variable, without which the message means little
			return fault.Invalid("%.200s: %.500s", err.Path, err.Message)
		}
		return fault.Invalid("%.500s", err.Message)
	}
	return fault.From(err)
}

func (r reporter) recover(_ context.Context, panicked any) error {
	return fault.From(fmt.Errorf("panic: %v\n%s", panicked, debug.Stack()))
}

// shown returns the error as a client sees it.
func shown(ctx context.Context, err *fault.Error) *gqlerror.Error {
	details := map[string]any{
		"code":        string(err.Code),
		"stage":       cmp.Or(err.Stage, fault.StageExecute),
		"suggestions": append([]string{}, err.Suggestions...),
		"requestId":   cmp.Or(err.RequestID, RequestID(ctx)),
	}
	if err.RetryAfterSeconds > 0 {
		details["retryAfterSeconds"] = err.RetryAfterSeconds
	}
	return &gqlerror.Error{Message: err.Message, Extensions: details}
}

func trimErrors(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	response := next(ctx)
	if response != nil && len(response.Errors) > maxErrors {
		response.Errors = response.Errors[:maxErrors]
	}
	return response
}
