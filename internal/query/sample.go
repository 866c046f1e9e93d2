package query

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// Selection is the located profiles that pass an Intent's filters on place, time, float and sensor.
// Several places, or several periods, select their union.
type Selection struct {
	Intent intent.Intent
	// Regions resolves each region, line and polygon that the Intent names.
	Regions map[string]Region
	// Only, when it names a table, keeps the profiles in it.
	Only Scratch
	// Share, when set, keeps a fair sample of them.
	Share Share
}

// Share is a range, within 0 to 1, of a fixed scrambling of the profiles' IDs. The zero value is all of it.
type Share struct{ From, To float64 }

// End returns the share's upper bound.
func (s Share) End() float64 { return cmp.Or(s.To, 1) }

// Scrambles returns the least and the greatest Scrambled ID in the share.
func (s Share) Scrambles() (from, to int) {
	return int(s.From * ScrambleRange), int(s.End()*ScrambleRange) - 1
}

// The terms of Scrambled.
const (
	ScrambleRange  = 1000003
	ScrambleFactor = 618031
)

// Scrambled is multiplicative hashing within what 64 bits hold.
// It spreads each float's cycles evenly, so any range of it is a fair sample of every float.
func Scrambled(id argo.ID) int { return int(id % ScrambleRange * ScrambleFactor % ScrambleRange) }

// Region is a set of named seas, or else the profiles that were found inside a shape.
type Region struct {
	Seas    []geo.SeaID
	Members Scratch
}

// LineRegion names a line among a Selection's Regions.
func LineRegion(line *intent.Line) string { return fmt.Sprint("line ", line.Points, *line.RadiusKm) }

// PolygonRegion names a polygon among them.
func PolygonRegion(corners []geo.Point) string { return fmt.Sprint("polygon ", corners) }

// Policy is all that decides a profile's values: which levels are good, and how derived values are computed.
type Policy struct {
	argo.Policy
	Method ocean.Method
}

// DefaultPolicy is the one under which values are derived at ingest.
var DefaultPolicy = Policy{Policy: argo.DefaultPolicy}

// Policy returns the one that the Intent asks for.
func (s Selection) Policy() Policy {
	policy := Policy{Policy: argo.DefaultPolicy, Method: s.Intent.Method.Science()}
	if s.Intent.Quality != "" {
		policy.Quality = s.Intent.Quality
	}
	var flags strings.Builder
	for _, flag := range s.Intent.Flags {
		flags.WriteString(strconv.Itoa(flag))
	}
	policy.Flags = flags.String()
	return policy
}

// Test keeps the profiles whose measure passes a comparison.
type Test struct {
	Measure  Measure
	Operator intent.Operator
	Value    float64
}

// Sample is a selection with values for each profile. A value in a data mode that the Intent leaves out is no value.
type Sample struct {
	Selection
	Measures []Measure
	Tests    []Test
	// AnyOf, when set, keeps the profiles that have at least one of these measures.
	AnyOf []Measure
	// AllOf keeps the profiles that have all of these.
	AllOf []Measure
	// Gappy keeps the profiles that have both bounds of one of these layers, but not every standard depth between.
	Gappy []Measure
	// Computed holds the measures that are not stored.
	Computed []Scratch
}

// Filters returns the measures that decide which profiles are in the sample.
// When there are none, the Intent's data modes apply to each profile as a whole.
func (s Sample) Filters() []Measure {
	filters := slices.Concat(s.AnyOf, s.AllOf)
	for _, test := range s.Tests {
		filters = append(filters, test.Measure)
	}
	return filters
}

// Of returns the sample with other measures, keeping the profiles that pass its tests and have any of them.
func (s Sample) Of(measures ...Measure) Sample {
	s.Measures, s.AnyOf, s.AllOf = measures, measures, nil
	return s
}
