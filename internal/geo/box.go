package geo

import (
	"cmp"
	"math"
	"slices"
)

// Box is a range of latitude and longitude. It crosses 180° when West is greater than East.
type Box struct {
	West  float64 `json:"west"`
	South float64 `json:"south"`
	East  float64 `json:"east"`
	North float64 `json:"north"`
}

// Contains reports whether the position lies in the box or on its edge. 180° and -180° are one meridian.
func (b Box) Contains(latitude, longitude float64) bool {
	if latitude >= b.South && latitude <= b.North {
		return b.spans(longitude) || math.Abs(longitude) == 180 && b.spans(-longitude)
	}
	return false
}

func (b Box) spans(longitude float64) bool {
	if b.West > b.East {
		return longitude >= b.West || longitude <= b.East
	}
	return longitude >= b.West && longitude <= b.East
}

// BoxAround returns a box that holds every position within radiusKm of p.
func BoxAround(p Point, radiusKm float64) Box {
	const margin = 1e-6 // radians; rounding must not lose a position on the circle itself
	angle := radiusKm/EarthRadiusKm + margin
	box := Box{
		West: -180, East: 180,
		South: max(p.Latitude-angle/radiansPerDegree, -90),
		North: min(p.Latitude+angle/radiansPerDegree, 90),
	}
	if box.South == -90 || box.North == 90 {
		return box
	}
	reach := math.Asin(min(math.Sin(angle)/math.Cos(p.Latitude*radiansPerDegree), 1)) / radiansPerDegree
	box.West, box.East = WrapLongitude(p.Longitude-reach), WrapLongitude(p.Longitude+reach)
	return box
}

// enclose returns the narrowest box that holds all the boxes, of which there must be at least one.
func enclose(boxes []Box) Box {
	all := Box{West: -180, South: 90, East: 180, North: -90}
	var uncrossed []Box
	for _, box := range boxes {
		all.South, all.North = min(all.South, box.South), max(all.North, box.North)
		if box.West > box.East {
			uncrossed = append(uncrossed, Box{West: -180, East: box.East})
			box.East = 180
		}
		uncrossed = append(uncrossed, box)
	}
	slices.SortFunc(uncrossed, func(a, b Box) int { return cmp.Compare(a.West, b.West) })

	// Leave out the widest stretch of longitude that no box covers.
	widest, covered := 0.0, uncrossed[0].East
	for _, box := range uncrossed[1:] {
		if gap := box.West - covered; gap > widest {
			widest, all.West, all.East = gap, box.West, covered
		}
		covered = max(covered, box.East)
	}
	if uncrossed[0].West+360-covered >= widest {
		all.West, all.East = uncrossed[0].West, covered
	}
	return all
}
