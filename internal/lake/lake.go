// Package lake writes files where Trino can read them: in a folder, or in an object store that speaks S3.
package lake

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"floatchat/internal/fault"
)

// Lake holds files under names with slashes.
type Lake interface {
	// Put stores the file that write fills. No reader sees part of one.
	Put(ctx context.Context, name string, write func(*os.File) error) error
	// Remove deletes a folder with all that it holds.
	Remove(ctx context.Context, folder string) error
	// URL is how Trino names a folder.
	URL(folder string) string
}

// Open takes an absolute path, or s3://BUCKET/PREFIX. An object store's address and keys are in AWS's usual variables.
func Open(location string, getenv func(string) string) (Lake, error) {
	if path := strings.TrimPrefix(location, "file://"); filepath.IsAbs(path) {
		return folder(filepath.Clean(path)), nil
	}
	address, err := url.Parse(location)
	if err != nil || address.Scheme != "s3" || address.Host == "" || address.User != nil || address.RawQuery != "" {
		return nil, fault.Invalid("A snapshot's location is a folder, or s3://BUCKET/PREFIX with no key in it.")
	}
	return openBucket(address.Host, strings.Trim(address.Path, "/"), getenv)
}

type folder string

func (f folder) Put(_ context.Context, name string, write func(*os.File) error) error {
	path := filepath.Join(string(f), name)
	// Trino runs as another user, and passes over a file whose name starts with a dot.
	err := os.MkdirAll(filepath.Dir(path), 0o755) //nolint:gosec // See above.
	if err == nil {
		err = staged(filepath.Dir(path), write, func(file *os.File) error {
			return errors.Join(file.Chmod(0o644), file.Sync(), os.Rename(file.Name(), path))
		})
	}
	return unwritten(err)
}

func (f folder) Remove(_ context.Context, name string) error {
	return os.RemoveAll(filepath.Join(string(f), name))
}

func (f folder) URL(name string) string { return "file://" + filepath.Join(string(f), name) }

// staged fills a temporary file in a folder, and hands it to finish.
func staged(dir string, write, finish func(*os.File) error) error {
	file, err := os.CreateTemp(dir, ".floatchat-")
	if err == nil {
		defer os.Remove(file.Name())
		defer file.Close()
		if err = write(file); err == nil {
			err = finish(file)
		}
	}
	return unwritten(err)
}

func unwritten(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.New(fault.ServerUnavailable, "The snapshot could not be written: %v.", failure)
	}
	return err
}
