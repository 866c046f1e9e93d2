// Package fault defines the coded errors that every way into FloatChat reports.
// A Message is fit for a user; a cause, which may hold driver text, is for the log alone.
package fault

import (
	"context"
	"errors"
	"fmt"
)

// Code lets a client branch on an error without reading its message.
type Code string

// The codes shared by GraphQL, MCP, HTTP and the command line.
const (
	QueryParseError   Code = "QUERY_PARSE_ERROR"
	QueryAmbiguous    Code = "QUERY_AMBIGUOUS"
	QueryTimeout      Code = "QUERY_TIMEOUT"
	DataNotFound      Code = "DATA_NOT_FOUND"
	DataQualityLow    Code = "DATA_QUALITY_LOW"
	ServerUnavailable Code = "SERVER_UNAVAILABLE"
	RateLimitExceeded Code = "RATE_LIMIT_EXCEEDED"
	InvalidAPIKey     Code = "INVALID_API_KEY" //nolint:gosec // The name of an error, not a credential.
	SecurityViolation Code = "SECURITY_VIOLATION"
	InvalidInput      Code = "INVALID_INPUT"
	Cancelled         Code = "CANCELLED"
	InternalError     Code = "INTERNAL_ERROR"
)

// Stage is the part of a run in which an error arose.
type Stage string

// The stages of a run, in order.
const (
	StageInput     Stage = "INPUT"
	StageInterpret Stage = "INTERPRET"
	StagePlan      Stage = "PLAN"
	StageExecute   Stage = "EXECUTE"
)

// Error is an error that can be shown to a user.
type Error struct {
	Code        Code     `json:"code"`
	Message     string   `json:"message"`
	Stage       Stage    `json:"stage,omitempty"`
	Suggestions []string `json:"suggestions,omitempty"`
	RequestID   string   `json:"requestId,omitempty"`
	// RetryAfterSeconds is how long a caller that was turned away should wait, or zero.
	RetryAfterSeconds int `json:"retryAfterSeconds,omitempty"`
	cause             error
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// New returns an error with the given code and message.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid returns the refusal of a user's input.
func Invalid(format string, args ...any) *Error {
	e := New(InvalidInput, format, args...)
	e.Stage = StageInput
	return e
}

// Because records the cause, which is logged and never shown.
func (e *Error) Because(cause error) *Error {
	e.cause = cause
	return e
}

// Suggest adds things the user could try.
func (e *Error) Suggest(suggestions ...string) *Error {
	e.Suggestions = append(e.Suggestions, suggestions...)
	return e
}

// From returns a copy of the coded error in err's chain. Any other error is hidden behind a general message.
func From(err error) *Error {
	if coded, ok := errors.AsType[*Error](err); ok {
		clone := *coded
		return &clone
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return New(QueryTimeout, "The question took too long to answer.").Because(err).Suggest("Name a smaller place or a shorter period.")
	case errors.Is(err, context.Canceled):
		return New(ServerUnavailable, "The work was stopped before it finished.").Because(err)
	default:
		return New(InternalError, "Something went wrong inside FloatChat. Its log has the details.").Because(err)
	}
}
