package ocean

import (
	"cmp"
	"math"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
	"floatchat/internal/ocean/teos10"
)

// A salinity under brokenSalinity at brokenSalinityDepth occurs in no sea but the Black Sea.
const (
	brokenSalinity      = 33
	brokenSalinityDepth = 1000
)

// Cast is one profile seen through a quality policy. It computes each series once, and is not safe for concurrent use.
type Cast struct {
	profile argo.Profile
	policy  argo.Policy
	column  teos10.Column
	ladders map[*argo.Copy]*ladder
	good    map[argo.Parameter][]float64
	series  map[argo.Parameter]Series
	water   *seawater
}

// ladder is a copy's levels that have a good pressure, from the top down.
type ladder struct {
	order    []int
	pressure []float64 // in the file's order, as is depth
	depth    []float64
}

// NewCast returns the cast of a profile that has a position.
func NewCast(profile argo.Profile, policy argo.Policy) *Cast {
	return &Cast{
		profile: profile,
		policy:  policy,
		column:  teos10.NewColumn(profile.Main().Latitude),
		ladders: map[*argo.Copy]*ladder{},
		good:    map[argo.Parameter][]float64{},
		series:  map[argo.Parameter]Series{},
	}
}

func (c *Cast) ladder(source *argo.Copy) *ladder {
	if l, ok := c.ladders[source]; ok {
		return l
	}
	pressure := c.policy.Good(source, argo.Pressure)
	l := &ladder{order: make([]int, 0, len(pressure)), pressure: pressure, depth: make([]float64, len(pressure))}
	for i, p := range pressure {
		if !math.IsNaN(p) {
			l.order = append(l.order, i)
			l.depth[i] = c.column.Depth(p)
		}
	}
	slices.SortStableFunc(l.order, func(a, b int) int { return cmp.Compare(pressure[a], pressure[b]) })
	c.ladders[source] = l
	return l
}

// pick returns the series of the values that are not NaN. Of equal pressures, the first in the file stays.
func (l *ladder) pick(values []float64) Series {
	if values == nil {
		return Series{}
	}
	n := len(l.order)
	backing := make([]float64, 3*n)
	s := Series{backing[:0:n], backing[n : n : 2*n], backing[2*n : 2*n]}
	for _, i := range l.order {
		if last := s.Len() - 1; math.IsNaN(values[i]) || last >= 0 && s.Pressure[last] == l.pressure[i] {
			continue
		}
		s.Pressure, s.Depth, s.Value = append(s.Pressure, l.pressure[i]), append(s.Depth, l.depth[i]), append(s.Value, values[i])
	}
	return s
}

// passing returns the series of the values that pass the policy, before the test for a broken sensor.
func (c *Cast) passing(parameter argo.Parameter) Series {
	s, ok := c.series[parameter]
	if source := c.profile.Source(parameter); !ok && source != nil {
		c.good[parameter] = c.policy.Good(source, parameter)
		s = c.ladder(source).pick(c.good[parameter])
		c.series[parameter] = s
	}
	return s
}

// Measured returns a parameter's series.
func (c *Cast) Measured(parameter argo.Parameter) Series {
	if parameter == argo.Salinity && c.BrokenSalinity() {
		return Series{}
	}
	return c.passing(parameter)
}

// BrokenSalinity reports whether the profile loses its salinity, and all that derives from it, to a failed sensor.
func (c *Cast) BrokenSalinity() bool {
	if c.policy.Quality == argo.All || !(c.passing(argo.Salinity).At(brokenSalinityDepth, Metres) < brokenSalinity) {
		return false
	}
	fix := c.profile.Main().Fix
	return geo.SeaAt(fix.Latitude, fix.Longitude).Name() != "Black Sea"
}

// Deepest returns the depth of the deepest good temperature.
func (c *Cast) Deepest() float64 {
	s := c.Measured(argo.Temperature)
	if s.Len() == 0 {
		return math.NaN()
	}
	return s.Depth[s.Len()-1]
}

// Metres converts a position on an axis to a depth at the cast's latitude.
func (c *Cast) Metres(position float64, axis Axis) float64 {
	if axis == Decibars && position != 0 {
		return c.column.Depth(position)
	}
	return position
}
