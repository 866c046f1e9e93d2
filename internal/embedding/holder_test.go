package embedding_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"floatchat/internal/embedding"
	"floatchat/internal/embedding/embeddingtest"
	"floatchat/internal/health"
	"floatchat/internal/retry"
)

type settings map[string]string

func (s settings) get(name string) string { return s[name] }

func holder(t *testing.T, folder string, s settings) *embedding.Holder {
	t.Helper()
	h, err := embedding.New(folder, s.get)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want an error with %q", err, words)
	}
}

func quietly(embedding.Progress) {}

func TestAPullIsPickedUpWithoutARestart(t *testing.T) {
	folder, s := t.TempDir(), settings{"HF_ENDPOINT": embeddingtest.Hub(t, embeddingtest.TinyModel(t), nil)}
	running := holder(t, folder, s)
	if model, err := running.Model(); model != nil || err != nil || !strings.Contains(running.Status().Note, "floatchat model pull") {
		t.Fatalf("before the pull: %v, %v, %+v", model, err, running.Status())
	}
	var last embedding.Progress
	if err := holder(t, folder, s).Pull(t.Context(), func(p embedding.Progress) { last = p }); err != nil || last.Total == 0 || last.Done != last.Total {
		t.Fatalf("pull: %v, %+v", err, last)
	}
	model, err := running.Model()
	if err != nil || !running.Status().Available {
		t.Fatal(err, running.Status())
	}
	vectors, err := model.Queries(t.Context(), []string{"warm water", strings.Repeat("water ", 5000)})
	if err != nil || math.Abs(embedding.Cosine(vectors[0], vectors[0])-1) > 1e-5 || slices.Equal(vectors[0], vectors[1]) {
		t.Fatal(vectors, err)
	}
}

func TestABrokenPullLeavesNoModelAndResumes(t *testing.T) {
	files := embeddingtest.TinyModel(t)
	weights := files["model.safetensors"]
	var failing atomic.Bool
	var lastRange atomic.Value
	failing.Store(true)
	h := holder(t, t.TempDir(), settings{"HF_ENDPOINT": embeddingtest.Hub(t, files, func(w http.ResponseWriter, r *http.Request) bool {
		lastRange.Store(r.Header.Get("Range"))
		if r.PathValue("path") != "model.safetensors" || !failing.Load() {
			return false
		}
		_, _ = w.Write(weights[:1000])
		return true
	})})
	wantError(t, h.Pull(t.Context(), quietly), "broke off")
	if h.Status().Available {
		t.Fatal("half a model is on offer")
	}
	failing.Store(false)
	if err := h.Pull(t.Context(), quietly); err != nil || lastRange.Load() != "bytes=1000-" || !h.Status().Available {
		t.Fatal(err, lastRange.Load())
	}
}

func TestAlteredFilesAreNotKept(t *testing.T) {
	files := embeddingtest.TinyModel(t)
	for name, content := range files {
		h := holder(t, t.TempDir(), settings{"HF_ENDPOINT": embeddingtest.Hub(t, files, func(w http.ResponseWriter, r *http.Request) bool {
			if r.PathValue("path") == name {
				_, _ = w.Write(append(slices.Clone(content[:len(content)-1]), content[len(content)-1]+1))
			}
			return r.PathValue("path") == name
		})})
		wantError(t, h.Pull(t.Context(), quietly), name+" does not match")
		if h.Status().Available {
			t.Errorf("a model with an altered %s is on offer", name)
		}
	}
}

func TestAnotherKindOfModelIsRefusedBeforeItsWeights(t *testing.T) {
	files := embeddingtest.TinyModel(t)
	files["config.json"] = []byte(`{"model_type": "mpnet"}`)
	h := holder(t, t.TempDir(), settings{"HF_ENDPOINT": embeddingtest.Hub(t, files, func(_ http.ResponseWriter, r *http.Request) bool {
		if r.PathValue("path") == "model.safetensors" {
			t.Error("the weights were fetched")
		}
		return false
	})})
	wantError(t, h.Pull(t.Context(), quietly), `type "mpnet"`)
}

func TestAFolderServesAndItsFaultsAreNamed(t *testing.T) {
	good := embeddingtest.TinyModel(t)
	for want, changed := range map[string]map[string][]byte{
		"":                             nil,
		"model.safetensors is damaged": {"model.safetensors": good["model.safetensors"][:3000]},
		"in the shape [99 8]":          {"config.json": []byte(strings.Replace(string(good["config.json"]), `"vocab_size": 16`, `"vocab_size": 99`, 1))},
		"tokenizer.json cannot":        {"tokenizer.json": []byte("<html>")},
		"Dense module":                 {"modules.json": []byte(`[{"type": "sentence_transformers.models.Dense"}]`)},
	} {
		folder := t.TempDir()
		for _, files := range []map[string][]byte{good, changed} {
			for name, content := range files {
				if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
		h := holder(t, "", settings{"FLOATCHAT_EMBEDDING_MODEL": folder})
		model, _ := h.Model()
		if status := h.Status(); (model != nil) != (want == "") || status.Available != (want == "") || !strings.Contains(status.Note, want) {
			t.Errorf("want %q, got %+v", want, status)
		}
	}
}

func TestAnEndpointServes(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model string
			Input []string
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		switch {
		case r.Header.Get("Authorization") != "Bearer right":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path != "/v1/embeddings" || request.Model != "small":
			w.WriteHeader(http.StatusNotFound)
		default:
			fmt.Fprint(w, `{"data": [{"index": 1, "embedding": [0, 2]}, {"index": 0, "embedding": [3, 4]}]}`)
		}
	}))
	defer server.Close()
	embed := func(key string, texts ...string) ([][]float32, error) {
		model, _ := holder(t, "", settings{"FLOATCHAT_EMBEDDING_URL": server.URL, "FLOATCHAT_EMBEDDING_MODEL": "small", "FLOATCHAT_EMBEDDING_API_KEY": key}).Model()
		return model.Passages(t.Context(), texts)
	}
	if vectors, err := embed("right", "a", "b"); fmt.Sprint(vectors) != "[[0.6 0.8] [0 1]]" {
		t.Error(vectors, err)
	}
	_, err := embed("right", "a", "b", "c")
	wantError(t, err, "a vector for each text")
	_, err = embed("wrong", "a")
	wantError(t, err, "did not accept the key")
}

func TestAnEndpointIsRetriedAndThenLeftAlone(t *testing.T) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		switch calls.Add(1) {
		case 1:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			fmt.Fprint(w, `{"data": [{"embedding": [1]}]}`)
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	defer server.Close()
	h := holder(t, "", settings{"FLOATCHAT_EMBEDDING_URL": server.URL, "FLOATCHAT_EMBEDDING_MODEL": "small"})
	model, _ := h.Model()
	_, err := model.Queries(t.Context(), []string{"a"})
	if state, _ := h.Probe(t.Context()); err != nil || state != health.On {
		t.Fatal(state, err)
	}
	for range retry.CircuitFailures + 1 {
		_, err = model.Queries(t.Context(), []string{"a"})
	}
	wantError(t, err, "left alone")
	if state, _ := h.Probe(t.Context()); state != health.Down || calls.Load() != 2+retry.CircuitFailures {
		t.Errorf("%s, after %d calls", state, calls.Load())
	}
	for name, want := range map[string]health.State{"none": health.Off, embedding.DefaultModel: health.Off, t.TempDir(): health.Down} {
		if state, detail := holder(t, t.TempDir(), settings{"FLOATCHAT_EMBEDDING_MODEL": name}).Probe(t.Context()); state != want {
			t.Errorf("%s: %s, %s", name, state, detail)
		}
	}
}

func TestSettingsThatCannotBeUsed(t *testing.T) {
	for want, s := range map[string]settings{
		"a name on Hugging Face": {"FLOATCHAT_EMBEDDING_MODEL": "a/b/../../c"},
		"the server's name":      {"FLOATCHAT_EMBEDDING_URL": "http://localhost:1"},
		"no password":            {"FLOATCHAT_EMBEDDING_URL": "localhost", "FLOATCHAT_EMBEDDING_MODEL": "m"},
	} {
		_, err := embedding.New("", s.get)
		wantError(t, err, want)
	}
	wantError(t, holder(t, "", settings{"FLOATCHAT_EMBEDDING_MODEL": "none"}).Pull(t.Context(), quietly), "nothing to pull")
}
