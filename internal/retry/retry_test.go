package retry_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"floatchat/internal/retry"
)

func TestDo(t *testing.T) {
	cause := errors.New("cause")
	passing := retry.Transient(cause)
	for _, c := range []struct {
		outcomes []error
		waits    string
	}{
		{[]error{nil}, "[]"},
		{[]error{cause}, "[]"},
		{[]error{passing, cause}, "[1s]"},
		{[]error{passing, passing, passing, passing}, "[1s 2s 4s]"},
		{[]error{retry.After(time.Minute, cause), retry.After(time.Second, cause), nil}, "[1m0s 2s]"},
		{[]error{retry.After(time.Hour, cause)}, "[]"},
	} {
		var waits []time.Duration
		policy, attempts := retry.Default, 0
		policy.Scale = func(wait time.Duration) time.Duration {
			waits = append(waits, wait)
			return 0
		}
		err := policy.Do(t.Context(), func(context.Context) error {
			attempts++
			return c.outcomes[attempts-1]
		})
		if !errors.Is(err, c.outcomes[len(c.outcomes)-1]) || fmt.Sprint(waits) != c.waits {
			t.Errorf("%v: %v after waits of %v", c.outcomes, err, waits)
		}
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := retry.Policy{Retries: 1, First: time.Hour}.Do(ctx, func(context.Context) error {
		cancel()
		return retry.Transient(errors.New("cause"))
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAsked(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"": 0, "-5": 0, "soon": 0, "120": 2 * time.Minute,
		"Mon, 01 Jan 2024 00:00:30 GMT": 30 * time.Second, "Sun, 31 Dec 2023 23:00:00 GMT": 0,
	} {
		if got := retry.Asked(http.Header{"Retry-After": {value}, "Date": {"Mon, 01 Jan 2024 00:00:00 GMT"}}); got != want {
			t.Errorf("%q: %v", value, got)
		}
	}
}
