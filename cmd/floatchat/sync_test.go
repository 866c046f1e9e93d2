package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argofile/argotest"
	"floatchat/internal/datasync"
	"floatchat/internal/gdac/gdactest"
)

const listTemperatures = `{"subject": "PROFILES", "variables": ["TEMPERATURE"]}`

func (l lab) wantDirectIngest() {
	l.Helper()
	direct := folder{l.T, l.TempDir()}
	direct.run(0, append([]string{"ingest"}, l.gdac.Paths(nil)...)...)
	if got, want := l.out("query", "--format", "csv", listTemperatures), direct.out("query", "--format", "csv", listTemperatures); got != want {
		l.Errorf("the store has\n%swhere a direct ingest has\n%s", got, want)
	}
}

func TestSyncCommand(t *testing.T) {
	l := newLab(t)
	l.refuses(2, "No selection is remembered", "sync")
	l.refuses(2, "Try: Arabian Sea", "sync", "--region", "Arabain Sea")
	l.refuses(2, "--region needs a value", "sync", "--region", "", "--since", "2024")
	l.refuses(2, "has one --box", "sync", "--box=1,2,3,4", "--box=5,6,7,8")
	l.expect(l.out("sync", "--region", "Arabian Sea", "--since", "2023", "--until", "March 2023", "--dry-run"), "To fetch: 6 profiles")
	if fetched := l.gdac.DataRequests(); len(fetched) > 0 {
		t.Error("a dry run fetched", fetched)
	}

	l.gdac.FailAlways("1900002_meta", gdactest.Status(http.StatusNotFound))
	out, log := l.run(1, "sync", "--floats", "1900001, 1900002")
	l.expect(out, "Profiles: 6 new, 0 updated, 0 removed")
	l.expect(log, "1900002_meta.nc: the source does not have the file")

	// A refresh keeps to the selection's source, whatever the settings now say.
	l.gdac.Mend()
	l.configure(t.TempDir())
	l.gdac.Withdraw(l.gdac.Copies()[0])
	var report datasync.Report
	l.must(json.Unmarshal([]byte(l.out("sync", "--format", "json")), &report))
	if report.Files != 1 || report.Removed != 1 {
		t.Errorf("%+v", report)
	}
	l.expect(l.out("sync", report.Plans[0].ID, "--source", l.gdac.Dir), "Nothing to fetch.")
	l.wantDirectIngest()
}

func TestSyncResumesAfterItsProcessIsStopped(t *testing.T) {
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		t.Run(signal.String(), func(t *testing.T) {
			l := newLab(t)
			l.gdac.Add(argotest.Profile{Float: "1900003", Pressure: []float32{5}, Values: argotest.Temperatures(27)}.Copy())
			l.gdac.FailAlways("1900002_prof", gdactest.Stall)
			sync := l.command("sync", "--everything")
			l.must(sync.Start())
			for !slices.Contains(l.gdac.DataRequests(), "1900002_prof.nc") { // By then the sync holds the folder.
				time.Sleep(10 * time.Millisecond)
			}
			for !strings.Contains(l.out("jobs"), "5 of 6") {
				time.Sleep(50 * time.Millisecond)
			}
			l.expect(l.out("status"), "4 from 2 floats")
			l.must(sync.Process.Signal(signal))
			_ = sync.Wait()

			l.gdac.Mend()
			l.gdac.Requests()
			l.out("sync")
			if fetched := fmt.Sprint(l.gdac.DataRequests()); fetched != "[1900002_prof.nc]" {
				t.Error("the second run fetched", fetched)
			}
			l.wantDirectIngest()
		})
	}
}
