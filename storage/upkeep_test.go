package storage

import (
	"path/filepath"
	"testing"
	"time"

	"floatchat/internal/jobs"
)

func TestRebuildMendsDerivedValues(t *testing.T) {
	store := open(t)
	for cycle, temperature := range []float32{26, 28, 40} {
		addProfile(t, store, cycle, temperature)
	}
	_, err := store.db.ExecContext(t.Context(), `UPDATE profiles SET temperature_surface = 0; DELETE FROM profiles WHERE cycle = 0;
		DELETE FROM copies WHERE id IN (SELECT id FROM profiles WHERE cycle = 2)`)
	must(t, err)
	before, _ := store.Journal().Version()
	must(t, store.Rebuild(t.Context(), func(int, int) {}))
	if after, _ := store.Journal().Version(); meanOf(t, snapshotOf(t, store)) != 27 || after == before {
		t.Error("the mean must be that of the two stored copies, and cached answers must hear of it")
	}
}

func TestACopyStandsAloneAndHasNoUnfinishedJobs(t *testing.T) {
	store := open(t)
	addProfile(t, store, 1, 28)
	for _, state := range []jobs.State{jobs.Running, jobs.Completed} {
		must(t, store.PutJob(t.Context(), jobs.Job{ID: string(state), State: state, CreatedAt: time.Now()}, nil))
	}
	for range 2 {
		dir := t.TempDir()
		must(t, store.CopyTo(t.Context(), filepath.Join(dir, FileName)))
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		copied := openAt(t, dir)
		kept, err := copied.Jobs(t.Context())
		if must(t, err); len(files) != 1 || meanOf(t, snapshotOf(t, copied)) != 28 || len(kept) != 1 || kept[0].State != jobs.Completed {
			t.Error(files, kept)
		}
	}
}
