package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/url"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/trinodb/trino-go-client/trino"

	"floatchat/internal/fault"
	"floatchat/internal/health"
	"floatchat/internal/lake"
	"floatchat/internal/retry"
	"floatchat/internal/telemetry"
)

const (
	trinoName = "Trino"
	// trinoRest is how long Trino is spared once it has failed several times in a row, and how long its count of workers is trusted.
	trinoRest = 10 * time.Second
	// trinoPatience bounds that count, which a question waits for.
	trinoPatience = 3 * time.Second
)

// trinoRetries are few, since the store can do the same work.
var trinoRetries = retry.Policy{Retries: 1, First: 100 * time.Millisecond, Rest: trinoRest}

type trinoSQL struct{ usualSQL }

func (trinoSQL) name() string { return trinoName }

// Trino has only an approximate percentile.
func (trinoSQL) median(value string) string {
	return fmt.Sprintf("transform(ARRAY[array_sort(array_agg(%s) FILTER (WHERE %[1]s IS NOT NULL))],"+
		" sorted -> (sorted[(cardinality(sorted) + 1) / 2] + sorted[cardinality(sorted) / 2 + 1]) / 2)[1]", value)
}

func (trinoSQL) among(column, parameter string) string {
	return "contains(" + parameter + ", " + column + ")"
}

// trinoText is for declarations, which take no parameters.
func trinoText(text string) string {
	literal, _ := trino.Serial(text) // It takes any string.
	return literal
}

// trinoClient is safe for concurrent use.
type trinoClient struct {
	db      *sql.DB
	schema  string
	circuit *retry.Circuit
	log     *slog.Logger

	mu      sync.Mutex
	workers int
	counted time.Time
}

var trinoIdentifier = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// UseTrino lets the store's views hand work to the Trino at a URL. It does not connect, and must be called before the store is used.
func (s *Store) UseTrino(address string, log *slog.Logger) error {
	parsed, err := url.Parse(address)
	if err == nil && parsed.User == nil {
		parsed.User = url.User("floatchat")
	}
	var config *trino.Config
	if err == nil {
		config, err = trino.ParseDSN(parsed.String())
	}
	var connector *trino.Connector
	if err == nil {
		config.Catalog, config.Schema, config.Source = cmp.Or(config.Catalog, "floatchat"), cmp.Or(config.Schema, "floatchat"), cmp.Or(config.Source, "floatchat")
		config.TimeZone, config.DisableExplicitPrepare, config.RequestRetryMaxAttempts = "UTC", true, new(2)
		session := map[string]string{config.Catalog + ".timestamp_precision": "MILLISECONDS"} // as the tables are declared, whatever the catalog's
		maps.Copy(session, config.SessionProperties)
		config.SessionProperties = session
		connector, err = trino.NewConnector(config)
	}
	if err != nil || !trinoIdentifier.MatchString(config.Schema) { // The error's text may hold the password.
		return fault.Invalid("Trino's URL is of the form http://USER@HOST:PORT/CATALOG/SCHEMA, with the schema in lower case. A password needs https.")
	}
	s.trino = &trinoClient{db: sql.OpenDB(connector), schema: config.Schema, circuit: trinoRetries.NewCircuit(), log: log}
	return nil
}

var numberedParameter = regexp.MustCompile(`\$\d+`)

// positional rewrites a statement for Trino, whose parameters have no numbers.
func positional(text string, args []any) (_ string, inOrder []any) {
	if len(args) == 0 {
		return text, nil
	}
	text = numberedParameter.ReplaceAllStringFunc(text, func(parameter string) string {
		n, _ := strconv.Atoi(parameter[1:])
		value := storable(args[n-1])
		if t, isTime := value.(time.Time); isTime {
			value = trino.Timestamp(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond())
		}
		inOrder = append(inOrder, value)
		return "?"
	})
	return text, inOrder
}

// query is transaction.query. It tries again only while no row has come.
func (c *trinoClient) query(ctx context.Context, text string, args, targets []any, each func() error) (err error) {
	end := telemetry.Statement(ctx, trinoName)
	defer func() { end(err) }()
	text, args = positional(text, args)
	started := false
	watched, release := c.whileAlive(ctx)
	defer release()
	err = trinoRetries.Do(watched, func(ctx context.Context) error {
		err := c.circuit.Do(func() error {
			rows, err := c.db.QueryContext(ctx, text, args...)
			if err != nil {
				return left(ctx, err)
			}
			defer rows.Close()
			for rows.Next() {
				started = true
				if err := rows.Scan(targets...); err != nil {
					return err
				} else if err := each(); err != nil {
					return err
				}
			}
			return left(ctx, rows.Err())
		})
		if _, answered := errors.AsType[*trino.ErrTrino](err); err != nil && !answered && !started && ctx.Err() == nil && !errors.Is(err, retry.ErrOpen) {
			return retry.Transient(err)
		}
		return err
	})
	if err == nil || ctx.Err() != nil {
		return interrupted(ctx, err)
	} else if refusal, answered := errors.AsType[*trino.ErrTrino](err); answered {
		return fault.New(fault.ServerUnavailable, "Trino failed with %.60s.", refusal.ErrorName).Because(err)
	}
	return fault.New(fault.ServerUnavailable, "Trino cannot be reached.").Because(err)
}

// whileAlive returns a context that also ends when Trino has frozen, since a long statement would wait for it for ever.
func (c *trinoClient) whileAlive(ctx context.Context) (context.Context, func()) {
	const interval = 5 * time.Second
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for looks := time.Tick(interval); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-looks:
				brief, stop := context.WithTimeout(ctx, interval)
				if c.db.PingContext(brief) != nil {
					cancel(errTrinoSlow)
				}
				stop()
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

// left keeps a caller's leaving, or its deadline, from counting against Trino.
func left(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil && !errors.Is(context.Cause(ctx), errTrinoSlow) {
		return context.Canceled
	}
	return err
}

func (c *trinoClient) declare(ctx context.Context, statements []string) error {
	watched, release := c.whileAlive(ctx)
	defer release()
	for _, text := range statements {
		if _, err := c.db.ExecContext(watched, text); err != nil {
			if refusal, answered := errors.AsType[*trino.ErrTrino](err); answered { // An operator's command is waiting for this.
				return fault.New(fault.ServerUnavailable, "Trino refused the snapshot: %.300s", refusal.Message).Because(err)
			}
			return interrupted(ctx, fault.New(fault.ServerUnavailable, "Trino cannot be reached.").Because(err))
		}
	}
	return nil
}

var errTrinoSlow = errors.New("no answer came in time")

// countWorkers takes a coordinator that has no workers for one.
func (c *trinoClient) countWorkers(ctx context.Context) (workers int, err error) {
	const text = "SELECT greatest(1, count_if(NOT coordinator)) FROM system.runtime.nodes WHERE state = 'active'"
	if err = c.query(ctx, text, nil, []any{&workers}, func() error { return nil }); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.workers, c.counted = workers, time.Now()
	}
	return workers, err
}

func (c *trinoClient) recentWorkers(ctx context.Context) (int, error) {
	c.mu.Lock()
	workers, counted := c.workers, c.counted
	c.mu.Unlock()
	if time.Since(counted) < trinoRest && !c.circuit.IsOpen() {
		return workers, nil
	}
	brief, cancel := context.WithTimeoutCause(ctx, trinoPatience, errTrinoSlow)
	defer cancel()
	workers, err := c.countWorkers(brief)
	if err != nil && ctx.Err() == nil && brief.Err() != nil {
		return 0, fault.New(fault.ServerUnavailable, "Trino is slow to answer.")
	}
	return workers, err
}

// TrinoHealth is a health.Probe.
func (s *Store) TrinoHealth(ctx context.Context) (health.State, string) {
	if s.trino == nil {
		return health.Off, ""
	}
	if _, err := s.trino.recentWorkers(ctx); err != nil {
		return health.Down, "It does not answer, so the store takes all the work."
	}
	var record *lake.Snapshot
	var changes int
	err := s.read(ctx, func(tx *transaction) (err error) {
		if record, err = tx.snapshotRecord(ctx); record == nil {
			return err
		}
		return tx.queryRow(ctx, "SELECT count(*) FROM (SELECT 1 FROM snapshot_changes WHERE serial >= $1 LIMIT 1) first", []any{record.Serial}, &changes)
	})
	switch {
	case err != nil:
		return health.On, ""
	case record == nil:
		return health.Off, "It has no snapshot to read: floatchat snapshot takes one."
	case changes > 0:
		return health.On, "Data has changed since its snapshot of " + record.When() + ". The store takes the questions that touch it."
	}
	return health.On, "Its snapshot of " + record.When() + " is current."
}
