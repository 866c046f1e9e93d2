package work

import (
	"bytes"
	"context"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	"floatchat/internal/argofile/argotest"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
	"floatchat/internal/upload"
	"floatchat/storage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newParts(t *testing.T) (Parts, *storage.Store) {
	dir := t.TempDir()
	store, err := storage.Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return Parts{Dir: dir, Store: store, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}, store
}

// stuck is a store whose loads hang until stopped has returned, and then fail.
type stuck struct {
	Store
	stopped func()
}

func (s stuck) Load(context.Context, func(ingest.Transaction) error) error {
	s.stopped()
	return context.Canceled
}

func TestAnUploadThatWasStoppedLoadsAfterARestart(t *testing.T) {
	parts, store := newParts(t)
	var first *Service
	parts.Store = stuck{store, func() { _ = first.FollowAll(t.Context(), func(jobs.Job) error { return nil }) }}
	first = New(parts)

	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", "R1900001_000.nc")
	must(t, err)
	_, _ = part.Write(compose.Encode(argotest.Profile{Pressure: []float32{5}, Values: argotest.Temperatures(28)}.Copy()))
	must(t, form.Close())
	request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, upload.Route, &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	upload.Handler(parts.Dir, first.Submit).ServeHTTP(httptest.NewRecorder(), request)
	first.Close()

	parts.Store = store
	second := New(parts)
	defer second.Close()
	left, err := second.List(t.Context())
	if must(t, err); len(left) != 1 || left[0].State != jobs.Paused {
		t.Fatal(left)
	}
	job := left[0]
	must(t, second.Resume(t.Context(), job.ID))
	must(t, second.Follow(t.Context(), job.ID, func(latest jobs.Job) error { job = latest; return nil }))
	if changes, _ := Changes(&job); changes == nil || changes.New != 1 {
		t.Errorf("%+v", job)
	}
}

func TestAnExportsFileExpires(t *testing.T) {
	parts, store := newParts(t)
	ages := map[string]time.Duration{"fresh": 23 * time.Hour, "stale": 25 * time.Hour}
	for id, age := range ages {
		job := jobs.Job{ID: id, Owner: "local", Kind: jobs.Export, State: jobs.Completed, FinishedAt: time.Now().Add(-age), Result: []byte(`{"name": "a.csv"}`)}
		must(t, store.PutJob(t.Context(), job, nil))
		must(t, os.MkdirAll(jobs.Folder(parts.Dir, id), 0o700))
		must(t, os.WriteFile(filepath.Join(jobs.Folder(parts.Dir, id), exportName), []byte("a,b"), 0o600))
	}
	s := New(parts)
	defer s.Close()
	for id, want := range map[string]int{"fresh": http.StatusOK, "stale": http.StatusNotFound} {
		reply := httptest.NewRecorder()
		s.ServeFile(reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/downloads/"+id+"/a.csv", nil))
		if _, err := os.Stat(jobs.Folder(parts.Dir, id)); reply.Code != want || (err == nil) != (want == http.StatusOK) {
			t.Error(id, reply.Code, err)
		}
	}
}
