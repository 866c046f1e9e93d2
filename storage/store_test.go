package storage

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"floatchat/internal/argofile/argotest"
	"floatchat/internal/catalog"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/query"
	"floatchat/internal/testenv"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v (cause: %v)", err, errors.Unwrap(err))
	}
}

func openAt(t *testing.T, dir string) *Store {
	t.Helper()
	store, err := Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

// open returns an empty store, in PostgreSQL when the tests are run on it.
func open(t *testing.T) *Store {
	t.Helper()
	if server := testenv.DatabaseServer(); server != "" {
		return openIn(t, testenv.NewDatabase(t, server))
	}
	return openAt(t, t.TempDir())
}

func openIn(t *testing.T, database string) *Store {
	t.Helper()
	store, err := OpenPostgres(t.Context(), database)
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func addProfile(t *testing.T, store *Store, cycle int, temperature float32) {
	t.Helper()
	paths := argotest.WriteFiles(t, argotest.Profile{Cycle: cycle, Pressure: []float32{5}, Values: argotest.Temperatures(temperature)})
	must(t, ingest.Files(t.Context(), store, paths, func([]ingest.FileResult) {}))
}

var surfaceSample = query.Sample{}.Of(query.At(catalog.Temperature, intent.Level(0), query.AtLevel))

func meanOf(t *testing.T, snapshot query.Snapshot) float64 {
	t.Helper()
	groups, err := snapshot.Aggregate(t.Context(), surfaceSample, query.Aggregation{})
	if must(t, err); len(groups) != 1 {
		t.Fatalf("%d groups", len(groups))
	}
	return groups[0].Stats[0].Mean
}

func snapshotOf(t *testing.T, store *Store) query.Snapshot {
	t.Helper()
	snapshot, err := store.Snapshot(t.Context())
	must(t, err)
	t.Cleanup(func() { _ = snapshot.Close() })
	return snapshot
}

func TestAStoreFromANewerVersionIsRefusedUntouched(t *testing.T) {
	for _, setting := range []string{formatSetting, revisionSetting} {
		dir := t.TempDir()
		store := openAt(t, dir)
		addProfile(t, store, 1, 28)
		must(t, store.write(t.Context(), func(tx *transaction) error { return tx.set(t.Context(), setting, 99) }))
		must(t, store.Close())
		before, err := os.ReadFile(filepath.Join(dir, FileName))
		must(t, err)

		if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "written by a newer FloatChat") {
			t.Errorf("%s: %v", setting, err)
		}
		after, _ := os.ReadFile(filepath.Join(dir, FileName))
		if entries, _ := os.ReadDir(dir); !bytes.Equal(before, after) || len(entries) != 1 {
			t.Errorf("%s: the folder changed: %v", setting, entries)
		}
	}
}

func TestADamagedStoreIsRefusedUntouched(t *testing.T) {
	path, junk := filepath.Join(t.TempDir(), FileName), bytes.Repeat([]byte("junk"), 5000)
	must(t, os.WriteFile(path, junk, 0o600))
	_, err := Open(t.Context(), filepath.Dir(path))
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "cannot be opened") || !bytes.Equal(junk, after) {
		t.Error(err)
	}
}

func firstMigrations(t *testing.T, count int) fstest.MapFS {
	scripts := fstest.MapFS{}
	for _, name := range migrationNames(migrations)[:count] {
		script, err := fs.ReadFile(migrations, name)
		must(t, err)
		scripts[name] = &fstest.MapFile{Data: script}
	}
	return scripts
}

// copyTables fills an older format's tables from a current store, whose writer needs tables that it lacks.
func copyTables(t *testing.T, old *Store, from string, tables ...string) {
	t.Helper()
	_, err := old.db.ExecContext(t.Context(), "ATTACH '"+from+"' AS newest (READ_ONLY)")
	must(t, err)
	for _, table := range tables {
		const columnsOf = "SELECT string_agg(column_name, ', ') FROM duckdb_columns() WHERE database_name = 'store' AND table_name = $1"
		var columns string
		must(t, old.db.QueryRowContext(t.Context(), columnsOf, table).Scan(&columns))
		_, err := old.db.ExecContext(t.Context(), "INSERT INTO "+table+" BY NAME SELECT "+columns+" FROM newest."+table) //nolint:gosec // Names from the schema.
		must(t, err)
	}
}

func TestEveryOlderFormatOpensWhole(t *testing.T) {
	newestDir := t.TempDir()
	newest := openAt(t, newestDir)
	addProfile(t, newest, 1, 28)
	must(t, newest.Close())
	for format := 1; format <= len(migrationNames(migrations)); format++ {
		dir := filepath.Join(t.TempDir(), "it's a folder #1")
		must(t, os.Mkdir(dir, 0o700))
		old, err := attach(t.Context(), filepath.Join(dir, FileName), forWriting)
		must(t, err)
		must(t, old.migrate(t.Context(), firstMigrations(t, format)))
		copyTables(t, old, filepath.Join(newestDir, FileName), "files", "floats", "copies", "profiles")
		// An older catalog derived other values, which must come anew from the levels.
		_, err = old.db.ExecContext(t.Context(), "UPDATE profiles SET temperature_surface = 0; DELETE FROM settings WHERE name = 'catalog_revision'")
		must(t, err)
		must(t, old.Close())

		store := openAt(t, dir)
		if _, err := store.Preferences(t.Context(), "someone"); err != nil || meanOf(t, snapshotOf(t, store)) != 28 {
			t.Errorf("format %d: %v", format, err)
		}
	}
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	store := open(t)
	addProfile(t, store, 1, 28)
	scripts := firstMigrations(t, len(migrationNames(migrations)))
	scripts["migrations/9998.sql"], scripts["migrations/9999.sql"] = &fstest.MapFile{Data: []byte("DELETE FROM profiles")}, &fstest.MapFile{Data: []byte("nonsense")}
	if err := store.migrate(t.Context(), scripts); err == nil || meanOf(t, snapshotOf(t, store)) != 28 {
		t.Error(err)
	}
}

func TestDerivedTablesChangeOnlyWithTheRevision(t *testing.T) {
	const want = "revision 2: 32fb975a3405d979"
	if got := fmt.Sprintf("revision %d: %.8x", catalog.Revision, sha256.Sum256([]byte(derivedSchema("")))); got != want {
		t.Errorf("got %q, want %q: a new layout needs a new catalog.Revision, or existing stores would not get it", got, want)
	}
}

func TestASnapshotIgnoresALaterIngest(t *testing.T) {
	store := open(t)
	addProfile(t, store, 1, 28)
	snapshot := snapshotOf(t, store)
	first := meanOf(t, snapshot)
	addProfile(t, store, 2, 30)
	if again, fresh := meanOf(t, snapshot), meanOf(t, snapshotOf(t, store)); first != 28 || again != 28 || fresh != 29 {
		t.Error(first, again, fresh)
	}
}

func TestAUsersTextNeverBecomesSQL(t *testing.T) {
	const hostile = "x'); DROP TABLE profiles; --"
	store := open(t)
	addProfile(t, store, 1, 28)
	snapshot, sample := snapshotOf(t, store), surfaceSample
	sample.Intent = intent.Intent{
		PlatformTypes: []string{hostile}, Institutions: []string{hostile}, Floats: []string{hostile}, Places: []intent.Place{{Region: hostile, Label: hostile}},
	}
	ctx, trace := query.WithTrace(t.Context())
	groups, err := snapshot.Aggregate(ctx, sample, query.Aggregation{})
	if statements, _ := trace.Done(); err != nil || len(groups) != 0 || strings.Contains(strings.ToUpper(statements[0].SQL), "DROP") {
		t.Error(err, groups, statements)
	}
}
