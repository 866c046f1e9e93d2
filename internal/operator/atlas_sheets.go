package operator

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"floatchat/internal/atlas"
	"floatchat/internal/geo"
	"floatchat/internal/grid"
	"floatchat/internal/intent"
)

// Shelf is the loaded sheets of one product of the atlas.
type Shelf struct {
	atlas.Product
	Sheets map[atlas.Period]grid.Holding
}

// Shelves returns a variable's loaded products: the latest edition first, then the analysed field, then the finest cells.
func Shelves(holdings []grid.Holding, variable atlas.Variable) (shelves []Shelf) {
	for _, h := range holdings {
		sheet, _, ok := atlas.ParseName(h.Name)
		if !ok || h.Kind != grid.Atlas || sheet.Variable != variable {
			continue
		}
		i := slices.IndexFunc(shelves, func(s Shelf) bool { return s.Product == sheet.Product })
		if i < 0 {
			i, shelves = len(shelves), append(shelves, Shelf{sheet.Product, map[atlas.Period]grid.Holding{}})
		}
		shelves[i].Sheets[sheet.Period] = h
	}
	slices.SortStableFunc(shelves, func(a, b Shelf) int {
		return cmp.Or(b.Edition-a.Edition, slices.Index(atlas.Fields, a.Field)-slices.Index(atlas.Fields, b.Field), cmp.Compare(a.Step, b.Step))
	})
	return shelves
}

// reaches reports whether a position lies within the bounds of any sheet.
func (s Shelf) reaches(p geo.Point) bool {
	for _, h := range s.Sheets {
		if padded(h.Bounds, s.Step/2, s.Step/2).Contains(p.Latitude, p.Longitude) {
			return true
		}
	}
	return false
}

// way returns the fewest loaded periods whose mean is that of some months, or nil.
func (s Shelf) way(months []int) []atlas.Period {
	for _, periods := range atlas.Ways(months) {
		if !slices.ContainsFunc(periods, func(p atlas.Period) bool { return s.Sheets[p].Name == "" }) {
			return periods
		}
	}
	return nil
}

// slot is the months behind one row, and the periods that give them.
type slot struct {
	key     int
	months  []int
	periods []atlas.Period
}

// slotsOf returns a branch's months, split as it is grouped. The atlas's seasons start in January.
func slotsOf(branch intent.Intent) (slots []slot) {
	for _, month := range atlas.Annual.Months() {
		among := func(months []int) bool { return len(months) == 0 || slices.Contains(months, month) }
		if !among(branch.Months) || len(branch.Periods) > 0 && !among(branch.Periods[0].Months) {
			continue
		}
		key := 0
		if branch.GroupedBy(intent.ByMonthOfYear) {
			key = month
		} else if branch.GroupedBy(intent.BySeason) {
			key = atlas.SeasonOf(month).Months()[0]
		}
		if len(slots) == 0 || slots[len(slots)-1].key != key {
			slots = append(slots, slot{key: key})
		}
		slots[len(slots)-1].months = append(slots[len(slots)-1].months, month)
	}
	return slots
}

func periodsOf(slots []slot) (periods []atlas.Period) {
	for _, s := range slots {
		periods = append(periods, s.periods...)
	}
	return periods
}

// columns holds one cell's column in each of some periods.
type columns map[atlas.Period]atlas.Column

// mean has a value only at the depths at which every period has one.
func (c columns) mean(periods []atlas.Period) atlas.Column {
	sum := slices.Clone(c[periods[0]])
	for _, period := range periods[1:] {
		sum = sum[:min(len(sum), len(c[period]))]
		for i := range sum {
			sum[i] += c[period][i]
		}
	}
	for i := range sum {
		sum[i] /= float64(len(periods))
	}
	return sum
}

// eachLoaded visits the cells of some loaded sheets that lie in a territory.
func eachLoaded(ctx context.Context, env *Env, product atlas.Product, periods []atlas.Period, t territory, visit func(geo.Point, columns) error) error {
	nameOf := func(period atlas.Period) string { return atlas.Sheet{Product: product, Period: period}.Grid().Name }
	var outlines []grid.Patch
	for _, period := range periods {
		more, err := env.Data.Outlines(ctx, nameOf(period), t.bounds)
		if outlines = append(outlines, more...); err != nil {
			return err
		}
	}
	for _, number := range tilesOf(outlines) {
		cells := map[geo.Point]columns{}
		for _, period := range periods {
			tile, err := readTile(ctx, env, nameOf(period), number, func(p geo.Point) bool { return cells[p] != nil || t.holds(p) })
			if err != nil {
				return err
			}
			for cell := range tile.Cells() {
				gather(cells, cell.Point, period, atlas.ColumnOf(cell))
			}
		}
		if err := visitInOrder(cells, visit); err != nil {
			return err
		}
	}
	return nil
}

func gather(cells map[geo.Point]columns, centre geo.Point, period atlas.Period, column atlas.Column) {
	if cells[centre] == nil {
		cells[centre] = columns{}
	}
	cells[centre][period] = column
}

func visitInOrder(cells map[geo.Point]columns, visit func(geo.Point, columns) error) error {
	for _, centre := range slices.SortedFunc(maps.Keys(cells), grid.Compare) {
		if err := visit(centre, cells[centre]); err != nil {
			return err
		}
	}
	return nil
}

// eachFetched is eachLoaded for the Ocean Data Bank, between two depths.
func eachFetched(ctx context.Context, env *Env, product atlas.Product, periods []atlas.Period, t territory, top, bottom float64, visit func(geo.Point, columns) error) error {
	cells := map[geo.Point]columns{}
	for _, period := range periods {
		fetched, err := env.Bank.Atlas(ctx, atlas.Sheet{Product: product, Period: period}, t.asked(product.Step), top, bottom, len(periods))
		if err != nil {
			return err
		}
		for centre, column := range fetched {
			if t.holds(centre) {
				gather(cells, centre, period, column)
			}
		}
	}
	return visitInOrder(cells, visit)
}
