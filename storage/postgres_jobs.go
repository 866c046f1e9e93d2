package storage

import (
	"context"
	"hash/crc32"
	"log/slog"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"floatchat/internal/jobs"
)

const (
	// leaseSpace is the first key of the advisory locks that are leases.
	leaseSpace = lockSpace + 1
	// leasePatience bounds each call on a lease's connection.
	leasePatience = 10 * time.Second
	// longestTurn is how long River lets a job run. One that needs longer is paused, and taken up again.
	longestTurn = 7 * 24 * time.Hour
)

// Cluster returns the store as its processes' shared jobs, or nil for an embedded one.
func (s *Store) Cluster() jobs.Cluster {
	if p, shared := s.engine.(*postgres); shared {
		return p
	}
	return nil
}

// lease is a connection of its own, outside the pool, whose advisory locks PostgreSQL frees when it ends.
type lease struct {
	engine *postgres
	conn   *pgx.Conn
}

func (p *postgres) Lease(ctx context.Context) (jobs.Lease, error) {
	l := lease{engine: p}
	err := p.reaching(ctx, func() (err error) {
		if l.conn, err = pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig); err != nil {
			return err
		}
		if _, err = l.conn.Exec(ctx, "SET idle_session_timeout = '30s'"); err != nil {
			l.Close()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}

func leaseKey(name string) int64 { return int64(crc32.ChecksumIEEE([]byte(name)) >> 1) }

func (l lease) Take(ctx context.Context, name string) (taken bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, leasePatience)
	defer cancel()
	err = l.conn.QueryRow(ctx, "SELECT pg_try_advisory_lock($1::int, $2::int)", leaseSpace, leaseKey(name)).Scan(&taken)
	return taken, l.engine.explain(err)
}

func (l lease) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, leasePatience)
	defer cancel()
	return l.conn.Ping(ctx)
}

// Close unlocks first, since the server would only some time after the connection has closed.
func (l lease) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), leasePatience)
	defer cancel()
	_, _ = l.conn.Exec(ctx, "SELECT pg_advisory_unlock_all()")
	_ = l.conn.Close(ctx)
}

func (p *postgres) Leased(ctx context.Context) (func(string) bool, error) {
	const text = `SELECT coalesce(array_agg(objid::bigint), '{}') FROM pg_locks
WHERE locktype = 'advisory' AND classid::bigint = $1 AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`
	var keys []int64
	err := p.reaching(ctx, func() error { return p.pool.QueryRow(ctx, text, leaseSpace).Scan(&keys) })
	return func(name string) bool { return slices.Contains(keys, leaseKey(name)) }, err
}

// riverJob points at a row of the table jobs, which holds its arguments, progress and result in either store.
type riverJob struct {
	ID string `json:"id"`
}

func (riverJob) Kind() string { return "floatchat" }

type dispatcher struct {
	client *river.Client[pgx.Tx]
	pool   *pgxpool.Pool
}

// riverPool is apart from the store's, whose way of cancelling takes a second to interrupt River's wait for notifications.
func (p *postgres) riverPool(ctx context.Context) (*pgxpool.Pool, error) {
	config := p.pool.Config()
	config.MaxConns, config.MinConns, config.MinIdleConns = 2, 0, 0
	config.ConnConfig.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.DeadlineContextWatcherHandler{Conn: conn.Conn()}
	}
	return pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
}

func (p *postgres) Work(ctx context.Context, work func(context.Context, string), log *slog.Logger) (_ jobs.Dispatcher, err error) {
	const mostAtOnce = 16
	pool, err := p.riverPool(ctx)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			pool.Close()
		}
	}()
	driver, log := riverpgxv5.New(pool), slog.New(warnings{log.Handler()})
	if err := p.migrateRiver(ctx, driver, log); err != nil {
		return nil, p.explain(err)
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[riverJob]) error {
		work(ctx, job.Args.ID)
		return nil
	}))
	client, err := river.NewClient(driver, &river.Config{
		Schema: PostgresSchema, Logger: log, Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: mostAtOnce}},
		// River could tell a dead worker only by its running for longer than any job may. Leases tell at once, and the job is dispatched anew.
		MaxAttempts: 1, JobTimeout: longestTurn, FetchCooldown: 10 * time.Millisecond,
	})
	if err == nil {
		err = client.Start(context.WithoutCancel(ctx))
	}
	return dispatcher{client, pool}, p.explain(err)
}

// migrateRiver holds a lease, since River's migrations are not safe when replicas start together.
func (p *postgres) migrateRiver(ctx context.Context, driver *riverpgxv5.Driver, log *slog.Logger) error {
	turn, err := p.Lease(ctx)
	if err != nil {
		return err
	}
	defer turn.Close()
	if _, err := turn.(lease).conn.Exec(ctx, "SELECT pg_advisory_lock($1::int, $2::int)", leaseSpace, leaseKey("river")); err != nil {
		return err
	}
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Schema: PostgresSchema, Logger: log})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

func (d dispatcher) Dispatch(ctx context.Context, id string) error {
	_, err := d.client.Insert(ctx, riverJob{id}, nil)
	return err
}

func (d dispatcher) Stop() {
	_ = d.client.StopAndCancel(context.Background())
	d.pool.Close()
}

// warnings drops River's account of its routine.
type warnings struct{ slog.Handler }

func (warnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
