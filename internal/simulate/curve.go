package simulate

// knots are the pressures, in dbar, at which a station gives its water.
var knots = curve{0, 100, 200, 500, 1000, 1500, 2000}

// curve is a quantity at each of the knots.
type curve [7]float64

func (c *curve) add(other *curve, weight float64) {
	for i, value := range other {
		c[i] += weight * value
	}
}

// spline joins a curve's values smoothly, and never overshoots them.
type spline struct{ values, slopes curve }

func newSpline(values curve) spline {
	s := spline{values: values}
	secant := func(i int) float64 { return (values[i+1] - values[i]) / (knots[i+1] - knots[i]) }
	last := len(knots) - 1
	for i := 1; i < last; i++ {
		if above, below := secant(i-1), secant(i); above*below > 0 {
			s.slopes[i] = 2 * above * below / (above + below)
		}
	}
	s.slopes[last] = secant(last - 1)
	return s
}

func (s *spline) at(pressure float64) float64 {
	i := 0
	for i < len(knots)-2 && pressure > knots[i+1] {
		i++
	}
	width := knots[i+1] - knots[i]
	t := (pressure - knots[i]) / width
	u := 1 - t
	return s.values[i] + (s.values[i+1]-s.values[i])*t*t*(3-2*t) + width*t*u*(u*s.slopes[i]-t*s.slopes[i+1])
}
