package ocean

import (
	"math"
	"slices"

	"floatchat/internal/argo"
)

const (
	thermoclineBottom = 1000 // m

	// A profile that does not span these depths, in metres, may have missed its oxygen minimum.
	oxygenSearchTop    = 100
	oxygenSearchBottom = 900

	chlorophyllSearchDepth = 300 // m
	chlorophyllSurfaceBand = 15  // m
	denseSampling          = 3   // m between levels
)

// Thermocline returns the depth of the steepest fall of temperature below the isothermal layer, and that fall in °C/m.
// There is none where the profile ends while the fall is still at its steepest.
func (c *Cast) Thermocline() (depth, strength float64) {
	top := c.IsothermalLayerDepth()
	if math.IsNaN(top) {
		return math.NaN(), math.NaN()
	}
	gradient := c.TemperatureGradient()
	steepest, depth := gradient.Within(top, thermoclineBottom, Metres).Lowest()
	if !(steepest < 0) || depth == gradient.Depth[gradient.Len()-1] {
		return math.NaN(), math.NaN()
	}
	return depth, -steepest
}

// OxygenMinimum returns the least oxygen, and its depth, of a profile that is long enough to tell.
func (c *Cast) OxygenMinimum() (value, depth float64) {
	s := c.Measured(argo.Oxygen)
	if s.Len() == 0 || s.Depth[0] > oxygenSearchTop || s.Depth[s.Len()-1] < oxygenSearchBottom {
		return math.NaN(), math.NaN()
	}
	return s.Lowest()
}

// OxyclineDepth returns the depth of the steepest fall of oxygen above its minimum, in a profile that starts near the surface.
func (c *Cast) OxyclineDepth() float64 {
	_, bottom := c.OxygenMinimum()
	if math.IsNaN(bottom) || c.Measured(argo.Oxygen).Depth[0] > deepestReferenceDepth {
		return math.NaN()
	}
	if steepest, depth := c.OxygenGradient().Within(0, bottom, Metres).Lowest(); steepest < 0 {
		return depth
	}
	return math.NaN()
}

// OxygenZoneThickness returns how many metres of the profile have less oxygen than the method's limit.
// There is none when an end of the profile, or a gap, lies in the zone, as its extent is then unknown.
func (c *Cast) OxygenZoneThickness() float64 {
	s, limit := c.Measured(argo.Oxygen), c.Method.OxygenLimit()
	if least, _ := c.OxygenMinimum(); math.IsNaN(least) || s.Value[0] < limit || s.Value[s.Len()-1] < limit {
		return math.NaN()
	}
	var thickness float64
	for i := range s.Len() - 1 {
		low, high, step := min(s.Value[i], s.Value[i+1]), max(s.Value[i], s.Value[i+1]), s.Depth[i+1]-s.Depth[i]
		switch {
		case low >= limit:
		case s.HasGap(i, i+1):
			return math.NaN()
		case high < limit:
			thickness += step
		default:
			thickness += step * (limit - low) / (high - low)
		}
	}
	return thickness
}

// ChlorophyllMaximum returns the greatest chlorophyll in the top 300 m, and its depth.
// Densely sampled profiles are first smoothed with a five-point median, against spikes.
func (c *Cast) ChlorophyllMaximum() (value, depth float64) {
	s := c.Measured(argo.Chlorophyll).Within(0, chlorophyllSearchDepth, Metres)
	if n := s.Len(); n > 1 && (s.Depth[n-1]-s.Depth[0])/float64(n-1) < denseSampling {
		smooth := make([]float64, n)
		for i := range smooth {
			smooth[i] = Median(s.Value[max(0, i-2):min(n, i+3)])
		}
		s.Value = smooth
	}
	return s.Highest()
}

// DeepChlorophyllMaximumDepth returns the depth of a maximum that is over twice the median of the top 15 m.
func (c *Cast) DeepChlorophyllMaximumDepth() float64 {
	value, depth := c.ChlorophyllMaximum()
	if value > 2*Median(c.Measured(argo.Chlorophyll).Within(0, chlorophyllSurfaceBand, Metres).Value) && depth > chlorophyllSurfaceBand {
		return depth
	}
	return math.NaN()
}

// Median returns the exact median, or NaN of no values.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
