package server

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strconv"

	"floatchat/internal/fault"
	"floatchat/internal/telemetry"
)

var statuses = map[fault.Code]int{
	fault.InvalidInput:      http.StatusBadRequest,
	fault.QueryParseError:   http.StatusBadRequest,
	fault.QueryAmbiguous:    http.StatusBadRequest,
	fault.InvalidAPIKey:     http.StatusUnauthorized,
	fault.SecurityViolation: http.StatusForbidden,
	fault.DataNotFound:      http.StatusNotFound,
	fault.RateLimitExceeded: http.StatusTooManyRequests,
	fault.ServerUnavailable: http.StatusServiceUnavailable,
	fault.QueryTimeout:      http.StatusGatewayTimeout,
}

// StatusOf returns the HTTP status of an error.
func StatusOf(code fault.Code) int { return cmp.Or(statuses[code], http.StatusInternalServerError) }

// Fail answers in the shape of a GraphQL error, which is what most callers expect.
func Fail(w http.ResponseWriter, err error) {
	failure := fault.From(err)
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	details := map[string]any{
		"code": failure.Code, "stage": cmp.Or(failure.Stage, fault.StageInput), "suggestions": append([]string{}, failure.Suggestions...),
		"requestId": cmp.Or(failure.RequestID, w.Header().Get(telemetry.RequestHeader)),
	}
	if wait := failure.RetryAfterSeconds; wait > 0 {
		details["retryAfterSeconds"] = wait
		w.Header().Set("Retry-After", strconv.Itoa(wait))
	}
	w.WriteHeader(StatusOf(failure.Code))
	_ = json.NewEncoder(w).Encode(map[string]any{"errors": []any{map[string]any{"message": failure.Message, "extensions": details}}})
}
