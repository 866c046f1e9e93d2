package ocean

import (
	"math"
	"slices"
	"testing"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/ocean/teos10"
)

var nan = math.NaN()

func expect(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > tolerance {
		t.Errorf("%s: got %g, want %g", name, got, want)
	}
}

// series takes depths and values in pairs, with pressure 1% above depth.
func series(pairs ...float64) (s Series) {
	for pair := range slices.Chunk(pairs, 2) {
		s.add(pair[0]*1.01, pair[0], pair[1])
	}
	return s
}

// cast takes depths in metres, so that the expected values can be worked out by hand.
func cast(depths []float64, values map[argo.Parameter][]float32) *Cast {
	p := argotest.Profile{Kind: argo.Synthetic, Mode: argo.Delayed, Values: values}
	for _, depth := range depths {
		p.Pressure = append(p.Pressure, float32(teos10.Pressure(depth, 15)))
	}
	return NewCast(argo.Profile{Synthetic: p.Copy()}, argo.DefaultPolicy)
}

func TestStandardDepths(t *testing.T) {
	if d := StandardDepths; len(d) != 102 || d[20] != 100 || d[21] != 125 || d[36] != 500 || d[66] != 2000 || d[101] != 5500 {
		t.Error(d)
	}
}

func TestValueAtADepth(t *testing.T) {
	s := series(8, 30, 58, 20, 109, 10, 290, 9, 390, 8, 990, 7, 1240, 6, 1500, 5)
	for target, want := range map[float64]float64{
		0: 30, 5: 30, 8: 30, 33: 25, // the surface value holds down to the first level
		80: nan, 109: 10, // 51 m apart is too far, but a level is itself
		299: nan, 300: 8.9, 1000: nan, 1115: 6.5, 1300: nan, 1501: nan,
	} {
		expect(t, "metres", s.At(target, Metres), want, 1e-9)
	}
	expect(t, "decibars", series(10, 30, 30, 20).At(20.2, Decibars), 25, 1e-9)
	expect(t, "too deep for the surface", series(10.1, 30, 20, 20).At(0, Metres), nan, 0)
	expect(t, "never extrapolated upwards", series(12, 30, 20, 20).At(11, Metres), nan, 0)
	expect(t, "no levels", Series{}.At(0, Metres), nan, 0)
}

func TestLayerMean(t *testing.T) {
	expect(t, "weighted by thickness", series(0, 30, 1, 30, 2, 30, 10, 30, 50, 10).LayerMean(0, 50), (10*30+40*20)/50.0, 1e-9)
	expect(t, "bounds off the standard depths", series(0, 0, 40, 40).LayerMean(3, 12), 7.5, 1e-9)
	expect(t, "a gap inside is bridged", series(0, 20, 100, 10).LayerMean(0, 100), 15, 1e-9)
	expect(t, "a short profile gives none", series(0, 30, 45, 10).LayerMean(0, 50), nan, 0)
}

func TestExtremesAreOfMeasuredLevels(t *testing.T) {
	s := series(-1, 31, 10, 30, 20, 25, 30, 25, 40, 20)
	value, depth := s.Within(15, 35, Metres).Highest()
	expect(t, "highest", value, 25, 0)
	expect(t, "its shallowest depth", depth, 20, 0)
	value, _ = s.Within(0, math.Inf(1), Metres).Highest()
	expect(t, "above the surface", value, 31, 0)
	value, _ = s.Within(11, 19, Metres).Lowest()
	expect(t, "between levels", value, nan, 0)
}

func TestSeriesIsSortedAndKeepsTheFirstGoodOfEqualPressures(t *testing.T) {
	c := argotest.Profile{
		Pressure: []float32{20, 10, 10, 10, 5, 30}, Values: argotest.Temperatures(1, 2, 3, 4, 5, 6),
		Flags: map[argo.Parameter]string{argo.Temperature: "141111", argo.Pressure: "111114"},
	}.Copy()
	if got := NewCast(argo.Profile{Core: c}, argo.DefaultPolicy).Measured(argo.Temperature).Value; !slices.Equal(got, []float64{5, 3, 1}) {
		t.Error(got)
	}
}

func TestLayersOfTemperature(t *testing.T) {
	c := cast([]float64{4, 30, 50, 90, 130}, argotest.Temperatures(28, 28, 27, 23, 15))
	expect(t, "isothermal layer", c.IsothermalLayerDepth(), 34, 1e-3)
	expect(t, "D26", c.IsothermDepth(26), 60, 1e-3)
	expect(t, "D20", c.IsothermDepth(20), 105, 1e-3)
	expect(t, "colder at the top", c.IsothermDepth(29), nan, 0)
	expect(t, "never reached", c.IsothermDepth(10), nan, 0)
	expect(t, "heat potential", c.CycloneHeatPotential(), 1025*3991.868*(2*30+1.5*20+0.5*10)/1e7, 1e-3)
	depth, _ := c.Thermocline()
	expect(t, "ends in the thermocline", depth, nan, 0)
	depth, strength := cast([]float64{4, 30, 50, 90, 130, 170}, argotest.Temperatures(28, 28, 27, 23, 15, 14)).Thermocline()
	expect(t, "thermocline depth", depth, 110, 1e-3)
	expect(t, "thermocline strength", strength, 0.2, 1e-5)

	expect(t, "reference under 20 m", cast([]float64{18, 28}, argotest.Temperatures(20, 19)).IsothermalLayerDepth(), 20, 1e-3)
	expect(t, "no reference", cast([]float64{21, 31}, argotest.Temperatures(20, 19)).IsothermalLayerDepth(), nan, 0)
	expect(t, "crossing in a gap", cast([]float64{5, 20, 80}, argotest.Temperatures(20, 20, 19)).IsothermalLayerDepth(), nan, 0)
	expect(t, "cool surface", cast([]float64{5, 20}, argotest.Temperatures(26, 20)).CycloneHeatPotential(), 0, 0)
	expect(t, "no surface", cast([]float64{15, 30}, argotest.Temperatures(28, 20)).CycloneHeatPotential(), nan, 0)
}

func TestFreshSurfaceMakesABarrierLayer(t *testing.T) {
	c := cast([]float64{5, 20, 21, 60, 70}, map[argo.Parameter][]float32{argo.Temperature: {28, 28, 28, 28, 27}, argo.Salinity: {32, 32, 34, 34, 34}})
	// Density rises by 1.5 in the metre below 20 m; 0.03 of that ends the mixed layer, and about 0.065 starts the barrier.
	mixed, _ := c.MixedLayer()
	expect(t, "mixed layer", mixed, 20.02, 0.005)
	expect(t, "barrier layer", c.BarrierLayerThickness(), 62-20.04, 0.01)
}

func TestBrokenSalinitySensor(t *testing.T) {
	p := argotest.Profile{Pressure: []float32{5, 990, 1030}, Values: map[argo.Parameter][]float32{argo.Temperature: {20, 9, 9}, argo.Salinity: {18, 22, 22}}}
	levels := func(policy argo.Policy) [3]int {
		c := NewCast(argo.Profile{Core: p.Copy()}, policy)
		return [3]int{c.Measured(argo.Temperature).Len(), c.Measured(argo.Salinity).Len(), c.Density().Len()}
	}
	if got := levels(argo.DefaultPolicy); got != [3]int{3, 0, 0} {
		t.Errorf("in the Arabian Sea: %v", got)
	}
	if got := levels(argo.Policy{Quality: argo.All}); got != [3]int{3, 3, 3} {
		t.Errorf("with no quality control: %v", got)
	}
	if p.Latitude, p.Longitude = 43, 34; levels(argo.DefaultPolicy) != [3]int{3, 3, 3} {
		t.Errorf("in the Black Sea: %v", levels(argo.DefaultPolicy))
	}
}

func TestBiogeochemicalFeatures(t *testing.T) {
	c := cast([]float64{5, 10, 60, 200, 950}, map[argo.Parameter][]float32{argo.Oxygen: {200, 200, 90, 4, 30}, argo.Chlorophyll: {0.25, 0.25, 0.75, 0, 2}})
	value, depth := c.OxygenMinimum()
	expect(t, "oxygen minimum", value, 4, 0)
	expect(t, "its depth", depth, 200, 1e-3)
	value, _ = c.ChlorophyllMaximum()
	expect(t, "chlorophyll maximum in the top 300 m", value, 0.75, 0)
	expect(t, "its depth", c.DeepChlorophyllMaximumDepth(), 60, 1e-3)

	c = cast([]float64{1, 3, 5, 7, 9, 11}, map[argo.Parameter][]float32{argo.Oxygen: {5, 4, 3, 2, 1, 0}, argo.Chlorophyll: {1, 1, 9, 1, 1, 1}})
	value, _ = c.OxygenMinimum()
	expect(t, "too shallow to tell", value, nan, 0)
	value, _ = c.ChlorophyllMaximum()
	expect(t, "a spike is smoothed away", value, 1, 0)

	value, _ = cast([]float64{1200, 1400}, map[argo.Parameter][]float32{argo.Oxygen: {40, 60}}).OxygenMinimum()
	expect(t, "starts too deep to tell", value, nan, 0)
}

func TestOxygenZone(t *testing.T) {
	depths := []float64{5, 45, 85, 125, 165, 950}
	c := cast(depths, map[argo.Parameter][]float32{argo.Oxygen: {200, 170, 10, 10, 30, 50}})
	expect(t, "oxycline", c.OxyclineDepth(), 65, 1e-3)
	expect(t, "thickness", c.OxygenZoneThickness(), 2.5+40+20, 1e-3)
	expect(t, "a gap in the zone", cast(depths, map[argo.Parameter][]float32{argo.Oxygen: {200, 170, 10, 10, 10, 50}}).OxygenZoneThickness(), nan, 0)
}
