package geo

import (
	"math"

	"github.com/paulmach/orb"
)

// edge is a side of a polygon: a straight line in longitude (x) and latitude (y), as in GeoJSON.
type edge struct{ x0, y0, x1, y1 float64 }

// polygon holds the edges of an outline and its holes in bands of latitude, so that a test reads few of them.
// Its longitudes may run past ±180.
type polygon struct {
	west, south, east, north float64
	bandsPerDegree           float64
	bands                    [][]edge
}

// newPolygon indexes rings, closed or not, that span some latitude.
func newPolygon(rings orb.Polygon) polygon {
	p := polygon{west: math.Inf(1), south: math.Inf(1), east: math.Inf(-1), north: math.Inf(-1)}
	var edges []edge
	climb := 0.0
	for _, ring := range rings {
		for i, from := range ring {
			if to := ring[(i+1)%len(ring)]; to != from {
				edges = append(edges, edge{from.Lon(), from.Lat(), to.Lon(), to.Lat()})
				climb += math.Abs(to.Lat() - from.Lat())
			}
			p.west, p.east = min(p.west, from.Lon()), max(p.east, from.Lon())
			p.south, p.north = min(p.south, from.Lat()), max(p.north, from.Lat())
		}
	}

	// A band as tall as the mean edge keeps the index linear in size, however the outline zigzags.
	p.bandsPerDegree = float64(len(edges)) / climb
	p.bands = make([][]edge, p.band(p.north)+1)
	for _, e := range edges {
		for band := p.band(min(e.y0, e.y1)); band <= p.band(max(e.y0, e.y1)); band++ {
			p.bands[band] = append(p.bands[band], e)
		}
	}
	return p
}

func (p *polygon) band(latitude float64) int {
	return int((latitude - p.south) * p.bandsPerDegree)
}

func (p *polygon) bounds() Box {
	if p.east-p.west >= 360 {
		return Box{West: -180, South: p.south, East: 180, North: p.north}
	}
	return Box{West: WrapLongitude(p.west), South: p.south, East: WrapLongitude(p.east), North: p.north}
}

func (p *polygon) contains(latitude, longitude float64) bool {
	return latitude >= p.south && latitude <= p.north &&
		(p.covers(longitude, latitude) || p.covers(longitude+360, latitude) || p.covers(longitude-360, latitude))
}

// covers counts the edges east of the point, which also gives an answer for outlines that cross themselves.
func (p *polygon) covers(x, y float64) bool {
	if within := x >= p.west && x <= p.east; !within {
		return false
	}
	inside := false
	for _, e := range p.bands[p.band(y)] {
		side := (e.x1-e.x0)*(y-e.y0) - (e.y1-e.y0)*(x-e.x0)
		if side == 0 && (x-e.x0)*(x-e.x1) <= 0 && (y-e.y0)*(y-e.y1) <= 0 {
			return true
		}
		if (e.y0 > y) != (e.y1 > y) && (side > 0) == (e.y1 > e.y0) {
			inside = !inside
		}
	}
	return inside
}

// distanceKm returns the distance from a point to the nearest edge that passes through a small box around it,
// or infinity. It may find an edge beyond the box too.
func (p *polygon) distanceKm(from Point, around Box) float64 {
	nearest := math.Inf(1)
	if around.North < p.south || around.South > p.north {
		return nearest
	}
	reach := math.Abs(WrapLongitude(around.East - from.Longitude))
	if around.East-around.West == 360 {
		reach = 180
	}
	bands := p.bands[p.band(max(around.South, p.south)) : p.band(min(around.North, p.north))+1]
	for _, x := range [...]float64{from.Longitude, from.Longitude + 360, from.Longitude - 360} {
		if x+reach < p.west || x-reach > p.east {
			continue
		}
		for _, band := range bands {
			for _, e := range band {
				if x+reach >= min(e.x0, e.x1) && x-reach <= max(e.x0, e.x1) {
					nearest = min(nearest, DistanceKm(from, e.closestTo(x, from.Latitude)))
				}
			}
		}
	}
	return nearest
}

// closestTo treats the Earth as flat around the point, which holds for the short distances that matter.
func (e edge) closestTo(x, y float64) Point {
	shrink := math.Cos(y * radiansPerDegree)
	dx, dy := (e.x1-e.x0)*shrink, e.y1-e.y0
	along := min(max(((x-e.x0)*shrink*dx+(y-e.y0)*dy)/(dx*dx+dy*dy), 0), 1)
	return Point{Latitude: e.y0 + along*(e.y1-e.y0), Longitude: e.x0 + along*(e.x1-e.x0)}
}
