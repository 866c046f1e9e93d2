package ingest_test

import (
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"floatchat/internal/ingest"
	"floatchat/internal/testenv"
	"floatchat/storage"
)

// BenchmarkCorpus loads the real corpus into a new store, up to and including the closing checkpoint.
// The peak is the whole process's resident memory, DuckDB's included.
func BenchmarkCorpus(b *testing.B) {
	paths, _ := ingest.Walk(testenv.ProfileFolders(b))
	var profiles, bytes int64
	for b.Loop() {
		dir := b.TempDir()
		store, err := storage.Open(b.Context(), dir)
		if err != nil {
			b.Fatal(err)
		}
		err = ingest.Files(b.Context(), store, paths, func(files []ingest.FileResult) {
			for _, file := range files {
				profiles += int64(file.New)
			}
		})
		if err != nil {
			b.Fatal(err)
		}
		if err := store.Close(); err != nil {
			b.Fatal(err)
		}
		info, err := os.Stat(filepath.Join(dir, storage.FileName))
		if err != nil {
			b.Fatal(err)
		}
		bytes += info.Size()
	}
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	peak := float64(usage.Maxrss) / 1024
	if runtime.GOOS == "darwin" { // It counts bytes, where Linux counts KiB.
		peak /= 1024
	}
	b.ReportMetric(float64(profiles)/b.Elapsed().Seconds(), "profiles/s")
	b.ReportMetric(peak, "peak-MiB")
	b.ReportMetric(float64(bytes)/float64(profiles), "disk-B/profile")
}
