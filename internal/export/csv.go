package export

import (
	"bufio"
	"encoding/csv"
	"io"
	"strings"

	"floatchat/internal/answer"
)

// bufferSize is how much is written at a time.
const bufferSize = 64 << 10

// CSV streams a table as comma-separated text, under its columns' bare names. It is an operator.Sink.
// CSV has no room for a note, so simulated data says so in a last column of every row.
type CSV struct {
	writer    *csv.Writer
	simulated bool
	record    []string
}

// NewCSV returns a CSV that must be flushed.
func NewCSV(w io.Writer) *CSV {
	return &CSV{writer: csv.NewWriter(bufio.NewWriterSize(w, bufferSize))} // It adopts the buffer, and flushes it.
}

// Columns writes the header.
func (c *CSV) Columns(columns []answer.Column, simulated bool) error {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	if c.simulated = simulated; simulated {
		names = append(names, sourceColumn)
	}
	return c.writer.Write(names)
}

// Row writes one row.
func (c *CSV) Row(cells []any) error {
	c.record = c.record[:0]
	for _, value := range cells {
		c.add(cellOf(value))
	}
	if c.simulated {
		c.record = append(c.record, simulatedSource)
	}
	return c.writer.Write(c.record)
}

func (c *CSV) add(value cell, k kind) {
	value.text = inert(value.text)
	c.record = append(c.record, k.format(value))
}

// Flush writes what is buffered.
func (c *CSV) Flush() error {
	c.writer.Flush()
	return c.writer.Error()
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0 {
		return "'" + text
	}
	return text
}

func (d *Dataset) writeCSV(w io.Writer) error {
	c := NewCSV(w)
	for _, f := range d.fields {
		c.record = append(c.record, f.Name)
	}
	if err := c.writer.Write(c.record); err != nil {
		return err
	}
	err := d.rows(func(row []cell) error {
		c.record = c.record[:0]
		for i, value := range row {
			c.add(value, d.fields[i].kind)
		}
		return c.writer.Write(c.record)
	})
	if err != nil {
		return err
	}
	return c.Flush()
}
