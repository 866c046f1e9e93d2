// Package export writes an answer's table, the profiles behind it or their levels as a file, in bounded memory.
package export

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/answer"
)

// Dataset is rows with what is known of them, ready for any format.
type Dataset struct {
	about  About
	fields []field
	// rows can be called again, for a format that needs its sizes first. The cells last until each returns.
	rows func(each func([]cell) error) error
	// ragged is set when the rows are levels. The first field then tells which profile each is of.
	ragged bool
	spool  *spool
}

type kind int

const (
	textKind    kind = iota
	timeKind         // seconds since 1970
	integerKind      //
	flagKind         // one of Argo's quality flags
	singleKind       // the precision of Argo's files
	doubleKind       //
)

// field describes a column.
type field struct {
	Name        string `json:"name"`
	Unit        string `json:"unit"`
	Description string `json:"description,omitempty"`

	kind kind
	// decimals are worth showing of a double.
	decimals int
	// standardName is CF's, and ancillaries name the fields that qualify this one.
	standardName string
	ancillaries  []string
	// perProfile is set on what all the levels of a profile share.
	perProfile bool
}

// cell holds text or a number, as its field's kind says. Empty text and NaN are no value.
type cell struct {
	number float64
	text   string
}

var blank = cell{number: math.NaN()}

func textCell(text string) cell { return cell{math.NaN(), strings.ToValidUTF8(text, "\ufffd")} }

func numberCell[N int | int64 | float32 | float64](number N) cell {
	if math.IsInf(float64(number), 0) {
		return blank
	}
	return cell{number: float64(number)}
}

func (c cell) missing() bool { return c.text == "" && math.IsNaN(c.number) }

func (k kind) numeric() bool { return k != textKind && k != timeKind }

// format gives the shortest text that reads back as the cell's value.
func (k kind) format(c cell) string {
	switch {
	case k == textKind || c.missing():
		return c.text
	case k == timeKind:
		return time.Unix(int64(c.number), 0).UTC().Format(time.RFC3339)
	case k == integerKind || k == flagKind:
		return strconv.FormatInt(int64(c.number), 10)
	case k == singleKind:
		return strconv.FormatFloat(c.number, 'f', -1, 32)
	default:
		return strconv.FormatFloat(c.number, 'f', -1, 64)
	}
}

func (d *Dataset) index(name string) int {
	return slices.IndexFunc(d.fields, func(f field) bool { return f.Name == name })
}

// Write writes the dataset in a format.
func (d *Dataset) Write(w io.Writer, format answer.DownloadFormat) error {
	// JSON's rows are an Answer's, with the mark beside them. Readers of the others may drop the notes, or have none.
	if d.about.Simulated && format != answer.JSONFormat {
		d = d.marked()
	}
	switch format {
	case answer.CSVFormat:
		return d.writeCSV(w)
	case answer.TextFormat:
		return d.writeText(w)
	case answer.JSONFormat:
		return d.writeJSON(w)
	case answer.GeoJSONFormat:
		return d.writeGeoJSON(w)
	case answer.ParquetFormat:
		return d.writeParquet(w)
	case answer.NetCDFFormat:
		return d.writeNetCDF(w)
	default:
		return fmt.Errorf("there is no format %q", format)
	}
}

// The last column of simulated data, and what it holds.
const (
	sourceColumn    = "source"
	simulatedSource = "simulated"
)

func (d *Dataset) marked() *Dataset {
	marked := *d
	marked.fields = append(slices.Clip(d.fields), field{Name: sourceColumn, Description: simulatedNotice, perProfile: true})
	marked.rows = func(each func([]cell) error) error {
		var longer []cell
		return d.rows(func(row []cell) error {
			longer = append(append(longer[:0], row...), textCell(simulatedSource))
			return each(longer)
		})
	}
	return &marked
}

// Close removes the dataset's temporary file.
func (d *Dataset) Close() { d.spool.close() }

// features gives the levels of each profile together, or else each row alone.
func (d *Dataset) features(each func(rows [][]cell) error) error {
	var rows [][]cell
	err := d.rows(func(row []cell) error {
		if len(rows) > 0 && (!d.ragged || row[0].text != rows[0][0].text) {
			if err := each(rows); err != nil {
				return err
			}
			rows = rows[:0]
		}
		rows = slices.Grow(rows, 1)[:len(rows)+1]
		last := &rows[len(rows)-1]
		*last = append((*last)[:0], row...)
		return nil
	})
	if err != nil || len(rows) == 0 {
		return err
	}
	return each(rows)
}
