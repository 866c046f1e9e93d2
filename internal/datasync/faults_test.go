package datasync_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/datasync"
	"floatchat/internal/gazetteer"
	"floatchat/internal/gdac"
	"floatchat/internal/gdac/gdactest"
	"floatchat/internal/ingest"
	"floatchat/internal/inventory"
)

func TestPassingFaults(t *testing.T) {
	broken := gdactest.Status(http.StatusInternalServerError)
	for name, c := range map[string]struct {
		faults []gdactest.Fault
		waits  string
	}{
		"500":     {[]gdactest.Fault{broken, broken, broken}, "[1s 2s 4s]"},
		"429":     {[]gdactest.Fault{gdactest.Status(http.StatusTooManyRequests, "Retry-After", "30")}, "[30s 30s]"}, // for all connections, and for its own
		"cut":     {[]gdactest.Fault{gdactest.Cut, gdactest.Cut}, "[1s 2s]"},
		"stalled": {[]gdactest.Fault{gdactest.Stall}, ""}, // On a busy machine, other replies may seem to stall too.
	} {
		for _, file := range []string{"1900001_prof.nc", "ar_index_global_prof"} {
			t.Run(name+" "+file, func(t *testing.T) {
				w := newWorld(t, cycles("1900001", 4)...)
				if name == "stalled" {
					w.manners.Stall = time.Second
					w.restart(gazetteer.Builtin())
				}
				w.server.Fail(file, c.faults...)
				w.want("failed", w.sync(arabianSea).Failed, "[]")
				if c.waits != "" {
					w.want("waits", w.waits, c.waits)
				}
				resumed := slices.ContainsFunc(w.server.Requests(), func(r gdactest.Request) bool { return r.Header.Get("Range") != "" })
				w.want("resumed", resumed, name == "cut" || name == "stalled")
				w.wantDirect(nil)
			})
		}
	}
}

func TestLastingFaults(t *testing.T) {
	for reason, fault := range map[string]gdactest.Fault{
		"does not have the file":    gdactest.Status(http.StatusNotFound),
		"500 Internal Server Error": gdactest.Status(http.StatusInternalServerError),
		"cut off":                   gdactest.Cut,
		"outside the source":        gdactest.Status(http.StatusFound, "Location", "/private/file.nc"),
		"larger than the limit":     gdactest.Status(http.StatusOK, "Content-Length", "5000000000"),
		"NetCDF": func(w http.ResponseWriter, _ *http.Request, _ http.HandlerFunc) {
			fmt.Fprint(w, "<html>Sign in</html>")
		},
	} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t, cycles("1900001", 3)...)
			w.server.FailAlways("1900001_prof", fault)
			w.server.FailAlways("1900001_002", fault)
			report := w.sync(arabianSea)
			w.want("failures", len(report.Failed), 1)
			w.wantText(report.Failed, reason)
			w.wantDirect(func(c *argo.Copy) bool { return c.Cycle != 2 })
			remembered, err := w.Selections(t.Context())
			must(t, err)
			w.want("synced", remembered[0].Synced, nil)

			w.server.Mend()
			w.server.Requests()
			w.refresh()
			w.wantFetched("R1900001_002.nc")
			w.wantDirect(nil)
			w.want("failures on record", w.failuresOnRecord(), 0)
		})
	}
}

func TestUnusableFileIsFetchedOnce(t *testing.T) {
	w := newWorld(t, cycles("1900001", 2)...)
	w.sync(arabianSea)
	misnamed := profile("1900001", 1, revised(argo.Delayed, "2024-06-01"))
	w.server.Add(misnamed)
	w.server.Write(gdactest.CyclePath(misnamed), compose.Encode(profile("1900001", 9)))
	w.wantText(w.refresh().Skipped, "another float or cycle")
	w.wantDirect(func(c *argo.Copy) bool { return c.Cycle == 2 })
	w.want("files", w.refresh().Files, 0)
}

func singles(count int) (copies []*argo.Copy) {
	for i := range count {
		copies = append(copies, profile(fmt.Sprint(1900001+i), 1))
	}
	return copies
}

func TestServerThatIsDownEndsTheRun(t *testing.T) {
	for message, fault := range map[string]gdactest.Fault{
		"503 Service Unavailable":   gdactest.Status(http.StatusServiceUnavailable),
		"left alone for 60 minutes": gdactest.Status(http.StatusTooManyRequests, "Retry-After", "3600"),
	} {
		t.Run(message, func(t *testing.T) {
			w := newWorld(t, singles(40)...)
			w.server.FailAlways("dac/", fault)
			_, err := w.Syncer.Run(t.Context(), datasync.Request{Selection: &everything}, nil)
			w.wantText(err, message)
			if asked := len(slices.Compact(slices.Sorted(slices.Values(w.server.DataRequests())))); asked > 30 {
				t.Errorf("%d of 80 files were asked for", asked)
			}
			w.server.Mend()
			w.refresh()
			w.wantDirect(nil)
		})
	}
}

func (w *world) failuresOnRecord() int {
	files, _, err := w.store.SearchFiles(w.Context(), inventory.Search{}, nil, 100)
	must(w, err)
	return len(slices.DeleteFunc(files, func(f inventory.File) bool { return string(f.Outcome) != string(ingest.Failed) }))
}

func TestFailureIsForgottenOnceAnotherFileGivesTheProfile(t *testing.T) {
	w := newWorld(t, cycles("1900001", 3)...)
	w.server.FailAlways("1900001_", gdactest.Status(http.StatusNotFound))
	w.sync(everything)
	w.want("failures on record", w.failuresOnRecord(), 4)
	w.server.Mend()
	w.want("files", w.refresh().Files, 2)
	w.want("failures on record", w.failuresOnRecord(), 0)
}

func TestCancelledRunResumes(t *testing.T) {
	w := newWorld(t, singles(6)...)
	w.server.FailAlways("R1900003", gdactest.Stall)
	ctx, cancel := context.WithCancel(t.Context())
	report, err := w.Syncer.Run(ctx, datasync.Request{Selection: &everything}, func(p datasync.Progress) {
		if p.FilesDone == p.Files-1 {
			w.want("estimated meanwhile", w.run(datasync.Request{DryRun: true}).Plans[0].Fetch, 1)
			cancel()
		}
	})
	w.want("outcome", []any{err, report.Failed, report.Profiles.New}, []any{context.Canceled, "[]", 5})
	w.server.Mend()
	w.server.Requests()
	w.refresh()
	w.wantFetched("R1900003_001.nc")
	w.wantDirect(nil)
}

func TestBadIndexDeletesNothing(t *testing.T) {
	w := newWorld(t, slices.Concat(cycles("1900001", 20), cycles("1900002", 3, withOxygen), cycles("1900003", 100, inBengal), cycles("1900004", 2))...)
	w.sync(arabianSea)
	before := w.contents(w.store)
	whole, synthetic, name := w.server.Index(argo.Core), w.server.Index(argo.Synthetic), gdac.IndexNames[argo.Core]+".gz"
	without := func(part string) string {
		return strings.Join(slices.DeleteFunc(strings.SplitAfter(whole, "\n"), func(line string) bool { return strings.Contains(line, part) }), "")
	}
	text := func(kind argo.Kind, text string) func() { return func() { w.server.WriteIndex(kind, text) } }
	for _, c := range []struct {
		spoil   func()
		message string
	}{
		{func() { w.server.Write(name, nil) }, "lists no files"},
		{text(argo.Core, without("incois")), "lists no files"},
		{text(argo.Core, "<html>Down for maintenance</html>\n"), "not an Argo index"},
		{text(argo.Core, whole[:len(whole)-90]), "cut off"},
		{func() { w.server.Write(name, []byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x4b\xcb")) }, "cut off"},
		{text(argo.Core, without("R1900004_002")), "may be cut off"},
		{text(argo.Core, strings.Replace(without("R1900003"), "R1900001_005", "R1900001_005.old", 1)), "has shrunk from 122 rows to 21"},
		{text(argo.Core, without("R1900001_00")), "over a tenth of the selection"},
		{text(argo.Core, strings.Replace(whole, "15.000,65.000", "15.000;65.000", 1)), ""},
		{text(argo.Synthetic, ""), "absent or empty"},
		{text(argo.Synthetic, synthetic[:len(synthetic)-9]), "cut off"},
		{text(argo.Metadata, ""), "absent or empty"},
	} {
		c.spoil()
		report, err := w.Syncer.Run(t.Context(), datasync.Request{}, nil)
		w.wantText([]any{report, err}, c.message)
		w.wantContents(before)
		w.server.Add()
		whole = w.server.Index(argo.Core)
	}

	w.server.Withdraw(cycles("1900001", 20)...)
	w.wantText(w.refresh().Plans[0].Warnings, "no longer listed: 20 profiles")
	w.wantContents(before)
	w.want("removed", w.run(datasync.Request{AcceptRemovals: true}).Removed, 20)
	w.wantDirect(func(c *argo.Copy) bool { return c.Float != "1900003" })
}

func TestOneBrokenSourceStopsNoOtherSelection(t *testing.T) {
	w := newWorld(t, cycles("1900001", 1)...)
	other := gdactest.New(t)
	other.Add(cycles("1900001", 1)...)
	w.run(datasync.Request{Selection: &everything, Source: other.URL})
	w.sync(arabianSea)
	other.FailAlways("", gdactest.Status(http.StatusNotFound))
	w.server.Add(profile("1900001", 2))
	_, err := w.Syncer.Run(t.Context(), datasync.Request{}, nil)
	w.wantText(err, "There is no index")
	w.wantDirect(nil)
}
