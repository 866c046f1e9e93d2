package operator

import (
	"context"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/geo"
	"floatchat/internal/grid"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/odb"
	"floatchat/internal/phrase"
)

// MonthlyHeat is what the Ocean Data Bank's monthly levels say of a branch.
type MonthlyHeat struct {
	// Months has a row for each month that is published, in order.
	Months []*GridRow
	Total  LevelTally
	Map    []CellValue
}

// LevelTally sums up cells in months, each by its area.
type LevelTally struct {
	// Highest is the highest level of any.
	Highest              int
	weight, sst, anomaly float64
	levels               [5]float64
}

func (t *LevelTally) add(m odb.Month) {
	weight, level := grid.Weight(m.Point), min(max(m.Level, 0), len(t.levels)-1) // Under ice there is no heatwave.
	t.Highest, t.weight, t.sst, t.anomaly = max(t.Highest, level), t.weight+weight, t.sst+weight*m.SST, t.anomaly+weight*m.Anomaly
	t.levels[level] += weight
}

func (t *LevelTally) merge(other LevelTally) {
	t.Highest, t.weight, t.sst, t.anomaly = max(t.Highest, other.Highest), t.weight+other.weight, t.sst+other.sst, t.anomaly+other.anomaly
	for level, weight := range other.levels {
		t.levels[level] += weight
	}
}

// SST returns the mean temperature.
func (t *LevelTally) SST() float64 { return t.sst / t.weight }

// Anomaly returns the mean anomaly.
func (t *LevelTally) Anomaly() float64 { return t.anomaly / t.weight }

// Percent returns the share that was in a heatwave of some categories, or of any when none is given.
func (t *LevelTally) Percent(categories ...heatwave.Category) (percent float64) {
	for _, category := range heatwave.Categories {
		if len(categories) == 0 || slices.Contains(categories, category) {
			percent += 100 * t.levels[category.Level()] / t.weight
		}
	}
	return percent
}

// Value returns the options' measure. In place of a count of days, that is the share in a heatwave.
func (t *LevelTally) Value(options intent.HeatwaveOptions) float64 {
	switch options.Measure {
	case intent.Intensity:
		return t.Anomaly()
	case intent.Category:
		return float64(t.Highest)
	default:
		return t.Percent(options.Categories...)
	}
}

// OneMonthOfCells reports whether an area is a single month's levels over several cells.
func (a *Area) OneMonthOfCells() bool {
	return a.Monthly != nil && len(a.Monthly.Months) == 1 && a.Cells > 1
}

// mapsLevels reports whether a map has levels in place of shares, which in one month are all or nothing.
func (a *Area) mapsLevels() bool {
	options := a.Branch.HeatwaveChoices()
	return a.Monthly != nil && len(a.Monthly.Months) == 1 && options.Measure == intent.HeatwaveDays && len(options.Categories) == 0
}

// MapMeasure is Measure for an area's map.
func (a *Area) MapMeasure() answer.Headline {
	if a.mapsLevels() {
		return answer.Headline{Label: "heatwave level"}
	}
	return a.Measure()
}

// FetchLevels reads a branch's monthly heatwave levels from the Ocean Data Bank.
type FetchLevels struct{ Branch intent.Intent }

// Kind implements Operator.
func (FetchLevels) Kind() answer.OperatorKind { return answer.ComputeOperator }

// Describe implements Operator.
func (f FetchLevels) Describe() string {
	return phrase.Join("Ask the Ocean Data Bank for each cell's monthly heatwave level", phrase.English.Where(intent.Intent{Places: f.Branch.Places, Periods: f.Branch.Periods}))
}

func monthOf(t time.Time) time.Time { return time.Date(t.Year(), t.Month(), 1, 0, 0, 0, 0, time.UTC) }

// months returns the first and last to ask for. The newest is published a month or two after it ends.
func (f FetchLevels) months(now time.Time) (first, last time.Time) {
	const lag = 2
	first, last = odb.FirstMonth, monthOf(now).AddDate(0, -1, 0)
	for _, p := range f.Branch.Periods {
		if p.Start != nil && p.Start.After(first) {
			first = monthOf(p.Start.Time)
		}
		if p.End != nil && !p.End.After(last) {
			last = monthOf(p.End.Add(-time.Nanosecond))
		}
	}
	if f.Branch.Recent && last.AddDate(0, -lag, 0).After(first) {
		first = last.AddDate(0, -lag, 0)
	}
	return first, last
}

// Run implements Operator.
func (f FetchLevels) Run(ctx context.Context, env *Env, _ []*Output) (*Output, error) {
	if err := bankOf(env); err != nil {
		return nil, err
	}
	area := &Area{Branch: f.Branch, Grid: grid.Grid{Kind: grid.SST, Step: odb.HeatwaveStep}, Monthly: &MonthlyHeat{}}
	out, t := &Output{Gridded: &Gridded{Areas: []*Area{area}}}, territoryOf(f.Branch, env.Gazetteer, odb.HeatwaveStep)
	first, last := f.months(env.Now)
	if first.After(last) {
		area.Gap = NotThen
		return out, nil
	}
	months, err := env.Bank.Heatwaves(ctx, t.asked(odb.HeatwaveStep), first, last)
	if err != nil {
		return nil, err
	}
	if months = f.wanted(months, t); len(months) == 0 {
		area.Gap = NoValues
		return out, nil
	}
	tally := func(groupBy ...intent.Grouping) []*GridRow {
		rows, in := map[GridKey]*GridRow{}, intent.Intent{GroupBy: groupBy}
		for _, m := range months {
			key := keyAt(in, m.Month)
			if in.GroupedBy(intent.ByCell) {
				key.Cell = m.Point
			}
			if rows[key] == nil {
				rows[key] = &GridRow{GridKey: key, Area: area, Levels: &LevelTally{}}
			}
			rows[key].Levels.add(m)
		}
		return inKeyOrder(rows)
	}
	cells := &footprint{step: odb.HeatwaveStep}
	area.Monthly.Months, area.Monthly.Total = tally(intent.ByMonth), *tally()[0].Levels
	for _, row := range tally(intent.ByCell) {
		value := row.Value(0)
		if cells.add(row.Cell); area.mapsLevels() {
			value = float64(row.Levels.Highest)
		}
		area.Monthly.Map = append(area.Monthly.Map, CellValue{row.Cell, value})
	}
	area.cover(t, cells)
	if out.Gridded.Rows = area.Monthly.Months; len(f.Branch.GroupBy) > 0 {
		out.Gridded.Rows = tally(f.Branch.GroupBy...)
	}
	if out.Size = len(out.Gridded.Rows); out.Size > mostGridRows {
		return nil, errTooManyRows()
	}
	return out, nil
}

// wanted keeps the branch's cells and months.
func (f FetchLevels) wanted(months []odb.Month, t territory) []odb.Month {
	var nearest *geo.Point
	var newest time.Time
	held := map[geo.Point]bool{}
	months = slices.DeleteFunc(months, func(m odb.Month) bool {
		if _, tried := held[m.Point]; !tried {
			if held[m.Point] = t.holds(m.Point); held[m.Point] && t.point != nil && t.closer(m.Point, nearest) {
				nearest = &m.Point
			}
		}
		kept := held[m.Point] && during(f.Branch, m.Month, m.Month.AddDate(0, 1, 0))
		if kept && m.Month.After(newest) {
			newest = m.Month
		}
		return !kept
	})
	return slices.DeleteFunc(months, func(m odb.Month) bool {
		return nearest != nil && m.Point != *nearest || f.Branch.Recent && m.Month.Before(newest)
	})
}
