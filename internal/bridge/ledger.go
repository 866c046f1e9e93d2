package bridge

import (
	"context"
	"time"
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
