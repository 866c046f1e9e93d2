package operator

import (
	"cmp"
	"context"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/fault"
	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// Filter selects the profiles of one branch. Later steps apply its conditions within their own SQL.
type Filter struct{ Branch intent.Intent }

// Kind implements Operator.
func (Filter) Kind() answer.OperatorKind { return answer.FilterOperator }

// Describe implements Operator.
func (f Filter) Describe() string {
	plain := f.Branch
	plain.ComparePrevious = false
	return phrase.Join("Select the located profiles", phrase.English.Where(plain))
}

// Run implements Operator.
func (f Filter) Run(ctx context.Context, env *Env, _ []*Output) (*Output, error) {
	selection, err := Select(ctx, env.Data, env.Gazetteer, f.Branch)
	if err != nil {
		return nil, err
	}
	// "Latest" is a relative word, and so never looks past the clock.
	if order := f.Branch.Order; order != nil && order.By == intent.OrderByTime && order.Descending && len(f.Branch.Periods) == 0 {
		selection.Intent.Periods = []intent.Period{{End: intent.At(env.Now)}}
	}
	sample := query.Sample{Selection: selection}
	all, err := Total(ctx, env, matching(sample), query.Aggregation{})
	return &Output{Size: all.Profiles, Branches: []Branch{{Intent: f.Branch, Sample: sample}}}, err
}

// matching returns the profiles in a sample's place and period, whether or not they have its values.
func matching(sample query.Sample) query.Sample {
	sample.Intent.DataModes = nil
	return query.Sample{Selection: sample.Selection, Computed: sample.Computed}
}

// Select resolves the regions and lines that an Intent names. An unknown one gives an INVALID_INPUT error.
func Select(ctx context.Context, data query.Snapshot, places *gazetteer.Gazetteer, in intent.Intent) (query.Selection, error) {
	selection := query.Selection{Intent: in, Regions: map[string]query.Region{}}
	for _, place := range in.AllPlaces() {
		if line := place.Line; line != nil {
			path := geo.NewPath(line.Points)
			members, err := membersOf(ctx, data, path.Bounds(*line.RadiusKm), func(latitude, longitude float64) bool {
				off, _ := path.Nearest(geo.Point{Latitude: latitude, Longitude: longitude})
				return off <= *line.RadiusKm
			})
			if err != nil {
				return selection, err
			}
			selection.Regions[query.LineRegion(line)] = query.Region{Members: members}
		}
		if _, done := selection.Regions[place.Region]; done || place.Region == "" {
			continue
		}
		region, err := findRegion(places, place.Region)
		if err != nil {
			return selection, err
		}
		resolved := query.Region{Seas: region.Seas}
		if region.Shape != nil {
			if resolved.Members, err = membersOf(ctx, data, region.Shape.Bounds(), region.Shape.Contains); err != nil {
				return selection, err
			}
		}
		selection.Regions[place.Region] = resolved
	}
	return selection, nil
}

func findRegion(places *gazetteer.Gazetteer, name string) (gazetteer.Region, error) {
	region, found := places.Region(name)
	if !found {
		return region, fault.Invalid("There is no region named %q.", name).
			Suggest(`Use the usual English name of a sea or ocean, such as "Arabian Sea", or give a box.`)
	}
	return region, nil
}

// NameRegions returns the Intent with each region under its usual name.
func NameRegions(places *gazetteer.Gazetteer, in intent.Intent) (intent.Intent, error) {
	var failure error
	rename := func(original []intent.Place) []intent.Place {
		renamed := slices.Clone(original)
		for i, place := range renamed {
			if place.Region != "" {
				region, err := findRegion(places, place.Region)
				renamed[i].Region, failure = region.Name, cmp.Or(failure, err)
			}
		}
		return renamed
	}
	in.Places = rename(in.Places)
	if in.Exclude != nil {
		in.Exclude = new(*in.Exclude)
		in.Exclude.Places = rename(in.Exclude.Places)
	}
	return in, failure
}

func membersOf(ctx context.Context, data query.Snapshot, bounds geo.Box, contains func(latitude, longitude float64) bool) (query.Scratch, error) {
	candidates := query.Sample{Selection: query.Selection{Intent: intent.Intent{Places: []intent.Place{{Box: &bounds}}}}}
	var inside []argo.ID
	err := data.List(ctx, candidates, query.Listing{}, func(row query.Row) error {
		if contains(row.Latitude, row.Longitude) {
			inside = append(inside, row.ID)
		}
		return nil
	})
	if err != nil {
		return query.Scratch{}, err
	}
	return scratchOf(ctx, data, inside)
}

func scratchOf(ctx context.Context, data query.Snapshot, ids []argo.ID) (query.Scratch, error) {
	scratch, err := data.NewScratch(ctx, nil)
	if err != nil {
		return scratch, err
	}
	return scratch, data.Fill(ctx, scratch, func(yield func(argo.ID, []float32) bool) {
		for _, id := range ids {
			if !yield(id, nil) {
				return
			}
		}
	})
}

// Recent finds the newest 30 days of the data that matches. Its one branch is the Intent with that as its period.
// It runs before the rest of the plan is built, since the plan's filters depend on it.
type Recent struct{ Intent intent.Intent }

// Kind implements Operator.
func (Recent) Kind() answer.OperatorKind { return answer.FilterOperator }

// Describe implements Operator.
func (Recent) Describe() string { return "Find the newest data that matches" }

// Run implements Operator.
func (r Recent) Run(ctx context.Context, env *Env, _ []*Output) (*Output, error) {
	narrowed := r.Intent
	if narrowed.Periods = slices.Clone(narrowed.Periods); len(narrowed.Periods) == 0 {
		narrowed.Periods = []intent.Period{{}}
	}
	for i, period := range narrowed.Periods {
		if (period.End == nil || period.End.After(env.Now)) && (period.Start == nil || period.Start.Before(env.Now)) {
			period.End = intent.At(env.Now)
		}
		newest, err := r.newest(ctx, env, period)
		if err != nil {
			return nil, err
		}
		if !newest.IsZero() {
			end := newest.Truncate(24*time.Hour).AddDate(0, 0, 1)
			if start := end.AddDate(0, 0, -intent.RecentDays); period.Start == nil || start.After(period.Start.Time) {
				period.Start = intent.At(start)
			}
			if period.End == nil || end.Before(period.End.Time) {
				period.End = intent.At(end)
			}
			period.Label = ""
		}
		narrowed.Periods[i] = period
	}
	return &Output{Size: len(narrowed.Periods), Branches: []Branch{{Intent: narrowed}}}, nil
}

func (r Recent) newest(ctx context.Context, env *Env, period intent.Period) (newest time.Time, err error) {
	within := r.Intent
	within.Periods, within.ComparePrevious, within.Anomaly = []intent.Period{period}, false, false
	for _, branch := range within.Branches() {
		selection, err := Select(ctx, env.Data, env.Gazetteer, branch)
		if err != nil {
			return newest, err
		}
		all, err := Total(ctx, env, sampleOf(selection), query.Aggregation{})
		if err != nil {
			return newest, err
		}
		if all.Last.After(newest) {
			newest = all.Last
		}
	}
	return newest, nil
}
