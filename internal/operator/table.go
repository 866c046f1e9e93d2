package operator

import (
	"math"
	"strconv"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// column is a table's column with the way to get its cell from a row.
type column[R any] struct {
	answer.Column
	cell func(R) any
}

func textColumn[R any](name string, cell func(R) string) column[R] {
	return column[R]{answer.Column{Name: name}, func(row R) any {
		if text := cell(row); text != "" {
			return text
		}
		return nil
	}}
}

func countColumn[R any](name string, cell func(R) int) column[R] {
	return column[R]{answer.Column{Name: name}, func(row R) any { return cell(row) }}
}

func numberColumn[R any](name, unit string, decimals int, cell func(R) float64) column[R] {
	return column[R]{answer.Column{Name: name, Unit: unit, Decimals: decimals}, func(row R) any {
		value := cell(row)
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
		// A value straight from a file reads as it does there: 31.223, not 31.222999572753906.
		if float64(float32(value)) == value {
			value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', -1, 32), 64)
		}
		return value
	}}
}

func timeColumn[R any](name string, cell func(R) time.Time) column[R] {
	return textColumn(name, func(row R) string {
		if t := cell(row); !t.IsZero() {
			return t.UTC().Format(time.RFC3339)
		}
		return ""
	})
}

// branchColumns name what sets each row's branch apart from the others.
func branchColumns[R any](in intent.Intent, branch func(R) intent.Intent) []column[R] {
	v := phrase.English
	var columns []column[R]
	if len(in.Places) > 1 {
		columns = append(columns, textColumn("place", func(row R) string { return v.PlaceName(branch(row).Places[0]) }))
	}
	if len(in.Depths) > 1 {
		columns = append(columns, textColumn("depths", func(row R) string { return v.DepthName(branch(row).Depths[0]) }))
	}
	if in.ComparesPeriods() && !Paired(in) {
		columns = append(columns, textColumn("period", func(row R) string { return v.PeriodName(branch(row).Periods[0]) }))
	}
	return columns
}

// profileColumns say which profile a row is about.
func profileColumns[R any](profile func(R) query.Row) []column[R] {
	return []column[R]{
		textColumn("float", func(r R) string { return profile(r).ID.Key().Float }),
		countColumn("cycle", func(r R) int { return profile(r).ID.Key().Cycle }),
		textColumn("direction", func(r R) string { return string(profile(r).ID.Key().Direction) }),
		timeColumn("time", func(r R) time.Time { return profile(r).Time }),
		numberColumn("latitude", "°N", 3, func(r R) float64 { return profile(r).Latitude }),
		numberColumn("longitude", "°E", 3, func(r R) float64 { return profile(r).Longitude }),
	}
}

// tableWriter keeps the rows that fit in an Answer, and passes all of them to the sink.
type tableWriter[R any] struct {
	columns []column[R]
	sink    Sink
	table   *answer.Table
}

func newTableWriter[R any](env *Env, columns []column[R]) (*tableWriter[R], error) {
	w := &tableWriter[R]{columns: columns, sink: env.Sink, table: &answer.Table{Rows: [][]any{}}}
	for _, c := range columns {
		w.table.Columns = append(w.table.Columns, c.Column)
	}
	if w.sink != nil {
		return w, w.sink.Columns(w.table.Columns, env.Simulated)
	}
	return w, nil
}

func (w *tableWriter[R]) add(row R) error {
	if w.table.TotalRows++; w.sink == nil && len(w.table.Rows) == answer.MaxRows {
		return nil
	}
	cells := make([]any, len(w.columns))
	for i, c := range w.columns {
		cells[i] = c.cell(row)
	}
	if len(w.table.Rows) < answer.MaxRows {
		w.table.Rows = append(w.table.Rows, cells)
	}
	if w.sink != nil {
		return w.sink.Row(cells)
	}
	return nil
}

func writeTable[R any](env *Env, columns []column[R], rows []R) (*answer.Table, error) {
	w, err := newTableWriter(env, columns)
	for i := 0; i < len(rows) && err == nil; i++ {
		err = w.add(rows[i])
	}
	return w.table, err
}
