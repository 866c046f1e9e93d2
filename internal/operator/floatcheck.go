package operator

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

const (
	// A cycle is compared with at least minNeighbours profiles, and is outside their range beyond checkSpreads from their median.
	minNeighbours = 3
	checkSpreads  = 3
	// A departure lasts when it holds in minLasting cycles, or in all of at least minNeighbours.
	minLasting = 5
)

// checkDepths are tried from the deepest, where the water changes least.
var checkDepths = []float64{1900, 1500, 1000, 900, 700, 500}

// FloatCheck compares one float with the others around it, cycle by cycle. It fills Output.Check.
type FloatCheck struct{ Intent intent.Intent }

// Check is a float beside its neighbours, at one depth.
type Check struct {
	Depth intent.Depth
	// Cycles are the float's profiles that have a value there, in time order.
	Cycles []CheckedCycle
	// Own is the float's profiles under no quality control, which would hide the fault that is looked for.
	Own query.Sample
	// Neighbours is every profile that a cycle was compared with. It is unset when there are none.
	Neighbours                         query.Sample
	NeighbourProfiles, NeighbourFloats int
}

// CheckedCycle is one profile beside its neighbours. Median, Low and High are NaN when it has too few.
type CheckedCycle struct {
	query.Row
	Value float64
	// Good is set when the value passes the Intent's quality control.
	Good bool
	// Low and High bound the range that the neighbours make likely.
	Median, Low, High float64
	// Neighbours counts profiles, and NeighbourFloats the floats that took them.
	Neighbours, NeighbourFloats int
}

// Compared reports whether the cycle has enough neighbours.
func (c CheckedCycle) Compared() bool { return !math.IsNaN(c.Median) }

// Offset returns the value less the neighbours' median.
func (c CheckedCycle) Offset() float64 { return c.Value - c.Median }

// Outside reports whether the value lies outside the neighbours' range.
func (c CheckedCycle) Outside() bool { return c.Value < c.Low || c.Value > c.High }

// Compared returns the cycles that have enough neighbours.
func (c *Check) Compared() []CheckedCycle {
	return slices.DeleteFunc(slices.Clone(c.Cycles), func(cycle CheckedCycle) bool { return !cycle.Compared() })
}

// Departure returns the cycles outside the range, on one side, in the closing stretch that they most outnumber the others in.
// There are none unless they are enough, and four fifths of that stretch: water changes, but a failed sensor stays failed.
func (c *Check) Departure() (departure []CheckedCycle) {
	compared, best := c.Compared(), 0
	for _, side := range []float64{-1, 1} {
		var outside []CheckedCycle
		for i, cycle := range slices.Backward(compared) {
			if cycle.Outside() && side*cycle.Offset() > 0 {
				outside = append(outside, cycle)
			}
			stretch := len(compared) - i
			lasts := len(outside) >= min(minLasting, max(len(compared), minNeighbours)) && 5*len(outside) >= 4*stretch
			if lead := 2*len(outside) - stretch; lasts && lead > best {
				departure, best = outside, lead
			}
		}
	}
	slices.Reverse(departure)
	return departure
}

// Kind implements Operator.
func (FloatCheck) Kind() answer.OperatorKind { return answer.JoinOperator }

// Describe implements Operator.
func (FloatCheck) Describe() string { return "Compare each cycle with other floats within 300 km" }

// Run implements Operator.
func (f FloatCheck) Run(ctx context.Context, env *Env, inputs []*Output) (*Output, error) {
	branch, depths := inputs[0].Branches[0], f.Intent.Depths
	if len(depths) == 0 {
		depths = slicex.Map(checkDepths, intent.Level)
	}
	good := branch.Sample
	good.Measures = slicex.Map(depths, func(d intent.Depth) query.Measure { return query.At(f.Intent.Variables[0], d, query.AtLevel) })
	passed, err := Collect(ctx, env, good, query.Listing{By: intent.OrderByTime})
	if err != nil {
		return nil, err
	}
	own := query.Sample{Selection: good.Selection, Measures: good.Measures}
	own.Only = scratchOf(slicex.Map(passed, func(row query.Row) argo.ID { return row.ID }))
	own.Intent.Quality, own.Intent.Flags, own.Intent.DataModes = argo.All, nil, nil
	unchecked, err := Collect(ctx, env, own, query.Listing{By: intent.OrderByTime})
	if err != nil {
		return nil, err
	}
	around := surroundings(f.Intent, passed)
	around.Exclude = &intent.Exclusions{Floats: slices.Concat(f.Intent.Floats, cmp.Or(around.Exclude, &intent.Exclusions{}).Floats)}
	others := query.Sample{Selection: query.Selection{Intent: around}}
	candidates, err := Collect(ctx, env, others.Of(good.Measures...), query.Listing{})
	if err != nil {
		return nil, err
	}

	check, used := f.deepestCheck(depths, passed, unchecked, candidates)
	check.Own, check.NeighbourProfiles = own, len(used)
	if check.NeighbourFloats = countFloats(used); len(used) > 0 {
		check.Neighbours = others
		check.Neighbours.Only = scratchOf(used)
	}
	out := &Output{Size: len(check.Cycles), Branches: []Branch{branch}, Check: check}
	out.Table, err = writeTable(env, f.columns(), check.Cycles)
	return out, err
}

func countFloats(ids []argo.ID) int {
	floats := map[string]bool{}
	for _, id := range ids {
		floats[id.Key().Float] = true
	}
	return len(floats)
}

// deepestCheck returns the check at the deepest depth that compares at least half as many cycles as any, with the neighbours that it used.
func (f FloatCheck) deepestCheck(depths []intent.Depth, passed, unchecked, candidates []query.Row) (*Check, []argo.ID) {
	nearby := neighbourhood{}
	for _, row := range candidates {
		nearby.add(row)
	}
	checks, used := make([]*Check, len(depths)), make([]map[argo.ID]bool, len(depths))
	for d, depth := range depths {
		checks[d], used[d] = &Check{Depth: depth}, map[argo.ID]bool{}
	}
	for i, row := range passed {
		neighbours := nearby.around(row.Point)
		for d, check := range checks {
			cycle := CheckedCycle{Row: row, Value: row.Values[d], Good: !math.IsNaN(row.Values[d])}
			if !cycle.Good {
				cycle.Value = unchecked[i].Values[d]
			}
			if math.IsNaN(cycle.Value) {
				continue
			}
			valued := slices.DeleteFunc(slices.Clone(neighbours), func(other query.Row) bool { return math.IsNaN(other.Values[d]) })
			cycle.Neighbours, cycle.NeighbourFloats = len(valued), countFloats(slicex.Map(valued, func(other query.Row) argo.ID { return other.ID }))
			cycle.Median, cycle.Low, cycle.High = f.likelyRange(slicex.Map(valued, func(other query.Row) float64 { return other.Values[d] }))
			if check.Cycles = append(check.Cycles, cycle); cycle.Compared() {
				for _, other := range valued {
					used[d][other.ID] = true
				}
			}
		}
	}
	size := func(c *Check) int { return len(c.Compared()) }
	if slices.Max(slicex.Map(checks, size)) == 0 {
		size = func(c *Check) int { return len(c.Cycles) }
	}
	most := slices.Max(slicex.Map(checks, size))
	d := slices.IndexFunc(checks, func(c *Check) bool { return 2*size(c) >= most })
	if most == 0 {
		d = len(checks) - 1
	}
	return checks[d], slices.Sorted(maps.Keys(used[d]))
}

// likelyRange is robust, since a neighbour may be faulty too. Its spread is at least the variable's last digit,
// which for salinity is the 0.01 that Argo aims for.
func (f FloatCheck) likelyRange(values []float64) (median, low, high float64) {
	if len(values) < minNeighbours {
		return math.NaN(), math.NaN(), math.NaN()
	}
	median = ocean.Median(values)
	margin := checkSpreads * max(robustDeviation(values), math.Pow10(-f.Intent.Variables[0].Entry().Decimals))
	return median, median - margin, median + margin
}

func (f FloatCheck) columns() []column[CheckedCycle] {
	entry := f.Intent.Variables[0].Entry()
	number := func(name string, cell func(CheckedCycle) float64) column[CheckedCycle] {
		return numberColumn(name, entry.Unit, entry.Decimals+1, cell)
	}
	return append(profileColumns(func(c CheckedCycle) query.Row { return c.Row }),
		number(entry.Variable.Column(), func(c CheckedCycle) float64 { return c.Value }),
		number("neighbours_median", func(c CheckedCycle) float64 { return c.Median }),
		number("offset", CheckedCycle.Offset),
		number("margin", func(c CheckedCycle) float64 { return c.High - c.Median }),
		countColumn("neighbours", func(c CheckedCycle) int { return c.Neighbours }),
		textColumn("outside", func(c CheckedCycle) string {
			if !c.Compared() {
				return ""
			}
			return strconv.FormatBool(c.Outside())
		}),
		textColumn("passes_quality_control", func(c CheckedCycle) string { return strconv.FormatBool(c.Good) }))
}
