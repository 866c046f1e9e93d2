package export

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// writeText aligns the rows under their names and units. It reads them twice, first for their widths.
func (d *Dataset) writeText(w io.Writer) error {
	notes, err := d.about.notes()
	if err != nil {
		return err
	}
	widths := make([]int, len(d.fields))
	err = d.lines(func(line []string) error {
		for i, text := range line {
			widths[i] = max(widths[i], textWidth(text))
		}
		return nil
	})
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, bufferSize)
	for _, n := range notes {
		_, _ = out.WriteString("# " + n.name + ": " + oneLine(n.text) + "\n") // A later write reports a failure.
	}
	err = d.lines(func(line []string) error {
		padded, owed := out.AvailableBuffer(), 0
		for i, text := range line {
			before, after := 0, widths[i]-textWidth(text)
			if d.fields[i].kind.numeric() {
				before, after = after, 0
			}
			for range owed + before {
				padded = append(padded, ' ')
			}
			padded, owed = append(padded, text...), after+2
		}
		_, err := out.Write(append(padded, '\n'))
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// lines gives the names, then the rows, as they are shown.
func (d *Dataset) lines(each func([]string) error) error {
	line := make([]string, len(d.fields))
	for i, f := range d.fields {
		if line[i] = f.Name; f.Unit != "" {
			line[i] += " [" + f.Unit + "]"
		}
	}
	if err := each(line); err != nil {
		return err
	}
	return d.rows(func(row []cell) error {
		for i, c := range row {
			switch f := &d.fields[i]; {
			case c.missing():
				line[i] = "NA"
			case f.kind == textKind:
				line[i] = inert(oneLine(c.text))
			case f.kind == doubleKind:
				line[i] = strconv.FormatFloat(c.number, 'f', f.decimals, 64)
			default:
				line[i] = f.kind.format(c)
			}
		}
		return each(line)
	})
}

func textWidth(text string) int {
	for i := range len(text) {
		if text[i] > unicode.MaxASCII {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// oneLine keeps text from breaking a row, or driving a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == '\u2028' || r == '\u2029' {
			return ' '
		}
		return r
	}, text)
}
