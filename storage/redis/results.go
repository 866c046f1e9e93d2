package redis

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

const (
	resultBytes = 512 << 20
	// dropsKey is the stream of the last keptDrops tags that were dropped.
	dropsKey  = prefix + "drops"
	keptDrops = 1000
)

// Results implements cache.Remote.
type Results struct {
	shelf shelf
	// id tells this process's drops from the others'.
	id string
}

// Results returns the cache's second level.
func (c *Client) Results() *Results { return &Results{shelf{c, "result", resultBytes}, rand.Text()} }

// Get implements cache.Remote.
func (r *Results) Get(ctx context.Context, names []string) ([][]byte, error) {
	return r.shelf.get(ctx, names...)
}

// Put implements cache.Remote.
func (r *Results) Put(ctx context.Context, name string, value []byte, life time.Duration, tags []string) error {
	return r.shelf.put(ctx, slow, name, value, life, strings.Join(tags, "\n"))
}

// Drop implements cache.Remote.
func (r *Results) Drop(ctx context.Context, tag string) (names []string, err error) {
	names, err = r.shelf.removeLabelled(ctx, func(label string) bool { return slices.Contains(strings.Split(label, "\n"), tag) })
	if err != nil {
		return names, err
	}
	return names, r.shelf.do(ctx, slow, func(ctx context.Context) error {
		return r.shelf.redis.XAdd(ctx, &goredis.XAddArgs{Stream: dropsKey, MaxLen: keptDrops, Values: []string{"tag", tag, "by", r.id}}).Err()
	})
}

// Watch implements cache.Remote. It starts at the oldest drop, which can only cost a new cache its first few entries.
func (r *Results) Watch(ctx context.Context, dropped func(tag string)) {
	for last := "0"; ctx.Err() == nil; {
		drops, err := r.shelf.await(ctx, dropsKey, last)
		for _, drop := range drops {
			tag, _ := drop.Values["tag"].(string)
			if last = drop.ID; drop.Values["by"] != r.id {
				dropped(tag)
			}
		}
		if err != nil {
			select {
			case <-ctx.Done():
			case <-time.After(rest):
			}
		}
	}
}
