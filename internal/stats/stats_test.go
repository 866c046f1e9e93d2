package stats

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func planted(months int, slope float64, noise func() float64) (series []Monthly) {
	for m := range months {
		series = append(series, Monthly{Month: 24003 + m, Mean: 20 + slope*float64(m)/12 + 3*math.Sin(float64(m)*math.Pi/6) + noise()})
	}
	return series
}

func TestSeasonsDoNotFakeATrend(t *testing.T) {
	// Three and a half years end in another season than they start in, and some months are missing.
	series := planted(42, 0.1, func() float64 { return 0 })
	series = append(series[:7], series[11:]...)
	if got := FitTrend(series); math.Abs(got.Slope-0.1) > 1e-9 || got.High-got.Low > 1e-6 {
		t.Errorf("%+v", got)
	}
	if got := FitTrend(planted(35, 0.1, func() float64 { return 0 })); !math.IsNaN(got.Slope) {
		t.Errorf("under three years: %+v", got)
	}
	if got := FitTrend(slices.Delete(planted(129, 0.1, func() float64 { return 0 }), 9, 117)); !math.IsNaN(got.Slope) {
		t.Errorf("two years, a decade apart: %+v", got)
	}
}

var trials = flag.Int("trials", 120, "the number of trials of each kind of series")

func TestIntervalCoversAPlantedTrend(t *testing.T) {
	const slope = 0.05
	random := rand.New(rand.NewPCG(1, 4))
	shares := map[string][]float64{}
	for _, sampling := range []struct {
		name   string
		months int
		missed func(Monthly) bool
	}{
		{"three years", 36, nil},
		{"five years", 60, nil},
		{"twenty years", 240, nil},
		{"half the months of ten years", 120, func(Monthly) bool { return random.IntN(2) == 0 }},
		{"every other month", 120, func(m Monthly) bool { return m.Month%2 == 0 }},
		{"ten years less the middle five", 120, func(m Monthly) bool { return m.Month > 24030 && m.Month <= 24090 }},
		{"ten monsoons", 120, func(m Monthly) bool { return m.Month%12 < 5 || m.Month%12 > 8 }},
	} {
		for _, lagOne := range []float64{0, 0.4, 0.7, 0.9} {
			var covered float64
			for range *trials {
				state := random.NormFloat64() / math.Sqrt(1-lagOne*lagOne)
				series := planted(sampling.months, slope, func() float64 { state = lagOne*state + random.NormFloat64(); return state })
				if sampling.missed != nil {
					series = slices.DeleteFunc(series, sampling.missed)
				}
				if trend := FitTrend(series); trend.Low <= slope && slope <= trend.High {
					covered++
				}
			}
			t.Logf("%s, autocorrelation %g: %.3f", sampling.name, lagOne, covered/float64(*trials))
			for _, kind := range []string{sampling.name, fmt.Sprint("autocorrelation ", lagOne)} {
				shares[kind] = append(shares[kind], covered/float64(*trials))
			}
		}
	}
	for kind, share := range shares {
		if mean := stat.Mean(share, nil); mean < 0.925 || mean > 0.985 {
			t.Errorf("%s: covered in %.3f of the trials", kind, mean)
		}
	}
}

func TestMeanInterval(t *testing.T) {
	// Student's t for two degrees of freedom is 4.303.
	if mean, low, high := MeanInterval([]float64{1, 2, 3}); mean != 2 || math.Abs(high-2-4.303/math.Sqrt(3)) > 1e-3 || math.Abs(low+high-4) > 1e-9 {
		t.Errorf("got %g, from %g to %g", mean, low, high)
	}
}

func TestBalance(t *testing.T) {
	var b Balance
	b.Add(1, -0.5, 30) // a cell on the equator has twice the area of one at 60°
	b.Add(1, 59.5, 0)
	b.Add(2, 10, 10)
	if got := b.Mean(); math.Abs(got-15) > 1e-9 {
		t.Errorf("got %g, want (20 + 10) / 2", got)
	}
}
