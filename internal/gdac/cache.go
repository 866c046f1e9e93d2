package gdac

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/semaphore"

	"floatchat/internal/argo"
)

// IndexNames are the files that list each kind of item.
var IndexNames = map[argo.Kind]string{
	argo.Core:      "ar_index_global_prof.txt",
	argo.Synthetic: "argo_synthetic-profile_index.txt",
	argo.Metadata:  "ar_index_global_meta.txt",
}

// maxIndexBytes is the largest index that is fetched. The real core one has 60 MB, or 300 unpacked.
const maxIndexBytes = 2 << 30

// Cache keeps the last sound index of each source and kind, in a folder that may vanish at any time.
// One process uses a folder at a time. It is safe for concurrent use.
type Cache struct {
	dir      string
	updating *semaphore.Weighted
}

// NewCache returns the cache in a folder, which is made when it is first needed.
func NewCache(dir string) *Cache { return &Cache{dir: dir, updating: semaphore.NewWeighted(1)} }

func (c *Cache) path(source string, kind argo.Kind) string {
	return filepath.Join(c.dir, fmt.Sprintf("%.8x-%s", sha256.Sum256([]byte(source)), fileSuffix(kind)))
}

func fileSuffix(kind argo.Kind) string { return strings.ToLower(string(kind)) + compactSuffix }

// Known returns the index of a kind with the latest date, of whichever source, or nil. It uses no network.
func (c *Cache) Known(kind argo.Kind) (newest *Index) {
	files, _ := os.ReadDir(c.dir)
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), fileSuffix(kind)) {
			continue
		}
		other := openIndex(filepath.Join(c.dir, file.Name()))
		if other != nil && (newest == nil || other.Date.After(newest.Date)) {
			newest, other = other, newest
		}
		if other != nil {
			_ = other.Close()
		}
	}
	return newest
}

// Current returns a source's index as it is now, and fetches it only if it has changed. It calls received as bytes come.
// An index that is absent gives ErrNotFound. One that is empty or cut off gives an error, and is not kept.
func (c *Cache) Current(ctx context.Context, client *Client, kind argo.Kind, received func(bytes int)) (*Index, error) {
	if err := c.updating.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.updating.Release(1)
	path := c.path(client.Name, kind)
	var last trailer
	if index := openIndex(path); index != nil {
		last = index.trailer
		_ = index.Close()
	}
	if err := c.update(ctx, client, kind, last, received); err != nil && !errors.Is(err, errUnchanged) {
		return nil, err
	}
	if index := openIndex(path); index != nil {
		return index, nil
	}
	return nil, fmt.Errorf("its copy in %s cannot be read", c.dir)
}

// update's two working files have fixed names, so those of a process that was killed do not pile up.
func (c *Cache) update(ctx context.Context, client *Client, kind argo.Kind, last trailer, received func(int)) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	raw, err := os.Create(filepath.Join(c.dir, "download.partial"))
	if err != nil {
		return err
	}
	defer os.Remove(raw.Name())
	defer raw.Close()
	fetched, err := client.fetchIndex(ctx, kind, last, &spool{file: raw, received: received})
	if err != nil {
		return err
	}
	text, err := unpacked(io.NewSectionReader(raw, 0, maxIndexBytes))
	if err != nil {
		return err
	}
	fresh, err := os.Create(filepath.Join(c.dir, "index.partial"))
	if err != nil {
		return err
	}
	defer os.Remove(fresh.Name())
	if err := errors.Join(compact(ctx, text, kind, fetched, fresh), fresh.Sync(), fresh.Close()); err != nil {
		return err
	}
	return os.Rename(fresh.Name(), c.path(client.Name, kind))
}

// fetchIndex looks first where the index was last found.
func (c *Client) fetchIndex(ctx context.Context, kind argo.Kind, last trailer, to sink) (found trailer, err error) {
	paths := c.indexPaths(IndexNames[kind])
	if i := slices.Index(paths, last.Origin); i > 0 {
		paths[0], paths[i] = paths[i], paths[0]
	}
	for _, path := range paths {
		var known version
		if path == last.Origin {
			known = last.Version
		}
		found.Origin = path
		if found.Version, err = c.fetch(ctx, path, known, maxIndexBytes, to); !errors.Is(err, ErrNotFound) {
			break
		}
	}
	return found, err
}

// unpacked goes by content, since some servers unpack a .gz file on the way.
func unpacked(file io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(file)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return buffered, nil
	}
	text, err := gzip.NewReader(buffered)
	if err != nil {
		return nil, errCut
	}
	return text, nil
}

// spool is a sink on disk, from which a cut download can carry on.
type spool struct {
	file     *os.File
	size     int64
	received func(int)
	err      error
}

func (s *spool) Write(p []byte) (int, error) {
	n, err := s.file.WriteAt(p, s.size)
	s.size += int64(n)
	s.received(n)
	return n, errors.Join(s.err, err)
}

func (s *spool) Reset() { s.size, s.err = 0, s.file.Truncate(0) }
