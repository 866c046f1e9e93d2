// Package export writes an answer's table as a file.
package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"floatchat/internal/answer"
)

// CSV streams a table as comma-separated text, under its columns' bare names. It is an operator.Sink.
// CSV has no room for a note, so simulated data says so in a last column of every row.
type CSV struct {
	writer    *csv.Writer
	simulated bool
	record    []string
}

// NewCSV returns a CSV that must be flushed.
func NewCSV(w io.Writer) *CSV { return &CSV{writer: csv.NewWriter(w)} }

// Columns writes the header.
func (c *CSV) Columns(columns []answer.Column, simulated bool) error {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	if c.simulated = simulated; simulated {
		names = append(names, "source")
	}
	return c.writer.Write(names)
}

// Row writes one row.
func (c *CSV) Row(cells []any) error {
	c.record = c.record[:0]
	for _, cell := range cells {
		c.record = append(c.record, field(cell))
	}
	if c.simulated {
		c.record = append(c.record, "simulated")
	}
	return c.writer.Write(c.record)
}

// Flush writes what is buffered.
func (c *CSV) Flush() error {
	c.writer.Flush()
	return c.writer.Error()
}

func field(cell any) string {
	switch value := cell.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		if strings.IndexAny(strings.TrimLeft(value, " "), "=+-@\t\r") == 0 { // A spreadsheet would run it as a formula.
			return "'" + value
		}
		return value
	default:
		return fmt.Sprint(value)
	}
}
