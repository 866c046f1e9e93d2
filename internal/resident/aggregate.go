package resident

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/parallel"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// keys has a number for each grouping, and then for the step.
type keys [3]int64

type group struct {
	keys
	profiles, floats int
	// seen is the last block that had a profile in the group.
	seen   *block
	first  int64
	latest *fix
	bounds geo.Box
	centre geo.Centroid
	sums   []sums
	// pairs holds the first two measures, for their correlation.
	pairs [2][]float64
}

// aggregation is a query.Aggregation that is ready to run.
type aggregation struct {
	query.Aggregation
	groupers []grouper
	readers  []reader
	middles  []geo.Centroid
	// byWholeFloats is set when all of a float's profiles are in one group.
	byWholeFloats bool
}

// cellMiddles spares each profile the trigonometry.
var cellMiddles = sync.OnceValue(func() []geo.Centroid {
	middles := make([]geo.Centroid, 180*360)
	for cell := range middles {
		middles[cell].Add(query.Key{Number: int64(cell)}.Middle(), 1)
	}
	return middles
})

// Aggregate is that of a query.Snapshot, unless it returns ErrDeclined.
func (v *View) Aggregate(ctx context.Context, source Source, sample query.Sample, asked query.Aggregation) ([]query.Group, error) {
	s, err := v.begin(ctx, source, sample)
	if err != nil {
		return nil, err
	}
	a := &aggregation{Aggregation: asked, groupers: slicex.Map(asked.GroupBy, s.grouper), readers: slicex.Map(sample.Measures, s.value)}
	a.byWholeFloats = a.Step == 0 && !slices.ContainsFunc(a.GroupBy, func(g intent.Grouping) bool { return g != intent.ByFloat })
	if a.Centre {
		a.middles = cellMiddles()
	}
	if a.Step > 0 {
		s.AllOf, a.groupers = append(slices.Clip(s.AllOf), sample.Measures[0]), append(a.groupers, grouper{})
	}
	s.declined = s.declined || len(a.groupers) > len(keys{})
	picks, err := s.picks(ctx)
	if err != nil || len(picks) == 0 {
		return nil, err
	}
	tallies := parallel.Each(shares(picks), a.tally)
	all := tallies[0]
	for _, more := range tallies[1:] {
		all.merge(more)
	}
	groups := all.groups
	slices.SortFunc(groups, func(x, y *group) int { return slices.Compare(x.keys[:], y.keys[:]) })
	if a.Largest > 0 {
		slices.SortStableFunc(groups, func(x, y *group) int { return y.profiles - x.profiles })
		groups = groups[:min(len(groups), a.Largest)]
	}
	return parallel.Each(groups, a.finish), ctx.Err()
}

type tally struct {
	groups []*group
	byKeys map[keys]*group
}

func (a *aggregation) tally(picks []pick) *tally {
	t := &tally{byKeys: map[keys]*group{}}
	vectors := make([][]float32, len(a.readers))
	for _, p := range picks {
		for i, read := range a.readers {
			vectors[i] = read(p.block)
		}
		// A float's next profiles are often in the same group, so each run of them is added at once.
		for start, k := 0, a.keysOf(p, 0, vectors); start < len(p.rows); {
			end, next := len(p.rows), k
			for i := start + 1; i < end && !a.byWholeFloats; i++ {
				if next = a.keysOf(p, i, vectors); next != k {
					end = i
				}
			}
			g := t.byKeys[k]
			if g == nil {
				f := &p.fixes[p.rows[start]]
				g = &group{keys: k, first: f.time, latest: f, bounds: noBounds, sums: make([]sums, len(vectors))}
				t.groups, t.byKeys[k] = append(t.groups, g), g
			}
			a.addProfiles(g, p.block, p.rows[start:end])
			a.addValues(g, p.rows[start:end], vectors)
			start, k = end, next
		}
	}
	return t
}

func (a *aggregation) keysOf(p pick, index int, vectors [][]float32) (k keys) {
	row := int(p.rows[index])
	for i := range a.groupers {
		if number := a.groupers[i].number; number != nil {
			k[i] = number(&p.fixes[row])
		} else {
			k[i] = int64(math.Floor(valueAt(vectors[0], row) / a.Step))
		}
	}
	return k
}

func (a *aggregation) addProfiles(g *group, b *block, rows []int32) {
	if g.profiles += len(rows); g.seen != b {
		g.floats, g.seen = g.floats+1, b
	}
	if len(rows) == len(b.fixes) && !a.Centre {
		g.first, g.latest, g.bounds = min(g.first, b.first), later(g.latest, b.latest), widened(g.bounds, b.bounds)
		return
	}
	for _, row := range rows {
		f := &b.fixes[row]
		if g.first, g.latest = min(g.first, f.time), later(g.latest, f); a.Positions {
			g.bounds = widened(g.bounds, f.box())
		}
		if a.Centre {
			g.centre.Merge(a.middles[f.cell])
		}
	}
}

func (a *aggregation) addValues(g *group, rows []int32, vectors [][]float32) {
	for m, values := range vectors {
		if values != nil {
			g.sums[m].add(values, rows, a.Median)
		}
	}
	for i := 0; i < len(rows) && a.Correlation; i++ {
		if x, y := valueAt(vectors[0], int(rows[i])), valueAt(vectors[1], int(rows[i])); !math.IsNaN(x + y) {
			g.pairs = [2][]float64{append(g.pairs[0], x), append(g.pairs[1], y)}
		}
	}
}

// merge takes in the tally of later floats.
func (t *tally) merge(next *tally) {
	for _, more := range next.groups {
		g := t.byKeys[more.keys]
		if g == nil {
			t.groups, t.byKeys[more.keys] = append(t.groups, more), more
			continue
		}
		g.profiles, g.floats, g.first, g.bounds = g.profiles+more.profiles, g.floats+more.floats, min(g.first, more.first), widened(g.bounds, more.bounds)
		g.latest = later(g.latest, more.latest)
		g.centre.Merge(more.centre)
		for i := range g.sums {
			g.sums[i].merge(&more.sums[i])
		}
		g.pairs = [2][]float64{append(g.pairs[0], more.pairs[0]...), append(g.pairs[1], more.pairs[1]...)}
	}
}

func (a *aggregation) finish(g *group) query.Group {
	out := query.Group{
		Keys: make([]query.Key, len(a.groupers)), Profiles: g.profiles, First: instant(g.first), Last: instant(g.latest.time),
		Stats: make([]query.Stats, len(g.sums)), Correlation: math.NaN(), Centre: g.centre,
	}
	for i, grouper := range a.groupers {
		out.Keys[i] = grouper.key(g.keys[i])
	}
	for i := range g.sums {
		out.Stats[i] = g.sums[i].stats(a.Extremes)
	}
	if a.Floats {
		out.Floats = g.floats
	}
	if a.Positions {
		out.Positions = query.Positions{Latest: g.latest.Point, LatestID: g.latest.id, Bounds: g.bounds}
	}
	if len(g.pairs[0]) > 1 {
		out.Correlation = stat.Correlation(g.pairs[0], g.pairs[1], nil)
	}
	return out
}
