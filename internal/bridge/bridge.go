// Package bridge counts every request, and stands before every question and tool call. Once its input is known to be valid,
// such a call passes the caller's block, if it has one, the rate limit and the guard.
package bridge

import (
	"context"
	"crypto/rand"
	"log/slog"
	"math"
	"sync/atomic"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/guard"
	"floatchat/internal/telemetry"
)

// Rates are the requests that one account may make in a minute. Zero is no limit.
type Rates struct{ Remote, Local int }

// keystrokesEach is how many completions are allowed for each request. They have their own count, so typing never uses up asking.
const keystrokesEach = 5

// Bridge is safe for concurrent use.
type Bridge struct {
	// Guard is nil when it is off, and Ledger without Redis.
	Guard  *guard.Guard
	Ledger Ledger
	Clock  func() time.Time

	rates     Rates
	log       *slog.Logger
	standings standings
}

// New returns a bridge. g may be nil.
func New(g *guard.Guard, rates Rates, log *slog.Logger) *Bridge {
	return &Bridge{Guard: g, Clock: time.Now, rates: rates, log: log, standings: newStandings()}
}

// ledgerFor returns nil for a command, whose count is no other machine's.
func (b *Bridge) ledgerFor(ctx context.Context) Ledger {
	if CallerOf(ctx).Origin == "" {
		return nil
	}
	return b.Ledger
}

// Count counts one request, or refuses it with RATE_LIMIT_EXCEEDED.
func (b *Bridge) Count(ctx context.Context) error { return b.spend(ctx, accountOf(ctx), 1) }

// CountKeystroke is Count for a request that only completes what is being typed.
func (b *Bridge) CountKeystroke(ctx context.Context) error {
	return b.spend(ctx, "typing "+accountOf(ctx), keystrokesEach)
}

func (b *Bridge) spend(ctx context.Context, account string, multiple int) (err error) {
	perMinute := multiple * b.rates.Local
	if CallerOf(ctx).Remote {
		perMinute = multiple * b.rates.Remote
	}
	if perMinute == 0 {
		return nil
	}
	var wait time.Duration
	ledger := b.ledgerFor(ctx)
	if ledger != nil {
		wait, err = ledger.Spend(ctx, account, perMinute, time.Minute)
	}
	if ledger == nil || err != nil {
		wait = b.standings.of(account).spend(b.Clock(), perMinute)
	}
	if wait == 0 {
		return nil
	}
	telemetry.Refused(telemetry.RateLimited)
	return waiting(fault.RateLimitExceeded, wait, "You have made more requests than a minute allows. Try again in %d s.")
}

type ticketKey struct{}

// Counted returns the context of a request that has been counted, which covers its first question or tool call.
func Counted(ctx context.Context) context.Context {
	return context.WithValue(ctx, ticketKey{}, new(atomic.Bool))
}

// Admit lets a call with these texts through, or refuses it with RATE_LIMIT_EXCEEDED or SECURITY_VIOLATION.
// what names the call for the log.
func (b *Bridge) Admit(ctx context.Context, what string, texts ...string) error {
	if wait := b.blockedFor(ctx); wait > 0 {
		telemetry.Refused(telemetry.Blocked)
		return waiting(fault.SecurityViolation, wait, "Too many of your requests were refused, so you are blocked for %d more seconds.")
	}
	if used, counted := ctx.Value(ticketKey{}).(*atomic.Bool); !counted || used.Swap(true) {
		if err := b.Count(ctx); err != nil {
			return err
		}
	}
	verdict := b.Guard.Check(ctx, texts...)
	if !verdict.Hostile {
		return nil
	}
	refusal := fault.New(fault.SecurityViolation, "FloatChat will not take this request.").Suggest("If it is about the ocean, put it in other words.")
	refusal.Stage, refusal.RequestID = fault.StageInput, rand.Text()[:16]
	if CallerOf(ctx).Origin == "" { // One who reached no server may be reading this very log.
		verdict.Rule = ""
	}
	// The text stays out of the log, since it may hold a key.
	b.log.WarnContext(ctx, "the guard refused a request", "requestId", refusal.RequestID, "caller", accountOf(ctx), "call", what,
		"stage", verdict.Stage, "rule", verdict.Rule, "blocked", b.refuse(ctx))
	return refusal
}

func (b *Bridge) blockedFor(ctx context.Context) time.Duration {
	wait := b.standings.of(accountOf(ctx)).blockedFor(b.Clock())
	if ledger := b.ledgerFor(ctx); ledger != nil && wait <= 0 {
		wait, _ = ledger.Blocked(ctx, accountOf(ctx))
	}
	return wait
}

// refuse counts a refusal, and reports whether it blocks the caller, as it then does on every replica.
func (b *Bridge) refuse(ctx context.Context) bool {
	blocks := b.standings.of(accountOf(ctx)).refuse(b.Clock())
	if ledger := b.ledgerFor(ctx); ledger != nil && blocks {
		_ = ledger.Block(ctx, accountOf(ctx), blockTime)
	}
	return blocks
}

func waiting(code fault.Code, wait time.Duration, format string) error {
	seconds := max(1, int(math.Ceil(wait.Seconds())))
	refusal := fault.New(code, format, seconds)
	refusal.Stage, refusal.RetryAfterSeconds = fault.StageInput, seconds
	return refusal
}
