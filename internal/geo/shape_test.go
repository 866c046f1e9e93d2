package geo

import (
	"math"
	"strings"
	"testing"

	"github.com/paulmach/orb"
)

func rectangle(west, south, east, north float64) orb.Ring {
	return orb.Ring{{west, south}, {east, south}, {east, north}, {west, north}, {west, south}}
}

func TestShape(t *testing.T) {
	for name, c := range map[string]struct {
		geometry orb.Geometry
		bounds   Box
		in, out  []Point
	}{
		"a hole": {
			orb.Polygon{rectangle(0, 0, 10, 10), rectangle(4, 4, 6, 6)}, Box{0, 0, 10, 10},
			[]Point{{2, 2}, {0, 0}, {10, 5}, {5, 10}, {4, 5}, {4, 1}}, []Point{{5, 5}, {5, 10.001}, {math.NaN(), 5}, {2, math.NaN()}},
		},
		"overlapping parts": {
			orb.Collection{rectangle(0, 0, 6, 6), orb.Bound{Min: orb.Point{4, 4}, Max: orb.Point{9, 9}}}, Box{0, 0, 9, 9},
			[]Point{{5, 5}, {8, 8}}, []Point{{1, 8}},
		},
		"an open ring": {
			orb.Ring{{0, 0}, {4, 0}, {4, 4}}, Box{0, 0, 4, 4}, []Point{{1, 3}, {2, 2}}, []Point{{3, 1}},
		},
		"cut at 180°": {
			orb.MultiPolygon{{rectangle(170, 0, 180, 5)}, {rectangle(-180, 0, -170, 5)}}, Box{170, 0, -170, 5},
			[]Point{{1, 175}, {1, 180}, {1, -175}}, []Point{{1, 0}},
		},
		"run past 180°": {
			rectangle(100, 0, 290, 5), Box{100, 0, -70, 5}, []Point{{1, 175}, {1, -180}, {1, -75}}, []Point{{1, 0}, {1, -69}},
		},
		"a band round the Earth": {
			rectangle(-180, -5, 180, 5), Box{-180, -5, 180, 5}, []Point{{0, 0}, {5, 180}}, []Point{{6, 0}},
		},
	} {
		shape, err := NewShape(c.geometry)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := shape.Bounds(); got != c.bounds {
			t.Errorf("%s: bounds %v, want %v", name, got, c.bounds)
		}
		for i, p := range append(c.in, c.out...) {
			if want := i < len(c.in); shape.Contains(p.Latitude, p.Longitude) != want {
				t.Errorf("%s: contains %v, want %v", name, p, want)
			}
		}
	}
}

func TestBadShapesNameTheirFault(t *testing.T) {
	for want, geometry := range map[string]orb.Geometry{
		"no polygon":              nil,
		"LineString has no area":  orb.LineString{{0, 0}, {1, 1}},
		"polygon has no area":     orb.Polygon{},
		"three corners":           orb.Ring{{0, 0}, {1, 0}, {2, 0}},
		"[10, 120] is not":        rectangle(5, 80, 10, 120),
		"[NaN, 0] is not":         rectangle(math.NaN(), 0, 1, 1),
		"180°, write -170 as 190": rectangle(170, 0, -170, 5),
	} {
		if _, err := NewShape(geometry); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestIndexOfAZigzagStaysLinear(t *testing.T) {
	var comb orb.Ring
	for i := range 10000 {
		comb = append(comb, orb.Point{float64(i) / 1000, float64(i % 2 * 50)})
	}
	entries := 0
	for _, band := range newPolygon(orb.Polygon{comb}).bands {
		entries += len(band)
	}
	if entries > 3*len(comb) {
		t.Errorf("%d entries for %d edges", entries, len(comb))
	}
}
