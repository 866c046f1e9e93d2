package datasync_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/catalog"
	"floatchat/internal/datasync"
	"floatchat/internal/gazetteer"
	"floatchat/internal/gdac"
	"floatchat/internal/gdac/gdactest"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/query"
	"floatchat/storage"
	"floatchat/storage/storagetest"
)

var (
	everything = datasync.Selection{Everything: true}
	arabianSea = datasync.Selection{Region: "Arabian Sea"}
)

// world is a server, a store and the syncer between them.
type world struct {
	*testing.T
	*datasync.Syncer
	server  *gdactest.Server
	store   *storage.Store
	dir     string
	manners gdac.Manners

	mu sync.Mutex
	// waits are those that the retries asked for. None is really spent.
	waits []time.Duration
}

func newWorld(t *testing.T, copies ...*argo.Copy) *world {
	t.Parallel()
	w := &world{T: t, server: gdactest.New(t), store: newStore(t), dir: t.TempDir(), manners: gdac.DefaultManners("test")}
	w.manners.Retry.Scale = func(wait time.Duration) time.Duration {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.waits = append(w.waits, wait)
		return time.Microsecond
	}
	w.restart(gazetteer.Builtin())
	w.server.Add(copies...)
	return w
}

func (w *world) restart(places *gazetteer.Gazetteer) {
	w.Syncer = datasync.New(datasync.Config{Store: w.store, Places: places, Dir: w.dir, Source: w.server.URL, Manners: &w.manners})
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newStore(tb testing.TB) *storage.Store {
	return storagetest.Open(tb)
}

// profile is in the Arabian Sea, on the first of the cycle's month counted from January 2023, unless changed.
func profile(float string, cycle int, changes ...func(*argotest.Profile)) *argo.Copy {
	p := argotest.Profile{
		Float: float, Cycle: cycle, Date: time.Date(2023, time.Month(cycle), 1, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
		Pressure: []float32{5, 30}, Values: argotest.Temperatures(20+float32(cycle)/10, 18),
	}
	for _, change := range changes {
		change(&p)
	}
	return p.Copy()
}

func cycles(float string, count int, changes ...func(*argotest.Profile)) (copies []*argo.Copy) {
	for cycle := range count {
		copies = append(copies, profile(float, cycle+1, changes...))
	}
	return copies
}

func at(latitude, longitude float64) func(*argotest.Profile) {
	return func(p *argotest.Profile) { p.Latitude, p.Longitude = latitude, longitude }
}

var inBengal = at(15, 88)

func withOxygen(p *argotest.Profile) {
	p.Kind, p.Values[argo.Oxygen], p.Modes = argo.Synthetic, []float32{200, 150}, map[argo.Parameter]argo.Mode{argo.Oxygen: argo.Adjusted}
	p.Values[argo.Temperature][0]++
}

// revised gives other values, under a mode and a date.
func revised(mode argo.Mode, updated string) func(*argotest.Profile) {
	return func(p *argotest.Profile) {
		p.Mode, p.Updated = mode, updated
		p.Values[argo.Temperature][0] += float32(mode) / 32
	}
}

func day(text string) *intent.Time {
	t, _ := intent.ParseTime(text)
	return intent.At(t)
}

func (w *world) run(request datasync.Request) datasync.Report {
	w.Helper()
	var last datasync.Progress
	report, err := w.Syncer.Run(w.Context(), request, func(p datasync.Progress) { last = p })
	must(w, err)
	if !request.DryRun && last.FilesDone != last.Files {
		w.Errorf("progress ended at %d of %d files", last.FilesDone, last.Files)
	}
	return report
}

func (w *world) sync(selection datasync.Selection) datasync.Report {
	w.Helper()
	return w.run(datasync.Request{Selection: &selection})
}

func (w *world) refresh() datasync.Report {
	w.Helper()
	return w.run(datasync.Request{})
}

func (w *world) ingest(store *storage.Store, paths ...string) {
	w.Helper()
	must(w, ingest.Files(w.Context(), store, paths, func([]ingest.FileResult) {}))
}

// wantFetched checks the data files that were asked for since it was last called.
func (w *world) wantFetched(names ...string) {
	w.Helper()
	if got := slices.Sorted(slices.Values(w.server.DataRequests())); !slices.Equal(got, slices.Sorted(slices.Values(names))) {
		w.Errorf("fetched %v, want %v", got, names)
	}
}

func (w *world) want(what string, got, want any) {
	w.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.Errorf("%s: %v, want %v", what, got, want)
	}
}

func (w *world) wantText(got any, part string) {
	w.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		w.Errorf("%v lacks %q", got, part)
	}
}

// contents is all that a store holds, but for the names and dates of the files that it came from.
type contents struct {
	Copies  []argo.Profile
	Floats  map[string]*argo.Float
	Derived map[argo.ID][]float64
}

func (w *world) contents(store *storage.Store) (c contents) {
	w.Helper()
	wmos := []string{"1900001", "1900002", "1900003", "1900004"}
	for _, published := range w.server.Copies() {
		wmos = append(wmos, published.Float)
	}
	wmos = slices.Compact(slices.Sorted(slices.Values(wmos)))
	var numbers []int64
	for _, wmo := range wmos {
		numbers = append(numbers, argo.MetadataItem(wmo).ID().WMO())
	}
	ids, err := store.PresentProfiles(w.Context(), numbers, false)
	must(w, err)
	must(w, store.Load(w.Context(), func(tx ingest.Transaction) (err error) {
		if c.Copies, err = tx.Profiles(w.Context(), ids); err == nil {
			c.Floats, err = tx.Floats(w.Context(), wmos)
		}
		return err
	}))
	slices.SortFunc(c.Copies, func(a, b argo.Profile) int { return int(a.Main().ID() - b.Main().ID()) })

	snapshot, err := store.Snapshot(w.Context())
	must(w, err)
	defer snapshot.Close()
	var sample query.Sample
	for _, variable := range []catalog.Variable{catalog.Temperature, catalog.Oxygen} {
		sample.Measures = append(sample.Measures, query.At(variable, intent.Level(0), query.AtLevel), query.At(variable, intent.Level(15), query.AtLevel))
	}
	c.Derived = map[argo.ID][]float64{}
	must(w, snapshot.List(w.Context(), sample, query.Listing{}, func(row query.Row) error {
		c.Derived[row.ID] = append(c.Derived[row.ID], row.Values...)
		return nil
	}))
	return c
}

// wantDirect checks that the store equals a direct ingest of the published files that keep accepts, or of all.
func (w *world) wantDirect(keep func(*argo.Copy) bool) {
	w.Helper()
	direct := newStore(w)
	w.ingest(direct, w.server.Paths(keep)...)
	w.wantContents(w.contents(direct))
}

// sameLevels is many times quicker than reflection.
func sameLevels(a, b argo.Levels) bool {
	same := func(a, b []float32) bool {
		return slices.EqualFunc(a, b, func(x, y float32) bool { return x == y || math.IsNaN(float64(x)) && math.IsNaN(float64(y)) })
	}
	return a.Count == b.Count && slices.EqualFunc(a.Channels, b.Channels, func(x, y argo.Channel) bool {
		return x.Parameter == y.Parameter && x.Mode == y.Mode && slices.Equal(x.RawFlags, y.RawFlags) && slices.Equal(x.AdjustedFlags, y.AdjustedFlags) &&
			same(x.Raw, y.Raw) && same(x.Adjusted, y.Adjusted) && same(x.AdjustedError, y.AdjustedError)
	})
}

func (w *world) wantContents(want contents) {
	w.Helper()
	provenance := cmpopts.IgnoreFields(argo.Edition{}, "Updated", "FileName", "Checksum")
	if diff := cmp.Diff(want, w.contents(w.store), provenance, cmp.Comparer(sameLevels), cmpopts.EquateNaNs(), cmpopts.EquateEmpty()); diff != "" {
		w.Errorf("the store differs (-want +got):\n%.3000s", diff)
	}
}
