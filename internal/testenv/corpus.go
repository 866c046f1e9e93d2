package testenv

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// unpacking keeps the parallel tests of one process from each unpacking a copy.
var unpacking sync.Mutex

// Corpus returns a folder that holds the data folder's argo/*.tar.gz, unpacked.
// It is cached and shared between tests, which must not change it.
func Corpus(tb testing.TB) string {
	tb.Helper()
	pattern := filepath.Join(Data(tb), "argo", "*.tar.gz")
	archives, err := filepath.Glob(pattern)
	if err != nil || len(archives) == 0 {
		Missing(tb, "no archive matches %s", pattern)
	}
	unpacking.Lock()
	defer unpacking.Unlock()
	folder, err := cacheFolder(archives)
	if err == nil && !exists(folder) {
		err = unpackAll(archives, folder)
	}
	if err != nil {
		tb.Fatalf("unpacking the Argo corpus: %v", err)
	}
	return folder
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func cacheFolder(archives []string) (string, error) {
	var key []byte
	for _, archive := range archives {
		info, err := os.Stat(archive)
		if err != nil {
			return "", err
		}
		key = fmt.Appendf(key, "%s %d\n", info.Name(), info.Size())
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "floatchat-test", fmt.Sprintf("corpus-%.8x", sha256.Sum256(key))), err
}

// unpackAll fills a staging folder and renames it, so that no process sees half a corpus.
func unpackAll(archives []string, folder string) error {
	if err := os.MkdirAll(filepath.Dir(folder), 0o750); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(filepath.Dir(folder), "unpacking-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	for _, archive := range archives {
		if err := unpack(archive, staging); err != nil {
			return fmt.Errorf("%s: %w", archive, err)
		}
	}
	// The rename fails when another process has finished first.
	if err := os.Rename(staging, folder); err != nil && !exists(folder) {
		return err
	}
	return nil
}

func unpack(archive, folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	file, err := os.Open(filepath.Clean(archive))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	inflated, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	entries := tar.NewReader(inflated)
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = extract(root, header.Name, entries)
		}
		if err != nil {
			return err
		}
	}
}

func extract(root *os.Root, name string, entry io.Reader) error {
	content, err := io.ReadAll(entry)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o750); err != nil {
		return err
	}
	return root.WriteFile(name, content, 0o600)
}
