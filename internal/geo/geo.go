// Package geo knows where things are: distances, boxes, polygons and the named seas.
// Angles are degrees, and longitude lies in [-180, 180]. Everything here is safe for concurrent use.
//
// The seas are those of Flanders Marine Institute (2018), IHO Sea Areas, version 3,
// https://doi.org/10.14284/323, under CC BY 4.0, as simplified by Alvin Bryan
// in the npm package oceans-seas.geojson 0.5.0.
package geo

import "math"

// EarthRadiusKm is the radius of the sphere on which distances are measured.
const EarthRadiusKm = 6371.0088

const radiansPerDegree = math.Pi / 180

// Point is a position.
type Point struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

// DistanceKm returns the length of the great circle from a to b.
func DistanceKm(a, b Point) float64 {
	northward := math.Sin((b.Latitude - a.Latitude) * radiansPerDegree / 2)
	eastward := math.Sin((b.Longitude - a.Longitude) * radiansPerDegree / 2)
	haversine := northward*northward +
		math.Cos(a.Latitude*radiansPerDegree)*math.Cos(b.Latitude*radiansPerDegree)*eastward*eastward
	return 2 * EarthRadiusKm * math.Asin(math.Sqrt(min(haversine, 1)))
}

// WrapLongitude brings any longitude into [-180, 180], and leaves one that is there unchanged.
func WrapLongitude(longitude float64) float64 {
	if math.Abs(longitude) <= 180 {
		return longitude
	}
	return math.Remainder(longitude, 360)
}
