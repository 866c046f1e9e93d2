package geo

import "math"

// Path is a line of great-circle arcs through some positions.
type Path struct {
	arcs   []arc
	points []Point
}

type arc struct {
	// start and toward span the arc's plane, and pole is normal to it.
	start, toward, pole vector
	// angle is the arc's length, and before that of the path up to it, in radians.
	angle, before float64
}

type vector [3]float64

func vectorOf(p Point) vector {
	sinLatitude, cosLatitude := math.Sincos(p.Latitude * radiansPerDegree)
	sinLongitude, cosLongitude := math.Sincos(p.Longitude * radiansPerDegree)
	return vector{cosLatitude * cosLongitude, cosLatitude * sinLongitude, sinLatitude}
}

func (a vector) dot(b vector) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// NewPath returns the path through at least one position. No two in a row may be antipodes.
func NewPath(points []Point) *Path {
	path := &Path{points: points}
	var before float64
	for i, point := range points {
		start, end := vectorOf(point), vectorOf(points[min(i+1, len(points)-1)])
		a := arc{start: start, pole: start.cross(end), before: before}
		if sine := math.Sqrt(a.pole.dot(a.pole)); sine > 1e-12 {
			a.pole = vector{a.pole[0] / sine, a.pole[1] / sine, a.pole[2] / sine}
			a.toward, a.angle = a.pole.cross(start), math.Atan2(sine, start.dot(end))
		}
		path.arcs, before = append(path.arcs, a), before+a.angle
	}
	return path
}

// Nearest returns how far a position is from the path, and how far along the path its nearest point lies, in kilometres.
func (p *Path) Nearest(position Point) (offKm, alongKm float64) {
	v, closest := vectorOf(position), math.Inf(-1) // the cosine of the least angle
	for _, a := range p.arcs {
		x, y := v.dot(a.start), v.dot(a.toward)
		if x > closest {
			closest, alongKm = x, a.before*EarthRadiusKm
		}
		if cosine := math.Sqrt(x*x + y*y); cosine > closest && y > 0 {
			if along := math.Atan2(y, x); along < a.angle {
				closest, alongKm = cosine, (a.before+along)*EarthRadiusKm
			}
		}
	}
	return math.Acos(min(closest, 1)) * EarthRadiusKm, alongKm
}

// Bounds returns a box that holds every position within radiusKm of the path.
func (p *Path) Bounds(radiusKm float64) Box {
	boxes := make([]Box, 0, 2*len(p.points))
	for i, a := range p.arcs {
		// Every point of an arc is within half its length of an end.
		reach := radiusKm + a.angle*EarthRadiusKm/2
		boxes = append(boxes, BoxAround(p.points[i], reach), BoxAround(p.points[min(i+1, len(p.points)-1)], reach))
	}
	return enclose(boxes)
}
