package geo

import (
	"errors"
	"math"

	"github.com/paulmach/orb"
)

// ShapeThrough returns the area within some corners, each edge of which goes the short way round.
func ShapeThrough(corners []Point) (*Shape, error) {
	var ring orb.Ring
	for i, corner := range corners {
		longitude := corner.Longitude
		if i > 0 {
			longitude = ring[i-1].Lon() + math.Remainder(longitude-ring[i-1].Lon(), 360)
		}
		ring = append(ring, orb.Point{longitude, corner.Latitude})
	}
	if len(ring) > 0 && math.Abs(ring[len(ring)-1].Lon()-ring[0].Lon()) > 180 {
		return nil, errors.New("the polygon goes right round the Earth; give a band of latitude as a box")
	}
	return NewShape(ring)
}
