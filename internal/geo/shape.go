package geo

import (
	"errors"
	"fmt"
	"math"

	"github.com/paulmach/orb"
)

// Shape is an area made of polygons, which may have holes and may overlap.
// Edges are straight in longitude and latitude, as in GeoJSON.
type Shape struct {
	polygons []polygon
}

// NewShape builds a shape from a polygon, multi-polygon, ring or bound, or a collection of those.
// An area may cross 180° by being cut there or by longitudes that run on to ±360.
// The error names the fault in words fit for the user who drew the shape.
func NewShape(geometry orb.Geometry) (*Shape, error) {
	parts, err := polygonsOf(geometry)
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, errors.New("the shape has no polygon")
	}
	shape := &Shape{}
	for _, part := range parts {
		if err := checkPolygon(part); err != nil {
			return nil, err
		}
		shape.polygons = append(shape.polygons, newPolygon(part))
	}
	return shape, nil
}

// Contains reports whether the position lies in the shape or on its edge.
func (s *Shape) Contains(latitude, longitude float64) bool {
	for i := range s.polygons {
		if s.polygons[i].contains(latitude, longitude) {
			return true
		}
	}
	return false
}

// Bounds returns the narrowest box that holds the shape.
func (s *Shape) Bounds() Box {
	boxes := make([]Box, len(s.polygons))
	for i := range s.polygons {
		boxes[i] = s.polygons[i].bounds()
	}
	return enclose(boxes)
}

func polygonsOf(geometry orb.Geometry) (orb.MultiPolygon, error) {
	switch g := geometry.(type) {
	case nil:
		return nil, nil
	case orb.MultiPolygon:
		return g, nil
	case orb.Polygon:
		return orb.MultiPolygon{g}, nil
	case orb.Ring:
		return orb.MultiPolygon{{g}}, nil
	case orb.Bound:
		return orb.MultiPolygon{g.ToPolygon()}, nil
	case orb.Collection:
		var all orb.MultiPolygon
		for _, member := range g {
			parts, err := polygonsOf(member)
			if err != nil {
				return nil, err
			}
			all = append(all, parts...)
		}
		return all, nil
	}
	return nil, fmt.Errorf("a %s has no area: use a Polygon or a MultiPolygon", geometry.GeoJSONType())
}

func checkPolygon(rings orb.Polygon) error {
	for _, ring := range rings {
		for i, corner := range ring {
			if inRange := math.Abs(corner.Lon()) <= 360 && math.Abs(corner.Lat()) <= 90; !inRange {
				return fmt.Errorf("the corner [%g, %g] is not a longitude followed by a latitude, in degrees",
					corner.Lon(), corner.Lat())
			}
			if from, to := corner.Lon(), ring[(i+1)%len(ring)].Lon(); goesEitherWay(from, to) {
				return fmt.Errorf("the edge from longitude %g to %g could go either way round the Earth: "+
					"to cross 180°, write %g as %g; to go the long way, add a corner between them",
					from, to, min(from, to), min(from, to)+360)
			}
		}
	}
	const narrowest = 1e-9 // degrees
	if len(rings) > 0 && len(rings[0]) >= 3 {
		if bound := rings[0].Bound(); min(bound.Right()-bound.Left(), bound.Top()-bound.Bottom()) >= narrowest {
			return nil
		}
	}
	return errors.New("a polygon has no area: it needs at least three corners that are not in line")
}

// goesEitherWay reports whether an edge that GeoJSON draws the long way round may have been meant to cross 180°.
func goesEitherWay(from, to float64) bool {
	span := math.Abs(to - from)
	return span > 180 && span < 360 && max(math.Abs(from), math.Abs(to)) <= 180
}
