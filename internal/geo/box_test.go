package geo

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestBoxContains(t *testing.T) {
	plain, crossing, toDateLine := Box{50, -10, 70, 10}, Box{160, -5, -150, 5}, Box{170, 0, 180, 5}
	for _, c := range []struct {
		box  Box
		at   Point
		want bool
	}{
		{plain, Point{-10, 50}, true}, {plain, Point{10, 70}, true},
		{plain, Point{10.001, 60}, false}, {plain, Point{0, 49.999}, false},
		{plain, Point{math.NaN(), 60}, false}, {crossing, Point{0, math.NaN()}, false},
		{crossing, Point{0, 180}, true}, {crossing, Point{0, -150}, true}, {crossing, Point{0, 0}, false},
		{toDateLine, Point{1, -180}, true}, {toDateLine, Point{1, -179.9}, false},
	} {
		if got := c.box.Contains(c.at.Latitude, c.at.Longitude); got != c.want {
			t.Errorf("%v contains %v = %v", c.box, c.at, got)
		}
	}
}

func TestDistanceKm(t *testing.T) {
	for _, c := range []struct {
		a, b    Point
		degrees float64
	}{
		{Point{15, 65}, Point{15, 65}, 0},
		{Point{0, 179.5}, Point{0, -179.5}, 1},
		{Point{80, 0}, Point{80, 180}, 20},
		{Point{45, 0}, Point{45, 90}, 60},
		{Point{30, 10}, Point{-30, -170}, 180},
	} {
		if got, want := DistanceKm(c.a, c.b), c.degrees*111.1950802; math.Abs(got-want) > 1e-3 {
			t.Errorf("DistanceKm(%v, %v) = %v, want %v", c.a, c.b, got, want)
		}
	}
}

func TestBoxAroundHoldsItsCircle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // a seeded test
	for range 50000 {
		a := Point{random.Float64()*180 - 90, random.Float64()*360 - 180}
		spread := math.Pow(10, -4*random.Float64())
		b := Point{
			min(max(a.Latitude+spread*random.NormFloat64()*60, -90), 90),
			WrapLongitude(a.Longitude + spread*random.NormFloat64()*180),
		}
		if box := BoxAround(a, DistanceKm(a, b)); !box.Contains(b.Latitude, b.Longitude) {
			t.Fatalf("%v around %v leaves out %v", box, a, b)
		}
	}
	if box := BoxAround(Point{0, 179.5}, 111.195); math.Abs(box.West-178.5) > 1e-3 || math.Abs(box.East+179.5) > 1e-3 {
		t.Errorf("a degree around 179.5°E is %v", box)
	}
}
