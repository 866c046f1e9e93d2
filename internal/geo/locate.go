package geo

import (
	_ "embed" // for the seas' outlines
	"encoding/binary"
	"math"
	"sync"

	"github.com/paulmach/orb"
)

//go:generate go run ./generate

// coastalReachKm is how far outside the simplified coastlines a position still belongs to a sea.
const coastalReachKm = 100

// SeaAt returns the sea whose polygon holds the position, else the nearest within 100 km, else NoSea.
// A position exactly on a border goes to the lower ID.
func SeaAt(latitude, longitude float64) SeaID {
	if onEarth := math.Abs(latitude) <= 90 && math.Abs(longitude) <= 360; !onEarth {
		return NoSea
	}
	if id := seaHolding(latitude, longitude); id != NoSea {
		return id
	}
	position := Point{Latitude: latitude, Longitude: WrapLongitude(longitude)}
	around := BoxAround(position, coastalReachKm)
	nearest, nearestKm := NoSea, float64(coastalReachKm)
	parts := seaParts()
	for i := range parts {
		if km := parts[i].distanceKm(position, around); km < nearestKm {
			nearest, nearestKm = parts[i].sea, km
		}
	}
	return nearest
}

// InSea reports whether a sea's polygon holds the position. Unlike SeaAt, it allows nothing for the coast.
func InSea(latitude, longitude float64) bool {
	return seaHolding(latitude, longitude) != NoSea
}

func seaHolding(latitude, longitude float64) SeaID {
	parts := seaParts()
	for i := range parts {
		if parts[i].contains(latitude, longitude) {
			return parts[i].sea
		}
	}
	return NoSea
}

// seaPart is one polygon of a sea.
type seaPart struct {
	polygon
	sea SeaID
}

// outlines is a run of signed varints. Each sea, in order of ID, has a count of polygons, each polygon a count
// of rings and each ring a count of corners. A corner is the change in longitude, then in latitude,
// from the corner before it, in units of 0.00001°.
//
//go:embed iho_seas.bin
var outlines []byte

var seaParts = sync.OnceValue(func() []seaPart {
	rest := outlines
	next := func() int64 {
		value, size := binary.Varint(rest)
		rest = rest[size:]
		return value
	}
	var parts []seaPart
	var x, y int64
	for id := NoSea + 1; int(id) < len(seas); id++ {
		for range next() {
			rings := make(orb.Polygon, next())
			for r := range rings {
				rings[r] = make(orb.Ring, next())
				for c := range rings[r] {
					x += next()
					y += next()
					rings[r][c] = orb.Point{float64(x) / 1e5, float64(y) / 1e5}
				}
			}
			parts = append(parts, seaPart{polygon: newPolygon(rings), sea: id})
		}
	}
	return parts
})
