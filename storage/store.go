// Package storage keeps FloatChat's data in embedded DuckDB, and is the only code that speaks SQL.
// Values always reach the database as bound parameters, and names in SQL come from the catalog alone.
package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/duckdb/duckdb-go/v2"

	"floatchat/internal/fault"
	"floatchat/internal/journal"
)

// FileName is the database's name within a data folder.
const FileName = "floatchat.duckdb"

// forWriting has small row groups, which keep each checkpoint short, so that ingest never stalls questions for long.
// It pins DuckDB's own file format, so that a new library cannot change that unnoticed. The pin may only rise.
const forWriting = "ROW_GROUP_SIZE 16384, STORAGE_VERSION 'v1.5.0'"

// Store is an open database. Only one process can hold it. It is safe for concurrent use.
type Store struct {
	db      *sql.DB
	dialect dialect
	// writing makes writers take turns, as DuckDB would abort the loser of a conflict.
	writing sync.Mutex
	journal journal.Journal
	// copying makes backups take turns, as they share the name under which their file is attached.
	copying sync.Mutex

	// preferences holds each owner's, and preferring keeps them in the order of their commits.
	preferences sync.Map
	preferring  sync.Mutex
}

// Open opens the store in an existing folder, and creates or migrates it as needed.
// A store written by a newer FloatChat is refused, and left untouched.
func Open(ctx context.Context, dir string) (*Store, error) {
	path := filepath.Join(dir, FileName)
	if strings.Contains(path, "?") { // DuckDB reads it as the start of a URL's query, and misplaces its log.
		return nil, fault.Invalid("The data folder's path cannot hold a question mark: %s", dir)
	}
	if err := refuseNewer(ctx, path); err != nil {
		return nil, err
	}
	store, err := attach(ctx, path, forWriting)
	if err != nil {
		return nil, err
	}
	if err := store.migrate(ctx, migrations); err != nil {
		return nil, errors.Join(fault.New(fault.InternalError, "The store at %s could not be brought up to date, and is as it was.", path).Because(err), store.Close())
	}
	return store, nil
}

func attach(ctx context.Context, path, options string) (*Store, error) {
	const settings = "?autoinstall_known_extensions=false&autoload_known_extensions=false&checkpoint_threshold=256MB&memory_limit=1GB"
	setUp := fmt.Sprintf("SET temp_directory = %s; ATTACH %s AS store (TYPE duckdb, %s)", literal(path+".tmp"), literal(path), options)
	var attached sync.Once
	connector, err := duckdb.NewConnector(settings, func(conn driver.ExecerContext) (err error) {
		attached.Do(func() { _, err = conn.ExecContext(ctx, setUp, nil) })
		if err == nil {
			_, err = conn.ExecContext(context.WithoutCancel(ctx), "USE store", nil)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	store := &Store{db: sql.OpenDB(connector), dialect: duckDB{}}
	if err := store.db.PingContext(ctx); err != nil {
		_ = store.Close()
		return nil, unreadable(path, err)
	}
	return store, nil
}

// literal quotes a path for SET and ATTACH, which take no parameters.
func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func unreadable(path string, cause error) error {
	return fault.New(fault.ServerUnavailable,
		"The store at %s cannot be opened: it is damaged, in use by another program, or from a newer FloatChat. It was left untouched.", path).Because(cause)
}

// Close writes what is pending into the database file, and releases it.
func (s *Store) Close() error { return s.db.Close() }

// write runs change in one transaction, which it commits unless change fails.
func (s *Store) write(ctx context.Context, change func(*transaction) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	tx, err := s.begin(ctx)
	if err != nil {
		return err
	}
	if err := change(tx); err != nil {
		return errors.Join(err, tx.Close())
	}
	return s.journal.Commit(&tx.change, func() error { return tx.end("COMMIT") })
}

// Journal returns the record of what has changed since the store was opened.
func (s *Store) Journal() *journal.Journal { return &s.journal }

// read runs look in a transaction that changes nothing.
func (s *Store) read(ctx context.Context, look func(*transaction) error) error {
	tx, err := s.begin(ctx)
	if err != nil {
		return err
	}
	return errors.Join(look(tx), tx.Close())
}
