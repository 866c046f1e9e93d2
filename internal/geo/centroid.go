package geo

import "math"

// Centroid finds the mean of positions on the sphere, so that 179°E and 179°W average to 180°.
type Centroid struct{ x, y, z float64 }

// Add takes in a position with a weight.
func (c *Centroid) Add(p Point, weight float64) {
	sinLatitude, cosLatitude := math.Sincos(p.Latitude * radiansPerDegree)
	sinLongitude, cosLongitude := math.Sincos(p.Longitude * radiansPerDegree)
	c.x, c.y, c.z = c.x+weight*cosLatitude*cosLongitude, c.y+weight*cosLatitude*sinLongitude, c.z+weight*sinLatitude
}

// Point returns the mean position.
func (c *Centroid) Point() Point {
	return Point{Latitude: math.Atan2(c.z, math.Hypot(c.x, c.y)) / radiansPerDegree, Longitude: math.Atan2(c.y, c.x) / radiansPerDegree}
}
