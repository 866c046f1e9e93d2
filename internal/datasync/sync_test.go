package datasync_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/datasync"
	"floatchat/internal/gazetteer"
	"floatchat/internal/gdac/gdactest"
	"floatchat/internal/geo"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/journal"
	"floatchat/internal/simulate"
)

func TestFirstSyncThenAnUnchangedOne(t *testing.T) {
	descending := profile("1900002", 1, withOxygen, func(p *argotest.Profile) { p.Descending = true })
	w := newWorld(t, slices.Concat(cycles("1900001", 5), cycles("1900002", 1), cycles("1900003", 3, inBengal), []*argo.Copy{descending, profile("1900001", 2, withOxygen)})...)

	plan := w.run(datasync.Request{Selection: &arabianSea, DryRun: true}).Plans[0]
	w.want("plan", []int{plan.Profiles, plan.Floats, plan.Fetch, plan.FloatFiles, plan.CycleFiles, plan.MetadataFiles}, []int{7, 2, 7, 1, 3, 2})
	w.wantFetched()
	w.wantContents(contents{})
	_, err := w.Syncer.Run(t.Context(), datasync.Request{}, nil)
	w.wantText(err, "No selection is remembered")

	report := w.sync(arabianSea)
	w.want("profiles", report.Profiles, ingest.Counts{New: 7})
	w.wantFetched("1900001_prof.nc", "1900001_meta.nc", "SR1900001_002.nc", "R1900002_001.nc", "SR1900002_001D.nc", "1900002_meta.nc")
	w.wantDirect(func(c *argo.Copy) bool { return c.Float != "1900003" })

	w.restart(gazetteer.Builtin())
	version, _ := w.store.Journal().Version()
	w.want("files", w.refresh().Files, 0)
	requests := w.server.Requests()
	w.want("requests", len(requests), 3)
	for _, request := range requests {
		if request.Header.Get("If-None-Match") == "" || request.Header.Get("User-Agent") != "FloatChat/test (Argo sync)" {
			t.Errorf("%s was asked for with %v", request.Path, request.Header)
		}
	}
	touched, _ := w.store.Journal().Touched(version, journal.Everything)
	w.want("answers outdated", touched, false)

	must(t, os.RemoveAll(filepath.Join(w.dir, "cache")))
	w.sync(datasync.Selection{Region: " the ARABIAN sea"})
	w.wantFetched()
	remembered, err := w.Selections(t.Context())
	must(t, err)
	w.want("remembered", []any{len(remembered), remembered[0].Description, remembered[0].Profiles, remembered[0].Synced != nil}, []any{1, "Arabian Sea", 7, true})
}

func TestSelections(t *testing.T) {
	unlocated := profile("1900004", 3, func(p *argotest.Profile) { p.PositionFlag = '4' })
	w := newWorld(t, slices.Concat(cycles("1900001", 14), cycles("1900001", 2, withOxygen), cycles("1900002", 3, inBengal),
		[]*argo.Copy{profile("1900004", 1, at(0.1, 179.5)), profile("1900004", 2, at(-5, -175)), unlocated})...)
	const lagoon = `{"type": "Feature", "properties": {"name": "Lagoon"}, "geometry": {"type": "Polygon", "coordinates": [[[87,14],[89,14],[88,17],[87,14]]]}}`
	must(t, os.MkdirAll(filepath.Join(w.dir, "regions"), 0o700))
	must(t, os.WriteFile(filepath.Join(w.dir, "regions", "lagoon.geojson"), []byte(lagoon), 0o600))
	places, err := gazetteer.Load(w.dir)
	must(t, err)
	w.restart(places)
	float := func(wmo string, from, to int) func(*argo.Copy) bool {
		return func(c *argo.Copy) bool { return c.Float == wmo && c.Cycle >= from && c.Cycle <= to }
	}
	for _, c := range []struct {
		selection datasync.Selection
		keep      func(*argo.Copy) bool
	}{
		{everything, nil},
		{datasync.Selection{Region: "Indian Ocean"}, func(c *argo.Copy) bool { return c.Float != "1900004" }},
		{datasync.Selection{Region: "lagoon"}, float("1900002", 1, 3)},
		{datasync.Selection{Region: "Nino 4"}, float("1900004", 1, 2)},
		{datasync.Selection{Box: &geo.Box{West: 179.5, South: -5, East: -175, North: 0.1}}, float("1900004", 1, 2)},
		{datasync.Selection{Box: &geo.Box{West: 180, South: -10, East: 190, North: 10}}, float("1900004", 2, 2)},
		// The float's file is fetched, and holds cycles on both sides of the period.
		{datasync.Selection{Region: "Arabian Sea", Since: day("2023-03-01"), Until: day("2024-01-01")}, float("1900001", 3, 12)},
		{datasync.Selection{Floats: []string{"1900004"}}, float("1900004", 1, 3)},
		{datasync.Selection{Biogeochemical: true}, float("1900001", 1, 2)},
	} {
		t.Log(c.selection)
		id := w.sync(c.selection).Plans[0].ID
		w.wantDirect(c.keep)
		_, err := w.Remove(t.Context(), id, false)
		must(t, err)
		w.wantContents(contents{})
	}
	w.wantText(w.sync(datasync.Selection{Floats: []string{"1900001", "1234567"}}).Plans[0].Warnings, "no float 1234567")
}

func TestRefusals(t *testing.T) {
	w := newWorld(t)
	for message, request := range map[string]datasync.Request{
		"is empty":             {Selection: &datasync.Selection{Region: " "}},
		"not both":             {Selection: &datasync.Selection{Everything: true, Biogeochemical: true}},
		"no region named":      {Selection: &datasync.Selection{Region: "Arabain Sea"}},
		"ends before":          {Selection: &datasync.Selection{Since: day("2024-01-01"), Until: day("2024-01-01")}},
		"north of its north":   {Selection: &datasync.Selection{Box: &geo.Box{South: 10}}},
		"between -90 and 90":   {Selection: &datasync.Selection{Box: &geo.Box{North: 100}}},
		"not a float's":        {Selection: &datasync.Selection{Floats: []string{"../1"}}},
		"has the ID":           {IDs: []string{"none"}},
		"neither a source's":   {Selection: &everything, Source: filepath.Join(w.dir, "absent")},
		"cannot hold a user n": {Selection: &everything, Source: "http://me:secret@" + w.server.URL[len("http://"):]},
	} {
		_, err := w.Pin(t.Context(), request)
		w.wantText(err, message)
	}
	w.want("requests", len(w.server.Requests()), 0)
}

func TestRevisions(t *testing.T) {
	w := newWorld(t, cycles("1900001", 30)...)
	w.sync(arabianSea)
	w.server.Requests()
	for _, c := range []struct {
		copy *argo.Copy
		file string
	}{
		{profile("1900001", 2, revised(argo.Delayed, "2024-06-01")), "D1900001_002.nc"},
		{profile("1900001", 3, revised(argo.Delayed, "2023-12-01")), "D1900001_003.nc"},  // dated before the file that it replaces
		{profile("1900001", 2, revised(argo.RealTime, "2024-02-01")), "R1900001_002.nc"}, // the delayed file is taken back
		{profile("1900001", 31), "R1900001_031.nc"},
	} {
		w.server.Add(c.copy)
		w.refresh()
		w.wantFetched(c.file)
		w.wantDirect(nil)
	}

	w.server.Add(cycles("1900001", 20, revised(argo.Delayed, "2025-01-01"))...)
	float := *w.contents(w.store).Floats["1900001"]
	float.Project, float.Updated = "Renamed", float.Updated.AddDate(0, -1, 0)
	w.server.Describe(&float)
	w.want("profiles", w.refresh().Profiles, ingest.Counts{Updated: 20})
	w.wantFetched("1900001_prof.nc", "1900001_meta.nc")
	w.wantDirect(nil)
}

func TestLaggingFiles(t *testing.T) {
	w := newWorld(t, cycles("1900001", 6)...)
	w.server.FrozenFloatFiles = true
	// Only the mode gives the first away, only the date the second, and the third is not in the float's file at all.
	w.server.Add(profile("1900001", 1, revised(argo.Delayed, "2023-12-01")), profile("1900001", 2, revised(argo.Adjusted, "2024-06-01")), profile("1900001", 7))
	w.sync(arabianSea)
	w.wantFetched("1900001_prof.nc", "1900001_meta.nc", "D1900001_001.nc", "R1900001_002.nc", "R1900001_007.nc")
	w.wantDirect(nil)

	t.Log("a cycle's file is older than its index")
	newer := profile("1900001", 3, revised(argo.Adjusted, "2024-07-01"))
	w.server.Add(newer)
	w.server.Write(gdactest.CyclePath(newer), compose.Encode(profile("1900001", 3)))
	w.refresh()
	w.server.Write(gdactest.CyclePath(newer), compose.Encode(newer))
	w.refresh()
	w.wantDirect(nil)

	t.Log("the index still names the real-time file")
	w.server.Add(profile("1900001", 8))
	index := w.server.Index(argo.Core)
	w.server.Add(profile("1900001", 8, revised(argo.Delayed, "2024-08-01")))
	w.server.WriteIndex(argo.Core, index)
	w.want("failed", w.refresh().Failed, "[]")
	w.wantDirect(nil)
}

func TestLaggingMirrorUndoesNothing(t *testing.T) {
	w := newWorld(t, cycles("1900001", 2)...)
	behind := gdactest.NewMirror(t)
	behind.Add(cycles("1900001", 2)...)
	w.server.Add(profile("1900001", 1, revised(argo.Delayed, "2024-06-01")), profile("1900001", 3))
	w.sync(arabianSea)
	w.want("files", w.run(datasync.Request{Selection: &everything, Source: behind.Dir}).Files, 0)
	w.wantText(w.run(datasync.Request{Selection: &arabianSea, Source: behind.Dir}).Plans[0].Warnings, "is older than the last one")
	w.wantDirect(nil)
}

func TestWithdrawal(t *testing.T) {
	w := newWorld(t, slices.Concat(cycles("1900001", 1), cycles("1900002", 5), cycles("1900002", 4, withOxygen))...)
	w.sync(arabianSea)
	w.sync(datasync.Selection{Floats: []string{"1900002"}, Until: day("2023-04-01")})
	version, _ := w.store.Journal().Version()

	// A whole float goes, one profile loses both copies, and two others lose one each.
	w.server.Withdraw(profile("1900001", 1), profile("1900002", 1), profile("1900002", 1, withOxygen), profile("1900002", 2), profile("1900002", 3, withOxygen))
	w.want("removed", w.sync(arabianSea).Removed, 2)
	w.wantDirect(nil)
	for region, want := range map[string]bool{"Arabian Sea": true, "Bay of Bengal": false} {
		touched, _ := w.store.Journal().Touched(version, journal.Selected(intent.Intent{Places: []intent.Place{{Region: region}}}, gazetteer.Builtin()))
		w.want("answers outdated in the "+region, touched, want)
	}

	t.Log("a corrected position leaves the selection")
	w.server.Add(profile("1900002", 5, inBengal, revised(argo.Delayed, "2024-06-01")))
	w.want("removed", w.refresh().Removed, 1)
	w.wantDirect(func(c *argo.Copy) bool { return c.Cycle != 5 })
}

func TestOwnFilesStay(t *testing.T) {
	all := slices.Concat(cycles("1900001", 4), cycles("1900002", 1))
	w := newWorld(t, all...)
	isOwn := func(c *argo.Copy) bool { return c.Float == "1900001" && c.Cycle <= 2 }
	direct := newStore(t)
	w.ingest(direct, w.server.Paths(isOwn)...)
	want := w.contents(direct)

	w.ingest(w.store, w.server.Paths(func(c *argo.Copy) bool { return c == all[0] })...)
	id := w.sync(arabianSea).Plans[0].ID
	w.ingest(w.store, filepath.Join(w.server.Dir, gdactest.CyclePath(all[1])))
	w.server.Withdraw(all[:3]...)
	w.want("withdrawn", w.refresh().Removed, 1)
	removed, err := w.Remove(t.Context(), id, false)
	must(t, err)
	w.want("removed", removed, 2)
	w.wantContents(want)
}

func TestOwnBetterCopyStays(t *testing.T) {
	w := newWorld(t, cycles("1900001", 1)...)
	path := filepath.Join(t.TempDir(), "mine.nc")
	must(t, os.WriteFile(path, compose.Encode(profile("1900001", 1, revised(argo.Delayed, "2024-06-01"))), 0o600))
	w.ingest(w.store, path)
	w.sync(arabianSea)
	w.server.Add(profile("1900001", 1, revised(argo.Adjusted, "2025-01-01")))
	w.want("profiles", w.refresh().Profiles, ingest.Counts{Unchanged: 1})
	w.want("mode", w.contents(w.store).Copies[0].Core.Mode, argo.Delayed)
}

func TestRemovingSelections(t *testing.T) {
	w := newWorld(t, slices.Concat(cycles("1900001", 4), cycles("1900002", 2, inBengal))...)
	remove := func(id string, keepData bool, want int) {
		t.Helper()
		removed, err := w.Remove(t.Context(), id, keepData)
		must(t, err)
		w.want("removed", removed, want)
	}
	all := w.sync(everything).Plans[0].ID
	w.server.Requests()
	early := w.sync(datasync.Selection{Region: "Arabian Sea", Until: day("2023-03-01")}).Plans[0].ID
	first := w.sync(datasync.Selection{Until: day("2023-02-01")}).Plans[0].ID
	w.wantFetched()

	remove(all, false, 3)
	w.wantDirect(func(c *argo.Copy) bool { return c.Cycle == 1 || c.Float == "1900001" && c.Cycle == 2 })
	remove(early, true, 0)
	remove(first, false, 1)
	w.wantDirect(func(c *argo.Copy) bool { return c.Float == "1900001" && c.Cycle <= 2 })
	remembered, err := w.Selections(t.Context())
	must(t, err)
	w.want("remembered", len(remembered), 0)
}

func TestSimulatedFleetGivesWay(t *testing.T) {
	w := newWorld(t, cycles("1900001", 2)...)
	for file := range simulate.Demo(day("2024-01-01").Time) {
		_, err := ingest.Simulated(t.Context(), w.store, slices.Values([]*argo.File{file}), func(int) {})
		must(t, err)
		break
	}
	w.want("removed the fleet", w.sync(everything).RemovedSimulated, true)
	w.wantDirect(nil)
}

func TestLocalMirror(t *testing.T) {
	w := newWorld(t, slices.Concat(cycles("1900001", 4), cycles("1900002", 1))...)
	outside, linked := filepath.Join(t.TempDir(), "outside.nc"), filepath.Join(w.server.Dir, gdactest.CyclePath(profile("1900002", 1)))
	must(t, os.Rename(linked, outside))
	must(t, os.Symlink(outside, linked))
	report := w.run(datasync.Request{Selection: &everything, Source: filepath.Join(w.server.Dir, "dac")})
	w.wantText(report.Failed, "R1900002_001.nc: path escapes")

	must(t, os.Rename(outside, linked))
	w.want("files", w.refresh().Files, 1)
	w.want("requests", len(w.server.Requests()), 0)
	w.wantDirect(nil)
}

func TestSelectionOfManySpans(t *testing.T) {
	datasync.UseSpansOf(t, 2)
	t.Run("spans", func(t *testing.T) {
		w := newWorld(t, slices.Concat(cycles("1900001", 1), cycles("1900002", 3), cycles("1900003", 1), cycles("1900004", 2, withOxygen), cycles("1900005", 2))...)
		plan := w.sync(arabianSea).Plans[0]
		w.want("plan", []int{plan.Profiles, plan.Floats, plan.Fetch, plan.Files()}, []int{9, 5, 9, 10})
		w.server.Withdraw(profile("1900003", 1))
		w.server.Add(profile("1900005", 3))
		w.server.Requests()
		w.want("removed", w.refresh().Removed, 1)
		w.wantFetched("R1900005_003.nc")
		w.wantDirect(nil)
	})
}
