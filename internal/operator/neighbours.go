package operator

import (
	"math"

	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/query"
)

const (
	// NeighbourKm is how far away a profile may be to count as a neighbour.
	NeighbourKm = 300
	// bandDegrees of latitude are wider than NeighbourKm, so a profile's neighbours lie in three bands.
	bandDegrees = 3
)

// neighbourhood finds the profiles around a position.
type neighbourhood map[int][]query.Row

func bandOf(p geo.Point) int { return int(math.Floor(p.Latitude / bandDegrees)) }

func (n neighbourhood) add(row query.Row) { n[bandOf(row.Point)] = append(n[bandOf(row.Point)], row) }

func (n neighbourhood) around(p geo.Point) (neighbours []query.Row) {
	reach := geo.BoxAround(p, NeighbourKm)
	for band := bandOf(p) - 1; band <= bandOf(p)+1; band++ {
		for _, other := range n[band] {
			if reach.Contains(other.Latitude, other.Longitude) && geo.DistanceKm(p, other.Point) <= NeighbourKm {
				neighbours = append(neighbours, other)
			}
		}
	}
	return neighbours
}

// surroundings selects every profile that could be a target's neighbour, at the quality and by the method that were asked for.
func surroundings(in intent.Intent, targets []query.Row) intent.Intent {
	around := intent.Intent{Quality: in.Quality, Flags: in.Flags, DataModes: in.DataModes, Method: in.Method}
	if in.Exclude != nil {
		around.Exclude = &intent.Exclusions{Floats: in.Exclude.Floats}
	}
	box := geo.Box{West: 180, South: 90, East: -180, North: -90}
	for _, row := range targets {
		reach := geo.BoxAround(row.Point, NeighbourKm)
		if reach.West > reach.East {
			reach.West, reach.East = -180, 180
		}
		box = geo.Box{West: min(box.West, reach.West), South: min(box.South, reach.South), East: max(box.East, reach.East), North: max(box.North, reach.North)}
	}
	around.Places = []intent.Place{{Box: &box}}
	return around
}
