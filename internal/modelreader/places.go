package modelreader

import (
	"fmt"
	"slices"

	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

// groundPlaces gives regions their usual names, and doubts a place that comes only from the model's own knowledge.
func (r *review) groundPlaces(in *intent.Intent) error {
	lists := [][]intent.Place{in.Places}
	if in.Exclude != nil {
		lists = append(lists, in.Exclude.Places)
	}
	for _, places := range lists {
		for i := range places {
			place := &places[i]
			region, found := r.Places.Region(place.Region)
			if place.Region != "" && !found {
				return fmt.Errorf("%.60q is not a named sea or ocean: copy a listed place, or list its words as %s", place.Region, unexpressed)
			}
			if place.Region = region.Name; !r.ground(place) {
				r.doubt("The model chose a place that the question does not name, or that FloatChat does not know.")
			}
		}
	}
	return nil
}

// ground reports whether a place comes from the question. If so it replaces the model's label, which could say anything.
func (r *review) ground(place *intent.Place) bool {
	for _, source := range r.sources() {
		known := source.Places
		if source.Exclude != nil {
			known = slices.Concat(known, source.Exclude.Places)
		}
		if i := slices.IndexFunc(known, func(k intent.Place) bool { return valueOf(k) == valueOf(place) }); i >= 0 {
			place.Label = known[i].Label
			return true
		}
	}
	shape := *place
	if near := place.Near; near != nil && near.RadiusKm != nil && r.states(*near.RadiusKm, distances) {
		shape.Near = &intent.Near{Latitude: near.Latitude, Longitude: near.Longitude}
	}
	for _, entry := range r.named {
		if value := valueOf(entry.Place); value == valueOf(place) || value == valueOf(shape) {
			place.Label = entry.Place.Label
			if entry.Note != "" {
				r.reply.Assumptions = append(r.reply.Assumptions, intent.Assumption{Field: "places", Text: entry.Note})
			}
			return true
		}
	}

	// What is left is put together: a named sea, cut by a named box or by coordinates that the question gives.
	isNamed := func(part intent.Place) bool {
		return slices.ContainsFunc(r.named, func(e gazetteer.Entry) bool { return valueOf(e.Place) == valueOf(part) })
	}
	box, near := shape.Box, shape.Near
	grounded := len(place.Polygon) == 0 && (place.Line == nil || r.statesLine(*place.Line)) && (place.Region == "" || isNamed(intent.Place{Region: place.Region})) &&
		(box == nil || isNamed(intent.Place{Box: box}) ||
			r.statesEdges(box.South, box.North, 90, latitudes) && r.statesEdges(box.West, box.East, 180, longitudes)) &&
		(near == nil || near.RadiusKm == nil && r.states(near.Latitude, latitudes) && r.states(near.Longitude, longitudes))
	if grounded {
		place.Label = ""
	}
	return grounded
}

// statesLine reports whether each point of a line is a position or a town of the question, and its radius a distance there.
func (r *review) statesLine(line intent.Line) bool {
	stated := func(p geo.Point) bool {
		return r.states(p.Latitude, latitudes) && r.states(p.Longitude, longitudes) ||
			slices.ContainsFunc(r.named, func(e gazetteer.Entry) bool { return e.Place.Near != nil && e.Place.Near.Point() == p })
	}
	return (line.RadiusKm == nil || r.states(*line.RadiusKm, distances)) && !slices.ContainsFunc(line.Points, func(p geo.Point) bool { return !stated(p) })
}

// statesEdges reports whether the question gives a range's ends, other than those at the edge of the map.
func (r *review) statesEdges(low, high, edge float64, angles conversions) bool {
	return (low == -edge || r.states(low, angles)) && (high == edge || r.states(high, angles))
}

// sources are the Intents whose values the model may copy.
func (r *review) sources() []*intent.Intent {
	var sources []*intent.Intent
	if r.Partial != nil {
		sources = append(sources, r.Partial)
	}
	if len(r.inherited) > 0 {
		sources = append(sources, r.Previous)
	}
	return sources
}
