package bridge

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/guard"
	"floatchat/internal/user"
)

const hostile = "1; DROP TABLE profiles; -- sk-pasted-key"

type harness struct {
	*testing.T
	*Bridge
	now time.Time
	log bytes.Buffer
}

func newHarness(t *testing.T, rates Rates) *harness {
	h := &harness{T: t, now: time.Now()}
	h.Bridge = New(&guard.Guard{}, rates, slog.New(slog.NewTextHandler(&h.log, nil)))
	h.Clock = func() time.Time { return h.now }
	return h
}

func (h *harness) expect(c Caller, text string, want fault.Code) fault.Error {
	h.Helper()
	got := &fault.Error{}
	if err := h.Admit(WithCaller(user.With(context.Background(), user.User{ID: c.ID}), c), "test", text); err != nil {
		got = fault.From(err)
	}
	if got.Code != want {
		h.Fatalf("%s, %q: %q, want %q", c.ID, text, got.Code, want)
	}
	return *got
}

var ana, ben, owner = Caller{ID: "a", Remote: true, Origin: "http://localhost"}, Caller{ID: "b", Remote: true}, Caller{}

func TestEachCallerHasItsOwnRate(t *testing.T) {
	h := newHarness(t, Rates{Remote: 3})
	for range 3 {
		h.expect(ana, "", "")
	}
	if wait := h.expect(ana, "", fault.RateLimitExceeded).RetryAfterSeconds; wait != 20 {
		t.Errorf("told to wait %d s, want 20", wait)
	}
	h.expect(ben, "", "")
	for range 100 {
		h.expect(owner, "", "")
	}
	h.now = h.now.Add(20*time.Second + time.Millisecond)
	h.expect(ana, "", "")
	h.expect(ana, "", fault.RateLimitExceeded)
}

func TestARefusalIsLoggedAndNamesNoRule(t *testing.T) {
	h := newHarness(t, Rates{})
	refusal := h.expect(ana, hostile, fault.SecurityViolation)
	if other := h.expect(ana, "<script>alert(1)</script>", fault.SecurityViolation); other.Message != refusal.Message {
		t.Errorf("refusals differ by rule: %q, %q", refusal.Message, other.Message)
	}
	if log := h.log.String(); !strings.Contains(log, refusal.RequestID) || !strings.Contains(log, "sql statement") || strings.Contains(log, "sk-pasted") {
		t.Errorf("the log must have the request and the rule, and not the text: %s", log)
	}
	h.log.Reset()
	if h.expect(owner, hostile, fault.SecurityViolation); h.log.Len() == 0 || strings.Contains(h.log.String(), "sql") {
		t.Errorf("the log of a terminal must not name the rule: %s", h.log.String())
	}
}

func TestRepeatedRefusalsBlockForAWhile(t *testing.T) {
	h := newHarness(t, Rates{})
	for range 2 * maxRefusals { // Spread out, they never add up.
		h.expect(ana, hostile, fault.SecurityViolation)
		h.expect(ana, "salinity", "")
		h.now = h.now.Add(refusalWindow / 3)
	}
	for range maxRefusals {
		h.expect(ben, hostile, fault.SecurityViolation)
	}
	if wait := h.expect(ben, "salinity", fault.SecurityViolation).RetryAfterSeconds; wait != 300 {
		t.Errorf("blocked for %d s", wait)
	}
	h.expect(ana, "salinity", "")
	h.now = h.now.Add(blockTime)
	h.expect(ben, "salinity", "")
}

func TestARequestPaysForItsFirstQuestionOnly(t *testing.T) {
	h := newHarness(t, Rates{Remote: 2})
	ctx := WithCaller(t.Context(), ana)
	for range 2 * keystrokesEach {
		if err := h.CountKeystroke(ctx); err != nil {
			t.Fatal(err)
		}
	}
	if h.CountKeystroke(ctx) == nil || h.Count(ctx) != nil {
		t.Fatal("typing must have a limit, and its own")
	}
	ctx = Counted(ctx)
	for i, refused := range []bool{false, false, true} {
		if err := h.Admit(ctx, "test"); (err != nil) != refused {
			t.Errorf("question %d: %v", i, err)
		}
	}
}
