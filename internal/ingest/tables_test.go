package ingest_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/geo"
	"floatchat/internal/ingest"
	"floatchat/internal/testenv"
)

func write(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, content, 0o600))
	return path
}

// table has a float's cycle 0 in delayed mode, from pairs of a pressure and a temperature.
func table(float string, pairs ...float32) []byte {
	text := []byte("platform_number,cycle_number,direction,data_mode,time,time_qc,latitude,longitude,position_qc,pres_adjusted,pres_adjusted_qc,temp_adjusted,temp_adjusted_qc\n")
	for pair := range slices.Chunk(pairs, 2) {
		text = fmt.Appendf(text, "%s,0,A,D,2023-03-04T00:00:00Z,1,15,65,1,%v,1,%v,1\n", float, pair[0], pair[1])
	}
	return text
}

// inEveryOrder loads two files together and apart, in both orders, and expects the first columns of contents.
func inEveryOrder(t *testing.T, first, second string, want ...float64) (notices string) {
	t.Helper()
	for _, batches := range [][][]string{{{first, second}}, {{second, first}}, {{first}, {second}}, {{second}, {first}}} {
		store := newStore(t)
		for _, paths := range batches {
			results, _ := load(t, store, paths...)
			notices += strings.Join(results[len(results)-1].Notices, "\n")
		}
		_, again := load(t, store, first, second)
		if got := contents(t, store); len(got) != 1 || !cmp.Equal(want, got[0][:len(want)], cmpopts.EquateApprox(0, 1e-4)) || again.New+again.Updated > 0 {
			t.Errorf("%v gave %v, then %+v; want %v", batches, got, again, want)
		}
	}
	return notices
}

func TestATableNeverDisplacesAnArgoFile(t *testing.T) {
	t.Parallel()
	cut := write(t, "0.csv", table("1900001", 5, 10))
	files := argotest.WriteFiles(t, warm(21, argotest.Profile{}), warm(22, argotest.Profile{Kind: argo.Synthetic}))
	inEveryOrder(t, cut, files[0], 21, 21)
	inEveryOrder(t, cut, files[1], 22, 22)
}

func TestAProfileThatIsSplitOverTablesIsJoined(t *testing.T) {
	t.Parallel()
	const between = "differ in another table"
	upper := write(t, "upper.csv", table("1900001", 5, 20, 10, 25))
	if notices := inEveryOrder(t, upper, write(t, "lower.csv", table("1900001", 10, 25, 30, 25)), 20, 25); strings.Contains(notices, between) {
		t.Error(notices)
	}
	if notices := inEveryOrder(t, upper, write(t, "revised.csv", table("1900001", 6, 26, 10, 26, 30, 26)), 26, 26); strings.Count(notices, between) != 4 {
		t.Error(notices)
	}
}

func TestASimulatedTableNeverJoinsRealData(t *testing.T) {
	t.Parallel()
	simulated, measured := write(t, "fleet.csv", table("9900001", 5, 10, 30, 10)), argotest.WriteFiles(t, warm(21, argotest.Profile{}))[0]
	inEveryOrder(t, simulated, measured, 21, 21)
	if results, _ := load(t, newStore(t), simulated, measured); results[0].Outcome != ingest.Failed || !strings.Contains(results[0].Reason, "simulated") {
		t.Errorf("%+v", results[0])
	}
}

func zipOf(t *testing.T, members map[string][]byte) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		member, err := w.Create(name)
		must(t, err)
		_, err = member.Write(members[name])
		must(t, err)
	}
	must(t, w.Close())
	return packed.Bytes()
}

func gzipOf(t *testing.T, content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	must(t, errors.Join(err, w.Close()))
	return packed.Bytes()
}

func TestEachMemberIsReportedUnderItsArchive(t *testing.T) {
	t.Parallel()
	profile := func(cycle int) []byte { return compose.Encode(warm(21, argotest.Profile{Cycle: cycle}).Copy()) }
	packedTable := gzipOf(t, table("1900002", 5, 10))
	path := write(t, "0", zipOf(t, map[string][]byte{
		"a/1.nc": profile(1), "a/2.nc.gz": gzipOf(t, profile(2)), "a/cut.nc": profile(3)[:2000], "b/cut.csv.gz": packedTable[:len(packedTable)-4],
		"b/index.txt": []byte("file,date\n"), "b/notes.pdf": nil, "b/table.csv.gz": packedTable, "b/wide.csv": []byte("p\x00r\x00e\x00s\x00"),
		"c.zip": zipOf(t, map[string][]byte{"4.nc": profile(4), "deep.zip": zipOf(t, map[string][]byte{"5.nc": profile(5)})}), "d.zip": zipOf(t, nil),
	}))
	var results []ingest.FileResult
	must(t, ingest.Sources(t.Context(), newStore(t), []ingest.Source{{Path: path, Name: "up/all.zip"}}, func(files []ingest.FileResult) { results = append(results, files...) }))
	want := [][3]string{
		{"/a/1.nc", "LOADED 1"}, {"/a/2.nc.gz", "LOADED 1"}, {"/a/cut.nc", "FAILED 0", "truncated"}, {"/b/cut.csv.gz", "FAILED 0", "truncated"},
		{"/b/index.txt", "SKIPPED 0", "an index"}, {"/b/notes.pdf", "SKIPPED 0", "document"}, {"/b/table.csv.gz", "LOADED 1"}, {"/b/wide.csv", "FAILED 0", "UTF-8"},
		{"/c.zip/4.nc", "LOADED 1"}, {"/c.zip/deep.zip", "FAILED 0", "nested"}, {"/c.zip", "LOADED 0"}, {"/d.zip", "SKIPPED 0", "no files"}, {"", "LOADED 0"},
	}
	if len(results) != len(want) || ingest.Finished(results) != 1 || results[8].Archive != "up/all.zip/c.zip" {
		t.Fatalf("%+v", results)
	}
	for i, r := range results {
		if r.Path != "up/all.zip"+want[i][0] || fmt.Sprint(r.Outcome, " ", r.New) != want[i][1] || !strings.Contains(r.Reason, want[i][2]) {
			t.Errorf("got %+v, want %q", r, want[i])
		}
	}
}

func TestARealArchiveLoadsAsItsFolderDoes(t *testing.T) {
	t.Parallel()
	packed, unpacked := newStore(t), newStore(t)
	paths, _ := ingest.Walk([]string{filepath.Join(testenv.Corpus(t), "cycles")})
	_, want := load(t, unpacked, paths...)
	results, got := load(t, packed, filepath.Join(testenv.Data(t), "argo", "cycles.tar.gz"))
	if diff := cmp.Diff(contents(t, unpacked), contents(t, packed), cmpopts.EquateNaNs()); diff != "" || got.New != want.New || len(results) != len(paths)+1 {
		t.Error(len(results), got, want, diff)
	}
}

func TestAnInterruptedArchiveIsNotReportedAsFinished(t *testing.T) {
	t.Parallel()
	members := map[string][]byte{}
	for i := range 7000 { // several batches
		members[fmt.Sprint(i, ".md")] = nil
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := ingest.Files(ctx, newStore(t), []string{write(t, "many.zip", zipOf(t, members))}, func(files []ingest.FileResult) {
		if cancel(); ingest.Finished(files) > 0 {
			t.Errorf("%+v", files[len(files)-1])
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAnExtentCrosses180TheShortWay(t *testing.T) {
	t.Parallel()
	at := func(cycle int, date string, latitude, longitude float64, flag argo.Flag) *argo.Copy {
		return warm(21, argotest.Profile{Cycle: cycle, Date: date, Latitude: latitude, Longitude: longitude, PositionFlag: flag}).Copy()
	}
	copies := []*argo.Copy{at(1, "2023-02-01", -5, -175, '1'), at(2, "2023-01-01", 3, 170, '1'), at(3, "2023-03-01", 80, 0, '4')}
	results, _ := load(t, newStore(t), write(t, "track.nc", compose.Encode(copies...)))
	want := []ingest.Extent{{
		Float: "1900001", DataCentre: "IN", Profiles: 3, First: copies[1].Time, Last: copies[2].Time,
		Box: &geo.Box{West: 170, South: -5, East: -175, North: 3}, MinPressure: 5, MaxPressure: 30,
	}}
	if diff := cmp.Diff(want, results[0].Extents); diff != "" {
		t.Error(diff)
	}
}
