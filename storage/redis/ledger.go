package redis

import (
	"context"
	"time"

	"github.com/go-redis/redis_rate/v10"
)

// Ledger implements bridge.Ledger, by Redis's clock.
type Ledger struct{ client *Client }

// Ledger returns the callers' allowances and blocks.
func (c *Client) Ledger() Ledger { return Ledger{c} }

// Spend implements bridge.Ledger.
func (l Ledger) Spend(ctx context.Context, key string, count int, period time.Duration) (wait time.Duration, err error) {
	err = l.client.do(ctx, quick, func(ctx context.Context) error {
		result, err := redis_rate.NewLimiter(l.client.redis).Allow(ctx, prefix+key, redis_rate.Limit{Rate: count, Burst: count, Period: period})
		if err == nil && result.Allowed == 0 {
			wait = max(result.RetryAfter, time.Millisecond)
		}
		return err
	})
	return wait, err
}

func blockKey(key string) string { return prefix + "blocked:" + key }

// Block implements bridge.Ledger.
func (l Ledger) Block(ctx context.Context, key string, length time.Duration) error {
	return l.client.do(ctx, quick, func(ctx context.Context) error {
		return l.client.redis.Set(ctx, blockKey(key), "", max(length, time.Millisecond)).Err()
	})
}

// Blocked implements bridge.Ledger.
func (l Ledger) Blocked(ctx context.Context, key string) (left time.Duration, err error) {
	err = l.client.do(ctx, quick, func(ctx context.Context) (err error) {
		left, err = l.client.redis.PTTL(ctx, blockKey(key)).Result()
		return err
	})
	return max(left, 0), err
}
