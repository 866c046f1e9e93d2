// Package knowledgetest gives tests the Ocean Data Bank's documents, and a knowledge base on a real store.
package knowledgetest

import (
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"floatchat/internal/embedding"
	"floatchat/internal/knowledge"
	"floatchat/internal/testenv"
)

// ODB returns every file of the real data's odb folder.
func ODB(tb testing.TB) (files []knowledge.File) {
	tb.Helper()
	folder := os.DirFS(filepath.Join(testenv.Data(tb), "odb"))
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		files = append(files, knowledge.File{Name: path, Text: string(text)})
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

// Base returns a base that holds the files, all embedded if there is a model.
func Base(tb testing.TB, store knowledge.Store, models *embedding.Holder, files ...knowledge.File) *knowledge.Base {
	tb.Helper()
	base := knowledge.New(store, models, slog.New(slog.DiscardHandler))
	tb.Cleanup(base.Close)
	if len(files) > 0 {
		changes, err := base.Ingest(tb.Context(), knowledge.Ingestion{Files: files})
		if err != nil {
			tb.Fatal(err)
		}
		for _, change := range changes {
			if change.Outcome == knowledge.Failed {
				tb.Fatalf("%+v", change)
			}
		}
	}
	if models != nil {
		if _, err := base.Embed(tb.Context(), func(int, int) {}); err != nil {
			tb.Fatal(err)
		}
	}
	return base
}
