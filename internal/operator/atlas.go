package operator

import (
	"cmp"
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/atlas"
	"floatchat/internal/geo"
	"floatchat/internal/grid"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/phrase"
)

// AtlasValues is what one variable of the atlas says of a branch.
type AtlasValues struct {
	atlas.Product
	// Periods were read, or are those to load when the area has a gap.
	Periods []atlas.Period
	// Total and Map are at the branch's depth, and Cycle splits Total by the key of each month or season.
	Total AtlasTally
	Map   []CellValue
	Cycle [13]AtlasTally
	// ExtremeDepth is where Total's extreme lies, when that is the statistic.
	ExtremeDepth float64
	// Profile follows the standard depths.
	Profile []AtlasTally
	// Least and Greatest are the rows at the ends of its range, before any are cut.
	Least, Greatest *GridRow
}

// AtlasTally sums up cells, each by its area.
type AtlasTally struct {
	Cells                                 int
	leastAt, greatestAt                   geo.Point
	weight, sum, squares, least, greatest float64
}

func (t *AtlasTally) add(centre geo.Point, value float64) {
	if math.IsNaN(value) {
		return
	}
	if t.Cells++; t.Cells == 1 || value < t.least {
		t.least, t.leastAt = value, centre
	}
	if t.Cells == 1 || value > t.greatest {
		t.greatest, t.greatestAt = value, centre
	}
	weight := grid.Weight(centre)
	t.weight, t.sum, t.squares = t.weight+weight, t.sum+weight*value, t.squares+weight*value*value
}

// ExtremeAt returns the cell of the minimum, or else of the maximum.
func (t AtlasTally) ExtremeAt(statistic intent.Statistic) geo.Point {
	if statistic == intent.Min {
		return t.leastAt
	}
	return t.greatestAt
}

// Value returns the mean, the spread between cells or an extreme, and NaN when there is no cell.
func (t AtlasTally) Value(statistic intent.Statistic) float64 {
	switch mean := t.sum / t.weight; {
	case t.Cells == 0:
		return math.NaN()
	case statistic == intent.Min || t.Cells == 1 && statistic == intent.Mean:
		return t.least
	case statistic == intent.Max:
		return t.greatest
	case statistic == intent.StdDev:
		return math.Sqrt(max(0, t.squares/t.weight-mean*mean))
	default:
		return mean
	}
}

// ReadAtlas reads a branch's cells of the atlas, loaded or from the Ocean Data Bank, and reduces them to its rows.
type ReadAtlas struct{ Branch intent.Intent }

// Kind implements Operator.
func (ReadAtlas) Kind() answer.OperatorKind { return answer.ComputeOperator }

// Describe implements Operator.
func (r ReadAtlas) Describe() string {
	from := "Read the loaded atlas"
	if r.Branch.Source == intent.OceanDataBank {
		from = "Ask the Ocean Data Bank for the atlas"
	}
	return phrase.Join(from, phrase.English.Where(r.Branch)) + ", and reduce its cells"
}

// Run implements Operator.
func (r ReadAtlas) Run(ctx context.Context, env *Env, _ []*Output) (*Output, error) {
	holdings, err := env.Data.Grids(ctx)
	if err != nil {
		return nil, err
	}
	result, rows := &Gridded{}, map[GridKey]*GridRow{}
	for i, variable := range r.Branch.AtlasVariables() {
		area, slots := r.choose(env, holdings, variable)
		if result.Areas = append(result.Areas, area); area.Gap == 0 {
			if err := r.reduce(ctx, env, area, slots, i, rows); err != nil {
				return nil, err
			}
		}
	}
	result.Rows = inKeyOrder(rows)
	for i, area := range result.Areas {
		valued := slices.DeleteFunc(slices.Clone(result.Rows), func(row *GridRow) bool { return row.Values[i].Cells == 0 })
		if byValue := func(a, b *GridRow) int { return cmp.Compare(a.Value(i), b.Value(i)) }; len(valued) > 0 {
			area.Atlas.Least, area.Atlas.Greatest = slices.MinFunc(valued, byValue), slices.MaxFunc(valued, byValue)
		}
	}
	return &Output{Size: len(rows), Gridded: result}, nil
}

// choose picks, of the products that have the branch's months, the first that reaches about as much of its place as any.
func (r ReadAtlas) choose(env *Env, holdings []grid.Holding, variable atlas.Variable) (*Area, []slot) {
	options, slots := r.Branch.AtlasChoices(), slotsOf(r.Branch)
	product := atlas.Usual(variable)
	product.Field, product.Step = cmp.Or(options.Field, product.Field), *cmp.Or(options.GridDegrees, &product.Step)
	for i, s := range slots {
		slots[i].periods = atlas.Ways(s.months)[0]
	}
	area, best := &Area{Branch: r.Branch, Gap: NotLoaded}, -1.0
	for _, shelf := range Shelves(holdings, variable) {
		loaded := slices.Clone(slots)
		for i, s := range loaded {
			loaded[i].periods = shelf.way(s.months)
		}
		if r.Branch.Source == intent.OceanDataBank || cmp.Or(options.Field, shelf.Field) != shelf.Field || *cmp.Or(options.GridDegrees, &shelf.Step) != shelf.Step ||
			slices.ContainsFunc(loaded, func(s slot) bool { return s.periods == nil }) {
			continue
		}
		t := territoryOf(r.Branch, env.Gazetteer, shelf.Step)
		t.bounded = true
		reach := t.share(shelf.reaches)
		if t.point != nil && !shelf.reaches(*t.point) {
			reach = 0
		}
		if reach > best+0.05 {
			product, slots, best, area.Gap, area.Share = shelf.Product, loaded, reach, 0, reach
		}
	}
	if len(slots) == 0 {
		area.Gap = NotThen
	} else if r.Branch.Source == intent.OceanDataBank {
		area.Gap = 0
	}
	area.Grid = grid.Grid{Kind: grid.Atlas, Title: product.Atlas(), Step: product.Step}
	area.Atlas = &AtlasValues{Product: product, Periods: periodsOf(slots), Profile: make([]AtlasTally, len(ocean.StandardDepths))}
	return area, slots
}

// layer returns the branch's depths in metres.
func (r ReadAtlas) layer() (top, bottom float64) {
	depth, deepest := depthOf(r.Branch), ocean.StandardDepths[len(ocean.StandardDepths)-1]
	if r.Branch.Statistic == intent.Mean && !r.Branch.GroupedBy(intent.ByDepth) {
		deepest = ocean.OpenLayerBottom
	}
	return depth.Min, *cmp.Or(depth.Max, &deepest)
}

func (r ReadAtlas) valueOf(column atlas.Column) float64 {
	top, bottom := r.layer()
	if r.Branch.Statistic == intent.Mean && !r.Branch.GroupedBy(intent.ByDepth) {
		return column.Mean(top, bottom)
	}
	switch values := column.Within(top, bottom); {
	case len(values) == 0:
		return math.NaN()
	case r.Branch.Statistic == intent.Min:
		return slices.Min(values)
	default:
		return slices.Max(values)
	}
}

func (r ReadAtlas) reduce(ctx context.Context, env *Env, area *Area, slots []slot, variable int, rows map[GridKey]*GridRow) (err error) {
	a, t, cells := area.Atlas, territoryOf(r.Branch, env.Gazetteer, area.Grid.Step), &footprint{step: area.Grid.Step}
	top, bottom := r.layer()
	put := func(key GridKey, centre geo.Point, value float64) {
		if math.IsNaN(value) {
			return
		}
		if r.Branch.GroupedBy(intent.ByCell) {
			key.Cell = centre
		}
		if rows[key] == nil {
			rows[key] = &GridRow{GridKey: key, Area: area, Values: make([]AtlasTally, len(r.Branch.AtlasVariables()))}
		}
		rows[key].Values[variable].add(centre, value)
		cells.add(centre)
	}
	take := func(centre geo.Point, periods columns) error {
		for _, s := range slots {
			column := periods.mean(s.periods)
			if !r.Branch.GroupedBy(intent.ByDepth) {
				put(GridKey{Month: s.key}, centre, r.valueOf(column))
				a.Cycle[s.key].add(centre, r.valueOf(column))
				continue
			}
			for i, depth := range ocean.StandardDepths[:len(column)] {
				if depth >= top && depth <= bottom {
					put(GridKey{Month: s.key, Depth: depth}, centre, column[i])
				}
			}
		}
		whole := periods.mean(a.Periods)
		for i, value := range whole {
			a.Profile[i].add(centre, value)
		}
		if value := r.valueOf(whole); !math.IsNaN(value) {
			if a.Total.add(centre, value); r.Branch.Statistic.IsExtreme() && a.Total.ExtremeAt(r.Branch.Statistic) == centre {
				a.ExtremeDepth = whole.DepthOf(value, top, bottom)
			}
			a.Map = append(a.Map, CellValue{centre, value})
		}
		if len(rows) > mostGridRows {
			return errTooManyRows()
		}
		return nil
	}

	var nearest *geo.Point
	var kept columns
	area.Gap = NotThere
	visit := func(centre geo.Point, periods columns) error {
		if area.Gap = NoValues; t.point == nil {
			return take(centre, periods)
		} else if t.closer(centre, nearest) {
			nearest, kept = &centre, periods
		}
		return nil
	}
	if r.Branch.Source != intent.OceanDataBank {
		err = eachLoaded(ctx, env, a.Product, a.Periods, t, visit)
	} else if err = bankOf(env); err == nil && t.point != nil { // A few cells cost little, so they come whole, for the chart.
		err = eachFetched(ctx, env, a.Product, a.Periods, t, 0, intent.MaxDepth, visit)
	} else if err == nil {
		err = eachFetched(ctx, env, a.Product, a.Periods, t, top, bottom, visit)
	}
	if err == nil && nearest != nil {
		err = take(*nearest, kept)
	}
	if area.cover(t, cells); area.Cells > 0 {
		area.Gap = 0
	}
	return err
}
