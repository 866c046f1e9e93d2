package ocean

import (
	"math"
	"slices"

	"floatchat/internal/argo"
)

const (
	// gradientSpan is the least thickness, in metres, over which a gradient is taken.
	// Levels a metre apart would mostly measure noise, and make dense profiles look steeper than sparse ones.
	gradientSpan      = 10
	thermoclineBottom = 1000 // m

	// A profile that stops above oxygenSearchDepth may not have reached its minimum.
	oxygenSearchDepth = 900 // m

	chlorophyllSearchDepth = 300 // m
	chlorophyllSurfaceBand = 15  // m
	denseSampling          = 3   // m between levels
)

// Gradient returns the change per metre of depth, between each level and the first that is gradientSpan deeper.
// Each value stands midway between its two levels.
func (s Series) Gradient() Series {
	gradient, lower := newSeries(s.Len()), 0
	for upper, top := range s.Depth {
		for lower < s.Len() && s.Depth[lower] < top+gradientSpan {
			lower++
		}
		if lower == s.Len() {
			break
		}
		thickness, middle := s.Depth[lower]-top, (s.Depth[lower]+top)/2
		if thickness <= gapLimit(middle) {
			gradient.add((s.Pressure[lower]+s.Pressure[upper])/2, middle, (s.Value[lower]-s.Value[upper])/thickness)
		}
	}
	return gradient
}

// TemperatureGradient returns the change of temperature with depth, in °C/m: negative where it cools downwards.
func (c *Cast) TemperatureGradient() Series {
	if c.gradient == nil {
		c.gradient = new(c.Measured(argo.Temperature).Gradient())
	}
	return *c.gradient
}

// Thermocline returns the depth of the steepest fall of temperature below the isothermal layer, and that fall in °C/m.
func (c *Cast) Thermocline() (depth, strength float64) {
	top := c.IsothermalLayerDepth()
	if math.IsNaN(top) {
		return math.NaN(), math.NaN()
	}
	steepest, depth := c.TemperatureGradient().Within(top, thermoclineBottom, Metres).Lowest()
	if !(steepest < 0) {
		return math.NaN(), math.NaN()
	}
	return depth, -steepest
}

// OxygenMinimum returns the least oxygen, and its depth, of a profile that is deep enough to tell.
func (c *Cast) OxygenMinimum() (value, depth float64) {
	s := c.Measured(argo.Oxygen)
	if s.Len() == 0 || s.Depth[s.Len()-1] < oxygenSearchDepth {
		return math.NaN(), math.NaN()
	}
	return s.Lowest()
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
