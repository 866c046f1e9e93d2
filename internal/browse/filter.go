package browse

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// ProfileFilter chooses located profiles. Its fields mean what an Intent's do, and several places or periods are a union.
type ProfileFilter struct {
	Places        []intent.Place
	Periods       []intent.Period
	Months        []int
	Floats        []string
	Cycles        *intent.Cycles
	Direction     argo.Direction
	DataModes     []intent.DataMode
	Sensors       []catalog.Variable
	Institutions  []string
	PlatformTypes []string
}

// resolve checks the filter, which may be nil, and returns it as an Intent with its defaults filled in.
func (f *ProfileFilter) resolve() (intent.Intent, error) {
	f = cmp.Or(f, &ProfileFilter{})
	resolved, _, err := intent.Resolve(intent.Intent{
		Subject: intent.Profiles, Places: f.Places, Periods: f.Periods, Months: f.Months, Floats: f.Floats,
		Cycles: f.Cycles, Direction: f.Direction, DataModes: f.DataModes, Sensors: f.Sensors,
		Institutions: f.Institutions, PlatformTypes: f.PlatformTypes,
	}, time.Time{}) // no field of a filter is relative to now
	return resolved, err
}

// isSet reports whether any field narrows the list. An empty list does not.
func (f *ProfileFilter) isSet() bool {
	if f == nil {
		return false
	}
	for _, field := range reflect.ValueOf(*f).Fields() {
		if !field.IsZero() && (field.Kind() != reflect.Slice || field.Len() > 0) {
			return true
		}
	}
	return false
}

// MeasurementFilter chooses among a profile's measurements.
type MeasurementFilter struct {
	Variables       []catalog.Variable
	Depth           *intent.Depth
	Quality         argo.Quality
	IncludeRejected bool
}

// Sieve is a checked MeasurementFilter, in a form that can be compared.
type Sieve struct {
	sensors         uint64 // a bit for each of catalog.Sensors
	top, bottom     float64
	axis            ocean.Axis // empty for any depth
	quality         argo.Quality
	includeRejected bool
}

// Sieve checks the filter, which may be nil.
func (f *MeasurementFilter) Sieve() (Sieve, error) {
	f = cmp.Or(f, &MeasurementFilter{})
	asIntent := intent.Intent{Subject: intent.Profiles, Variables: f.Variables, Quality: f.Quality}
	if f.Depth != nil {
		asIntent.Depths = []intent.Depth{*f.Depth}
	}
	if err := intent.Validate(asIntent); err != nil {
		return Sieve{}, err
	}
	s := Sieve{quality: cmp.Or(f.Quality, argo.Standard), includeRejected: f.IncludeRejected}
	for _, variable := range f.Variables {
		i := slices.Index(catalog.Sensors(), variable.Entry())
		if i < 0 {
			return s, fault.Invalid("No sensor measures %s, so it has no measurements.", variable).
				Suggest("Use analyze with the subject PROFILES, which derives it for each profile.")
		}
		s.sensors |= 1 << i
	}
	if f.Depth == nil {
		return s, nil
	}
	if f.Depth.IsLevel() {
		return s, fault.Invalid("Floats seldom measure at exactly %g, so the depth must be a layer.", f.Depth.Min).
			Suggest("Give a max that is greater than min.", "Use analyze, which interpolates to a level.")
	}
	s.top, s.bottom, s.axis = f.Depth.Min, *cmp.Or(f.Depth.Max, new(math.Inf(1))), cmp.Or(f.Depth.Unit, ocean.Metres)
	if s.top == 0 {
		s.top = math.Inf(-1) // a calibrated pressure near the surface can be slightly negative
	}
	return s, nil
}

func (s Sieve) wants(sensor int) bool { return s.sensors == 0 || s.sensors&(1<<sensor) != 0 }

func (s Sieve) passes(m Measurement) bool {
	switch {
	case !m.Good && !s.includeRejected:
		return false
	case s.axis == ocean.Metres:
		return m.Depth >= s.top && m.Depth <= s.bottom
	case s.axis == ocean.Decibars:
		// The bounds are rounded as the file's pressures were, so that 10.1 takes in a level at 10.1.
		return m.Pressure >= float32(s.top) && m.Pressure <= float32(s.bottom)
	}
	return true
}
