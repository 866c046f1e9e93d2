package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"floatchat/internal/answer"
)

// Table gathers an answer's uncapped table on disk, since its types and its notes are known only at its end.
// It is an operator.Sink, and must be closed.
type Table struct {
	spool   *spool
	columns []answer.Column
	// seen has, for each column, a bit for each kind of cell in it.
	seen []uint
	row  []cell
}

// NewTable returns an empty Table.
func NewTable() (*Table, error) {
	rows, err := newSpool()
	return &Table{spool: rows}, err
}

// Close removes the table's temporary file.
func (t *Table) Close() { t.spool.close() }

// Columns implements operator.Sink.
func (t *Table) Columns(columns []answer.Column, _ bool) error {
	t.columns, t.seen, t.row = columns, make([]uint, len(columns)), make([]cell, len(columns))
	t.spool.begin(len(columns))
	return nil
}

// Row implements operator.Sink.
func (t *Table) Row(cells []any) error {
	for i, value := range cells {
		var k kind
		if t.row[i], k = cellOf(value); value == nil {
			continue
		}
		if _, isTime := parseTime(t.row[i].text); isTime {
			k = timeKind
		}
		t.seen[i] |= 1 << k
	}
	return t.spool.add(t.row)
}

func cellOf(value any) (cell, kind) {
	switch value := value.(type) {
	case nil:
		return blank, textKind
	case int:
		return numberCell(value), integerKind
	case float64:
		return numberCell(value), doubleKind
	default:
		return textCell(fmt.Sprint(value)), textKind
	}
}

// parseTime takes only what timeKind would write again as it is.
func parseTime(text string) (cell, bool) {
	if len(text) != len("2006-01-02T15:04:05Z") {
		return blank, false
	}
	t, err := time.Parse(time.RFC3339, text)
	return numberCell(t.Unix()), err == nil
}

func kindOf(column answer.Column, seen uint) kind {
	switch seen {
	case 1 << timeKind:
		return timeKind
	case 1 << integerKind:
		return integerKind
	case 1 << doubleKind, 1<<doubleKind | 1<<integerKind:
		return doubleKind
	case 0:
		if column.Unit != "" || column.Decimals > 0 {
			return doubleKind
		}
	}
	return textKind
}

// Dataset returns the table of the answer whose run filled it. now is the clock that it ran under.
func (t *Table) Dataset(ctx context.Context, a *answer.Answer, now time.Time) *Dataset {
	d := &Dataset{about: aboutAnswer("The table of a FloatChat answer", a, now), spool: t.spool}
	for i, column := range t.columns {
		f := field{Name: column.Name, Unit: column.Unit, kind: kindOf(column, t.seen[i]), decimals: column.Decimals}
		for n := 2; d.index(f.Name) >= 0; n++ {
			f.Name = fmt.Sprintf("%s_%d", column.Name, n)
		}
		if slices.Contains([]string{"time", "latitude", "longitude"}, f.Name) || f.Name == "depth" && f.Unit == "m" {
			f.standardName = f.Name
		}
		d.fields = append(d.fields, f)
	}
	d.rows = func(each func([]cell) error) error {
		rows, err := t.spool.open(t.spool.runs[0])
		for ; err == nil && rows.row != nil; err = rows.advance() {
			for i, c := range rows.row {
				switch k := d.fields[i].kind; {
				case k == timeKind:
					rows.row[i], _ = parseTime(c.text)
				case k == textKind && c.text == "": // a number among text
					rows.row[i] = textCell(doubleKind.format(c))
				}
			}
			if err := cmp.Or(ctx.Err(), each(rows.row)); err != nil {
				return err
			}
		}
		return err
	}
	return d
}
