package storage

import (
	"context"
	"database/sql/driver"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"floatchat/internal/fault"
)

// forgetInCopy drops unfinished jobs, so that a copy sets no work going.
func forgetInCopy(prefix string) string { return "DELETE FROM " + prefix + "jobs WHERE NOT ended" }

// CopyTo writes the store as it stands at one moment to a new embedded database, while reads and writes go on.
func (s *Store) CopyTo(ctx context.Context, path string) error {
	if file, isFile := s.engine.(*embedded); isFile {
		return file.copyFile(ctx, path)
	}
	target, err := openFile(ctx, path)
	if err != nil {
		return err
	}
	_, err = s.CopyInto(ctx, target)
	return errors.Join(err, target.Close())
}

// incidental tables are filled by merely running, so a store that has nothing else counts as empty.
var incidental = []string{"memories", "jobs"}

// CopyInto copies the store as it stands at one moment into an empty one, whole or not at all. It counts the profiles.
func (s *Store) CopyInto(ctx context.Context, target *Store) (profiles int, err error) {
	err = s.read(ctx, func(from *transaction) error {
		return target.writeData(ctx, func(to *transaction) error {
			if err := to.makeRoom(ctx); err != nil {
				return err
			}
			for _, table := range copiedTables() {
				if err := copyTable(ctx, from, to, table); err != nil {
					return err
				}
			}
			simulated, err := from.setting(ctx, simulatedSetting)
			if err == nil {
				err = to.set(ctx, simulatedSetting, simulated)
			}
			if err == nil {
				_, err = to.raise(ctx, documentsSetting)
			}
			if err == nil {
				profiles, err = to.countRows(ctx, &compiler{}, "profiles")
			}
			if to.change.Everything = true; err != nil {
				return err
			}
			return to.exec(ctx, forgetInCopy(""))
		})
	})
	return profiles, err
}

// copiedTables leaves out the settings and the snapshots, which are each store's own.
func copiedTables() []string {
	tables, created := derivedTableNames(), regexp.MustCompile(`(?m)^CREATE TABLE (\w+)`)
	for _, name := range migrationNames(migrations) {
		script, _ := fs.ReadFile(migrations, name) // It is embedded.
		for _, match := range created.FindAllSubmatch(script, -1) {
			tables = append(tables, string(match[1]))
		}
	}
	return slices.DeleteFunc(tables, func(table string) bool { return table == "settings" || strings.HasPrefix(table, "snapshot") })
}

func (t *transaction) makeRoom(ctx context.Context) error {
	for _, table := range copiedTables() {
		rows, err := t.countRows(ctx, &compiler{}, "(SELECT 1 FROM "+table+" LIMIT 1) first")
		switch {
		case err == nil && slices.Contains(incidental, table):
			err = t.exec(ctx, "DELETE FROM "+table)
		case rows > 0 && table != "credentials": // An operator may well make their token first.
			err = fault.Invalid("The database already holds %s, so nothing was copied.", strings.ReplaceAll(table, "_", " ")).Suggest("Name an empty database.")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyTable relies on both having the same columns in the same order, as stores of one format do.
func copyTable(ctx context.Context, from, to *transaction, table string) error {
	rows, err := from.conn.QueryContext(ctx, "SELECT * FROM "+table) //nolint:gosec // A name from the schema.
	if err != nil {
		return from.failed(ctx, err)
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	row, targets := make([]driver.Value, len(columns)), make([]any, len(columns))
	for i := range row {
		targets[i] = (*any)(&row[i])
	}
	var unread error
	err = to.appendRows(table, func(yield func([]driver.Value) bool) {
		for rows.Next() {
			if unread = rows.Scan(targets...); unread != nil || !yield(row) {
				return
			}
		}
	})
	return errors.Join(err, from.failed(ctx, errors.Join(unread, rows.Err())))
}
