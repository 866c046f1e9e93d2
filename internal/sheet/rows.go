// Package sheet reads tables of text as people and spreadsheets save them: their rows, numbers and dates.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Separators come with the comma after those that allow it as a decimal mark.
const Separators = "\t;|,"

// Text decodes UTF-8, or UTF-16 with a byte-order mark, and ends each line with a line feed alone.
func Text(r io.Reader) io.Reader {
	return &lineEnds{Reader: transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))}
}

type lineEnds struct {
	io.Reader
	afterReturn bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	kept := p[:0]
	for _, c := range p[:n] {
		switch {
		case c == '\r':
			kept = append(kept, '\n')
		case c != '\n' || !l.afterReturn:
			kept = append(kept, c)
		}
		l.afterReturn = c == '\r'
	}
	return len(kept), err
}

// Row is a line of a table that is not empty.
type Row struct {
	Line int
	// Cells are trimmed, and end with the last that is not empty. Width counts the empty ones too.
	Cells []string
	Width int
}

// NewRow tidies cells, and is false when all are empty.
func NewRow(line int, cells []string) (Row, bool) {
	r := Row{line, cells, len(cells)}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(r.Cells) > 0 && r.Cells[len(r.Cells)-1] == "" {
		r.Cells = r.Cells[:len(r.Cells)-1]
	}
	return r, len(r.Cells) > 0
}

// Rows yields the rows of text. Any quoting is accepted, so an error is the reader's, and comes last.
func Rows(text io.Reader, separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		reader := csv.NewReader(text)
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		for {
			cells, err := reader.Read()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Row{}, err)
				}
				return
			}
			line, _ := reader.FieldPos(0)
			if r, ok := NewRow(line, cells); ok && !yield(r, nil) {
				return
			}
		}
	}
}

var (
	summaryLabel = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|count):?$`)
	// notComment is a row's number, or a spreadsheet's error.
	notComment = regexp.MustCompile(`^#(\d+|N/A|[A-Z/0]+[!?])$`)
)

// Aside reports whether a row is a comment, or a spreadsheet's summary, whose numbers could pass for data.
func (r Row) Aside() bool {
	first := r.Cells[slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" })]
	if first[0] == '#' {
		return !notComment.MatchString(first)
	}
	return strings.HasPrefix(first, "//") || strings.HasPrefix(first, "```") || first[0] > '9' && summaryLabel.MatchString(first)
}
