package ocean

import (
	"iter"

	"gonum.org/v1/gonum/interp"

	"floatchat/internal/argo"
	"floatchat/internal/ocean/teos10"
)

// gradientSpan is the least thickness, in metres, over which a gradient is taken.
// Levels a metre apart would mostly measure noise, and make dense profiles look steeper than sparse ones.
const gradientSpan = 10

// spans pairs each level with the first that is gradientSpan deeper, within the gap limit.
func (s Series) spans() iter.Seq2[int, int] {
	return func(yield func(upper, lower int) bool) {
		lower := 0
		for upper, top := range s.Depth {
			for lower < s.Len() && s.Depth[lower] < top+gradientSpan {
				lower++
			}
			if lower == s.Len() || s.Depth[lower]-top <= GapLimit((s.Depth[lower]+top)/2) && !yield(upper, lower) {
				return
			}
		}
	}
}

// across returns a value for each span, midway between its two levels.
func (s Series) across(value func(upper, lower int) float64) Series {
	result := newSeries(s.Len())
	for upper, lower := range s.spans() {
		result.add((s.Pressure[lower]+s.Pressure[upper])/2, (s.Depth[lower]+s.Depth[upper])/2, value(upper, lower))
	}
	return result
}

// Gradient returns the change per metre of depth, by finite differences.
func (s Series) Gradient() Series {
	return s.across(func(upper, lower int) float64 {
		return (s.Value[lower] - s.Value[upper]) / (s.Depth[lower] - s.Depth[upper])
	})
}

// SplineGradient returns the slope of a natural cubic spline at its knots, which are levels at least gradientSpan apart.
// Each stretch between gaps has its own spline, and needs three knots.
func (s Series) SplineGradient() Series {
	gradient, knots := newSeries(s.Len()), Series{}
	finishStretch := func() {
		var spline interp.NaturalCubic
		if knots.Len() >= 3 && spline.Fit(knots.Depth, knots.Value) == nil {
			for i, depth := range knots.Depth {
				gradient.add(knots.Pressure[i], depth, spline.PredictDerivative(depth))
			}
		}
		knots = Series{}
	}
	for i, depth := range s.Depth {
		if last := knots.Len() - 1; last >= 0 && depth < knots.Depth[last]+gradientSpan {
			continue
		} else if last >= 0 && depth-knots.Depth[last] > GapLimit((depth+knots.Depth[last])/2) {
			finishStretch()
		}
		knots.add(s.Pressure[i], depth, s.Value[i])
	}
	finishStretch()
	return gradient
}

func (c *Cast) gradientOf(s Series) Series {
	if c.Method.SplineGradients {
		return s.SplineGradient()
	}
	return s.Gradient()
}

// TemperatureGradient returns the change of temperature with depth, in °C/m: negative where it cools downwards.
func (c *Cast) TemperatureGradient() Series {
	if c.gradient == nil {
		c.gradient = new(c.gradientOf(c.Measured(argo.Temperature)))
	}
	return *c.gradient
}

// SalinityGradient returns the change of salinity per metre of depth.
func (c *Cast) SalinityGradient() Series { return c.gradientOf(c.Measured(argo.Salinity)) }

// DensityGradient returns the change of sigma0 per metre of depth.
func (c *Cast) DensityGradient() Series { return c.gradientOf(c.Density()) }

// OxygenGradient returns the change of oxygen per metre of depth.
func (c *Cast) OxygenGradient() Series { return c.gradientOf(c.Measured(argo.Oxygen)) }

// BuoyancyFrequencySquared returns N², in 1/s². Both waters of a span are moved to its middle pressure,
// so that compression does not pass for stratification.
func (c *Cast) BuoyancyFrequencySquared() Series {
	const pascalsPerDecibar = 1e4
	w := c.seawater()
	s := w.salinity
	return s.across(func(upper, lower int) float64 {
		middle := (s.Pressure[upper] + s.Pressure[lower]) / 2
		gravity := c.column.Gravity((s.Depth[upper] + s.Depth[lower]) / 2)
		heavier := teos10.Density(s.Value[lower], w.conservative[lower], middle) - teos10.Density(s.Value[upper], w.conservative[upper], middle)
		return gravity * gravity * heavier / ((s.Pressure[lower] - s.Pressure[upper]) * pascalsPerDecibar)
	})
}
