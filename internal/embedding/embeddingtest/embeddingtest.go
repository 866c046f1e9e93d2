// Package embeddingtest gives tests real sentence models, which it pulls once into the folder that FLOATCHAT_TEST_MODELS names.
package embeddingtest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"floatchat/internal/embedding"
	"floatchat/internal/testenv"
)

const variable = "FLOATCHAT_TEST_MODELS"

var holders sync.Map

// Holder returns a holder of the default model.
func Holder(tb testing.TB) *embedding.Holder { return Named(tb, embedding.DefaultModel) }

// Folder returns the folder of the default model, as a value for FLOATCHAT_EMBEDDING_MODEL.
func Folder(tb testing.TB) string {
	tb.Helper()
	Holder(tb)
	found, _ := filepath.Glob(filepath.Join(os.Getenv(variable), "models", "*--"+filepath.Base(embedding.DefaultModel)))
	return found[0]
}

// Named returns a holder of a model on Hugging Face.
func Named(tb testing.TB, name string) *embedding.Holder {
	tb.Helper()
	folder := os.Getenv(variable)
	if folder == "" {
		testenv.Missing(tb, "%s is not set: name a folder to pull about 600 MB of sentence models into", variable)
	}
	fresh, err := embedding.New(folder, func(key string) string {
		return map[string]string{"FLOATCHAT_EMBEDDING_MODEL": name, "HF_ENDPOINT": os.Getenv("HF_ENDPOINT")}[key]
	})
	if err != nil {
		tb.Fatal(err)
	}
	shared, _ := holders.LoadOrStore(name, fresh)
	holder := shared.(*embedding.Holder)
	if err := holder.Pull(tb.Context(), func(embedding.Progress) {}); err != nil {
		tb.Fatal(err)
	}
	return holder
}
