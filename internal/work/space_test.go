package work

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"floatchat/internal/argofile/argotest"
	"floatchat/internal/assistant"
	"floatchat/internal/gazetteer"
	"floatchat/internal/ingest"
	"floatchat/internal/jobs"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/user"
)

func TestExportsAreTheirOwnersAndFitInTheirSpace(t *testing.T) {
	parts, store := newParts(t)
	must(t, ingest.Files(t.Context(), store, argotest.WriteFiles(t, argotest.Profile{Pressure: []float32{5}, Values: argotest.Temperatures(28)}), func([]ingest.FileResult) {}))
	models, err := llm.New(llm.Config{})
	must(t, err)
	answers := assistant.New(assistant.Parts{Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: gazetteer.Builtin(), Log: parts.Log})
	defer answers.Close()
	a, err := answers.Answer(t.Context(), assistant.Request{Question: "list the profiles"}, nil)
	must(t, err)
	parts.Answers = answers
	s := New(parts)
	defer s.Close()
	export := func(owner user.User) (job jobs.Job) {
		ctx := user.With(t.Context(), owner)
		job, err := s.StartExport(ctx, a.Downloads[0].URL)
		must(t, err)
		must(t, s.Follow(ctx, job.ID, func(latest jobs.Job) error { job = latest; return nil }))
		return job
	}
	size := export(user.Local).Progress.Bytes
	s.parts.ExportSpace = Space{Each: size * 3 / 2, All: size * 5 / 2}
	first, second := user.User{ID: "a", Role: user.Reader}, user.User{ID: "b", Role: user.Administrator}
	job := export(first)
	file, err := s.File(&job)
	must(t, err)
	for asker, want := range map[user.User]int{first: http.StatusOK, second: http.StatusNotFound} {
		reply := httptest.NewRecorder()
		if s.ServeFile(reply, httptest.NewRequestWithContext(user.With(t.Context(), asker), http.MethodGet, file.URL, nil)); reply.Code != want {
			t.Error(asker, reply.Code)
		}
	}
	for _, c := range []struct {
		owner   user.User
		refusal string
	}{{first, "Your exports may take"}, {second, ""}, {user.User{ID: "c"}, "This server keeps"}, {user.Local, ""}} {
		if job := export(c.owner); (job.Error == nil) != (c.refusal == "") || job.Error != nil && !strings.Contains(job.Error.Message, c.refusal) {
			t.Error(c.owner, job.Error)
		}
	}
}
