package bridge

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/time/rate"
)

// Ledger counts callers' calls for every replica. While it fails, each replica counts on its own.
type Ledger interface {
	// Spend takes one from a key's allowance, which refills evenly to count in each period.
	// It returns zero if there was one, and else the wait until there is.
	Spend(ctx context.Context, key string, count int, period time.Duration) (wait time.Duration, err error)
	// Block refuses a key for a time, and Blocked returns how much of that is left.
	Block(ctx context.Context, key string, length time.Duration) error
	Blocked(ctx context.Context, key string) (time.Duration, error)
}

// So many refusals within refusalWindow block their caller for blockTime.
const (
	maxRefusals   = 5
	refusalWindow = 10 * time.Minute
	blockTime     = 5 * time.Minute
	// maxAccounts bounds those that a process keeps track of. The least active are forgotten.
	maxAccounts = 100_000
)

// standing is one account's recent behaviour, as this process has seen it.
type standing struct {
	mu           sync.Mutex
	allowance    *rate.Limiter
	refusals     []time.Time
	blockedUntil time.Time
}

type standings struct {
	*otter.Cache[string, *standing]
}

func newStandings() standings {
	return standings{otter.Must(&otter.Options[string, *standing]{MaximumSize: maxAccounts})}
}

func (all standings) of(account string) *standing {
	s, _ := all.ComputeIfAbsent(account, func() (*standing, bool) { return &standing{}, false })
	return s
}

// spend is Ledger.Spend, with a period of a minute.
func (s *standing) spend(now time.Time, perMinute int) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.allowance == nil {
		s.allowance = rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)
	}
	if s.allowance.AllowN(now, 1) {
		return 0
	}
	return max(1, time.Duration((1-s.allowance.TokensAt(now))/float64(s.allowance.Limit())*float64(time.Second)))
}

func (s *standing) blockedFor(now time.Time) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.blockedUntil.Sub(now)
}

// refuse counts a refusal, and reports whether it blocks the account.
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
