package export

import (
	"encoding/binary"
	"errors"
	"io"
	"math"

	"floatchat/internal/fault"
	"floatchat/internal/netcdf"
)

// extent is what a NetCDF header must say before any value is written.
type extent struct {
	features, rows int
	// widths is each field's longest text, and gaps whether it lacks a value anywhere.
	widths []int
	gaps   []bool
}

// cells gives each field's values in one feature, as NetCDF holds them: once if its levels share it.
func (d *Dataset) cells(rows [][]cell, each func(column int, c cell)) {
	for n, row := range rows {
		for i, c := range row {
			if n == 0 || !d.fields[i].perProfile {
				each(i, c)
			}
		}
	}
}

func (d *Dataset) measure() (extent, error) {
	e := extent{widths: make([]int, len(d.fields)), gaps: make([]bool, len(d.fields))}
	err := d.features(func(rows [][]cell) error {
		e.features, e.rows = e.features+1, e.rows+len(rows)
		d.cells(rows, func(i int, c cell) {
			e.widths[i], e.gaps[i] = max(1, e.widths[i], len(c.text)), e.gaps[i] || c.missing()
		})
		return nil
	})
	if err == nil && e.rows == 0 {
		err = fault.New(fault.DataNotFound, "There are no rows to export.")
	}
	return e, err
}

// writeNetCDF reads the rows twice, and lays them out in a temporary file, since the format keeps each variable together.
func (d *Dataset) writeNetCDF(w io.Writer) error {
	e, err := d.measure()
	if err != nil {
		return err
	}
	notes, err := d.globalNotes()
	if err != nil {
		return err
	}
	file, err := newScratchFile()
	if err != nil {
		return err
	}
	defer file.close()
	writer, err := netcdf.NewWriter(file, notes, d.definitions(e))
	if errors.Is(err, netcdf.ErrTooLarge) {
		return fault.Invalid("That is too much for one NetCDF file: %v.", err).Suggest("Export Parquet, or name a shorter period.")
	} else if err != nil {
		return scratchFailure(err)
	}
	var encoded []byte
	err = d.features(func(rows [][]cell) error {
		d.cells(rows, func(i int, c cell) {
			encoded = appendNetCDF(encoded[:0], d.fields[i].kind, e.widths[i], c)
			writer.Append(i, encoded)
		})
		if d.ragged {
			writer.Append(len(d.fields), binary.BigEndian.AppendUint32(encoded[:0], uint32(len(rows))))
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := writer.Close(); err != nil {
		return scratchFailure(err)
	}
	_, err = io.CopyBuffer(w, io.NewSectionReader(file, 0, math.MaxInt64), make([]byte, bufferSize))
	return err
}

// storage gives each kind's type in a file, and what stands for no value.
var storage = map[kind]struct {
	netcdf.Type
	fill any
}{
	textKind:    {netcdf.Char, nil},
	timeKind:    {netcdf.Float64, math.NaN()},
	integerKind: {netcdf.Int32, integerFill},
	flagKind:    {netcdf.Int8, flagFill},
	singleKind:  {netcdf.Float32, float32(math.NaN())},
	doubleKind:  {netcdf.Float64, math.NaN()},
}

const (
	integerFill int32 = -math.MaxInt32
	flagFill    int8  = math.MaxInt8
)

func appendNetCDF(encoded []byte, k kind, width int, c cell) []byte {
	switch {
	case k == textKind:
		return append(append(encoded, c.text...), make([]byte, width-len(c.text))...)
	case k == flagKind && c.missing():
		return append(encoded, byte(flagFill))
	case k == flagKind:
		return append(encoded, byte(c.number))
	case k == integerKind:
		number := integerFill
		if !c.missing() {
			number = int32(c.number)
		}
		return binary.BigEndian.AppendUint32(encoded, uint32(number))
	case k == singleKind:
		return binary.BigEndian.AppendUint32(encoded, math.Float32bits(float32(c.number)))
	default:
		return binary.BigEndian.AppendUint64(encoded, math.Float64bits(c.number))
	}
}
