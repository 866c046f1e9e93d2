package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"floatchat/internal/argofile/argotest"
	"floatchat/internal/gdac/gdactest"
)

// lab is a folder whose configuration names a local GDAC as its mirror and default source.
type lab struct {
	folder
	gdac *gdactest.Server
}

func newLab(t *testing.T) lab {
	t.Parallel()
	l := lab{folder{t, t.TempDir()}, gdactest.New(t)}
	for i := range 6 {
		l.gdac.Add(argotest.Profile{Float: fmt.Sprint(1900001 + i%2), Cycle: i, Pressure: []float32{5}, Values: argotest.Temperatures(28)}.Copy())
	}
	l.configure(l.gdac.URL)
	return l
}

func (l lab) configure(mirror string, lines ...string) {
	dir := filepath.Join(l.configHome(), "floatchat")
	l.must(os.MkdirAll(dir, 0o700))
	l.must(os.WriteFile(filepath.Join(dir, "config.toml"), fmt.Appendf(nil, "%s\n[sync]\nsource = 'lab'\n[sync.mirrors]\nlab = '%s'\n", strings.Join(lines, "\n"), mirror), 0o600))
}

// stall has the data files hang until Mend. The channel closes once one has been asked for.
func (l lab) stall() <-chan struct{} {
	reached := make(chan struct{})
	reach := sync.OnceFunc(func() { close(reached) })
	l.gdac.FailAlways("dac/", func(_ http.ResponseWriter, r *http.Request, _ http.HandlerFunc) {
		reach()
		<-r.Context().Done()
	})
	return reached
}

const arabianSea = `(selection: {region: "Arabian Sea"})`

func TestASelectionsLifeThroughTheAPI(t *testing.T) {
	l := newLab(t)
	s := l.site()
	l.expect(s.ask("{ intake { sources defaultSource refreshSeconds } }"), `"sources":["ifremer","us","s3","lab"],"defaultSource":"lab","refreshSeconds":null`)
	l.expect(s.await(s.start("estimateSync"+arabianSea), completed), `"plans":[{"profiles":6,"fetch":6}],"changes":null`)
	l.expect(s.ask("{ status { profiles } selections { id } }"), `{"profiles":0},"selections":[]`)

	l.gdac.FailAlways("1900002", gdactest.Status(http.StatusNotFound))
	partial := s.await(s.start(`startSync(selection: {region: "Arabian Sea"}, source: "LAB")`), completed)
	l.expect(partial, `"new":3`)
	l.expect(l.pick(partial, "data.jobUpdates.failures.source"), "1900002")
	l.expect(l.out("selections"), "had failed files")

	l.gdac.Mend()
	l.expect(s.await(s.start("refreshSelections"), completed), `"failedFiles":0`)
	selections := s.ask("{ selections { id profiles selection { command } lastJob { title failedFiles } } }")
	l.expect(selections, `"profiles":6,"selection":{"command":"floatchat sync --region \"Arabian Sea\""},"lastJob":{"title":"All remembered selections","failedFiles":0}`)
	l.expect(l.out("status"), "6 from 2 floats")

	l.expect(l.out("selections", "remove", l.pick(selections, "data.selections.id")), "removed 6 profiles")
	l.expect(s.ask("{ status { profiles } selections { id } jobs { kind } }"),
		`{"profiles":0},"selections":[],"jobs":[{"kind":"REMOVE"},{"kind":"SYNC"},{"kind":"SYNC"},{"kind":"ESTIMATE"}]`)
	l.refuses(1, "There is no selection", "selections", "remove", "nothing")
}

func TestThePortChoosesOnlyAmongNamedSources(t *testing.T) {
	l := newLab(t)
	s := l.site()
	for _, source := range []string{l.gdac.URL, l.gdac.Dir, "file://" + l.gdac.Dir, ".", " "} {
		for _, mutation := range []string{"startSync", "estimateSync"} {
			reply := s.ask(fmt.Sprintf("mutation { %s(selection: {everything: true}, source: %q) { job { id } userErrors { message } } }", mutation, source))
			l.expect(reply, `"job":null,"userErrors":[{"message":"The source must be one of`)
		}
	}
	request := fmt.Sprintf(`{"id": "a", "kind": "SYNC", "args": {"selection": {"everything": true}, "source": %q}}`, l.gdac.Dir)
	for _, prefix := range []string{"", "/downloads/..", "/downloads/%2e%2e", "/uploads/.."} {
		l.post(s.url+prefix+"/submit", request)
		if _, reply := s.fetch(http.MethodGet, prefix+"/backup", nil); strings.HasPrefix(reply, "PK") {
			t.Errorf("%s/backup gave the store away", prefix)
		}
	}
	l.expect(s.ask(`mutation { startSync(selection: {region: "Atlantis"}) { userErrors { code } } }`), "INVALID_INPUT")
	l.expect(s.ask("{ jobs { id } }"), `"jobs":[]`)
	if requests := l.gdac.Requests(); len(requests) > 0 {
		t.Error(requests)
	}
}

func TestARestartTakesAJobUpAndAQuestionDoesNot(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			l := newLab(t)
			s, stalled := l.site(), l.stall()
			id := s.start("startSync" + arabianSea)
			<-stalled
			l.expect(s.await(id, `"stage":"Fetching files"`), `"plans":[{"profiles":6,"fetch":6}]`)
			l.expect(s.ask("{ analyze(intent: {subject: PROFILES}) { status } }"), "NO_DATA")
			_ = s.stop(signal)

			l.gdac.Mend()
			l.gdac.Requests()
			l.out("query", countProfiles)
			l.expect(l.out("status"), "paused (floatchat jobs resume)")
			for _, request := range l.gdac.Requests() {
				if !strings.HasPrefix(request.Path, "dac/") { // A run starts with the index. The server may note the last one's files late.
					t.Errorf("%s was fetched unasked", request.Path)
				}
			}
			l.expect(l.site().await(id, completed), `"new":6`)
		})
	}
}

func TestAJobMovesToTheNextHolder(t *testing.T) {
	l := newLab(t)
	holder, other, stalled := l.site(), l.site(), l.stall()
	id := other.start("startSync" + arabianSea)
	<-stalled
	l.gdac.Mend()
	_ = holder.stop(syscall.SIGKILL)
	other.await(id, completed)
	l.expect(other.ask("{ status { profiles } }"), `"profiles":6`)
}

func TestCancellingAndResumingByCommand(t *testing.T) {
	l := newLab(t)
	s, stalled := l.site(), l.stall()
	running, second, third := s.start("startSync"+arabianSea), s.start(`startSync(selection: {floats: ["1900001"]})`), s.start(`startSync(selection: {floats: ["1900002"]})`)
	<-stalled
	l.expect(s.ask(`mutation { cancelJob(id: "`+third+`") { job { state startedAt } } }`), `{"state":"CANCELLED","startedAt":null}`)
	l.expect(l.out("jobs", "cancel", running), "cancelled")
	s.await(second, `"state":"RUNNING"`)
	l.must(s.stop(syscall.SIGTERM))

	l.gdac.Mend()
	l.configure(t.TempDir()) // A job keeps the source that it was given.
	l.expect(l.out("jobs", "resume"), second+" (sync: Float 1900001): completed")
	l.expect(l.out("jobs"), "profiles: 3 new")
	l.refuses(1, "There is no job", "jobs", "show", "nothing")
}

func TestAFailedJobKeepsItsCause(t *testing.T) {
	l := newLab(t)
	l.gdac.FailAlways("index", gdactest.Status(http.StatusNotFound))
	s := l.site()
	id := s.start("startSync" + arabianSea)
	l.expect(s.await(id, `"state":"FAILED"`), `"code":"DATA_NOT_FOUND"`)
	_ = s.stop(syscall.SIGKILL)
	l.expect(l.out("jobs", "show", id), "There is no index")
}

func TestSettingsReachTheHolder(t *testing.T) {
	l := newLab(t)
	l.site()
	l.expect(l.site("--refresh", "6h").ask("{ intake { refreshSeconds } }"), "21600")
	l.refuses(2, "--refresh must be", "serve", "--refresh", "1s")
	l.expect(l.out("config", "show"), "file "+l.configHome())
}
