package journal

import (
	"slices"

	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

// Extent is the data that something was made from. It may be too wide, and is never too narrow.
// The zero value is every profile, and no float's facts.
type Extent struct {
	places  []func(Fix) bool
	periods []intent.Period
	months  []int
	floats  map[string]bool

	// Facts are the floats whose facts were read. AllFacts stands for all floats'.
	Facts    []string
	AllFacts bool
}

// Everything is the extent that every change touches.
var Everything = &Extent{AllFacts: true}

// Selected returns the extent of an Intent's places, periods, months and floats.
func Selected(in intent.Intent, places *gazetteer.Gazetteer) *Extent {
	e := &Extent{periods: in.Periods, months: in.Months}
	for _, place := range in.Places {
		e.places = append(e.places, holds(place, places))
	}
	if len(in.Floats) > 0 {
		e.floats = make(map[string]bool, len(in.Floats))
		for _, wmo := range in.Floats {
			e.floats[wmo] = true
		}
	}
	return e
}

func holds(place intent.Place, places *gazetteer.Gazetteer) func(Fix) bool {
	var boxes []geo.Box
	var seas []geo.SeaID
	if place.Region != "" {
		region, _ := places.Region(place.Region)
		if seas = region.Seas; region.Shape != nil {
			boxes = append(boxes, region.Shape.Bounds())
		}
	}
	if place.Box != nil {
		boxes = append(boxes, *place.Box)
	}
	if near := place.Near; near != nil && near.RadiusKm != nil {
		boxes = append(boxes, geo.BoxAround(near.Point(), *near.RadiusKm))
	}
	if line := place.Line; line != nil {
		boxes = append(boxes, geo.NewPath(line.Points).Bounds(*line.RadiusKm))
	}
	if shape := place.Shape(); shape != nil {
		boxes = append(boxes, shape.Bounds())
	}
	var inSea []bool
	if len(seas) > 0 {
		inSea = make([]bool, int(slices.Max(seas))+1)
		for _, sea := range seas {
			inSea[sea] = true
		}
	}
	return func(fix Fix) bool {
		for _, box := range boxes {
			if !box.Contains(fix.Latitude, fix.Longitude) {
				return false
			}
		}
		return inSea == nil || int(fix.Sea) < len(inSea) && inSea[fix.Sea]
	}
}

// Holds reports whether a profile may lie in the extent.
func (e *Extent) Holds(fix Fix) bool {
	inMonths := func(months []int) bool { return len(months) == 0 || slices.Contains(months, int(fix.Time.Month())) }
	inPeriod := func(p intent.Period) bool {
		return (p.Start == nil || !fix.Time.Before(p.Start.Time)) && (p.End == nil || fix.Time.Before(p.End.Time)) && inMonths(p.Months)
	}
	return (e.floats == nil || e.floats[fix.Float]) &&
		(len(e.places) == 0 || slices.ContainsFunc(e.places, func(holds func(Fix) bool) bool { return holds(fix) })) &&
		(len(e.periods) == 0 || slices.ContainsFunc(e.periods, inPeriod)) && inMonths(e.months)
}

func (e *Extent) touchedBy(c *Change) bool {
	return c.Everything || c.Grids || slices.ContainsFunc(c.Fixes, e.Holds) ||
		slices.ContainsFunc(c.Floats, func(wmo string) bool { return e.AllFacts || slices.Contains(e.Facts, wmo) })
}
