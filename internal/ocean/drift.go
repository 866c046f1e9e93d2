package ocean

import (
	"math"
	"time"
)

// A speed needs two measured positions between these times apart: sooner it is mostly drift at the surface,
// and later the straight line says little of the path.
const (
	shortestLeg = 12 * time.Hour
	longestLeg  = 35 * 24 * time.Hour
)

// A leg that is faster than Argo's test of impossible speed, beyond the error of two fixes, ends at a wrong position.
const (
	impossibleKmPerHour = 3 * 3.6
	fixErrorKm          = 3
)

// Leg is a float's way from one ascent to the next.
type Leg struct {
	Km      float64
	Elapsed time.Duration
	// Estimated is set when either position was interpolated, as under ice.
	Estimated bool
}

// Distance returns the leg's great-circle length in kilometres.
func (l Leg) Distance() float64 {
	if l.Km > fixErrorKm+impossibleKmPerHour*l.Elapsed.Hours() {
		return math.NaN()
	}
	return l.Km
}

// Speed returns the leg's mean speed in cm/s.
func (l Leg) Speed() float64 {
	const centimetresPerKm = 1e5
	if l.Estimated || l.Elapsed < shortestLeg || l.Elapsed > longestLeg {
		return math.NaN()
	}
	return l.Distance() * centimetresPerKm / l.Elapsed.Seconds()
}
