package storage

import (
	"context"
	"embed"
	"io/fs"
	"path"
	"strconv"

	"floatchat/internal/catalog"
	"floatchat/internal/fault"
)

// migrations are applied in the order of their names, and the format version is how many have been.
// A released one is never edited.
//
//go:embed migrations
var migrations embed.FS

// The names of rows in the settings table.
const (
	formatSetting    = "format_version"
	revisionSetting  = "catalog_revision"
	simulatedSetting = "simulated"
	documentsSetting = "documents_revision"
)

// schema is what an engine makes of the tables.
type schema struct {
	name string
	// hasSettings counts the tables named settings.
	hasSettings string
	// loadOrder sorts the profiles of the table copies as they lie on disk, as far as that is known.
	loadOrder string
	// adapt rewrites the definitions of tables.
	adapt func(script string) string
	// additions is a folder of scripts, each of which follows the migration of its name, and derived follows the derived tables.
	additions, derived string
}

func migrationNames(scripts fs.FS) []string {
	names, _ := fs.Glob(scripts, "migrations/*.sql")
	return names
}

// versions are a store's format version and catalog revision, which are 0 in a new one.
type versions struct{ format, revision int }

func currentVersions(scripts fs.FS) versions {
	return versions{len(migrationNames(scripts)), catalog.Revision}
}

var knownVersions = currentVersions(migrations)

func (v versions) refuseNewer(store string) error {
	if v.format <= knownVersions.format && v.revision <= knownVersions.revision {
		return nil
	}
	return fault.New(fault.ServerUnavailable, "%s was written by a newer FloatChat (format %d.%d; this one reads up to %d.%d). It was left untouched.",
		store, v.format, v.revision, knownVersions.format, knownVersions.revision).Suggest("Upgrade FloatChat.")
}

func (t *transaction) versions(ctx context.Context) (found versions, err error) {
	var tables int
	if err := t.queryRow(ctx, t.engine.schema().hasSettings, nil, &tables); err != nil || tables == 0 {
		return found, err
	}
	if found.format, err = t.setting(ctx, formatSetting); err != nil {
		return found, err
	}
	found.revision, err = t.setting(ctx, revisionSetting)
	return found, err
}

// migrate brings the store up to date in one transaction, so that a failure leaves it as it was.
// It reads the versions in its turn, so of the processes that start together one does the work.
func (s *Store) migrate(ctx context.Context, scripts fs.FS) error {
	return s.writeData(ctx, func(tx *transaction) error {
		found, err := tx.versions(ctx)
		if err == nil {
			err = found.refuseNewer("The database")
		}
		if err != nil {
			return err
		}
		for i, name := range migrationNames(scripts)[found.format:] {
			if err := tx.apply(ctx, scripts, name); err != nil {
				return err
			}
			if err := tx.set(ctx, formatSetting, found.format+i+1); err != nil {
				return err
			}
		}
		if found.revision == catalog.Revision {
			return nil
		}
		if err := tx.rederive(ctx); err != nil {
			return err
		}
		return tx.set(ctx, revisionSetting, catalog.Revision)
	})
}

func (t *transaction) apply(ctx context.Context, scripts fs.FS, name string) error {
	schema := t.engine.schema()
	script, err := fs.ReadFile(scripts, name)
	if err != nil {
		return err
	}
	if schema.additions != "" {
		addition, _ := fs.ReadFile(scripts, schema.additions+path.Base(name)) // Not every migration has one.
		script = append(script, addition...)
	}
	return t.exec(ctx, schema.adapt(string(script)))
}

// setting returns 0 for one that was never set.
func (t *transaction) setting(ctx context.Context, name string) (value int, err error) {
	err = t.queryRow(ctx, "SELECT coalesce(max(value), '0') FROM settings WHERE name = $1", []any{name}, &value)
	return value, err
}

func (t *transaction) set(ctx context.Context, name string, value int) error {
	if err := t.exec(ctx, "DELETE FROM settings WHERE name = $1", name); err != nil {
		return err
	}
	return t.exec(ctx, "INSERT INTO settings VALUES ($1, $2)", name, strconv.Itoa(value))
}

// raise adds one to a setting, and returns it.
func (t *transaction) raise(ctx context.Context, name string) (int, error) {
	value, err := t.setting(ctx, name)
	if err != nil {
		return 0, err
	}
	return value + 1, t.set(ctx, name, value+1)
}
