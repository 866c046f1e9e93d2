package ingest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/zeebo/xxh3"

	"floatchat/internal/archive"
	"floatchat/internal/argo"
	"floatchat/internal/argofile"
	"floatchat/internal/gridfile"
	"floatchat/internal/leveltable"
	"floatchat/internal/netcdf"
)

// textExtensions are those of files that are skipped, not failed, when they turn out to be no table of levels.
var textExtensions = []string{".csv", ".csvp", ".csv0", ".tsv", ".tsvp", ".tsv0", ".txt", ".json", ".geojson"}

// decode lets a file's content decide what it is.
func (f *readFile) decode(data *io.SectionReader) error {
	f.result.Bytes = data.Size()
	head, gzipped := headOf(data)
	if f.archive = archive.FormatOf(head, gzipped); f.archive != archive.None {
		return nil
	}
	name := path.Base(filepath.ToSlash(f.result.Path))
	if strings.EqualFold(path.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	decode := f.decodeBinary
	if isText(head) {
		decode = f.decodeText
	}
	content, err := decode(name, data, gzipped)
	noLevels, namedText := errors.Is(err, leveltable.ErrNoLevels), slices.Contains(textExtensions, extension(name))
	switch {
	case err == nil:
		f.content = content
	case noLevels && isText(head) && !namedText: // such as a server's page of errors, saved under the name that was asked for
		return fmt.Errorf("the file is not NetCDF, nor a table of levels: it begins with %q", head[:min(len(head), 16)])
	case noLevels:
		return &argofile.Unused{Reason: err.Error()}
	case errors.Is(err, netcdf.ErrEmpty) && extension(name) == ".txt":
		return errDocument
	case errors.Is(err, netcdf.ErrNotNetCDF) && namedText:
		return errors.New("the file is not text in UTF-8, or in UTF-16 with a byte-order mark: save it as CSV UTF-8")
	}
	return err
}

// headOf returns the start of a file's content. A failure to read is left for the reading of the whole.
func headOf(data *io.SectionReader) (head []byte, gzipped bool) {
	const headBytes = 1024
	head = make([]byte, headBytes)
	size, _ := data.ReadAt(head, 0)
	if !bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		return head[:size], false
	}
	stream, err := gzip.NewReader(io.NewSectionReader(data, 0, data.Size()))
	if err != nil {
		return nil, true
	}
	size, _ = io.ReadFull(stream, head)
	return head[:size], true
}

func isText(head []byte) bool {
	begins := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
	}
	return begins("\xff\xfe", "\xfe\xff") || len(head) > len("CDF") && bytes.IndexByte(head, 0) < 0 && !begins("CDF", "\x89HDF", "PAR1")
}

// decodeText streams, so that an index is passed over at once and a table costs only its values.
func (f *readFile) decodeText(name string, data *io.SectionReader, gzipped bool) (content *argo.File, err error) {
	var stream io.Reader = bufio.NewReaderSize(data, 64<<10)
	if gzipped {
		if stream, err = gzip.NewReader(stream); err != nil {
			return nil, err
		}
	}
	text := &meter{Reader: stream, hash: xxh3.New()}
	buffered := bufio.NewReaderSize(text, gridfile.HeadBytes)
	if head, _ := buffered.Peek(gridfile.HeadBytes); gridfile.IsTable(head) { // The meter keeps any failure.
		content, err = f.keepGrids(gridfile.ReadText(name, buffered, f.position))
	} else {
		content, err = leveltable.ReadText(name, buffered)
	}
	if gzipped {
		f.inflated = text.size
	}
	if err == nil {
		f.result.Checksum = checksum(text.hash.Sum128())
	}
	if text.failure != nil { // The row at which it broke off is only a symptom.
		return nil, text.failure
	}
	return content, err
}

// meter counts and hashes what is read, up to the limit on a file.
type meter struct {
	io.Reader
	hash    *xxh3.Hasher
	size    int64
	failure error
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	_, _ = m.hash.Write(p[:n]) // It cannot fail.
	switch m.size += int64(n); {
	case m.size > argofile.MaxBytes:
		m.failure = argofile.ErrTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		m.failure = errors.New("the file is truncated: its gzip data breaks off")
	case err != nil && !errors.Is(err, io.EOF):
		m.failure = fmt.Errorf("the file is damaged: %w", err)
	default:
		return n, err
	}
	return n, m.failure
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (f *readFile) decodeBinary(name string, data *io.SectionReader, gzipped bool) (*argo.File, error) {
	if data.Size() > argofile.MaxBytes {
		return nil, argofile.ErrTooLarge
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	buffer.Grow(int(data.Size()) + bytes.MinRead)
	if _, err := buffer.ReadFrom(data); err != nil {
		return nil, err
	}
	unpacked, err := argofile.Unpack(buffer.Bytes())
	if errors.Is(err, argofile.ErrTooLarge) {
		f.inflated = argofile.MaxBytes
	} else if gzipped {
		f.inflated = int64(len(unpacked))
	}
	if err != nil {
		return nil, err
	}
	f.result.Checksum = checksum(xxh3.Hash128(unpacked))
	if leveltable.IsParquet(unpacked) {
		return leveltable.ReadParquet(name, unpacked)
	}
	content, err := argofile.Decode(name, unpacked)
	if errors.Is(err, argofile.ErrNoDataType) {
		if content, err := f.keepGrids(gridfile.ReadNetCDF(name, unpacked)); !errors.Is(err, gridfile.ErrNotGrid) {
			return content, err
		}
		return leveltable.ReadNetCDF(name, unpacked)
	}
	return content, err
}

func checksum(hash xxh3.Uint128) string { return fmt.Sprintf("xxh128:%x", hash.Bytes()) }
