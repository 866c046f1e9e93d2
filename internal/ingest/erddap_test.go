package ingest_test

import (
	"encoding/json"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/ingest"
	"floatchat/internal/testenv"
)

// seenProfile is what testdata/read_erddap.py prints of a profile.
type seenProfile struct {
	Key                 argo.Key
	Time                time.Time
	Latitude, Longitude float64
	Flags, Mode         string
	Channels            map[argo.Parameter]struct {
		Raw, Adjusted, AdjustedError []*float32
		RawFlags, AdjustedFlags      string
	}
}

func sameNumbers(want []*float32, got []float32) bool {
	if got == nil {
		return !slices.ContainsFunc(want, func(value *float32) bool { return value != nil })
	}
	return slices.EqualFunc(want, got, func(w *float32, g float32) bool { return w == nil && math.IsNaN(float64(g)) || w != nil && *w == g })
}

func sameFlags(want string, got []argo.Flag) bool {
	return want == string(got) || got == nil && strings.TrimSpace(want) == ""
}

func (want seenProfile) matches(c *argo.Copy) bool {
	for parameter, w := range want.Channels {
		got := c.Levels.Channel(parameter)
		if got == nil && sameNumbers(w.Raw, nil) && sameNumbers(w.Adjusted, nil) {
			continue
		}
		if got == nil || !sameNumbers(w.Raw, got.Raw) || !sameNumbers(w.Adjusted, got.Adjusted) || !sameNumbers(w.AdjustedError, got.AdjustedError) ||
			!sameFlags(w.RawFlags, got.RawFlags) || !sameFlags(w.AdjustedFlags, got.AdjustedFlags) {
			return false
		}
	}
	// Only the tables of core files have a mode.
	sameKind := c.Kind == argo.Core && want.Mode == string(c.Mode) || c.Kind == argo.Synthetic && want.Mode == ""
	return sameKind && c.Time.Equal(want.Time) && c.Latitude == want.Latitude && c.Longitude == want.Longitude &&
		string([]byte{c.TimeFlag, c.PositionFlag}) == want.Flags
}

func TestERDDAPsTablesAreStoredAsXarrayReadsThem(t *testing.T) {
	t.Parallel()
	source, written := filepath.Join(testenv.Corpus(t), "erddap"), t.TempDir()
	command := exec.CommandContext(t.Context(), testenv.Python(t), filepath.Join("testdata", "read_erddap.py"), source, written)
	command.Stderr = t.Output()
	output, err := command.Output()
	must(t, err)
	var seen []seenProfile
	must(t, json.Unmarshal(output, &seen))
	want, ids := map[argo.Key]seenProfile{}, []argo.ID{}
	for _, profile := range seen {
		want[profile.Key], ids = profile, append(ids, profile.Key.ID())
	}
	for _, folder := range []string{source, filepath.Join(written, "csv"), filepath.Join(written, "csvp")} {
		store := newStore(t)
		paths, _ := ingest.Walk([]string{folder})
		results, counts := load(t, store, paths...)
		snapshot, err := store.Snapshot(t.Context())
		must(t, err)
		profiles, err := snapshot.Profiles(t.Context(), ids)
		must(t, err)
		must(t, snapshot.Close())
		if len(results) != 5 || counts != (ingest.Counts{New: len(seen)}) || len(profiles) != len(seen) || len(seen) == 0 {
			t.Fatalf("%s: %d of %d profiles from %+v", folder, len(profiles), len(seen), results)
		}
		for _, profile := range profiles {
			if c := profile.Main(); !want[c.Key].matches(c) {
				t.Fatalf("%s: %+v is not what xarray sees", folder, c)
			}
		}
		if _, again := load(t, store, paths...); again != (ingest.Counts{Unchanged: len(seen)}) {
			t.Errorf("%s loaded again: %+v", folder, again)
		}
	}
}
