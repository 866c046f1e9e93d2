package operator

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/geo"
	"floatchat/internal/grid"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/parallel"
	"floatchat/internal/phrase"
)

// A day of an area's mean needs this share of its cells, or their coming and going would pass for a change of temperature.
const leastDailyShare = 0.95

// DailyHeat is what a record of daily SST says of a branch.
type DailyHeat struct {
	// Record is of the cells' mean, and has only the events of the categories asked for.
	*heatwave.Record
	Baseline heatwave.Years
	// WholeYears is the most that the record has anywhere in the place.
	WholeYears int
	// From and To are the first and last days of the period that the record has, and Total sums up those days.
	From, To heatwave.Day
	Total    heatwave.Tally
	// Listed are the events that were under way on any of them.
	Listed []heatwave.Event

	// outlines are those of the tiles that have the baseline.
	outlines []grid.Patch
	// wanted follows the days from From to To.
	wanted []bool
}

// Wants reports whether a day is in the branch's period and months.
func (d *DailyHeat) Wants(day heatwave.Day) bool {
	return day >= d.From && day <= d.To && d.wanted[day-d.From]
}

// Wanted counts the days that Wants accepts.
func (d *DailyHeat) Wanted() int {
	return len(slices.DeleteFunc(slices.Clone(d.wanted), func(is bool) bool { return !is }))
}

// DaysOf counts the wanted days of the listed events that were themselves of a category that the options keep.
func (d *DailyHeat) DaysOf(options intent.HeatwaveOptions) (days int) {
	d.Each(func(day heatwave.Day, event *heatwave.Event) {
		i := day - d.First
		if multiple := (d.Values[i] - d.Mean[i]) / (d.Threshold[i] - d.Mean[i]); event != nil && d.Wants(day) && multiple >= 1 {
			if options.Keeps(heatwave.CategoryAt(min(int(multiple), len(heatwave.Categories)))) {
				days++
			}
		}
	})
	return days
}

// Strongest returns the listed event with the highest peak. There must be one.
func (d *DailyHeat) Strongest() heatwave.Event {
	return slices.MaxFunc(d.Listed, func(a, b heatwave.Event) int { return cmp.Compare(a.MaxIntensity, b.MaxIntensity) })
}

// FindSST finds the loaded records of SST in a branch's place, and the baseline that each can give.
type FindSST struct{ Branch intent.Intent }

// Kind implements Operator.
func (FindSST) Kind() answer.OperatorKind { return answer.FilterOperator }

// Describe implements Operator.
func (f FindSST) Describe() string {
	return phrase.Join("Find the daily SST", phrase.English.Where(intent.Intent{Places: f.Branch.Places}), "that is long enough for a baseline")
}

// Run implements Operator.
func (f FindSST) Run(ctx context.Context, env *Env, _ []*Output) (*Output, error) {
	holdings, err := env.Data.Grids(ctx)
	if err != nil {
		return nil, err
	}
	found, gap := &Gridded{}, NotLoaded
	for _, h := range holdings {
		if h.Kind != grid.SST {
			continue
		}
		t := territoryOf(f.Branch, env.Gazetteer, h.Step)
		if gap = NotThere; h.Step == 0 && !t.holds(geo.Point{Latitude: h.Bounds.South, Longitude: h.Bounds.West}) {
			continue
		}
		outlines, err := env.Data.Outlines(ctx, h.Name, t.bounds)
		if err != nil {
			return nil, err
		} else if len(outlines) > 0 {
			found.Areas = append(found.Areas, f.areaOf(h.Grid, outlines))
		}
	}
	if len(found.Areas) == 0 {
		return &Output{Gridded: &Gridded{Areas: []*Area{{Branch: f.Branch, Gap: gap}}}}, nil
	}
	return &Output{Size: len(found.Areas), Gridded: found}, nil
}

func (f FindSST) areaOf(g grid.Grid, outlines []grid.Patch) *Area {
	coverage := map[int64]heatwave.Coverage{}
	for _, patch := range outlines {
		if coverage[patch.Tile] == nil {
			coverage[patch.Tile] = heatwave.Coverage{}
		}
		coverage[patch.Tile][heatwave.Day(patch.First).Time().Year()] += patch.Filled
	}
	tiles := tilesOf(outlines)
	longest := coverage[slices.MaxFunc(tiles, func(a, b int64) int { return cmp.Compare(coverage[a].WholeYears(), coverage[b].WholeYears()) })]
	d := &DailyHeat{WholeYears: longest.WholeYears()}
	if d.Baseline, _ = longest.Baseline(); f.Branch.HeatwaveChoices().Baseline != nil {
		d.Baseline = *f.Branch.HeatwaveChoices().Baseline
	}
	area := &Area{Branch: f.Branch, Grid: g, Daily: d}
	if d.outlines = slices.DeleteFunc(outlines, func(p grid.Patch) bool { return !coverage[p.Tile].Spans(d.Baseline) }); len(d.outlines) == 0 {
		area.Gap = ShortRecord
	}
	return area
}

// DetectHeatwaves finds the events in the mean of each record's cells, or in each cell.
type DetectHeatwaves struct{ Branch intent.Intent }

// Kind implements Operator.
func (DetectHeatwaves) Kind() answer.OperatorKind { return answer.ComputeOperator }

// Describe implements Operator.
func (d DetectHeatwaves) Describe() string {
	if d.Branch.GroupedBy(intent.ByCell) {
		return "Detect heatwaves by Hobday's method, in each cell and in their mean"
	}
	return "Detect heatwaves by Hobday's method, in the mean of the cells"
}

// Run implements Operator.
func (d DetectHeatwaves) Run(ctx context.Context, env *Env, inputs []*Output) (*Output, error) {
	result := &Gridded{}
	for _, found := range inputs[0].Gridded.Areas {
		area := new(*found)
		if result.Areas = append(result.Areas, area); area.Gap != 0 {
			continue
		}
		area.Daily = new(*found.Daily)
		if err := area.detect(ctx, env); err != nil {
			return nil, err
		} else if area.Gap != 0 {
			continue
		}
		switch {
		case d.Branch.GroupedBy(intent.ByCell):
			rows, err := area.cellRows(ctx, env, d.Branch)
			if result.Rows = append(result.Rows, rows...); err != nil {
				return nil, err
			}
		case len(d.Branch.GroupBy) > 0:
			result.Rows = append(result.Rows, area.rowsOf(d.Branch, area.Daily.Record, geo.Point{})...)
		default:
			for i, event := range area.Daily.Listed {
				result.Rows = append(result.Rows, &GridRow{GridKey: GridKey{Day: event.Start}, Area: area, Event: &area.Daily.Listed[i]})
			}
		}
	}
	// A record that only passes near the place, or is too short there, is worth a word only when there is no better one.
	for _, gap := range []Gap{NotThere, ShortRecord} {
		if better := slices.DeleteFunc(slices.Clone(result.Areas), func(a *Area) bool { return a.Gap == gap }); len(better) > 0 {
			result.Areas = better
		}
	}
	return &Output{Size: len(result.Rows), Gridded: result}, nil
}

func seriesOf(cell grid.Cell) heatwave.Series {
	return heatwave.Series{First: heatwave.Day(cell.First), Values: cell.Values}
}

// eachTile visits the cells of the area that have a baseline, a tile at a time. It reports whether the place has any cell at all.
func (a *Area) eachTile(ctx context.Context, env *Env, visit func([]grid.Cell) error) (there bool, err error) {
	t := territoryOf(a.Branch, env.Gazetteer, a.Grid.Step)
	var nearest *geo.Point
	var kept []grid.Cell
	for _, number := range tilesOf(a.Daily.outlines) {
		tile, err := readTile(ctx, env, a.Grid.Name, number, t.holds)
		if err != nil {
			return false, err
		}
		var cells []grid.Cell
		for _, centre := range tile.Centres() {
			if there = true; t.point != nil && !t.closer(centre, nearest) {
				continue
			}
			switch cell := tile.Cell(centre); {
			case !heatwave.Supports(seriesOf(cell), a.Daily.Baseline):
			case t.point != nil:
				nearest, kept = &centre, []grid.Cell{cell}
			default:
				cells = append(cells, cell)
			}
		}
		if err := visit(cells); err != nil {
			return false, err
		}
	}
	return there, visit(kept)
}

// detect fills in the area's record, or its gap.
func (a *Area) detect(ctx context.Context, env *Env) error {
	var sums, weights []float64
	first, whole, cells := 0, 0.0, &footprint{step: a.Grid.Step}
	there, err := a.eachTile(ctx, env, func(tile []grid.Cell) error {
		for _, cell := range tile {
			if sums == nil {
				first = cell.First
			}
			if before, after := max(0, first-cell.First), max(0, cell.First+len(cell.Values)-first-len(sums)); before+after > 0 {
				grown := func(list []float64) []float64 {
					return slices.Concat(make([]float64, before), list, make([]float64, after))
				}
				sums, weights, first = grown(sums), grown(weights), first-before
			}
			weight := grid.Weight(cell.Point)
			for i, value := range cell.Values {
				if day := cell.First - first + i; !math.IsNaN(value) {
					sums[day], weights[day] = sums[day]+weight*value, weights[day]+weight
				}
			}
			whole += weight
			cells.add(cell.Point)
		}
		return nil
	})
	for i, weight := range weights {
		if sums[i] /= weight; weight < leastDailyShare*whole {
			sums[i] = math.NaN()
		}
	}
	mean := heatwave.Series{First: heatwave.Day(first), Values: sums}
	a.cover(territoryOf(a.Branch, env.Gazetteer, a.Grid.Step), cells)
	if a.Daily.Record = a.recordOf(mean); !there {
		a.Gap = NotThere
	} else if a.Daily.Record == nil {
		a.Gap = ShortRecord
	} else {
		a.sumUp(env.Now)
	}
	return err
}

// recordOf returns nil for a series that lacks the baseline.
func (a *Area) recordOf(s heatwave.Series) *heatwave.Record {
	usual := heatwave.ClimatologyOf(s, a.Daily.Baseline)
	if usual == nil {
		return nil
	}
	record, options := heatwave.Detect(s, usual), a.Branch.HeatwaveChoices()
	record.Events = slices.DeleteFunc(record.Events, func(e heatwave.Event) bool { return !options.Keeps(e.Category) })
	return record
}

// sumUp settles which days are wanted, and tallies them.
func (a *Area) sumUp(now time.Time) {
	d := a.Daily
	wants := func(day heatwave.Day) bool {
		return during(a.Branch, day.Time(), (day+1).Time()) && (!a.Branch.Recent || !day.Time().After(now))
	}
	for d.To = d.Last(); d.To >= d.First && (!wants(d.To) || math.IsNaN(d.At(d.To))); {
		d.To--
	}
	if d.From = d.First; a.Branch.Recent {
		d.From = max(d.First, d.To-intent.RecentDays+1)
	}
	for d.From <= d.To && (!wants(d.From) || math.IsNaN(d.At(d.From))) {
		d.From++
	}
	if d.From > d.To {
		a.Gap = NotThen
	}
	for day := d.From; day <= d.To; day++ {
		d.wanted = append(d.wanted, wants(day))
	}
	d.Each(func(day heatwave.Day, event *heatwave.Event) {
		if d.Wants(day) {
			if d.Total.Add(d.Record, day, event); d.Total.Events > len(d.Listed) {
				d.Listed = append(d.Listed, *event)
			}
		}
	})
}

// rowsOf tallies a record's wanted days by an Intent's grouping in time.
func (a *Area) rowsOf(in intent.Intent, record *heatwave.Record, cell geo.Point) []*GridRow {
	rows, timed := map[GridKey]*GridRow{}, slices.ContainsFunc(in.GroupBy, intent.Grouping.InTime)
	var row *GridRow
	record.Each(func(day heatwave.Day, event *heatwave.Event) {
		if !a.Daily.Wants(day) {
			return
		}
		if row == nil || timed {
			key := keyAt(in, day.Time())
			if key.Cell = cell; rows[key] == nil {
				i := day - record.First
				rows[key] = &GridRow{GridKey: key, Area: a, Tally: &heatwave.Tally{}, Temperature: record.Values[i], Usual: record.Mean[i], Threshold: record.Threshold[i]}
			}
			row = rows[key]
		}
		row.Tally.Add(record, day, event)
	})
	return slices.DeleteFunc(inKeyOrder(rows), func(r *GridRow) bool { return r.Tally.Observed == 0 })
}

// cellRows detects events in each cell on its own.
func (a *Area) cellRows(ctx context.Context, env *Env, in intent.Intent) (rows []*GridRow, err error) {
	_, err = a.eachTile(ctx, env, func(cells []grid.Cell) error {
		found, err := parallel.Map(cells, func(cell grid.Cell) ([]*GridRow, error) {
			if record := a.recordOf(seriesOf(cell)); record != nil {
				return a.rowsOf(in, record, cell.Point), ctx.Err()
			}
			return nil, ctx.Err()
		})
		if rows = append(rows, slices.Concat(found...)...); len(rows) > mostGridRows {
			return errTooManyRows()
		}
		return err
	})
	slices.SortFunc(rows, func(a, b *GridRow) int { return compareKeys(a.GridKey, b.GridKey) })
	return rows, err
}

// DailyMap returns the branch's measure in each cell, over its whole period.
func (a *Area) DailyMap(ctx context.Context, env *Env) ([]CellValue, error) {
	rows, err := a.cellRows(ctx, env, intent.Intent{})
	cells := make([]CellValue, len(rows))
	for i, row := range rows {
		cells[i] = CellValue{row.Cell, TallyValue(*row.Tally, a.Branch.HeatwaveChoices().Measure)}
	}
	return cells, err
}

// EventValue returns a measure of one event.
func EventValue(e heatwave.Event, measure intent.HeatwaveMeasure) float64 {
	return TallyValue(heatwave.Tally{
		Days: e.Days(), Events: 1, Longest: e.Days(), Level: e.Category.Level(), MaxIntensity: e.MaxIntensity, CumulativeIntensity: e.CumulativeIntensity,
	}, measure)
}

// TallyValue returns a measure of some days. With no event there is no intensity.
func TallyValue(t heatwave.Tally, measure intent.HeatwaveMeasure) float64 {
	switch measure {
	case intent.EventCount:
		return float64(t.Events)
	case intent.Duration:
		return float64(t.Longest)
	case intent.Category:
		return float64(t.Level)
	case intent.CumulativeIntensity:
		return t.CumulativeIntensity
	case intent.Intensity:
		if t.Events == 0 {
			return math.NaN()
		}
		return t.MaxIntensity
	}
	return float64(t.Days)
}
