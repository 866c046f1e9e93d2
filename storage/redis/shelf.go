package redis

import (
	"context"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// shelf is a set of keys that together hold a bounded number of bytes. Those longest unused make room.
type shelf struct {
	*Client
	name  string
	bytes int
}

// longestLife is that of a shelf's index, and so the most that one of its keys can have.
const longestLife = 24 * time.Hour

// index names a shelf's keys by last use, their sizes with the total under "", and their labels.
func (s shelf) index() []string {
	return []string{prefix + s.name + "-used", prefix + s.name + "-sizes", prefix + s.name + "-labels"}
}

func (s shelf) key(name string) string { return prefix + s.name + ":" + name }

// shelfFunctions start each script whose first KEYS are an index, and whose first ARGV are the bound and longestLife.
// A key that has expired counts until it is the longest unused.
const shelfFunctions = `
local function remove(key)
  local size = redis.call('HGET', KEYS[2], key) or 0
  redis.call('ZREM', KEYS[1], key)
  redis.call('HDEL', KEYS[2], key)
  redis.call('HDEL', KEYS[3], key)
  redis.call('HINCRBY', KEYS[2], '', 0 - size)
  return redis.call('UNLINK', key)
end

local function touch(key)
  local now = redis.call('TIME')
  redis.call('ZADD', KEYS[1], now[1] .. string.format('%06d', now[2]), key)
end

local function grow(key, size)
  local overhead = 256
  touch(key)
  redis.call('HINCRBY', KEYS[2], key, size + overhead)
  redis.call('HINCRBY', KEYS[2], '', size + overhead)
  while tonumber(redis.call('HGET', KEYS[2], '') or 0) > tonumber(ARGV[1]) do
    local oldest = redis.call('ZRANGE', KEYS[1], 0, 0)[1]
    if oldest then remove(oldest) else redis.call('DEL', KEYS[2]) end
  end
  for i = 1, 3 do redis.call('PEXPIRE', KEYS[i], ARGV[2]) end
end
`

func (s shelf) run(ctx context.Context, patience time.Duration, script *goredis.Script, keys []string, args ...any) (reply any, err error) {
	err = s.do(ctx, patience, func(ctx context.Context) (err error) {
		reply, err = script.Run(ctx, s.redis, append(s.index(), keys...), append([]any{s.bytes, longestLife.Milliseconds()}, args...)...).Result()
		return err
	})
	return reply, err
}

var putScript = goredis.NewScript(shelfFunctions + `
remove(KEYS[4])
redis.call('SET', KEYS[4], ARGV[3], 'PX', ARGV[4])
redis.call('HSET', KEYS[3], KEYS[4], ARGV[5])
grow(KEYS[4], #ARGV[3] + #ARGV[5])`)

func (s shelf) put(ctx context.Context, patience time.Duration, name string, value []byte, life time.Duration, label string) error {
	_, err := s.run(ctx, patience, putScript, []string{s.key(name)}, value, max(1, min(life, longestLife).Milliseconds()), label)
	return err
}

var getScript = goredis.NewScript(shelfFunctions + `
local values = {}
for i = 4, #KEYS do
  values[i - 3] = redis.call('GET', KEYS[i])
  if values[i - 3] then touch(KEYS[i]) end
end
return values`)

// get returns nil for each name that has no value.
func (s shelf) get(ctx context.Context, names ...string) ([][]byte, error) {
	keys, values := make([]string, len(names)), make([][]byte, len(names))
	for i, name := range names {
		keys[i] = s.key(name)
	}
	reply, err := s.run(ctx, quick, getScript, keys)
	found, _ := reply.([]any)
	for i, value := range found {
		if text, is := value.(string); is {
			values[i] = []byte(text)
		}
	}
	return values, err
}

var removeScript = goredis.NewScript(shelfFunctions + `
local removed = {}
for i = 4, #KEYS do
  if remove(KEYS[i]) == 1 then removed[#removed + 1] = KEYS[i] end
end
return removed`)

// removeLabelled removes the values whose labels match, a page at a time, and returns their names.
func (s shelf) removeLabelled(ctx context.Context, matches func(label string) bool) (names []string, err error) {
	const pageSize = 500
	for cursor, first := uint64(0), true; err == nil && (first || cursor != 0); first = false {
		var page, keys []string
		err = s.do(ctx, slow, func(ctx context.Context) (err error) {
			page, cursor, err = s.redis.HScan(ctx, s.index()[2], cursor, "", pageSize).Result()
			return err
		})
		for i := 0; i < len(page); i += 2 {
			if matches(page[i+1]) {
				keys = append(keys, page[i])
			}
		}
		if len(keys) > 0 {
			var reply any
			reply, err = s.run(ctx, slow, removeScript, keys)
			removed, _ := reply.([]any)
			for _, key := range removed {
				names = append(names, key.(string)[len(s.key("")):])
			}
		}
	}
	return names, err
}
