// Package bridge stands before every question and tool call. Once its input is known to be valid, a call passes
// the caller's block, if it has one, the rate limit and the guard.
package bridge

import (
	"context"
	"crypto/rand"
	"log/slog"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"

	"floatchat/internal/fault"
	"floatchat/internal/guard"
)

// So many refusals within refusalWindow block their caller for blockTime.
const (
	maxRefusals   = 5
	refusalWindow = 10 * time.Minute
	blockTime     = 5 * time.Minute
	// maxCallers bounds those that are kept track of. The least active are forgotten.
	maxCallers = 100_000
)

// Rates are the calls that one caller may make in a minute. Zero is no limit.
type Rates struct{ Remote, Local int }

// Bridge is safe for concurrent use.
type Bridge struct {
	// Guard is nil when it is off.
	Guard *guard.Guard
	Clock func() time.Time

	rates   Rates
	log     *slog.Logger
	callers *otter.Cache[string, *standing]
}

// standing is one caller's recent behaviour.
type standing struct {
	allowance *rate.Limiter

	mu           sync.Mutex
	refusals     []time.Time
	blockedUntil time.Time
}

// New returns a bridge. g may be nil.
func New(g *guard.Guard, rates Rates, log *slog.Logger) *Bridge {
	callers := otter.Must(&otter.Options[string, *standing]{MaximumSize: maxCallers})
	return &Bridge{Guard: g, Clock: time.Now, rates: rates, log: log, callers: callers}
}

func (b *Bridge) rateOf(c Caller) int {
	if c.Remote {
		return b.rates.Remote
	}
	return b.rates.Local
}

func (b *Bridge) standingOf(c Caller) *standing {
	s, _ := b.callers.ComputeIfAbsent(c.ID, func() (*standing, bool) {
		perMinute := b.rateOf(c)
		if perMinute == 0 {
			return &standing{allowance: rate.NewLimiter(rate.Inf, 0)}, false
		}
		return &standing{allowance: rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)}, false
	})
	return s
}

// Admit lets a call with these texts through, or refuses it with RATE_LIMIT_EXCEEDED or SECURITY_VIOLATION.
// what names the call for the log.
func (b *Bridge) Admit(ctx context.Context, what string, texts ...string) error {
	caller, now := CallerOf(ctx), b.Clock()
	s := b.standingOf(caller)
	if wait := s.blockedFor(now); wait > 0 {
		return waiting(fault.SecurityViolation, wait, "Too many of your requests were refused, so you are blocked for %d more seconds.")
	}
	if !s.allowance.AllowN(now, 1) {
		wait := time.Duration((1 - s.allowance.TokensAt(now)) / float64(s.allowance.Limit()) * float64(time.Second))
		return waiting(fault.RateLimitExceeded, wait, "You have made more calls than a minute allows. Try again in %d s.")
	}
	verdict := b.Guard.Check(ctx, texts...)
	if !verdict.Hostile {
		return nil
	}
	refusal := fault.New(fault.SecurityViolation, "FloatChat will not take this request.").Suggest("If it is about the ocean, put it in other words.")
	refusal.Stage, refusal.RequestID = fault.StageInput, rand.Text()[:16]
	if caller.Origin == "" { // One who reached no server may be reading this very log.
		verdict.Rule = ""
	}
	// The text stays out of the log, since it may hold a key.
	b.log.Warn("the guard refused a request", "requestId", refusal.RequestID, "caller", caller.ID, "call", what,
		"stage", verdict.Stage, "rule", verdict.Rule, "blocked", s.refuse(now))
	return refusal
}

func waiting(code fault.Code, wait time.Duration, format string) error {
	seconds := max(1, int(math.Ceil(wait.Seconds())))
	refusal := fault.New(code, format, seconds)
	refusal.Stage, refusal.RetryAfterSeconds = fault.StageInput, seconds
	return refusal
}

func (s *standing) blockedFor(now time.Time) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.blockedUntil.Sub(now)
}

// refuse counts a refusal, and reports whether it blocks the caller.
func (s *standing) refuse(now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusals = append(slices.DeleteFunc(s.refusals, func(at time.Time) bool { return now.Sub(at) > refusalWindow }), now)
	if len(s.refusals) < maxRefusals {
		return false
	}
	s.refusals, s.blockedUntil = nil, now.Add(blockTime)
	return true
}
