package redis

import (
	"context"
	"errors"
	"strconv"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

const (
	runBytes = 256 << 20
	// lease is how long a run counts as alive after its replica last appended to it.
	lease = 3 * time.Second
)

// Runs implements assistant.Relay. A run is one stream, so Redis has either none of it or all from the first entry.
// The entry with the ID 0-N is the Nth.
type Runs struct{ shelf shelf }

// Runs returns the runs' events.
func (c *Client) Runs() Runs { return Runs{shelf{c, "run", runBytes}} }

func (r Runs) keys(run string) (stream, alive, cancelled string) {
	stream = r.shelf.key(run)
	return stream, stream + ":alive", stream + ":cancelled"
}

func entryID(count int) string { return "0-" + strconv.Itoa(count) }

var appendScript = goredis.NewScript(shelfFunctions + `
local held = redis.call('XLEN', KEYS[4])
if held == tonumber(ARGV[5]) and #ARGV > 5 then
  if held == 0 then remove(KEYS[4]) end
  local size = 0
  for i = 6, #ARGV do
    held, size = held + 1, size + #ARGV[i]
    redis.call('XADD', KEYS[4], '0-' .. held, 'entry', ARGV[i])
  end
  grow(KEYS[4], size)
end
redis.call('PEXPIRE', KEYS[4], ARGV[3])
redis.call('SET', KEYS[5], '', 'PX', ARGV[4])
return {held, redis.call('EXISTS', KEYS[6])}`)

// Append implements assistant.Relay.
func (r Runs) Append(ctx context.Context, run string, from int, entries [][]byte, life time.Duration) (held int, cancelled bool, err error) {
	stream, alive, cancel := r.keys(run)
	args, patience := []any{life.Milliseconds(), lease.Milliseconds(), from}, slow
	for _, entry := range entries {
		args = append(args, entry)
	}
	if from+len(entries) == 1 { // The request that starts the run waits for this.
		patience = quick
	}
	reply, err := r.shelf.run(ctx, patience, appendScript, []string{stream, alive, cancel}, args...)
	if err != nil {
		return from, false, err
	}
	counts := reply.([]any)
	return int(counts[0].(int64)), counts[1] == int64(1), nil
}

// First implements assistant.Relay.
func (r Runs) First(ctx context.Context, run string) (entry []byte, err error) {
	err = r.shelf.do(ctx, quick, func(ctx context.Context) error {
		found, err := r.shelf.redis.XRange(ctx, r.shelf.key(run), entryID(1), entryID(1)).Result()
		if len(found) > 0 {
			entry = content(found[0])
		}
		return err
	})
	return entry, err
}

func content(message goredis.XMessage) []byte {
	text, _ := message.Values["entry"].(string)
	return []byte(text)
}

// Read implements assistant.Relay.
func (r Runs) Read(ctx context.Context, run string, from int) (entries [][]byte, alive bool, err error) {
	stream, aliveKey, _ := r.keys(run)
	messages, err := r.shelf.await(ctx, stream, entryID(from))
	for i, message := range messages {
		if message.ID != entryID(from+i+1) {
			return nil, false, errors.New("the run's stream has a gap")
		}
		entries = append(entries, content(message))
	}
	if err != nil || len(entries) > 0 {
		return entries, err == nil, err
	}
	err = r.shelf.do(ctx, slow, func(ctx context.Context) error {
		found, err := r.shelf.redis.Exists(ctx, stream, aliveKey).Result()
		alive = found == 2
		return err
	})
	return nil, alive, err
}

// Cancel implements assistant.Relay.
func (r Runs) Cancel(ctx context.Context, run string) error {
	_, _, cancelled := r.keys(run)
	return r.shelf.do(ctx, quick, func(ctx context.Context) error { return r.shelf.redis.Set(ctx, cancelled, "", time.Minute).Err() })
}
