package leveltable

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go"

	"floatchat/internal/argo"
)

// IsParquet tells a Parquet file by its start.
func IsParquet(data []byte) bool { return bytes.HasPrefix(data, []byte("PAR1")) }

// ReadParquet reads a table with no nested columns. The result does not refer to data.
func ReadParquet(fileName string, data []byte) (result *argo.File, err error) {
	defer func() {
		if failure := recover(); failure != nil { // The library panics on some damage.
			result, err = nil, fmt.Errorf("the file is damaged: %v", failure)
		}
	}()
	if !bytes.HasSuffix(data, []byte("PAR1")) {
		return nil, errors.New("the file is truncated: it lacks the end of a Parquet file")
	}
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	var titles []string
	for _, path := range file.Schema().Columns() {
		leaf, _ := file.Schema().Lookup(path...)
		titles = append(titles, strings.Join(path, "/")+timeUnitOf(leaf.Node))
	}
	l, err := newLayout(titles)
	if err != nil {
		return nil, err
	}
	if file.NumRows() > maxRows {
		return nil, errTooManyRows
	}
	t := newTable(fileName, "row", l)
	for _, group := range file.RowGroups() {
		if err := t.addGroup(group); err != nil {
			return nil, err
		}
	}
	return t.file()
}

// timeUnitOf returns the unit of a column of times, as a title has it.
func timeUnitOf(node parquet.Node) string {
	name := node.Type().String()
	for short, step := range map[string]string{"MILLIS": "milliseconds", "MICROS": "microseconds", "NANOS": "nanoseconds"} {
		if strings.HasPrefix(name, "TIMESTAMP") && strings.Contains(name, short) {
			return " (" + step + " since 1970-01-01)"
		}
	}
	return ""
}

func (t *table) addGroup(group parquet.RowGroup) error {
	rows := group.Rows()
	defer rows.Close()
	batch, cells := make([]parquet.Row, 256), make([]cell, len(t.names))
	for {
		count, err := rows.ReadRows(batch)
		for _, row := range batch[:count] {
			for _, value := range row {
				cells[value.Column()] = parquetCell(value, cells[value.Column()])
			}
			if err := t.add(t.rows+1, cells); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil || count == 0 {
			return fmt.Errorf("the file is damaged: %w", cmp.Or(err, io.ErrNoProgress))
		}
	}
}

// parquetCell keeps the text of the cell above where it is the same.
func parquetCell(value parquet.Value, above cell) cell {
	if value.IsNull() {
		return blank
	}
	switch value.Kind() {
	case parquet.Int32:
		return numberCell(float64(value.Int32()))
	case parquet.Int64:
		return numberCell(float64(value.Int64()))
	case parquet.Float:
		return numberCell(float64(value.Float()))
	case parquet.Double:
		return numberCell(value.Double())
	case parquet.ByteArray:
		if text := bytes.TrimSpace(value.ByteArray()); string(text) != above.text {
			return textCell(string(text))
		}
		return textCell(above.text)
	}
	return textCell("a value of the type " + value.Kind().String())
}
