package render

import (
	"math"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

// scale lays an axis on the page: low is drawn at from, and high at to.
type scale struct {
	answer.Axis
	low, high float64
	from, to  float64
}

func (s scale) span() float64 { return s.high - s.low }

// at holds a value far off the scale to where coordinates do not overflow.
func (s scale) at(value float64) float64 {
	return s.from + (s.to-s.from)*min(max((value-s.low)/s.span(), -50), 50)
}

func (s *scale) lay(from, to float64) {
	if s.from, s.to = from, to; s.Reversed {
		s.from, s.to = to, from
	}
}

func (s *scale) take(value float64) {
	if !answer.Number(value).Missing() {
		s.low, s.high = min(s.low, value), max(s.high, value)
	}
}

// at returns a list's value, which is missing where the list is empty.
func at(values []answer.Number, i int) float64 {
	if i < 0 || i >= len(values) || values[i].Missing() {
		return math.NaN()
	}
	return float64(values[i])
}

// sideways reports whether a chart's values, and so its bands and bars, run along X.
func sideways(chart answer.Chart) bool {
	return chart.Kind == intent.ProfileChart || chart.Y.Scale == answer.CategoryScale
}

// scales returns the ranges that a chart's axes fix, or else those that hold all that it draws.
func scales(chart answer.Chart, bars []bar) (x, y scale) {
	x, y = scale{Axis: chart.X, low: math.Inf(1), high: math.Inf(-1)}, scale{Axis: chart.Y, low: math.Inf(1), high: math.Inf(-1)}
	places, values, tiled := &x, &y, false
	if sideways(chart) {
		places, values = &y, &x
	}
	for _, s := range chart.Series {
		tiled = tiled || s.Mark == answer.CellsMark
		for i := range s.X {
			for _, side := range []float64{-0.5, 0.5} {
				x.take(at(s.X, i) + side*at(s.Width, i))
				y.take(at(s.Y, i) + side*at(s.Height, i))
			}
			x.take(at(s.X, i))
			y.take(at(s.Y, i))
			values.take(at(s.Low, i))
			values.take(at(s.High, i))
		}
	}
	for _, b := range bars {
		places.take(b.place - b.width/2)
		places.take(b.place + b.width/2)
		values.take(b.base)
		values.take(b.tip)
	}
	for _, note := range chart.Annotations {
		x.takeNearby(note.X)
		y.takeNearby(note.Y)
	}
	places.settle(!tiled, false)
	values.settle(!tiled, len(bars) > 0)
	return x, y
}

// takeNearby makes room for a note, unless that would flatten the data.
func (s *scale) takeNearby(value *float64) {
	if value != nil && *value >= s.low-5*s.span() && *value <= s.high+5*s.span() {
		s.take(*value)
	}
}

func (s *scale) settle(padded, fromZero bool) {
	if s.Scale == answer.CategoryScale {
		s.low, s.high = -0.5, float64(max(len(s.Categories), 1))-0.5
		return
	}
	if s.low > s.high {
		s.low, s.high = 0, 1
	}
	if pad := 0.04 * s.span(); padded {
		if !fromZero || s.low < 0 {
			s.low -= pad
		}
		s.high += pad
	}
	if s.Min != nil {
		s.low = *s.Min
	}
	if s.Max != nil {
		s.high = *s.Max
	}
	if size := math.Abs(s.low); s.span() <= size*1e-9 { // One value, which needs some room.
		room := max(size*0.02, 1e-6)
		if s.Scale == answer.TimeScale {
			room = 3 * dayLength
		} else if size == 0 {
			room = 1
		}
		s.low, s.high = s.low-room, s.low+room
	}
}

// widen gives a map's scale a greater span around its middle, within the ends of the Earth.
func (s *scale) widen(span float64) {
	centre := (s.low + s.high) / 2
	if s.Scale == answer.LatitudeScale {
		centre = min(max(centre, -90+span/2), 90-span/2)
	}
	s.low, s.high = centre-span/2, centre+span/2
}

// keepShape widens a map to fill an area with shapes that are true at its middle latitude, and returns the part that it fills.
func keepShape(x, y *scale, area rect) rect {
	shrink := math.Cos(min(math.Abs(y.low+y.high)/2, 65) * math.Pi / 180) // The cap keeps polar maps from turning into slivers.
	degree := min(area.width()/(x.span()*shrink), area.height()/y.span())
	x.widen(min(area.width()/degree/shrink, max(x.span(), 360)))
	y.widen(min(area.height()/degree, 180))
	centre, half := area.centre(), point{x.span() * shrink * degree / 2, y.span() * degree / 2}
	return rect{centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y}
}
