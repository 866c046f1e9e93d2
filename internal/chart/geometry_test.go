package chart

import (
	"math"
	"slices"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean/teos10"
	"floatchat/internal/operator"
)

func TestThinningKeepsTheEndsEverySpikeAndEveryGap(t *testing.T) {
	values := make([]float64, 1000)
	values[123], values[124], values[500], values[877] = 9, -9, math.NaN(), 5
	kept := thin(values, 50)
	for _, i := range []int{0, 123, 124, 500, 877, 999} {
		if !slices.Contains(kept, i) || len(kept) > 53 || !slices.IsSorted(kept) {
			t.Errorf("%d is not among %v", i, kept)
		}
	}
}

func TestTheOutermostAreTheHighestAndLowestInTheirOrder(t *testing.T) {
	got := outermost([]float64{5, 9, math.NaN(), 1, 6, 8, 4, 2}, 4, func(v float64) span { return spanOf([]float64{v}) })
	if !slices.Equal(got, []float64{9, 1, 8, 2}) {
		t.Error(got)
	}
}

func TestAMapRunsPast180OnlyWhenThatIsNarrower(t *testing.T) {
	for _, c := range [][2][]float64{
		{{170, -170}, {170, 190}},
		{{-10, 10}, {-10, 10}},
		{{120, -80, 180}, {120, 280, 180}},
		{{-150, -80, -10, 70, 150}, {-150, -80, -10, 70, 150}},
	} {
		for i, longitude := range c[0] {
			if got := seamOf(c[0]).east(longitude); got != c[1][i] {
				t.Errorf("%g of %v is at %g, want %g", longitude, c[0], got, c[1][i])
			}
		}
	}
}

func TestALineIsBrokenWhereItLeavesAMapOfTheWorld(t *testing.T) {
	got := seam(-180).lay(answer.Series{Mark: answer.LineMark, X: []answer.Number{170, 179, -179}, Y: []answer.Number{1, 2, 3}, Labels: []string{"a", "b", "c"}})
	if len(got.X) != 4 || !got.X[2].Missing() || got.X[3] != -179 || got.Labels[3] != "c" {
		t.Errorf("%+v", got)
	}
}

func TestContoursHaveTheDensityThatTheyAreNamedFor(t *testing.T) {
	contours := densityContours(span{33, 37}, span{2, 30})
	line := contours[slices.IndexFunc(contours, func(s answer.Series) bool { return s.Name == "25" })]
	for i, salinity := range line.X {
		sa := teos10.ReferenceSalinity(float64(salinity))
		if sigma := teos10.Sigma0(sa, teos10.ConservativeFromPotential(sa, float64(line.Y[i]))); math.Abs(sigma-25) > 1e-3 {
			t.Errorf("sigma0 is %g at %g, %g", sigma, salinity, line.Y[i])
		}
	}
	if reach := spanOf(line.X); reach.low > 33 || reach.high < 37 {
		t.Errorf("it crosses only %v", reach)
	}
}

// The check values are those of UNESCO technical paper 44 (1983), on IPTS-68.
func TestSeawaterFreezesWhereUNESCOSays(t *testing.T) {
	line := freezingLine(span{20, 35})
	if salty, fresh := float64(line.Y[0]), float64(line.Y[guideSteps]); math.Abs(fresh+1.083) > 1e-3 || math.Abs(salty+1.922) > 1e-3 {
		t.Error(fresh, salty)
	}
}

func TestAColourBarIgnoresAnOutlierAndSaysSo(t *testing.T) {
	var s answer.Series
	for i := range 100 {
		addColour(&s, float64(i))
	}
	s.Colour[0], s.Colour[1], s.Colour[99] = 2, 2, 5000
	if bar := colourBar(linear("", ""), "thermal", s); bar.Min != 2 || bar.Max != 97 || bar.Under || !bar.Over {
		t.Errorf("%+v", bar)
	}
	if bar := colourBar(linear("", ""), balance, s); bar.Min != -95 || bar.Max != 95 {
		t.Errorf("an anomaly's bar is not centred on zero: %+v", bar)
	}
}

func TestEveryColourScaleHasItsStops(t *testing.T) {
	names := slices.Clone(catalog.ColourScales)
	for _, entry := range catalog.Entries() {
		names = append(names, entry.ColourScale)
	}
	for _, name := range names {
		if stops := stopsOf(name); len(stops) != 11 || len(stops[10]) != len("#rrggbb") {
			t.Errorf("%s: %v", name, stops)
		}
	}
}

func TestADrawnAreaIsOutlined(t *testing.T) {
	triangle := []geo.Point{{Latitude: 0, Longitude: 170}, {Latitude: 0, Longitude: -170}, {Latitude: 20, Longitude: 170}}
	edge := canvas{env: &operator.Env{Gazetteer: gazetteer.Builtin()}}.areaOf(intent.Place{Polygon: triangle}).edge
	if x, y := spanOf(edge.X), spanOf(edge.Y); x.width() < 19 || y.width() < 19 {
		t.Fatalf("it spans %v by %v", x, y)
	}
	for i := range edge.X {
		if east, north := float64(edge.X[i])-170, float64(edge.Y[i]); min(math.Abs(east), math.Abs(north), math.Abs(east+north-20)) > 0.1 {
			t.Errorf("%g, %g is on no side", edge.X[i], edge.Y[i])
		}
	}
}
