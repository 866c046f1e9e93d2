package ingest_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"math/rand/v2"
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
	"floatchat/internal/catalog"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/query"
	"floatchat/storage"
	"floatchat/storage/storagetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) *storage.Store {
	t.Helper()
	return storagetest.Open(t)
}

func load(t *testing.T, store ingest.Store, paths ...string) (results []ingest.FileResult, total ingest.Counts) {
	t.Helper()
	must(t, ingest.Files(t.Context(), store, paths, func(files []ingest.FileResult) { results = append(results, files...) }))
	for _, result := range results {
		total.Add(result.Counts)
	}
	return results, total
}

// contents returns each profile's surface temperature, temperature at 15 m and surface oxygen.
func contents(t *testing.T, store *storage.Store) (values [][]float64) {
	t.Helper()
	snapshot, err := store.Snapshot(t.Context())
	must(t, err)
	defer snapshot.Close()
	at := func(v catalog.Variable, depth float64) query.Measure {
		return query.At(v, intent.Level(depth), query.AtLevel)
	}
	sample := query.Sample{Measures: []query.Measure{at(catalog.Temperature, 0), at(catalog.Temperature, 15), at(catalog.Oxygen, 0)}}
	must(t, snapshot.List(t.Context(), sample, query.Listing{}, func(row query.Row) error {
		values = append(values, row.Values)
		return nil
	}))
	return values
}

func warm(temperature float32, p argotest.Profile) argotest.Profile {
	if p.Pressure, p.Values = []float32{5, 30}, argotest.Temperatures(temperature, temperature); p.Kind == argo.Synthetic {
		p.Values[argo.Oxygen] = []float32{10 * temperature, 0}
	}
	return p
}

func TestTheBestCopiesWinInAnyOrderAndAnyBatches(t *testing.T) {
	paths := argotest.WriteFiles(t,
		warm(21, argotest.Profile{Mode: argo.RealTime, Updated: "2024-03-01"}),
		warm(22, argotest.Profile{Mode: argo.Delayed, Updated: "2023-06-01"}),
		warm(23, argotest.Profile{Mode: argo.Delayed, Updated: "2023-07-01"}),
		warm(24, argotest.Profile{Kind: argo.Synthetic, Mode: argo.Adjusted, Updated: "2024-03-01"}),
		warm(25, argotest.Profile{Kind: argo.Synthetic, Mode: argo.Delayed}),
		warm(26, argotest.Profile{Kind: argo.Synthetic, Mode: argo.Delayed, Descending: true}))
	// The descent has only a synthetic copy. The ascent takes temperature from the core copy, and oxygen from the other.
	want := [][]float64{{26, 26, 260}, {23, 23, 250}}
	random := rand.New(rand.NewPCG(1, 2))
	for size := 1; size <= len(paths); size++ {
		store, added := newStore(t), 0
		random.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
		for some := range slices.Chunk(paths, size) {
			_, counts := load(t, store, some...)
			added += counts.New
		}
		_, again := load(t, store, paths...)
		if diff := cmp.Diff(want, contents(t, store)); diff != "" || added != 2 || again != (ingest.Counts{Unchanged: 6}) {
			t.Errorf("in batches of %d: %d new, then %+v\n%s", size, added, again, diff)
		}
	}
}

func TestABetterCopyThatIsNotLocatedTakesTheProfileOutOfAnalyses(t *testing.T) {
	store := newStore(t)
	load(t, store, argotest.WriteFiles(t, warm(21, argotest.Profile{}))...)
	_, counts := load(t, store, argotest.WriteFiles(t, warm(22, argotest.Profile{Mode: argo.Delayed, PositionFlag: '4'}))...)
	if left := contents(t, store); counts != (ingest.Counts{Updated: 1}) || len(left) != 0 {
		t.Error(counts, left)
	}
}

func TestDamagedFilesAreNamedAndTheRestLoad(t *testing.T) {
	sound := compose.Encode(warm(21, argotest.Profile{}).Copy())
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, err := zipper.Write(compose.Encode(warm(22, argotest.Profile{Cycle: 1}).Copy()))
	must(t, errors.Join(err, zipper.Close()))
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"a_cut.nc": sound[:len(sound)-8], "b_empty.nc": nil, "c_page.nc": []byte("<html>Not found</html>"), "d_cut.nc.gz": zipped.Bytes()[:60],
		"e_sound": sound, "f_\xff.nc.gz": zipped.Bytes(), "README.MD": []byte("notes"), ".hidden.nc": nil,
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	must(t, os.Symlink(dir, filepath.Join(dir, "loop")))

	store := newStore(t)
	paths, passed := ingest.Walk([]string{dir, filepath.Join(dir, "e_sound"), filepath.Join(dir, "absent.nc")})
	results, _ := load(t, store, paths...)
	want := []string{"FAILED truncated", "FAILED empty", "FAILED NetCDF", "FAILED gzip", "LOADED ", "LOADED ", "SKIPPED document", "FAILED no such file"}
	if results = append(results, passed...); len(results) != len(want) {
		t.Fatalf("%+v", results)
	}
	for i, result := range results {
		if outcome, cause, _ := strings.Cut(want[i], " "); string(result.Outcome) != outcome || !strings.Contains(result.Reason, cause) {
			t.Errorf("%s: %s %q, want %s", result.Path, result.Outcome, result.Reason, want[i])
		}
	}
	if got := contents(t, store); len(got) != 2 || got[0][0] != 21 || got[1][0] != 22 {
		t.Error(got)
	}
}

// failingStore fails each transaction at its last write.
type failingStore struct{ ingest.Store }

type failingTransaction struct{ ingest.Transaction }

var errDiskFull = errors.New("disk full")

func (s failingStore) Load(ctx context.Context, change func(ingest.Transaction) error) error {
	return s.Store.Load(ctx, func(tx ingest.Transaction) error { return change(failingTransaction{tx}) })
}

func (failingTransaction) PutFiles(context.Context, []ingest.FileResult) error { return errDiskFull }

func TestAFailedCommitLandsNothingAndReportsNothing(t *testing.T) {
	store := newStore(t)
	load(t, store, argotest.WriteFiles(t, warm(21, argotest.Profile{}))...)
	before := contents(t, store)
	paths := argotest.WriteFiles(t, warm(22, argotest.Profile{Mode: argo.Delayed}), warm(23, argotest.Profile{Cycle: 1}))
	err := ingest.Files(t.Context(), failingStore{store}, paths, func(files []ingest.FileResult) { t.Errorf("reported %v", files) })
	if diff := cmp.Diff(before, contents(t, store), cmpopts.EquateNaNs()); !errors.Is(err, errDiskFull) || diff != "" {
		t.Error(err, diff)
	}
}

func TestSimulatedAndRealDataNeverMix(t *testing.T) {
	store := newStore(t)
	fleet := slices.Values([]*argo.File{{Copies: []*argo.Copy{warm(10, argotest.Profile{Float: "9900001"}).Copy()}, Floats: []*argo.Float{{WMO: "9900001"}}}})
	for _, want := range []ingest.Counts{{New: 1}, {Unchanged: 1}} {
		if counts, err := ingest.Simulated(t.Context(), store, fleet, func(int) {}); err != nil || counts != want {
			t.Fatal(counts, err)
		}
	}
	if results, _ := load(t, store, filepath.Join(t.TempDir(), "absent.nc")); results[0].RemovedSimulated || len(contents(t, store)) != 1 {
		t.Error("a file that failed removed the fleet")
	}
	results, _ := load(t, store, argotest.WriteFiles(t, warm(21, argotest.Profile{}))...)
	_, err := ingest.Simulated(t.Context(), store, fleet, func(int) {})
	if got := contents(t, store); !results[0].RemovedSimulated || !errors.Is(err, ingest.ErrRealData) || len(got) != 1 || got[0][0] != 21 {
		t.Error(results, err, got)
	}
}
