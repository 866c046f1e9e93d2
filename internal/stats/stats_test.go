package stats

import (
	"math"
	"math/rand/v2"
	"testing"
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
}

func TestIntervalCoversAPlantedTrend(t *testing.T) {
	const trials = 2000
	for _, c := range []struct {
		months int
		lagOne float64
	}{{48, 0}, {60, 0.5}, {120, 0.3}, {240, 0.7}} {
		random, covered := rand.New(rand.NewPCG(1, uint64(c.months))), 0
		for range trials {
			state := random.NormFloat64() / math.Sqrt(1-c.lagOne*c.lagOne)
			trend := FitTrend(planted(c.months, 0.05, func() float64 { state = c.lagOne*state + random.NormFloat64(); return state }))
			if trend.Low <= 0.05 && 0.05 <= trend.High {
				covered++
			}
		}
		if share := float64(covered) / trials; share < 0.93 || share > 0.98 {
			t.Errorf("%+v: covered in %.3f of the trials", c, share)
		}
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
