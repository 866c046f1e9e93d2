package main

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"floatchat/internal/argofile/argotest"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/upload"
)

// form encodes names and contents, in turn. It leaves the names as they are, as a browser does.
func form(namesAndContents ...string) (body *bytes.Buffer, mediaType string) {
	body = &bytes.Buffer{}
	writer := multipart.NewWriter(body)
	for i := 0; i < len(namesAndContents); i += 2 {
		part, _ := writer.CreatePart(textproto.MIMEHeader{"Content-Disposition": {`form-data; name="file"; filename="` + namesAndContents[i] + `"`}})
		_, _ = io.WriteString(part, namesAndContents[i+1])
	}
	_ = writer.Close()
	return body, writer.FormDataContentType()
}

func cycle(number int) string {
	return string(compose.Encode(argotest.Profile{Cycle: number, Pressure: []float32{5}, Values: argotest.Temperatures(28)}.Copy()))
}

func (f folder) expectNoJobFiles() {
	f.Helper()
	if left, _ := os.ReadDir(filepath.Join(f.dir, "jobs")); len(left) > 0 {
		f.Error("left on disk:", left)
	}
}

func TestUploading(t *testing.T) {
	t.Parallel()
	f := folder{t, filepath.Join(t.TempDir(), "data")}
	f.site()
	s := f.site() // It does not hold the folder, and its upload is larger than what is passed on to the holder.
	body, mediaType := form("../../../escape.nc", cycle(1), `C:\data\é<b> $(x).nc`, cycle(2), "cut.nc", "CDF\x01"+strings.Repeat("\xff", 5<<20), ".DS_Store", "x")
	status, reply := s.fetch(http.MethodPost, "/uploads", body, "Content-Type", mediaType, "Origin", s.url)
	if status != http.StatusAccepted {
		t.Fatal(status, reply)
	}
	job := s.await(f.pick(reply, "job.id"), completed)
	f.expect(job, `"title":"escape.nc and 2 more"`)
	f.expect(job, `"failedFiles":1,"failures":[{"source":"upload/cut.nc"`)
	f.expect(job, `"new":2`)
	f.expect(f.out("files", "--outcome", "loaded"), "upload/é<b> $(x).nc\n")
	if beside, _ := os.ReadDir(filepath.Dir(f.dir)); len(beside) != 1 {
		t.Error(beside)
	}
	f.expectNoJobFiles()
}

func TestUploadsThatAreRefused(t *testing.T) {
	t.Parallel()
	s := folder{t, t.TempDir()}.site()
	refused := func(words string, body *bytes.Buffer, headers ...string) {
		t.Helper()
		status, reply := s.fetch(http.MethodPost, "/uploads", body, headers...)
		if s.expect(reply, words); status/100 != 4 {
			t.Error(status)
		}
	}
	for _, origin := range []string{"http://example.org", "null"} {
		body, mediaType := form("a.nc", cycle(1))
		refused("SECURITY_VIOLATION", body, "Content-Type", mediaType, "Origin", origin)
	}
	refused("multipart/form-data", bytes.NewBufferString(cycle(1)), "Content-Type", "application/x-netcdf")
	body, mediaType := form()
	refused("has no file", body, "Content-Type", mediaType)
	body, mediaType = form(strings.Repeat("n", 2000), "x")
	refused("is longer than", body, "Content-Type", mediaType)
	for _, lost := range []int{4, 30, 200} {
		body, mediaType = form("a.nc", cycle(1), "b.nc", cycle(2))
		body.Truncate(body.Len() - lost)
		refused("did not arrive whole", body, "Content-Type", mediaType)
	}

	// The refusal of a size comes before any of the body.
	never, _ := io.Pipe()
	defer never.Close()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.url+"/uploads", never)
	s.must(err)
	request.ContentLength = upload.MaxBytes + 1
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer response.Body.Close()
	reply, _ := io.ReadAll(response.Body)
	s.expect(string(reply), "may have 8 GiB")

	s.expect(s.ask("{ jobs { id } status { profiles } }"), `"jobs":[],"status":{"profiles":0}`)
	s.expectNoJobFiles()
}

func TestAnExportJobsFileOutlivesARestart(t *testing.T) {
	t.Parallel()
	f := folder{t, t.TempDir()}
	s := f.site()
	f.out(append([]string{"ingest"}, files(t, "1900001", 3)...)...)
	table := f.pick(s.ask("{ analyze(intent: {subject: PROFILES}) { downloads { url } } }"), "data.analyze.downloads.url")
	levels := strings.Replace(table, "table.csv", "levels.csv", 1)
	_, want := s.fetch(http.MethodGet, levels, nil)
	job := s.await(s.start(fmt.Sprintf("startExport(url: %q)", levels)), completed)
	f.expect(job, `"name":"floatchat-levels.csv"`)
	url := f.pick(job, "data.jobUpdates.file.url")
	_ = s.stop(syscall.SIGKILL)

	s = f.site()
	if _, got := s.fetch(http.MethodGet, url, nil); got != want || strings.Count(got, "\n") != 4 {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, rest := s.fetch(http.MethodGet, url, nil, "Range", "bytes=10-"); rest != want[10:] {
		t.Error(rest)
	}
	for _, wrong := range []string{url + "x", filepath.Dir(url) + "/%2e%2e/%2e%2e/floatchat.duckdb", "/downloads/"} {
		if status, _ := s.fetch(http.MethodGet, wrong, nil); status != http.StatusNotFound {
			t.Error(wrong, status)
		}
	}
	f.expect(s.ask(`mutation { startExport(url: "/etc/hosts") { userErrors { message } } }`), "starts with /exports/")
}
