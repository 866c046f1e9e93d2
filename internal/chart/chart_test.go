package chart

import (
	"math"
	"slices"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/ocean/teos10"
)

func TestThinningKeepsTheEndsAndEverySpike(t *testing.T) {
	values := make([]float64, 1000)
	values[123], values[124], values[877] = 9, -9, 5
	kept := thin(values, 50)
	for _, i := range []int{0, 123, 124, 877, 999} {
		if !slices.Contains(kept, i) || len(kept) > 52 {
			t.Errorf("%d is not among %v", i, kept)
		}
	}
}

func TestAMapIsFramedAcross180OnlyWhenThatIsNarrower(t *testing.T) {
	for _, c := range [][2][]answer.Number{{{170, -170}, {170, 190}}, {{-10, 10}, {-10, 10}}} {
		if frame([]answer.Series{{X: c[0]}}); !slices.Equal(c[0], c[1]) {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
}

func TestContoursHaveTheDensityThatTheyAreNamedFor(t *testing.T) {
	contours := densityContours([]answer.Series{{X: []answer.Number{33, 37}, Y: []answer.Number{2, 30}}})
	line := contours[slices.IndexFunc(contours, func(s answer.Series) bool { return s.Name == "25" })]
	for i, salinity := range line.X {
		sa := teos10.ReferenceSalinity(float64(salinity))
		if sigma := teos10.Sigma0(sa, teos10.ConservativeFromPotential(sa, float64(line.Y[i]))); math.Abs(sigma-25) > 1e-3 {
			t.Errorf("sigma0 is %g at %g, %g", sigma, salinity, line.Y[i])
		}
	}
	if len(line.X) < 10 {
		t.Errorf("%d points", len(line.X))
	}
}
