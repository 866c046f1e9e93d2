package export

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"

	"floatchat/internal/fault"
)

// scratchFile is a temporary file. Where the system allows it has no name, so that even a killed process leaves none.
type scratchFile struct{ *os.File }

func newScratchFile() (scratchFile, error) {
	file, err := os.CreateTemp("", "floatchat-export-")
	if err == nil {
		_ = os.Remove(file.Name())
	}
	return scratchFile{file}, scratchFailure(err)
}

func (f scratchFile) close() {
	_ = f.Close()
	_ = os.Remove(f.Name())
}

// scratchFailure tells the user of a full or missing temporary folder, which is theirs to mend.
func scratchFailure(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.New(fault.ServerUnavailable, "The export's temporary file cannot be written: %v.", failure.Err).
			Suggest("Set TMPDIR to a folder that has room.")
	}
	return err
}

// spool keeps rows on disk, in runs that can be read side by side.
type spool struct {
	file   scratchFile
	writer *bufio.Writer
	size   int64
	runs   []run
}

type run struct {
	start, end  int64
	rows, width int
}

func newSpool() (*spool, error) {
	file, err := newScratchFile()
	return &spool{file: file, writer: bufio.NewWriterSize(file, bufferSize)}, err
}

func (s *spool) close() { s.file.close() }

// begin starts a run of rows that have so many cells.
func (s *spool) begin(width int) {
	s.runs = append(s.runs, run{start: s.size, end: s.size, width: width})
}

func (s *spool) add(row []cell) error {
	encoded := s.writer.AvailableBuffer()
	for _, c := range row {
		if encoded = binary.AppendUvarint(encoded, uint64(len(c.text))); c.text == "" {
			encoded = binary.BigEndian.AppendUint64(encoded, math.Float64bits(c.number))
		}
		encoded = append(encoded, c.text...)
	}
	s.size += int64(len(encoded))
	last := &s.runs[len(s.runs)-1]
	last.end, last.rows = s.size, last.rows+1
	_, err := s.writer.Write(encoded)
	return scratchFailure(err)
}

// cursor reads one run. Its row is nil once the run has ended.
type cursor struct {
	reader *bufio.Reader
	left   int
	row    []cell
	bytes  []byte
}

// open returns a cursor at the first row of a run.
func (s *spool) open(r run) (*cursor, error) {
	if err := s.writer.Flush(); err != nil {
		return nil, scratchFailure(err)
	}
	c := &cursor{reader: bufio.NewReader(io.NewSectionReader(s.file, r.start, r.end-r.start)), left: r.rows, row: make([]cell, r.width)}
	return c, c.advance()
}

func (c *cursor) advance() error {
	if c.left--; c.left < 0 {
		c.row = nil
	}
	for i := range c.row {
		length, err := binary.ReadUvarint(c.reader)
		isNumber := length == 0
		if isNumber {
			length = 8
		}
		if err == nil {
			c.bytes = append(c.bytes[:0], make([]byte, length)...)
			_, err = io.ReadFull(c.reader, c.bytes)
		}
		switch {
		case err != nil:
			return err
		case isNumber:
			c.row[i] = cell{number: math.Float64frombits(binary.BigEndian.Uint64(c.bytes))}
		default:
			c.row[i] = textCell(string(c.bytes))
		}
	}
	return nil
}
