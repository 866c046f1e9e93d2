package linefile

import (
	"cmp"
	"encoding/csv"
	"iter"
	"regexp"
	"slices"
	"strings"

	"floatchat/internal/fault"
	"floatchat/internal/geo"
)

// separators come with the comma after those that allow it as a decimal mark. A space stands for any run of blanks.
const separators = "\t;|, "

// row is a line of a table that is not empty, without any empty cells at its end.
type row struct {
	line  int
	cells []string
}

func readTable(text string) ([]geo.Point, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for _, separator := range separators {
		if points, err := readUnderHeader(rowsOf(text, separator), separator == ' '); err != nil || len(points) > 0 {
			return points, err
		}
	}
	var failure error
	for _, separator := range separators {
		points, err := readBare(rowsOf(text, separator))
		if err == nil && len(points) > 0 {
			return points, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, cmp.Or(failure, error(fault.Invalid("The line's file has no positions that can be read.").
		Suggest("Give a row for each position, under columns named latitude and longitude, or give GeoJSON.")))
}

func rowsOf(text string, separator rune) iter.Seq[row] {
	return func(yield func(row) bool) {
		if separator != ' ' && !strings.ContainsRune(text, separator) {
			return
		}
		records := csvRecords(text, separator)
		if separator == ' ' {
			records = blankSeparated(text)
		}
		for line, cells := range records {
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			for len(cells) > 0 && cells[len(cells)-1] == "" {
				cells = cells[:len(cells)-1]
			}
			if len(cells) > 0 && !yield(row{line, cells}) {
				return
			}
		}
	}
}

func csvRecords(text string, separator rune) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		for {
			cells, err := reader.Read()
			if err != nil { // Set up like this, it fails only at the end.
				return
			}
			if line, _ := reader.FieldPos(0); !yield(line, cells) {
				return
			}
		}
	}
}

func blankSeparated(text string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			var cells []string
			for word := range strings.FieldsSeq(line) {
				// A hemisphere or a unit belongs to the word before it.
				if last := len(cells) - 1; last >= 0 && len(cells[last]) < longestName && (isHemisphere(word) || word[0] == '(' || word[0] == '[') {
					cells[last] += " " + word
				} else {
					cells = append(cells, strings.Trim(word, `"`))
				}
			}
			if number++; !yield(number, cells) {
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

// aside reports whether a row is a comment, or a spreadsheet's summary, whose numbers could pass for a position.
func (r row) aside() bool {
	first := r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })]
	return first[0] == '#' && !notComment.MatchString(first) || strings.HasPrefix(first, "//") || summaryLabel.MatchString(first)
}

func (r row) refuse(format string, args ...any) *fault.Error {
	return fault.Invalid("Line %d of the file "+format, append([]any{r.line}, args...)...)
}

func (r row) position(latitude, longitude angle) (geo.Point, error) {
	north, soundNorth := latitude.signed("NS")
	east, soundEast := longitude.signed("EW")
	if !soundNorth || !soundEast {
		return geo.Point{}, r.refuse("has a hemisphere that does not fit its sign or its column: %g%s, %g%s.", latitude.degrees, latitude.hemisphere, longitude.degrees, longitude.hemisphere)
	}
	point, ok := position(north, east)
	if !ok {
		return point, r.refuse("has latitude %g and longitude %g, which is not on the Earth.", north, east)
	}
	return point, nil
}
