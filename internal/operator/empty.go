package operator

import (
	"cmp"
	"context"
	"slices"

	"floatchat/internal/intent"
	"floatchat/internal/query"
)

// Cause is the first filter that left no profile.
type Cause int

// The causes of an empty result, in the order in which they are tried.
const (
	NothingLoaded Cause = iota
	NoSuchFloat
	NothingThere
	NothingThen
	NothingMatches // the cycles, sensors, institutions or exclusions
	NoSensor
	NoneInMode
	AllRemoved
	NoValue // at that depth, or of that derived variable
	NoBaseline
	NonePass // the conditions
	// NoReference is a search for profiles like one that is not loaded, or has too few values.
	NoReference
)

// Emptiness says why a result is empty.
type Emptiness struct {
	Cause Cause
	// Before is the profiles that were left before the filter at fault.
	Before query.Group
	// Nearest is the closest profile to a place that has none, or nil.
	Nearest *query.Row
	// Newest is the last profile there that should give the values, when the period has none, or nil.
	Newest *query.Row
	// Reach is set for NoValue at a depth.
	Reach *Reach
}

type sieve struct {
	cause  Cause
	sample query.Sample
}

// sieves returns the sample again and again, with one more kind of filter each time.
func sieves(branches []Branch) []sieve {
	in, all := branches[0].Intent, union(branches)
	var steps []sieve
	add := func(cause Cause, sample query.Sample) { steps = append(steps, sieve{cause, sample}) }

	s := query.Sample{Selection: query.Selection{Regions: all.Regions}}
	add(NothingLoaded, s)
	s.Intent.Floats = in.Floats
	add(NoSuchFloat, s)
	s.Intent.Places = all.Intent.Places
	add(NothingThere, s)
	s.Intent.Periods, s.Intent.Months = all.Intent.Periods, in.Months
	add(NothingThen, s)
	if s = all; branches[0].Found != nil { // A search finds nothing when another filter leaves it nothing.
		s.Only, s.Computed = query.Scratch{}, nil
	}
	add(NothingMatches, s)

	// With one variable every sensor that it needs must be there. With several, any will do.
	require := func(reduction query.Reduction) {
		s.AnyOf, s.AllOf = nil, nil
		for _, sensor := range usedSensors(in) {
			s.AnyOf = append(s.AnyOf, query.Whole(sensor, reduction))
		}
		if len(in.Variables) < 2 || in.Statistic == intent.Correlation {
			s.AnyOf, s.AllOf = nil, s.AnyOf
		}
	}
	require(query.SampledLevels)
	add(NoSensor, s)
	s.Intent.DataModes = in.DataModes
	add(NoneInMode, s)
	require(query.GoodLevels)
	add(AllRemoved, s)

	own := branches[0].Sample
	s.AnyOf, s.AllOf = slices.Clone(own.AnyOf), slices.Clone(own.AllOf)
	for _, test := range own.Tests {
		s.AllOf = append(s.AllOf, test.Measure)
	}
	withAnomalies := s
	s.AnyOf, s.AllOf = withoutAnomaly(s.AnyOf), withoutAnomaly(s.AllOf)
	add(NoValue, s)
	add(NoBaseline, withAnomalies)
	return steps
}

func explainEmpty(ctx context.Context, env *Env, branches []Branch) (*Emptiness, error) {
	empty := &Emptiness{Cause: NonePass}
	var before query.Sample
	for _, step := range sieves(branches) {
		left, err := Total(ctx, env, step.sample, query.Aggregation{Floats: true})
		if err != nil {
			return nil, err
		}
		if left.Profiles == 0 {
			empty.Cause = step.cause
			break
		}
		empty.Before, before = left, step.sample
	}
	var err error
	switch in := branches[0].Intent; {
	case empty.Cause != NothingLoaded && in.Searches() && in.Similar.Profile != nil && branches[0].Found.Reference == nil:
		empty.Cause = NoReference
	case empty.Cause == NoValue:
		var reaches []*Reach
		reaches, err = findReaches(ctx, env, branches[0])
		empty.Reach = cmp.Or(reaches...)
	case empty.Cause == NothingThen:
		empty.Newest, err = newestWithValues(ctx, env, branches)
	case empty.Cause == NothingThere && len(in.Places) > 0 && in.Places[0].Near != nil:
		var rows []query.Row
		if rows, err = Collect(ctx, env, before, query.Listing{By: intent.OrderByDistance, From: in.Places[0].Near.Point(), Limit: 1}); len(rows) > 0 {
			empty.Nearest = &rows[0]
		}
	}
	return empty, err
}

func newestWithValues(ctx context.Context, env *Env, branches []Branch) (*query.Row, error) {
	in := branches[0].Intent
	in.Places, in.Periods, in.Months = union(branches).Intent.Places, nil, nil
	sample, err := WithSensors(ctx, env, in)
	if err != nil {
		return nil, err
	}
	rows, err := Collect(ctx, env, sample, query.Listing{By: intent.OrderByTime, Descending: true, Limit: 1})
	if len(rows) == 0 {
		return nil, err
	}
	return &rows[0], err
}
