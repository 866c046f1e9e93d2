package series

import (
	"fmt"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

// step is a grouping in time, with the layout of its column.
type step struct {
	grouping            intent.Grouping
	layout              string
	years, months, days int
}

var steps = []step{
	{grouping: intent.ByDay, layout: time.DateOnly, days: 1}, {grouping: intent.ByWeek, layout: time.DateOnly, days: 7},
	{grouping: intent.ByMonth, layout: "2006-01", months: 1}, {grouping: intent.ByYear, layout: "2006", years: 1},
}

func (s step) next(start time.Time) time.Time { return start.AddDate(s.years, s.months, s.days) }

// start returns that of the step which holds a moment. A week starts on Monday.
func (s step) start(moment time.Time) time.Time {
	if s.grouping == intent.ByWeek {
		moment = moment.AddDate(0, 0, -(int(moment.Weekday())+6)%7)
	}
	start, _ := time.Parse(s.layout, moment.Format(s.layout))
	return start
}

// table is a sink for an answer's table, whose first column is the step and whose second is the value.
type table struct {
	step        step
	columns     []answer.Column
	rows        map[time.Time]Row
	first, last time.Time
}

func (t *table) Columns(columns []answer.Column, _ bool) error {
	t.columns = columns
	return nil
}

func (t *table) Row(cells []any) error {
	at, err := time.Parse(t.step.layout, fmt.Sprint(cells[0]))
	if err != nil {
		return err
	}
	row := Row{Value: number(cells[1])}
	for i, column := range t.columns {
		switch value := number(cells[i]); {
		case value == nil:
		case column.Name == "profiles":
			row.Profiles = int(*value)
		case column.Name == "floats":
			row.Floats = int(*value)
		case strings.HasSuffix(column.Name, "_stddev") && i > 1:
			row.Spread = value
		}
	}
	if len(t.rows) == 0 {
		t.first = at
	}
	t.rows[at], t.last = row, at
	return nil
}

func number(cell any) *float64 {
	switch value := cell.(type) {
	case int:
		return new(float64(value))
	case float64:
		return &value
	}
	return nil
}
