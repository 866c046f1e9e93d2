package storage

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"os"
	"strconv"

	"floatchat/internal/catalog"
	"floatchat/internal/fault"
)

// migrations are applied in the order of their names, and the format version is how many have been.
// A released one is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

// The names of rows in the settings table.
const (
	formatSetting    = "format_version"
	revisionSetting  = "catalog_revision"
	simulatedSetting = "simulated"
)

func migrationNames(scripts fs.FS) []string {
	names, _ := fs.Glob(scripts, "migrations/*.sql")
	return names
}

// refuseNewer looks at an existing store read-only, since opening it for writing may already change the file.
func refuseNewer(ctx context.Context, path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fault.New(fault.ServerUnavailable, "The store cannot be opened for writing: %v.", err)
	}
	_ = file.Close()
	store, err := attach(ctx, path, "READ_ONLY")
	if err != nil {
		return err
	}
	defer store.Close()
	return store.read(ctx, func(tx *transaction) error {
		format, revision, err := tx.versions(ctx)
		if err != nil {
			return unreadable(path, err)
		}
		if known := len(migrationNames(migrations)); format > known || revision > catalog.Revision {
			return fault.New(fault.ServerUnavailable,
				"The store at %s was written by a newer FloatChat (format %d.%d; this one reads up to %d.%d). It was left untouched.",
				path, format, revision, known, catalog.Revision).Suggest("Upgrade FloatChat, or name another folder with --data.")
		}
		return nil
	})
}

// versions returns the store's format version and catalog revision, which are 0 in a new one.
func (t *transaction) versions(ctx context.Context) (format, revision int, err error) {
	var tables int
	const hasSettings = "SELECT count(*) FROM duckdb_tables() WHERE table_name = 'settings'"
	if err := t.conn.QueryRowContext(ctx, hasSettings).Scan(&tables); err != nil || tables == 0 {
		return 0, 0, err
	}
	if format, err = t.setting(ctx, formatSetting); err != nil {
		return 0, 0, err
	}
	revision, err = t.setting(ctx, revisionSetting)
	return format, revision, err
}

// migrate brings the store up to date in one transaction, so that a failure leaves it as it was.
func (s *Store) migrate(ctx context.Context, scripts fs.FS) error {
	return s.write(ctx, func(tx *transaction) error {
		format, revision, err := tx.versions(ctx)
		if err != nil {
			return err
		}
		for i, name := range migrationNames(scripts)[format:] {
			script, err := fs.ReadFile(scripts, name)
			if err != nil {
				return err
			}
			if err := tx.exec(ctx, string(script)); err != nil {
				return err
			}
			if err := tx.set(ctx, formatSetting, format+i+1); err != nil {
				return err
			}
		}
		if revision == catalog.Revision {
			return nil
		}
		if err := tx.rederive(ctx); err != nil {
			return err
		}
		return tx.set(ctx, revisionSetting, catalog.Revision)
	})
}

// setting returns 0 for one that was never set.
func (t *transaction) setting(ctx context.Context, name string) (value int, err error) {
	err = t.conn.QueryRowContext(ctx, "SELECT coalesce(max(value), '0') FROM settings WHERE name = $1", name).Scan(&value)
	return value, interrupted(ctx, err)
}

func (t *transaction) set(ctx context.Context, name string, value int) error {
	if err := t.exec(ctx, "DELETE FROM settings WHERE name = $1", name); err != nil {
		return err
	}
	return t.exec(ctx, "INSERT INTO settings VALUES ($1, $2)", name, strconv.Itoa(value))
}
