package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/zeebo/xxh3"

	"floatchat/internal/argo"
	"floatchat/internal/argofile"
	"floatchat/internal/query"
)

// readFile is a file on its way to the store. Its content is empty unless it was loaded.
type readFile struct {
	result  FileResult
	content *argo.File
	// derived holds each copy's values as if it were its profile's only one, when they were computed ahead.
	derived []*query.Derived
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func read(path string, deriveAhead bool) readFile {
	file := readFile{result: FileResult{Path: path, Outcome: Loaded}, content: &argo.File{}}
	err := file.decode()
	if unused, ok := errors.AsType[*argofile.Unused](err); ok {
		file.result.Outcome, file.result.Reason = Skipped, unused.Reason
	} else if err != nil {
		file.result.Outcome, file.result.Reason = Failed, cause(err)
	}
	if deriveAhead {
		for _, c := range file.content.Copies {
			file.derived = append(file.derived, query.Derive(argo.Profile{}.With(c)))
		}
	}
	return file
}

// cause drops the path from an error of the file system, since the result names it already.
func cause(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return err.Error()
}

func (f *readFile) decode() error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	if err := readInto(buffer, f.result.Path); err != nil {
		return err
	}
	f.result.Bytes = int64(buffer.Len())
	data, err := argofile.Unpack(buffer.Bytes())
	if err != nil {
		return err
	}
	f.result.Checksum = fmt.Sprintf("xxh128:%x", xxh3.Hash128(data).Bytes())
	content, err := argofile.Decode(filepath.Base(f.result.Path), data)
	if err != nil {
		return err
	}
	for _, c := range content.Copies {
		c.Checksum = f.result.Checksum
	}
	f.content, f.result.Notices = content, content.Notices
	return nil
}

func readInto(buffer *bytes.Buffer, path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular(): // Opening a pipe would wait for ever.
		return errors.New("it is not a regular file")
	case info.Size() > argofile.MaxBytes:
		return argofile.ErrTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	buffer.Reset()
	buffer.Grow(int(info.Size()) + bytes.MinRead)
	_, err = buffer.ReadFrom(io.LimitReader(file, argofile.MaxBytes))
	return err
}
