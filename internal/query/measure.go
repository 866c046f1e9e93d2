// Package query is the vocabulary between the operators and storage: which profiles, which value of each, and how
// to aggregate them. It holds plain data and the one evaluator that gives a profile's values, at ingest and at query time.
package query

import (
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// Reduction is a way to get one number from a profile.
type Reduction int

// The reductions. A count of zero is no value.
const (
	OfProfile      Reduction = iota // a variable that has one value for a profile
	AtLevel                         // at Top
	LayerMean                       // from Top to Bottom, as are the next three
	Lowest                          //
	Highest                         //
	GoodLevels                      // the number of levels that pass quality control
	SampledLevels                   // the number of a sensor's levels, good or not
	BrokenSalinity                  // 1 where a failed sensor cost the profile its salinity
)

// Measure is one number of each profile. Equal numbers have equal Measures, so build them with this package's functions.
type Measure struct {
	Variable    catalog.Variable
	Reduction   Reduction
	Top, Bottom float64 // Bottom is +Inf in an open layer
	Axis        ocean.Axis
	// Anomaly takes the usual value for the place and month away.
	Anomaly bool
	// Score gives the anomaly in units of what is to be expected there; see stats.Surprise.
	Score bool
}

// At returns the variable reduced at a depth. In a layer that means the given reduction.
func At(variable catalog.Variable, depth intent.Depth, inLayer Reduction) Measure {
	if !variable.HasDepth() {
		return Measure{Variable: variable}
	}
	m := Measure{Variable: variable, Reduction: inLayer, Top: depth.Min, Bottom: math.Inf(1), Axis: depth.Unit}
	if depth.Max != nil {
		m.Bottom = *depth.Max
	}
	if depth.IsLevel() {
		m.Reduction = AtLevel
	}
	if m.Top == 0 && (m.Bottom == 0 || depth.Max == nil) {
		m.Axis = ocean.Metres
	}
	return m
}

// Whole returns a reduction of the variable's whole series.
func Whole(variable catalog.Variable, reduction Reduction) Measure {
	return At(variable, intent.WholeProfile(), reduction)
}

// AtStandardDepths returns the variable at each standard depth that lies within a depth range, on that range's axis.
func AtStandardDepths(variable catalog.Variable, within intent.Depth) []Measure {
	var measures []Measure
	for _, depth := range ocean.StandardDepths {
		if depth >= within.Min && (within.Max == nil || depth <= *within.Max) {
			measures = append(measures, At(variable, intent.Depth{Min: depth, Max: &depth, Unit: within.Unit}, AtLevel))
		}
	}
	return measures
}

// ProfileMeasures are derived at ingest and stored beside each profile's position.
var ProfileMeasures = profileMeasures()

// StandardVariables are derived at ingest at each of StandardLevels.
var StandardVariables = standardVariables()

// StandardLevels are the standard depths below the surface, which is one of the ProfileMeasures.
var StandardLevels = ocean.StandardDepths[1:]

func profileMeasures() []Measure {
	measures := []Measure{Whole(catalog.Salinity, BrokenSalinity)}
	for _, entry := range catalog.Entries() {
		v, sensor := entry.Variable, slices.Contains(catalog.Sensors(), entry)
		if sensor {
			measures = append(measures, Whole(v, SampledLevels))
		}
		if sensor || entry.Stored && v.HasDepth() {
			measures = append(measures, Whole(v, GoodLevels))
		}
		switch {
		case entry.Stored && v.HasDepth():
			measures = append(measures, At(v, intent.Level(0), AtLevel), Whole(v, Lowest), Whole(v, Highest))
		case entry.Stored:
			measures = append(measures, Measure{Variable: v})
		}
	}
	return measures
}

func standardVariables() []catalog.Variable {
	var variables []catalog.Variable
	for _, entry := range catalog.Entries() {
		if entry.Stored && entry.Variable.HasDepth() {
			variables = append(variables, entry.Variable)
		}
	}
	return variables
}

// Plain returns the measure with no baseline taken away.
func (m Measure) Plain() Measure {
	m.Anomaly, m.Score = false, false
	return m
}

// Relative reports whether a profile's value depends on other profiles, and so is always computed when asked for.
func (m Measure) Relative() bool { return m.Anomaly || m.Variable.Entry().Leg != nil }

var inProfileColumns = func() map[Measure]bool {
	set := map[Measure]bool{}
	for _, m := range ProfileMeasures {
		set[m] = true
	}
	return set
}()

// Strategy returns the most direct source of the measure's exact value under a policy. The measured levels can give any.
func (m Measure) Strategy(policy Policy) answer.Strategy {
	m, entry := m.Plain(), m.Variable.Entry()
	switch {
	case entry.Leg != nil:
		return answer.ProfileColumns
	case policy.Policy != argo.DefaultPolicy && m.Reduction != SampledLevels, entry.Setting.Of(policy.Method) != ocean.Method{}:
		return answer.MeasuredLevels
	case inProfileColumns[m]:
		return answer.ProfileColumns
	case m.Axis != ocean.Metres || !entry.Stored:
		return answer.MeasuredLevels
	case m.Reduction == AtLevel && isStandard(m.Top), m.Reduction == LayerMean && len(m.LayerDepths()) > 1:
		return answer.StandardDepths
	default:
		return answer.MeasuredLevels
	}
}

func isStandard(depth float64) bool {
	_, found := slices.BinarySearch(ocean.StandardDepths, depth)
	return found
}

// LayerDepths returns the standard depths of a layer's mean, or nil when a bound is not one of them.
func (m Measure) LayerDepths() []float64 {
	bottom := m.Bottom
	if math.IsInf(bottom, 1) {
		bottom = ocean.OpenLayerBottom
	}
	first, last := slices.Index(ocean.StandardDepths, m.Top), slices.Index(ocean.StandardDepths, bottom)
	if first < 0 || last < first {
		return nil
	}
	return ocean.StandardDepths[first : last+1]
}
