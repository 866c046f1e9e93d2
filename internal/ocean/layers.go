package ocean

import (
	"math"
	"sort"

	"floatchat/internal/argo"
	"floatchat/internal/ocean/teos10"
)

const (
	referenceDepth        = 10  // m: below the daily heating of the surface
	deepestReferenceDepth = 20  // m
	isothermalCooling     = 0.2 // °C

	seawaterDensity    = 1025     // kg/m³
	heatCapacity       = 3991.868 // J/(kg K)
	cycloneTemperature = 26       // °C
	joulesPerM2InKJCm2 = 1e7
	heatContentBottom  = 700 // m
	joulesPerGigajoule = 1e9
)

// reference returns the depth and value from which a surface layer is measured.
func (s Series) reference() (depth, value float64) {
	if s.Len() > 0 && s.Depth[0] > referenceDepth && s.Depth[0] <= deepestReferenceDepth {
		return s.Depth[0], s.Value[0]
	}
	return referenceDepth, s.At(referenceDepth, Metres)
}

// layerBase returns the depth at which the series first departs from its reference by more than step, in step's direction.
func (s Series) layerBase(step float64) float64 {
	depth, value := s.reference()
	threshold := value + step
	return s.crossing(depth, value, threshold, func(v float64) bool { return (v-threshold)*step > 0 })
}

// crossing returns where the series, followed down from a start, first reaches the threshold.
func (s Series) crossing(depth, value, threshold float64, crossed func(float64) bool) float64 {
	for i, next := range s.Depth {
		if next <= depth {
			continue
		}
		if crossed(s.Value[i]) {
			at := interpolate(threshold, value, s.Value[i], depth, next)
			if next-depth > GapLimit(at) {
				break
			}
			return at
		}
		depth, value = next, s.Value[i]
	}
	return math.NaN()
}

// MixedLayer returns where density first exceeds its value at 10 m by the method's step, or temperature first differs
// from it by that either way. The spacing is that of the two levels between which the depth was interpolated.
func (c *Cast) MixedLayer() (depth, spacing float64) {
	step := c.Method.MixedLayerStep()
	var s Series
	if c.Method.MixedLayerByTemperature {
		s = c.Measured(argo.Temperature)
		top, reference := s.reference()
		for i, value := range s.Value {
			if s.Depth[i] > top && math.Abs(value-reference) > step {
				step = math.Copysign(step, value-reference)
				break
			}
		}
	} else {
		s = c.Density()
	}
	if depth = s.layerBase(step); math.IsNaN(depth) {
		return depth, depth
	}
	below := sort.Search(s.Len()-1, func(i int) bool { return s.Depth[i] > depth })
	return depth, s.Depth[below] - s.Depth[max(0, below-1)]
}

// IsothermalLayerDepth returns where the water is first 0.2 °C colder than at 10 m.
func (c *Cast) IsothermalLayerDepth() float64 {
	return c.Measured(argo.Temperature).layerBase(-isothermalCooling)
}

// BarrierLayerThickness returns the isothermal layer's depth less the depth at which density has risen by as much as
// a cooling of 0.2 °C would raise it. A negative thickness means that salinity compensates for temperature.
func (c *Cast) BarrierLayerThickness() float64 {
	w := c.seawater()
	_, sa := w.salinity.reference()
	_, pt := w.series(w.potential).reference()
	sigma := func(pt float64) float64 { return teos10.Sigma0(sa, teos10.ConservativeFromPotential(sa, pt)) }
	step := sigma(pt-isothermalCooling) - sigma(pt)
	if !(step > 0) { // Cooling makes cold, fresh water lighter.
		return math.NaN()
	}
	return c.IsothermalLayerDepth() - w.density.layerBase(step)
}

// IsothermDepth returns the first depth at which the water is as cold as the given temperature.
func (c *Cast) IsothermDepth(temperature float64) float64 {
	s := c.Measured(argo.Temperature)
	switch {
	case s.Len() == 0 || s.Value[0] < temperature:
		return math.NaN()
	case s.Value[0] == temperature:
		return s.Depth[0]
	}
	return s.crossing(s.Depth[0], s.Value[0], temperature, func(v float64) bool { return v <= temperature })
}

// CycloneHeatPotential returns the heat held above 26 °C, in kJ/cm².
func (c *Cast) CycloneHeatPotential() float64 {
	s := c.Measured(argo.Temperature)
	surface := s.Surface()
	if surface <= cycloneTemperature {
		return 0
	}
	base := c.IsothermDepth(cycloneTemperature)
	depth, excess, integral := 0.0, surface-cycloneTemperature, 0.0
	for i, next := range s.Depth {
		if next > 0 && next < base {
			integral += (excess + s.Value[i] - cycloneTemperature) / 2 * (next - depth)
			depth, excess = next, s.Value[i]-cycloneTemperature
		}
	}
	integral += excess / 2 * (base - depth)
	return seawaterDensity * heatCapacity * integral / joulesPerM2InKJCm2
}

// HeatContent returns the heat of the top 700 m relative to 0 °C, in GJ/m².
func (c *Cast) HeatContent() float64 {
	mean := c.ConservativeTemperature().LayerMean(0, heatContentBottom)
	return seawaterDensity * heatCapacity * mean * heatContentBottom / joulesPerGigajoule
}
