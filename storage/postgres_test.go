package storage

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/health"
	"floatchat/internal/intent"
	"floatchat/internal/query"
	"floatchat/internal/testenv"
)

func TestReplicasThatStartTogetherMigrateOnce(t *testing.T) {
	database := testenv.Database(t)
	var starting sync.WaitGroup
	for range 6 {
		starting.Go(func() {
			store, err := OpenPostgres(t.Context(), database)
			if err != nil {
				t.Error(err, fault.From(err).Unwrap())
				return
			}
			defer store.Close()
			dispatcher, err := store.Cluster().Work(t.Context(), nil, slog.New(slog.DiscardHandler))
			if err != nil {
				t.Error(err)
				return
			}
			dispatcher.Stop()
		})
	}
	starting.Wait()
	store := openIn(t, database)
	addProfile(t, store, 1, 28)

	_, err := store.db.ExecContext(t.Context(), "UPDATE settings SET value = '0' WHERE name = '"+revisionSetting+"'")
	must(t, err)
	if _, err := OpenPostgres(t.Context(), database); err == nil || !strings.Contains(err.Error(), "older FloatChat") {
		t.Errorf("only an upgrade may migrate: %v", err)
	}
	must(t, UpgradePostgres(t.Context(), database))
	if mean := meanOf(t, snapshotOf(t, openIn(t, database))); mean != 28 {
		t.Error("after the upgrade, the mean is", mean)
	}

	_, err = store.db.ExecContext(t.Context(), "UPDATE settings SET value = '999' WHERE name = 'format_version'")
	must(t, err)
	_, opening := OpenPostgres(t.Context(), database)
	_, asking := store.Snapshot(t.Context())
	for _, err := range []error{opening, asking, store.writeData(t.Context(), func(*transaction) error { return nil })} {
		if err == nil || !strings.Contains(err.Error(), "newer FloatChat") {
			t.Errorf("after an upgrade by another replica: %v", err)
		}
	}
}

func TestPostgreSQLKeepsItsRulesAndUsesItsIndexes(t *testing.T) {
	store := openIn(t, testenv.Database(t))
	addProfile(t, store, 1, 28)
	for _, change := range []string{
		"UPDATE copies SET data_mode = 'X'", "UPDATE copies SET position_flag = 'x'", "UPDATE profiles SET oxygen_mode = 'X'", "UPDATE profiles SET latitude = 91",
	} {
		if _, err := store.db.ExecContext(t.Context(), change); err == nil || !strings.Contains(err.Error(), "check constraint") {
			t.Errorf("%s: %v", change, err)
		}
	}

	c := &compiler{dialect: store.dialect}
	where := c.selection(query.Selection{Intent: intent.Intent{Places: []intent.Place{{Box: &geo.Box{West: 170, South: 0, East: -170, North: 5}}}}})
	var line, explained string
	must(t, store.read(t.Context(), func(tx *transaction) error {
		must(t, tx.exec(t.Context(), "SET LOCAL enable_seqscan = off"))
		return tx.query(t.Context(), "EXPLAIN SELECT id FROM profiles p WHERE "+allOf(where), c.args, []any{&line}, func() error { explained += line; return nil })
	}))
	if !strings.Contains(explained, "profiles_st_point_idx") {
		t.Errorf("a box does not use the GiST index: %s", explained)
	}

	must(t, store.ChangeTextVectors(t.Context(), nil, "model", map[string][]float32{"east": {1, 0}, "north": {0, 1}}))
	cosines, err := store.NearTexts(t.Context(), "model", []float32{1, 0}, nil)
	if state, _ := store.VectorIndex(t.Context()); state != health.On || fmt.Sprint(cosines, err) != "map[east:1 north:0] <nil>" {
		t.Error(state, cosines, err)
	}
	_, err = store.db.ExecContext(t.Context(), "DROP EXTENSION vector CASCADE")
	must(t, err)
	cosines, err = store.NearTexts(t.Context(), "model", []float32{1, 0}, nil)
	if state, _ := store.VectorIndex(t.Context()); state != health.Off || cosines != nil || err != nil {
		t.Errorf("without pgvector the caller must be left to scan: %v, %v, %v", state, cosines, err)
	}
}

func TestAStoreGoesToPostgreSQLAndBackWhole(t *testing.T) {
	source, shared, dir := openAt(t, t.TempDir()), openIn(t, testenv.Database(t)), t.TempDir()
	addProfile(t, source, 1, 28)
	addProfile(t, source, 2, 20)
	_, err := source.AddTurn(t.Context(), "ana", "monsoon", conversation.Turn{Question: "how warm?", Answer: &answer.Answer{Text: "24 °C"}})
	must(t, err)
	must(t, source.ChangeTextVectors(t.Context(), nil, "model", map[string][]float32{"east": {1, 0}}))
	_, err = source.CopyInto(t.Context(), shared)
	must(t, err)
	if _, err := source.CopyInto(t.Context(), shared); err == nil || meanOf(t, snapshotOf(t, shared)) != 24 {
		t.Errorf("a second copy must be refused, and change nothing: %v", err)
	}
	must(t, shared.CopyTo(t.Context(), filepath.Join(dir, FileName)))
	back := openAt(t, dir)
	for _, table := range copiedTables() {
		if want, got := rowsIn(t, source, table), rowsIn(t, back, table); !slices.Equal(want, got) {
			t.Errorf("%s:\n%.400s\n%.400s", table, got, want)
		}
	}
}

func rowsIn(t *testing.T, store *Store, table string) (rows []string) {
	var row string
	must(t, store.read(t.Context(), func(tx *transaction) error {
		return tx.query(t.Context(), "SELECT CAST(t AS VARCHAR) FROM "+table+" t ORDER BY 1", nil, []any{&row}, func() error { rows = append(rows, row); return nil })
	}))
	return rows
}
