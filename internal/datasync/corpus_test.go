package datasync_test

import (
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"floatchat/internal/argo"
	"floatchat/internal/datasync"
	"floatchat/internal/gdac/gdactest"
	"floatchat/internal/testenv"
)

// TestRealFiles takes a server of real files through a GDAC's life, with faults on the way.
func TestRealFiles(t *testing.T) {
	corpus := testenv.Corpus(t)
	w := newWorld(t)
	files := func(patterns ...string) (paths []string) {
		for _, pattern := range patterns {
			found, _ := filepath.Glob(filepath.Join(corpus, pattern))
			if paths = append(paths, found...); len(found) == 0 {
				t.Fatal("the corpus has no", pattern)
			}
		}
		return paths
	}
	w.server.AddFiles(files("floats/1902671_prof.nc", "floats/1902670_prof.nc", "bgc/2902746_Sprof.nc", "cycles/R13857_00[1-3].nc", "bgc/SR2902204_131.nc", "other/13857_meta.nc")...)
	w.server.Fail("1902671_prof", gdactest.Status(http.StatusTooManyRequests, "Retry-After", "2"), gdactest.Cut, gdactest.Status(http.StatusInternalServerError))
	w.server.Fail("1902670_prof", gdactest.Status(http.StatusNotFound))

	w.sync(datasync.Selection{Region: "Arabian Sea", Floats: []string{"1902671", "1902670"}})
	w.wantDirect(func(c *argo.Copy) bool { return c.Float == "1902671" })
	w.want("failed", w.sync(everything).Failed, "[]")
	w.wantDirect(nil)
	w.server.Requests()
	w.refresh()
	w.wantFetched()

	w.server.AddFiles(files("cycles/D13857_00[1-3].nc")...)
	published := w.server.Copies()
	w.server.FrozenFloatFiles = true
	w.server.Withdraw(published[slices.IndexFunc(published, func(c *argo.Copy) bool { return c.Float == "1902671" })])
	report := w.refresh()
	w.want("updated and removed", []int{report.Profiles.Updated, report.Removed}, []int{3, 1})
	w.wantDirect(nil)
}
