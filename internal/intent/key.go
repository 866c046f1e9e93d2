package intent

import (
	"cmp"
	"encoding/json"
	"slices"

	"floatchat/internal/slicex"
)

// Key returns text that is the same for resolved Intents that give the same result, whatever their charts.
// An order counts only where the result shows it, and a label only where it names a row.
func (in Intent) Key() string {
	in.Chart, in.ChartStyle, in.Active, in.Recent = "", nil, false, in.Recent && in.Gridded() // Of floats, the last two have become periods.
	method := in.Method.Science()
	in.Method = nil
	if len(in.Places) == 1 {
		in.Places = unlabelledPlaces(in.Places)
	}
	if in.Periods = slicex.Map(in.Periods, sortedMonths); !in.ComparesPeriods() {
		in.Periods = unlabelledPeriods(in.Periods)
	}
	if !in.Lists() { // A list has a column for each condition.
		in.Conditions = unordered(in.Conditions)
	}
	if !in.GroupedBy(ByFloat) && (in.Subject != Floats || !in.Lists()) {
		in.Floats = sorted(in.Floats)
	}
	in.Months, in.Sensors, in.Flags = sorted(in.Months), sorted(in.Sensors), sorted(in.Flags)
	in.Institutions, in.PlatformTypes, in.DataModes = sorted(in.Institutions), sorted(in.PlatformTypes), sorted(in.DataModes)
	if s := in.Similar; s != nil {
		in.Similar = &Similarity{Profile: s.Profile, Traits: s.Traits, Count: s.Count}
	}
	if in.Exclude != nil {
		x := Exclusions{
			Places: unordered(unlabelledPlaces(in.Exclude.Places)), Periods: unordered(unlabelledPeriods(in.Exclude.Periods)),
			Floats: sorted(in.Exclude.Floats), Sensors: sorted(in.Exclude.Sensors),
			Institutions: sorted(in.Exclude.Institutions), PlatformTypes: sorted(in.Exclude.PlatformTypes),
		}
		if in.Exclude = &x; encoded(x) == "{}" {
			in.Exclude = nil
		}
	}
	return encoded([]any{in, method})
}

// SelectionKey returns text that is the same for resolved Intents whose filters keep the same profiles, before any value is looked at.
func (in Intent) SelectionKey() string {
	in.Subject, in.Variables, in.Statistic, in.OtherStatistics, in.Depths, in.Conditions = "", nil, "", nil, nil, nil
	in.Quality, in.DataModes, in.Flags, in.Method, in.ComparePrevious = "", nil, nil, nil, false
	in.GroupBy, in.Order, in.Limit, in.Anomaly, in.Report = nil, nil, nil, false, ""
	in.AnomalyBaseline, in.ShowAtlas = "", false
	return in.Key()
}

func encoded(value any) string {
	text, _ := json.Marshal(value) // A valid Intent's numbers are finite.
	return string(text)
}

func sorted[T cmp.Ordered](items []T) []T { return slices.Compact(slices.Sorted(slices.Values(items))) }

func unordered[T any](items []T) []T {
	return slices.SortedFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(encoded(a), encoded(b)) })
}

func sortedMonths(p Period) Period {
	p.Months = sorted(p.Months)
	return p
}

func unlabelledPlaces(places []Place) []Place {
	return slicex.Map(places, func(p Place) Place {
		p.Label = ""
		return p
	})
}

func unlabelledPeriods(periods []Period) []Period {
	return slicex.Map(periods, func(p Period) Period {
		p.Label = ""
		return sortedMonths(p)
	})
}
