package toolset

import (
	"cmp"

	"floatchat/internal/argo"
	"floatchat/internal/browse"
	"floatchat/internal/catalog"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/slicex"
)

// The parts that tools' arguments share. They are flat, which models fill in best and which makes plain flags.

type place struct {
	Region string       `json:"region,omitempty" jsonschema:"A sea or an ocean, as Bay of Bengal. get_catalog lists them."`
	Box    *geo.Box     `json:"box,omitempty" jsonschema:"In degrees. It crosses 180° when west is greater than east."`
	Near   *intent.Near `json:"near,omitempty" jsonschema:"A circle round a point."`
}

func (p place) places() []intent.Place {
	if p == (place{}) {
		return nil
	}
	return []intent.Place{{Region: p.Region, Box: p.Box, Near: p.Near}}
}

type period struct {
	Start *intent.Time `json:"start,omitempty" jsonschema:"The first day, as 2023-06-01."`
	End   *intent.Time `json:"end,omitempty" jsonschema:"The day after the last: 2024-01-01 ends 2023."`
}

func (p period) periods() []intent.Period {
	if p == (period{}) {
		return nil
	}
	return []intent.Period{{Start: p.Start, End: p.End}}
}

type months struct {
	Months []int `json:"months,omitempty" jsonschema:"Calendar months, 1 to 12, of every year."`
}

// scope chooses profiles.
type scope struct {
	place
	period
	months
	Floats []string `json:"floats,omitempty" jsonschema:"WMO numbers."`
}

func (s scope) intent(subject intent.Subject) intent.Intent {
	return intent.Intent{Subject: subject, Places: s.places(), Periods: s.periods(), Months: s.Months, Floats: s.Floats}
}

func (s scope) filter() *browse.ProfileFilter {
	return &browse.ProfileFilter{Places: s.places(), Periods: s.periods(), Months: s.Months, Floats: s.Floats}
}

type depth struct {
	Depth    *float64 `json:"depth,omitempty" jsonschema:"In metres: one level, or with maxDepth the top of a layer."`
	MaxDepth *float64 `json:"maxDepth,omitempty" jsonschema:"The bottom of a layer, in metres."`
}

func (d depth) depths() []intent.Depth {
	if d == (depth{}) {
		return nil
	}
	return []intent.Depth{{Min: orZero(d.Depth), Max: cmp.Or(d.MaxDepth, d.Depth), Unit: ocean.Metres}}
}

type quality struct {
	Quality argo.Quality `json:"quality,omitempty" jsonschema:"STANDARD by default. RESEARCH is delayed mode only, and ALL includes bad values."`
}

// sample is the profiles, and the values of them, that a statistic is taken over.
type sample struct {
	scope
	quality
	Statistic intent.Statistic  `json:"statistic,omitempty" jsonschema:"MEAN by default."`
	GroupBy   []intent.Grouping `json:"groupBy,omitempty" jsonschema:"Gives a row for each."`
	paging
}

func (s sample) of(variables ...catalog.Variable) intent.Intent {
	in := s.intent(intent.Measurements)
	in.Variables, in.Quality, in.Statistic, in.GroupBy = variables, s.Quality, s.Statistic, s.GroupBy
	return in
}

// sensor is a variable that floats measure.
type sensor catalog.Variable

func variablesOf(sensors []sensor) []catalog.Variable {
	return slicex.Map(sensors, func(s sensor) catalog.Variable { return catalog.Variable(s) })
}

const defaultRows, maxRows = 50, 500

type paging struct {
	PageSize *int   `json:"pageSize,omitempty" jsonschema:"The most rows to give, up to 500. The default is 50."`
	Cursor   string `json:"cursor,omitempty" jsonschema:"To go on, repeat the call with its nextCursor here."`
}

func (p paging) size() (int, error) {
	size := *cmp.Or(p.PageSize, new(defaultRows))
	if size < 1 || size > maxRows {
		return 0, fault.Invalid("pageSize is from 1 to %d.", maxRows)
	}
	return size, nil
}

func (p paging) window() (browse.Window, error) {
	size, err := p.size()
	return browse.Window{First: size, After: p.Cursor}, err
}

func orZero[T any](argument *T) T { return *cmp.Or(argument, new(T)) }
