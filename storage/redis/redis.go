// Package redis keeps in Redis what replicas share and can do without: cached results, allowances, persisted queries
// and runs' events. Every call fails quickly while Redis is down, and works again when it is back.
package redis

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"floatchat/internal/fault"
	"floatchat/internal/health"
	"floatchat/internal/retry"
)

const (
	prefix = "floatchat:"
	// quick bounds a call that a request waits for, and slow one in the background.
	quick = 300 * time.Millisecond
	slow  = 2 * time.Second
	// block is the longest that Redis holds a read while there is nothing new.
	block = time.Second
	// rest is how long Redis is spared once it has failed several times in a row.
	rest = time.Second
	// connections are opened as they are needed. Each run that is followed from another replica holds one.
	connections = 1024
)

// Client is safe for concurrent use.
type Client struct {
	redis   *goredis.Client
	circuit *retry.Circuit
	log     *slog.Logger
	down    atomic.Bool
}

// go-redis would print each failed dial. The client logs only the changes between up and down.
var silence = sync.OnceFunc(logging.Disable)

// Open refuses a URL that is not one of Redis. It does not connect, so a process can start while Redis is down.
func Open(url string, log *slog.Logger) (*Client, error) {
	options, err := goredis.ParseURL(url)
	if err != nil { // Its text may hold the password.
		return nil, fault.Invalid("The address of Redis is not of the form redis://USER:PASSWORD@HOST:PORT/DATABASE.")
	}
	silence()
	options.ContextTimeoutEnabled, options.MaxRetries, options.DialerRetries, options.DialTimeout = true, -1, 1, slow
	options.PoolSize, options.MaxIdleConns = connections, 32
	return &Client{redis: goredis.NewClient(options), circuit: retry.Policy{Rest: rest}.NewCircuit(), log: log}, nil
}

// Close ends the connections.
func (c *Client) Close() { _ = c.redis.Close() }

// do makes a call through the circuit. Finding nothing is no error.
func (c *Client) do(ctx context.Context, patience time.Duration, call func(context.Context) error) error {
	return c.circuit.Do(func() error {
		// A caller's own short deadline would otherwise break a connection, and count against Redis.
		bounded, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		err := ignoreNil(call(bounded))
		switch wasDown := c.down.Swap(err != nil); {
		case err != nil && !wasDown:
			c.log.WarnContext(ctx, "Redis is failing, so this replica goes on alone", "error", err)
		case err == nil && wasDown:
			c.log.InfoContext(ctx, "Redis is back")
		}
		return err
	})
}

func ignoreNil(err error) error {
	if errors.Is(err, goredis.Nil) {
		return nil
	}
	return err
}

// await returns a stream's entries after an ID, or none if it gets none for a while.
// It goes round the circuit, whose one trial it would hold for all that time.
func (c *Client) await(ctx context.Context, stream, after string) ([]goredis.XMessage, error) {
	const mostAtOnce = 32
	ctx, cancel := context.WithTimeout(ctx, block+slow)
	defer cancel()
	streams, err := c.redis.XRead(ctx, &goredis.XReadArgs{Streams: []string{stream, after}, Count: mostAtOnce, Block: block}).Result()
	if len(streams) == 0 {
		return nil, ignoreNil(err)
	}
	return streams[0].Messages, nil
}

// Probe is a health.Probe. It writes, since a Redis that is full or read-only still answers a ping.
func (c *Client) Probe(ctx context.Context) (health.State, string) {
	if c.do(ctx, quick, func(ctx context.Context) error { return c.redis.Set(ctx, prefix+"probe", "", time.Minute).Err() }) != nil {
		return health.Down, "Each replica keeps its own cache and limits, and a run can be followed only where it runs."
	}
	return health.On, ""
}
