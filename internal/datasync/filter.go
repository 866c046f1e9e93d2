package datasync

import (
	"cmp"
	"slices"
	"strconv"

	"floatchat/internal/fault"
	"floatchat/internal/gazetteer"
	"floatchat/internal/gdac"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

// filter tests an index's entries as a question tests stored profiles.
type filter struct {
	// An entry must lie in all the areas, and in any of the periods.
	areas   []area
	periods []period
	floats  []int64 // ascending
}

// area is one part of a place.
type area struct {
	// Either seas is set, or bounds is, with inside to narrow it.
	seas   *[256]bool
	bounds geo.Box
	inside func(geo.Point) bool
}

type period struct {
	start, end int64
	months     []int
}

func filterOf(s Selection, places *gazetteer.Gazetteer) (*filter, error) {
	f := &filter{floats: floatNumbers(s.Floats)}
	if s.Since != nil || s.Until != nil {
		f.periods = []period{periodOf(intent.Period{Start: s.Since, End: s.Until})}
	}
	if s.Region != "" {
		_, place, err := findPlace(s.Region, places)
		if err != nil {
			return nil, err
		}
		if near := place.Near; near != nil {
			place.Near = &intent.Near{Latitude: near.Latitude, Longitude: near.Longitude, RadiusKm: cmp.Or(near.RadiusKm, new(townRadiusKm))}
		}
		if f.areas, err = areasOf(place, places); err != nil {
			return nil, err
		}
	}
	if s.Box != nil {
		f.areas = append(f.areas, area{bounds: *s.Box})
	}
	return f, nil
}

func floatNumbers(wmos []string) []int64 {
	var numbers []int64
	for _, wmo := range wmos {
		number, _ := strconv.ParseInt(wmo, 10, 64)
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	return numbers
}

func periodOf(p intent.Period) period {
	bounds := period{start: 1, end: 1 << 32, months: p.Months} // An entry with no time is in no period.
	if p.Start != nil {
		bounds.start = max(p.Start.Unix(), 1)
	}
	if p.End != nil {
		bounds.end = p.End.Unix()
	}
	return bounds
}

func (p period) holds(taken gdac.Stamp) bool {
	return int64(taken) >= p.start && int64(taken) < p.end && inMonths(p.months, taken)
}

func inMonths(months []int, taken gdac.Stamp) bool {
	return len(months) == 0 || slices.Contains(months, int(taken.Time().Month()))
}

func areasOf(place intent.Place, places *gazetteer.Gazetteer) (areas []area, err error) {
	shaped := func(shape *geo.Shape) area {
		return area{bounds: shape.Bounds(), inside: func(p geo.Point) bool { return shape.Contains(p.Latitude, p.Longitude) }}
	}
	switch region, found := places.Region(place.Region); {
	case place.Region == "":
	case !found:
		return nil, fault.Invalid("There is no region named %q.", place.Region)
	case region.Shape != nil:
		areas = append(areas, shaped(region.Shape))
	default:
		seas := new([256]bool)
		for _, sea := range region.Seas {
			seas[sea] = true
		}
		areas = append(areas, area{seas: seas})
	}
	if place.Box != nil {
		areas = append(areas, area{bounds: *place.Box})
	}
	if near := place.Near; near != nil && near.RadiusKm != nil {
		areas = append(areas, area{bounds: geo.BoxAround(near.Point(), *near.RadiusKm), inside: func(p geo.Point) bool {
			return geo.DistanceKm(near.Point(), p) <= *near.RadiusKm
		}})
	}
	if line := place.Line; line != nil {
		path, radius := geo.NewPath(line.Points), *cmp.Or(line.RadiusKm, new(townRadiusKm))
		areas = append(areas, area{bounds: path.Bounds(radius), inside: func(p geo.Point) bool {
			off, _ := path.Nearest(p)
			return off <= radius
		}})
	}
	if shape := place.Shape(); shape != nil {
		areas = append(areas, shaped(shape))
	}
	return areas, nil
}

func (a *area) holds(e *gdac.Entry) bool {
	if a.seas != nil {
		return a.seas[e.Sea]
	}
	p, ok := e.Position()
	return ok && a.bounds.Contains(p.Latitude, p.Longitude) && (a.inside == nil || a.inside(p))
}

func (a *area) touches(block *gdac.Block) bool {
	if a.seas != nil {
		return slices.ContainsFunc(block.Seas, func(sea geo.SeaID) bool { return a.seas[sea] })
	}
	// Two stretches of longitude overlap when one holds the other's west end. Latitude is left out of that test.
	mine, its := a.bounds, block.Bounds
	return mine.South <= its.North && mine.North >= its.South && (mine.Contains(mine.South, its.West) || its.Contains(its.South, mine.West))
}

func (f *filter) holds(e *gdac.Entry) bool {
	if len(f.periods) > 0 && !slices.ContainsFunc(f.periods, func(p period) bool { return p.holds(e.Taken) }) {
		return false
	}
	if len(f.floats) > 0 {
		if _, found := slices.BinarySearch(f.floats, e.Item.ID().WMO()); !found {
			return false
		}
	}
	for i := range f.areas {
		if !f.areas[i].holds(e) {
			return false
		}
	}
	return true
}

// touches is false only for a block in which the filter holds no entry.
func (f *filter) touches(block *gdac.Block) bool {
	overlaps := func(p period) bool { return int64(block.Latest) >= p.start && int64(block.Earliest) < p.end }
	if len(f.periods) > 0 && !slices.ContainsFunc(f.periods, overlaps) {
		return false
	}
	if next, _ := slices.BinarySearch(f.floats, block.LowestWMO); len(f.floats) > 0 && (next == len(f.floats) || f.floats[next] > block.HighestWMO) {
		return false
	}
	return !slices.ContainsFunc(f.areas, func(a area) bool { return !a.touches(block) })
}
