package export

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strconv"

	"floatchat/internal/fault"
)

// jsonList writes an object whose last member is a list, an item at a time.
type jsonList struct {
	out       *bufio.Writer
	separator string
	// quoted remembers each column's last text, which the next row often repeats.
	quoted []quotedText
	fields []field
}

type quotedText struct {
	text string
	json []byte
}

func (d *Dataset) newJSONList(w io.Writer, opening []byte) *jsonList {
	l := &jsonList{out: bufio.NewWriterSize(w, bufferSize), separator: "\n", fields: d.fields, quoted: make([]quotedText, len(d.fields))}
	_, _ = l.out.Write(opening) // A later write reports a failure.
	return l
}

func (l *jsonList) add(item []byte) error {
	_, _ = l.out.WriteString(l.separator)
	l.separator = ",\n"
	_, err := l.out.Write(item)
	return err
}

func (l *jsonList) end() error {
	_, _ = l.out.WriteString("\n]}\n")
	return l.out.Flush()
}

func (l *jsonList) appendValue(item []byte, column int, c cell) []byte {
	k := l.fields[column].kind
	if c.missing() {
		return append(item, "null"...)
	}
	text, last := k.format(c), &l.quoted[column]
	if k.numeric() {
		return append(item, text...)
	}
	if last.text != text {
		last.text = text
		last.json, _ = json.Marshal(text) // Any string can be written.
	}
	return append(item, last.json...)
}

// closed puts a bracket in place of the comma that follows a list's last item.
func closed(list []byte, bracket byte) []byte {
	return append(bytes.TrimSuffix(list, []byte(",")), bracket)
}

// writeJSON gives the notes, and the columns and rows in the shape of an Answer's table.
func (d *Dataset) writeJSON(w io.Writer) error {
	metadata, err := d.metadata()
	if err != nil {
		return err
	}
	list := d.newJSONList(w, append(bytes.TrimSuffix(metadata, []byte("}")), `,"rows":[`...))
	var item []byte
	err = d.rows(func(row []cell) error {
		item = append(item[:0], '[')
		for i, c := range row {
			item = append(list.appendValue(item, i, c), ',')
		}
		return list.add(closed(item, ']'))
	})
	if err != nil {
		return err
	}
	return list.end()
}

// writeGeoJSON gives a point for each row. Levels share their profile's point, as lists.
func (d *Dataset) writeGeoJSON(w io.Writer) error {
	latitude, longitude := d.index("latitude"), d.index("longitude")
	if latitude < 0 || longitude < 0 {
		return fault.Invalid("This table has no positions, so it cannot be GeoJSON.").Suggest("Export the profiles behind it, or choose another format.")
	}
	metadata, err := d.metadata()
	if err != nil {
		return err
	}
	list := d.newJSONList(w, []byte(`{"type":"FeatureCollection","metadata":`+string(metadata)+`,"features":[`))
	var item []byte
	err = d.features(func(rows [][]cell) error {
		item = append(item[:0], `{"type":"Feature","geometry":`...)
		if x, y := rows[0][longitude], rows[0][latitude]; x.missing() || y.missing() {
			item = append(item, "null"...)
		} else {
			item = list.appendValue(append(item, `{"type":"Point","coordinates":[`...), longitude, x)
			item = append(list.appendValue(append(item, ','), latitude, y), "]}"...)
		}
		item = append(item, `,"properties":{`...)
		for i, f := range d.fields {
			item = append(strconv.AppendQuote(item, f.Name), ':')
			if f.perProfile || !d.ragged {
				item = append(list.appendValue(item, i, rows[0][i]), ',')
				continue
			}
			item = append(item, '[')
			for _, row := range rows {
				item = append(list.appendValue(item, i, row[i]), ',')
			}
			item = append(closed(item, ']'), ',')
		}
		item = append(closed(item, '}'), '}')
		return list.add(item)
	})
	if err != nil {
		return err
	}
	return list.end()
}
