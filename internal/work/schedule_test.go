package work

import (
	"context"
	"sync"
	"testing"
	"time"

	"floatchat/internal/argofile/argotest"
	"floatchat/internal/datasync"
	"floatchat/internal/gazetteer"
	"floatchat/internal/gdac/gdactest"
	"floatchat/internal/jobs"
)

func TestWhenASelectionIsDue(t *testing.T) {
	now := time.Now()
	ago := func(hours float64) time.Time { return now.Add(-time.Duration(hours * float64(time.Hour))) }
	for name, c := range map[string]struct {
		synced, ended float64
		state         jobs.State
		due           bool
	}{
		"fresh":                      {23, 23, jobs.Completed, false},
		"a day old":                  {24, 24, jobs.Completed, true},
		"out of the history":         {30, 0, "", true},
		"under way":                  {30, 0, jobs.Running, false},
		"just failed":                {30, 0.5, jobs.Failed, false},
		"failed an hour ago":         {30, 1, jobs.Failed, true},
		"lost files an hour ago":     {30, 1, jobs.Completed, true},
		"cancelled by the user":      {30, 5, jobs.Cancelled, false},
		"cancelled a whole turn ago": {60, 24, jobs.Cancelled, true},
	} {
		selection := RememberedSelection{Remembered: datasync.Remembered{Synced: new(ago(c.synced))}}
		if c.state != "" {
			selection.LastJob = &jobs.Job{State: c.state, FinishedAt: ago(c.ended)}
		}
		if selection.due(now, 24*time.Hour) != c.due {
			t.Errorf("%s: want due = %v", name, c.due)
		}
	}
}

func TestSelectionsAreRefreshedOnlyWhenAServerAsks(t *testing.T) {
	parts, store := newParts(t)
	mirror := gdactest.NewMirror(t)
	publish := func(cycle int) {
		mirror.Add(argotest.Profile{Cycle: cycle, Pressure: []float32{5}, Values: argotest.Temperatures(28)}.Copy())
	}
	syncer := datasync.New(datasync.Config{Store: store, Places: gazetteer.Builtin(), Dir: parts.Dir, Source: mirror.Dir})
	parts.Syncer = syncer
	s := New(parts)
	defer s.Close()
	publish(1)
	_, err := syncer.Run(t.Context(), datasync.Request{Selection: &datasync.Selection{Everything: true}}, nil)
	must(t, err)
	publish(2)

	for _, every := range []time.Duration{0, time.Hour} {
		ctx, stop := context.WithTimeout(t.Context(), 100*time.Millisecond)
		_ = s.Serve(ctx, every, func() {})
		stop()
		if started, _ := s.List(t.Context()); len(started) > 0 {
			t.Fatalf("every %v: %v", every, started)
		}
	}

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var serving sync.WaitGroup
	var first jobs.Job
	serving.Go(func() { _ = s.Serve(ctx, time.Millisecond, func() {}) })
	for !first.State.Ended() {
		time.Sleep(10 * time.Millisecond)
		if all, _ := s.List(ctx); len(all) > 0 {
			first = all[len(all)-1]
		}
	}
	stop()
	serving.Wait()
	if changes, _ := Changes(&first); changes == nil || changes.New != 1 {
		t.Errorf("%+v: %+v", first, changes)
	}
}
