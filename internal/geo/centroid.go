package geo

import "math"

// Centroid finds the mean of positions on the sphere, so that 179°E and 179°W average to 180°.
type Centroid struct{ X, Y, Z float64 }

// Add takes in a position with a weight.
func (c *Centroid) Add(p Point, weight float64) {
	sinLatitude, cosLatitude := math.Sincos(p.Latitude * radiansPerDegree)
	sinLongitude, cosLongitude := math.Sincos(p.Longitude * radiansPerDegree)
	c.X, c.Y, c.Z = c.X+weight*cosLatitude*cosLongitude, c.Y+weight*cosLatitude*sinLongitude, c.Z+weight*sinLatitude
}

// Merge takes in all the positions of another.
func (c *Centroid) Merge(more Centroid) { c.X, c.Y, c.Z = c.X+more.X, c.Y+more.Y, c.Z+more.Z }

// Point returns the mean position.
func (c *Centroid) Point() Point {
	return Point{Latitude: math.Atan2(c.Z, math.Hypot(c.X, c.Y)) / radiansPerDegree, Longitude: math.Atan2(c.Y, c.X) / radiansPerDegree}
}
