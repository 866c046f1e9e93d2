package datasync

import (
	"context"
	"maps"
	"math"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/gdac"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/slicex"
)

// Missing counts the located profiles that the newest known index lists for a resolved Intent, and the store lacks.
// It goes by all that an index tells: place, time, float, cycle, direction and biogeochemical sensors.
// It uses no network, and returns nil when no index is known.
func (s *Syncer) Missing(ctx context.Context, in intent.Intent) (*Missing, error) {
	q, err := s.questionOf(in)
	if err != nil {
		return nil, err
	}
	kind := argo.Core
	if q.biogeochemical {
		kind = argo.Synthetic
	}
	index := s.cache.Known(kind)
	if index == nil {
		return nil, nil
	}
	defer index.Close()

	missing := &Missing{IndexDate: index.Date, Selections: []Selection{}}
	var listed, stored floatCounts
	lacking := make([]int, len(q.places))
	err = q.scan(ctx, index, &filter{}, func(e *gdac.Entry, place int) {
		missing.Listed, lacking[place] = missing.Listed+1, lacking[place]+1
		listed.add(e)
	})
	if err != nil || missing.Listed == 0 {
		return missing, err
	}
	present, err := s.store.PresentProfiles(ctx, slices.Collect(maps.Keys(listed.totals())), q.biogeochemical)
	if err != nil {
		return nil, err
	}
	// Reading the stored floats' rows again is quicker than keeping millions of rows.
	if slices.Sort(present); len(present) > 0 {
		err = q.scan(ctx, index, &filter{floats: slices.Compact(slicex.Map(present, argo.ID.WMO))}, func(e *gdac.Entry, place int) {
			if has(present, e.Item.ID()) {
				lacking[place]--
				stored.add(e)
			}
		})
	}
	for wmo, count := range listed.totals() {
		if count > stored.totals()[wmo] {
			missing.Floats++
		}
	}
	for i, place := range q.places {
		if missing.Profiles += lacking[i]; lacking[i] > 0 {
			missing.Selections = append(missing.Selections, place.selection)
		}
	}
	return missing, err
}

// question is what an index can tell of an Intent.
type question struct {
	places   []askedPlace
	excluded []*filter
	months   []int
	cycles   *intent.Cycles
	// direction is empty for both.
	direction      argo.Direction
	biogeochemical bool
	sensors        gdac.Sensors
}

type askedPlace struct {
	filter
	selection Selection
}

func (s *Syncer) questionOf(in intent.Intent) (*question, error) {
	q := &question{months: in.Months, cycles: in.Cycles, direction: in.Direction}
	q.needSensors(in)
	places := in.Places
	if len(places) == 0 {
		places = []intent.Place{{}}
	}
	for _, place := range places {
		areas, err := areasOf(place, s.places)
		if err != nil {
			return nil, err
		}
		f := filter{areas: areas, periods: periodsOf(in.Periods), floats: floatNumbers(in.Floats)}
		q.places = append(q.places, askedPlace{f, covering(in, place.Region, areas, q.biogeochemical)})
	}
	if x := in.Exclude; x != nil {
		for _, place := range x.Places {
			areas, err := areasOf(place, s.places)
			if err != nil {
				return nil, err
			}
			q.excluded = append(q.excluded, &filter{areas: areas})
		}
		if len(x.Periods) > 0 {
			q.excluded = append(q.excluded, &filter{periods: periodsOf(x.Periods)})
		}
		if len(x.Floats) > 0 {
			q.excluded = append(q.excluded, &filter{floats: floatNumbers(x.Floats)})
		}
	}
	return q, nil
}

func periodsOf(asked []intent.Period) (periods []period) {
	for _, p := range asked {
		periods = append(periods, periodOf(p))
	}
	return periods
}

// needSensors takes those without which a profile would add nothing to the answer.
func (q *question) needSensors(in intent.Intent) {
	needed := slices.Clone(in.Sensors)
	for _, condition := range in.Conditions {
		needed = append(needed, condition.Variable)
	}
	var each []gdac.Sensors
	for _, variable := range slices.Concat(needed, in.Variables) {
		var sensors gdac.Sensors
		for _, parameter := range variable.Entry().Needs {
			sensors |= gdac.SensorOf(parameter)
		}
		each = append(each, sensors)
	}
	for _, sensors := range each[:len(needed)] {
		q.sensors |= sensors
	}
	variables := each[len(needed):]
	if len(variables) == 1 {
		q.sensors |= variables[0]
	}
	q.biogeochemical = in.Biogeochemical || q.sensors != 0 || len(variables) > 0 && !slices.Contains(variables, 0)
}

// scan passes on each entry that the question takes in, with the first of its places that holds it.
// It reads only the blocks that within touches.
func (q *question) scan(ctx context.Context, index *gdac.Index, within *filter, each func(e *gdac.Entry, place int)) error {
	touched := func(block *gdac.Block) bool {
		return within.touches(block) && slices.ContainsFunc(q.places, func(p askedPlace) bool { return p.touches(block) })
	}
	return index.Scan(ctx, touched, func(e *gdac.Entry) {
		for i := range q.places {
			if q.places[i].holds(e) {
				if q.admits(e) {
					each(e, i)
				}
				return
			}
		}
	})
}

func (q *question) admits(e *gdac.Entry) bool {
	if !e.Located() || e.Garbled || e.Sensors&q.sensors != q.sensors || !inMonths(q.months, e.Taken) {
		return false
	}
	if q.cycles != nil || q.direction != "" {
		key := e.Item.ID().Key()
		if c := q.cycles; c != nil && (key.Cycle < c.Min || c.Max != nil && key.Cycle > *c.Max) || q.direction != "" && key.Direction != q.direction {
			return false
		}
	}
	return !slices.ContainsFunc(q.excluded, func(f *filter) bool { return f.holds(e) })
}

// covering returns a selection that takes in one place of an Intent, whose region is the first of its areas.
func covering(in intent.Intent, region string, areas []area, biogeochemical bool) Selection {
	s := Selection{Region: region, Floats: in.Floats, Biogeochemical: biogeochemical}
	if region != "" {
		areas = areas[1:]
	}
	if len(areas) > 0 {
		if s.Box = &areas[0].bounds; areas[0].inside != nil {
			b := areas[0].bounds
			s.Box = &geo.Box{West: math.Floor(b.West*10) / 10, South: math.Floor(b.South*10) / 10, East: math.Ceil(b.East*10) / 10, North: math.Ceil(b.North*10) / 10}
		}
	}
	for i, p := range in.Periods {
		if i == 0 || p.Start == nil || s.Since != nil && p.Start.Before(s.Since.Time) {
			s.Since = p.Start
		}
		if i == 0 || p.End == nil || s.Until != nil && p.End.After(s.Until.Time) {
			s.Until = p.End
		}
	}
	s.Everything = !s.Narrowed()
	return s
}
