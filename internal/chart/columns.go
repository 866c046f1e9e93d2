package chart

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// column is a strip of a plot with depth downwards: one profile, or several together.
type column struct {
	// Row gives its time and position. Only a single profile has an ID.
	query.Row
	// at is its place along the axis, and over the part of the axis that it fills.
	at   float64
	over span
	// levels follows the plot's depths.
	levels []query.Stats
}

func single(value float64) query.Stats {
	if math.IsNaN(value) {
		return query.Stats{}
	}
	return query.Stats{Count: 1, Mean: value, Min: value, Max: value}
}

// columnsOf returns a column for each profile in time order. Where that would be too many, the store first merges them by a grouping.
func (c canvas) columnsOf(ctx context.Context, sample query.Sample, coarse intent.Grouping) (columns []column, merged bool, err error) {
	const maxProfiles = 2500
	if c.Findings.Profiles <= maxProfiles || c.oneFloat(sample) {
		rows, err := operator.Collect(ctx, c.env, sample, query.Listing{By: intent.OrderByTime})
		return slicex.Map(rows, func(row query.Row) column { return column{Row: row, levels: slicex.Map(row.Values, single)} }), false, err
	}
	groups, err := operator.Groups(ctx, c.env, sample, query.Aggregation{GroupBy: []intent.Grouping{coarse}, Extremes: true})
	return slicex.Map(groups, func(group query.Group) column {
		own := column{Row: query.Row{Time: group.First.Add(group.Last.Sub(group.First) / 2)}, levels: group.Stats}
		if coarse == intent.ByCell {
			own.Point = group.Keys[0].Middle()
		}
		return own
	}), true, err
}

func (c canvas) oneFloat(sample query.Sample) bool {
	return c.Findings.Floats == 1 || len(sample.Intent.Floats) == 1
}

// abut stretches a float's columns to meet each other, except across a missed cycle.
func abut(columns []column, loneWidth float64) {
	const usualCycle, slack = 10 * 24 * time.Hour, 1.6
	var waits, steps []float64
	for i := 1; i < len(columns); i++ {
		waits, steps = append(waits, float64(columns[i].Time.Sub(columns[i-1].Time))), append(steps, columns[i].at-columns[i-1].at)
	}
	longest, half := slack*max(ocean.Median(slices.Clone(waits)), float64(usualCycle)), loneWidth/2
	if usual := ocean.Median(slices.Clone(steps)); usual > 0 {
		half = usual / 2
	}
	reach := func(step int) float64 {
		switch {
		case step < 0 || step == len(steps):
			return half
		case waits[step] <= min(longest, float64(trackGap)):
			return steps[step] / 2
		}
		return min(half, steps[step]/3)
	}
	for i := range columns {
		columns[i].over = span{columns[i].at - reach(i-1), columns[i].at + reach(i)}
	}
}

// bin merges the columns in each step of the axis into their mean, and keeps their extremes.
func bin(columns []column, step float64) (bins []column) {
	for _, own := range slices.SortedStableFunc(slices.Values(columns), func(a, b column) int { return cmp.Compare(a.at, b.at) }) {
		from := math.Floor(own.at/step) * step
		if len(bins) == 0 || bins[len(bins)-1].over.low != from {
			bins = append(bins, column{at: from + step/2, over: span{from, from + step}, levels: make([]query.Stats, len(own.levels))})
		}
		for i, s := range own.levels {
			switch all := &bins[len(bins)-1].levels[i]; {
			case all.Count == 0:
				*all = s
			case s.Count > 0:
				*all = query.Stats{Count: all.Count + s.Count, Mean: (all.Sum() + s.Sum()) / float64(all.Count+s.Count), Min: min(all.Min, s.Min), Max: max(all.Max, s.Max)}
			}
		}
	}
	return bins
}

// depthExtent returns the depths nearer to a standard depth than to its neighbours.
func depthExtent(depth float64) span {
	all := ocean.StandardDepths
	i := slices.Index(all, depth)
	return span{(all[max(i-1, 0)] + depth) / 2, (all[min(i+1, len(all)-1)] + depth) / 2}
}

func cellsOf(name string, columns []column, depths []float64) answer.Series {
	cells, extents := answer.Series{Name: name, Mark: answer.CellsMark}, slicex.Map(depths, depthExtent)
	for _, own := range columns {
		id := ""
		if own.ID != 0 {
			id = profileID(own.Row)
		}
		for i, s := range own.levels {
			if s.Count == 0 {
				continue
			}
			if plotCell(&cells, own.over, extents[i], s.Mean); id != "" {
				cells.Profiles = append(cells.Profiles, id)
			} else {
				cells.Counts = append(cells.Counts, s.Count)
			}
		}
	}
	return cells
}

// binnedExtremes notes the highest and lowest value that went into some bins, which their means hide.
func binnedExtremes(bins []column, depths []float64, write func(float64) string) []intent.Annotation {
	var notes [2]intent.Annotation
	all := spanOf[float64]()
	for _, own := range bins {
		for i, s := range own.levels {
			if s.Count > 0 && s.Max > all.high {
				all.high, notes[0] = s.Max, note("Highest "+write(s.Max), own.at, depths[i])
			}
			if s.Count > 0 && s.Min < all.low {
				all.low, notes[1] = s.Min, note("Lowest "+write(s.Min), own.at, depths[i])
			}
		}
	}
	if all.empty() {
		return nil
	}
	return notes[:]
}

// stations returns the columns' places, less those too close together to tell apart.
func stations(columns []column) []answer.Number {
	const finest = 600
	places := slicex.Map(columns, func(own column) answer.Number { return answer.Number(own.at) })
	slices.Sort(places)
	apart := spanOf(places).width() / finest
	return slices.CompactFunc(places, func(a, b answer.Number) bool {
		return a == b || math.Floor(float64(a)/apart) == math.Floor(float64(b)/apart)
	})
}

// placeAlongTrack puts each column at the distance that its float has covered.
func placeAlongTrack(columns []column) {
	for i := 1; i < len(columns); i++ {
		columns[i].at = columns[i-1].at + geo.DistanceKm(columns[i-1].Point, columns[i].Point)
	}
}
