package browse

import (
	"cmp"
	"context"
	"math"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/fault"
	"floatchat/internal/query"
)

const (
	// MaxScan is the most profiles whose levels are read to fill one page, or to count a list.
	MaxScan = 5000
	// levelsAtOnce bounds the memory that unpacked levels take, to about 70 MB.
	levelsAtOnce = 2500
)

func (p position) after(other position) bool {
	return cmp.Or(cmp.Compare(p.key, other.key), cmp.Compare(p.sensor, other.sensor), cmp.Compare(p.level, other.level)) > 0
}

// eachWithLevels calls each with the profiles that exist, in the order of their IDs when ids is sorted.
func (v view) eachWithLevels(ctx context.Context, ids []argo.ID, each func(argo.Profile)) error {
	for some := range slices.Chunk(ids, levelsAtOnce) {
		profiles, err := v.Profiles(ctx, some)
		if err != nil {
			return err
		}
		slices.SortFunc(profiles, func(a, b argo.Profile) int { return cmp.Compare(a.Main().ID(), b.Main().ID()) })
		for _, profile := range profiles {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			each(profile)
		}
	}
	return nil
}

// MeasurementsOfProfiles returns a page of each profile's measurements. A profile that has gone has an empty one.
func (b *Browser) MeasurementsOfProfiles(ctx context.Context, ids []argo.ID, sieve Sieve, window Window) (map[argo.ID]*Page[Measurement], error) {
	after, err := measurementList.start(window)
	if err != nil {
		return nil, err
	}
	pages := make(map[argo.ID]*Page[Measurement], len(ids))
	for _, id := range ids {
		pages[id] = newPage[Measurement](nil, window, counted(0))
	}
	return look(ctx, b, func(ctx context.Context, v view) (map[argo.ID]*Page[Measurement], error) {
		return pages, v.eachWithLevels(ctx, ids, func(profile argo.Profile) {
			var kept []Measurement
			total := 0
			for m := range sieve.measurements(profile) {
				total++
				if len(kept) <= window.First && m.position.after(after) {
					kept = append(kept, m)
				}
			}
			pages[profile.Main().ID()] = newPage(kept, window, counted(total))
		})
	})
}

// MeasurementPage is a page of measurements, with the profiles that they belong to.
type MeasurementPage struct {
	*Page[Measurement]
	Profiles map[argo.ID]Profile
}

// Measurements lists the measurements of the located profiles that pass a filter. Either filter may be nil.
// A page that MaxScan profiles do not fill ends there, with a cursor from which to go on.
func (b *Browser) Measurements(ctx context.Context, profiles *ProfileFilter, filter *MeasurementFilter, window Window) (MeasurementPage, error) {
	after, windowErr := measurementList.start(window)
	sieve, filterErr := filter.Sieve()
	if err := cmp.Or(windowErr, filterErr); err != nil {
		return MeasurementPage{}, err
	}
	profiles = profiles.carrying(filter)
	count := func(ctx context.Context) (int, error) {
		return look(ctx, b, func(ctx context.Context, v view) (int, error) { return v.countMeasurements(ctx, profiles, sieve) })
	}
	return look(ctx, b, func(ctx context.Context, v view) (MeasurementPage, error) {
		selection, err := v.selection(ctx, profiles)
		if err != nil {
			return MeasurementPage{}, err
		}
		s := scan{sieve: sieve, after: after, wanted: window.First + 1, profiles: map[argo.ID]Profile{}}
		if err := s.run(ctx, v, selection); err != nil {
			return MeasurementPage{}, err
		}
		page := MeasurementPage{newPage(s.found, window, count), map[argo.ID]Profile{}}
		for _, m := range page.Nodes {
			page.Profiles[m.ProfileID()] = s.profiles[m.ProfileID()]
		}
		if s.gaveUpAfter != 0 {
			page.PageInfo.HasNextPage = true
			page.PageInfo.EndCursor = measurementList.cursor(position{key: int64(s.gaveUpAfter), sensor: math.MaxInt32})
		}
		return page, nil
	})
}

// carrying spares a search for one sensor the profiles that lack it.
func (f *ProfileFilter) carrying(measurements *MeasurementFilter) *ProfileFilter {
	if measurements == nil || len(measurements.Variables) != 1 {
		return f
	}
	narrowed := *cmp.Or(f, &ProfileFilter{})
	narrowed.Sensors = slices.Concat(narrowed.Sensors, measurements.Variables)
	return &narrowed
}

// scan searches a selection's profiles, in order, for the measurements that follow a position.
type scan struct {
	sieve  Sieve
	after  position
	wanted int

	found    []Measurement
	profiles map[argo.ID]Profile
	// gaveUpAfter is the last profile read, when there may be more.
	gaveUpAfter argo.ID
}

func (s *scan) run(ctx context.Context, v view, selection query.Selection) error {
	last := argo.ID(max(0, s.after.key-1)) // the cursor's own profile may have more
	// Most pages fill from a few profiles, so the steps start small.
	for step := 16; len(s.profiles) < MaxScan; step *= 4 {
		step = min(step, MaxScan-len(s.profiles))
		profiles, err := v.marked(v.ListProfiles(ctx, selection, last, step))
		if err != nil {
			return err
		}
		for _, profile := range profiles {
			last = profile.Key.ID()
			s.profiles[last] = profile
		}
		if err := v.eachWithLevels(ctx, idsOf(profiles), s.take); err != nil || len(s.found) == s.wanted || len(profiles) < step {
			return err
		}
	}
	s.gaveUpAfter = last
	return nil
}

func (s *scan) take(profile argo.Profile) {
	if len(s.found) == s.wanted {
		return
	}
	for m := range s.sieve.measurements(profile) {
		if m.position.after(s.after) {
			if s.found = append(s.found, m); len(s.found) == s.wanted {
				return
			}
		}
	}
}

func (v view) countMeasurements(ctx context.Context, filter *ProfileFilter, sieve Sieve) (int, error) {
	selection, err := v.selection(ctx, filter)
	if err != nil {
		return 0, err
	}
	profiles, err := v.ListProfiles(ctx, selection, 0, MaxScan+1)
	if err != nil {
		return 0, err
	}
	if len(profiles) > MaxScan {
		return 0, fault.Invalid("Measurements are counted in at most %d profiles, and more than that match.", MaxScan).
			Suggest("Narrow the profiles filter.", "Leave totalCount out.")
	}
	total := 0
	err = v.eachWithLevels(ctx, idsOf(profiles), func(profile argo.Profile) {
		for range sieve.measurements(profile) {
			total++
		}
	})
	return total, err
}

func idsOf(profiles []Profile) []argo.ID {
	ids := make([]argo.ID, len(profiles))
	for i, profile := range profiles {
		ids[i] = profile.Key.ID()
	}
	return ids
}
