package storage

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"floatchat/internal/journal"
)

// Each commit that changes what questions read adds a numbered row to the table changes, in its own transaction.
// Every process's journal, the writer's too, is a copy of that table, so no invalidation can be lost or come late.

const (
	// keptChanges bounds the table. A process that falls further behind takes everything as changed.
	keptChanges = 200
	// followInterval is how soon a live answer hears of another process's ingest. A question never waits for it.
	followInterval = time.Second
)

// headSQL reads where the store stands. A restore or a failover may give numbers out again, and either changes the lineage.
const headSQL = `SELECT concat_ws('-', (SELECT value FROM settings WHERE name = 'identity'), CAST(CAST('changes' AS regclass) AS oid), extract(epoch FROM pg_postmaster_start_time())),
  (SELECT coalesce(max(number), 0) FROM changes),
  (SELECT value FROM settings WHERE name = '` + formatSetting + `'), (SELECT value FROM settings WHERE name = '` + revisionSetting + `')`

type head struct {
	journal.Position
	versions
}

func (h *head) targets() []any { return []any{&h.Lineage, &h.Number, &h.format, &h.revision} }

// head refuses a store that has become newer than this program.
func (t *transaction) head(ctx context.Context) (h head, err error) {
	if err := t.queryRow(ctx, headSQL, nil, h.targets()...); err != nil {
		return h, err
	}
	return h, h.refuseNewer("The database")
}

// follower keeps the journal up with the table.
type follower struct {
	reading sync.Mutex
	reached atomic.Pointer[journal.Position]

	stop      context.CancelFunc
	following sync.WaitGroup
}

func (p *postgres) follow() {
	var ctx context.Context
	ctx, p.stop = context.WithCancel(context.Background())
	p.following.Go(func() {
		for ticks := time.Tick(followInterval); ctx.Err() == nil; {
			select {
			case <-ticks:
				_ = p.catchUp(ctx) // The next question, and the status, tell of a failure.
			case <-ctx.Done():
			}
		}
	})
}

func (f *follower) stopFollowing() {
	if f.stop != nil {
		f.stop()
		f.following.Wait()
	}
}

func (p *postgres) commit(ctx context.Context, tx *transaction) error {
	if tx.change.IsEmpty() {
		return tx.end("COMMIT")
	}
	var encoded bytes.Buffer
	err := gob.NewEncoder(&encoded).Encode(tx.change)
	if err == nil {
		err = tx.exec(ctx, `WITH added AS (INSERT INTO changes SELECT coalesce(max(number), 0) + 1, $1 FROM changes RETURNING number)
DELETE FROM changes WHERE number <= (SELECT number FROM added) - $2`, encoded.Bytes(), keptChanges)
	}
	if err == nil {
		err = p.keepStatistics(ctx, tx)
	}
	if err != nil {
		return errors.Join(err, tx.Close())
	}
	if err := tx.end("COMMIT"); err != nil {
		return err
	}
	_ = p.catchUp(ctx) // The commit stands whether or not this does.
	return nil
}

// keepStatistics analyses the profiles each time that they have doubled. Autovacuum would too, but up to a minute after the first questions.
func (*postgres) keepStatistics(ctx context.Context, tx *transaction) error {
	const outgrown = `SELECT pg_relation_size(oid) / current_setting('block_size')::int > 2 * relpages FROM pg_class WHERE oid = 'profiles'::regclass`
	var due bool
	if err := tx.queryRow(ctx, outgrown, nil, &due); err != nil || !due {
		return err
	}
	text := "ANALYZE (SKIP_LOCKED) profiles, floats, copies (id)"
	for _, table := range derivedTableNames()[1:] {
		text += ", " + table + " (id)"
	}
	return tx.exec(ctx, text)
}

func (p *postgres) catchUp(ctx context.Context) error {
	var h head
	if err := p.reaching(ctx, func() error { return p.db.QueryRowContext(ctx, headSQL).Scan(h.targets()...) }); err != nil {
		return err
	}
	if p.hasReached(h.Position) {
		return h.refuseNewer("The database")
	}
	return p.read(ctx, func(tx *transaction) error {
		_, _, err := p.pin(ctx, tx)
		return err
	})
}

func (f *follower) hasReached(position journal.Position) bool {
	reached := f.reached.Load()
	return reached != nil && reached.Lineage == position.Lineage && reached.Number >= position.Number
}

func (p *postgres) pin(ctx context.Context, tx *transaction) (journal.Version, bool, error) {
	h, err := tx.head(ctx)
	if err != nil {
		return 0, false, err
	}
	if !p.hasReached(h.Position) {
		if err := p.readChanges(ctx, tx, h.Position); err != nil {
			return 0, false, err
		}
	}
	if version, known := p.journal.VersionOf(h.Position); known {
		return version, true, nil
	}
	return 0, false, nil // Everything has changed since version 0.
}

// readChanges takes the journal to the position that a transaction sees.
func (p *postgres) readChanges(ctx context.Context, tx *transaction, to journal.Position) error {
	p.reading.Lock()
	defer p.reading.Unlock()
	if at := p.reached.Load(); at != nil && at.Lineage == to.Lineage {
		var next int64
		var encoded []byte
		err := tx.query(ctx, "SELECT number, change FROM changes WHERE number > $1 ORDER BY number", []any{at.Number}, []any{&next, &encoded}, func() error {
			var change journal.Change
			if next == at.Number+1 && gob.NewDecoder(bytes.NewReader(encoded)).Decode(&change) == nil && !change.IsEmpty() {
				_ = p.journal.Commit(&change, func() error { return nil })
				at = &journal.Position{Lineage: to.Lineage, Number: next}
				p.reached.Store(at)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if !p.hasReached(to) {
		p.journal.Join(to)
		p.reached.Store(&to)
	}
	return nil
}
