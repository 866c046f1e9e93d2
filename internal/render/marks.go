package render

import (
	"image/color"
	"math"

	"floatchat/internal/answer"
)

// marks draws the series in their order, except that cells and plain guides lie under the land.
func (p *panel) marks() {
	underneath := func(s answer.Series) bool {
		return s.Mark == answer.CellsMark || s.Mark == answer.GuideMark && s.Ink == ""
	}
	crowd := 0
	for _, s := range p.Series {
		if crowd += len(s.X); underneath(s) {
			p.series(s, 0)
		}
	}
	if p.isMap() {
		p.land()
	}
	p.drawBars()
	for _, s := range p.Series { // Every band lies under every line.
		if s.Mark == answer.LineMark {
			p.band(s)
		}
	}
	for _, s := range p.Series {
		if !underneath(s) {
			p.series(s, min(3.4, max(1.3, 5.6-1.1*math.Log10(float64(crowd)))))
		}
	}
	for _, s := range p.Series {
		if s.Mark == answer.GuideMark {
			p.labelGuide(s)
		}
	}
}

func (p *panel) series(s answer.Series, dotRadius float64) {
	switch s.Mark {
	case answer.CellsMark:
		p.cells(s)
	case answer.GuideMark:
		pen := paint{stroke: guide, width: 0.7, dashed: s.Dashed}
		if s.Ink != "" {
			pen.stroke, pen.width = hex(s.Ink), 1.3
		} else if p.isMap() {
			pen.stroke, pen.width = faint, 0.9
		}
		p.path(p.stretches(s), pen)
	case answer.LineMark:
		p.line(s, dotRadius)
	case answer.PointsMark:
		for i := range s.X {
			p.whisker(at(p.places(s), i), s, i, faded(ink(s), 0.7))
			p.mark(s, i, dotRadius)
		}
	case answer.BarsMark: // They are laid out together.
	}
}

func ink(s answer.Series) color.NRGBA {
	c := faint
	if s.Ink != "" {
		c = hex(s.Ink)
	}
	if s.Quiet && s.Dashed {
		return faded(c, 0.7)
	} else if s.Quiet {
		return faded(c, 0.45)
	}
	return c
}

func (p *panel) place(x, y float64) (where point, drawn bool) {
	return point{p.x.at(x), p.y.at(y)}, !math.IsNaN(x + y)
}

// placeValue places a value on whichever axis holds the values.
func (p *panel) placeValue(place, value float64) (where point, drawn bool) {
	if sideways(p.Chart) {
		return p.place(value, place)
	}
	return p.place(place, value)
}

func (p *panel) places(s answer.Series) []answer.Number {
	if sideways(p.Chart) {
		return s.Y
	}
	return s.X
}

// stretches returns the unbroken parts of a line.
func (p *panel) stretches(s answer.Series) (lines [][]point) {
	var line []point
	for i := range len(s.X) + 1 {
		if where, drawn := p.place(at(s.X, i), at(s.Y, i)); drawn {
			line = append(line, where)
		} else if len(line) > 0 {
			lines, line = append(lines, line), nil
		}
	}
	return lines
}

func (p *panel) line(s answer.Series, dotRadius float64) {
	pen := paint{stroke: ink(s), width: 1.8, dashed: s.Dashed}
	if s.Quiet || p.isMap() {
		pen.width = 0.9
	} else if s.Dashed {
		pen.width = 1.4
	}
	p.path(p.stretches(s), pen)
	if s.Dashed {
		return
	}
	const few = 40
	if len(s.Colour) == 0 {
		dotRadius = min(dotRadius*0.75, 2.3)
	}
	for i := range s.X { // A point between two gaps has no segment to show it.
		alone := math.IsNaN(at(s.X, i-1)+at(s.Y, i-1)) && math.IsNaN(at(s.X, i+1)+at(s.Y, i+1))
		if alone || p.isMap() || len(s.Colour) > 0 || len(s.X) <= few && !s.Quiet {
			p.mark(s, i, dotRadius)
		}
	}
}

func (p *panel) mark(s answer.Series, i int, radius float64) {
	where, drawn := p.place(at(s.X, i), at(s.Y, i))
	switch value := at(s.Colour, i); {
	case !drawn:
	case s.Dashed && p.Colour == nil:
		p.dot(where, radius, paint{fill: color.NRGBA{R: 255, G: 255, B: 255, A: 255}, stroke: ink(s), width: 0.8})
	case s.Dashed: // The ring leaves the value's colour showing.
		p.dot(where, radius+1.5, paint{stroke: ink(s), width: 0.8})
	case len(s.Colour) == 0 || p.Colour == nil:
		p.dot(where, radius, paint{fill: faded(ink(s), 0.88)})
	case math.IsNaN(value): // Any fill would read as a value.
		arm := radius * 0.7
		cross := rect{where.x - arm, where.y - arm, where.x + arm, where.y + arm}
		p.path([][]point{{{cross.left, cross.top}, {cross.right, cross.bottom}}, {{cross.left, cross.bottom}, {cross.right, cross.top}}}, paint{stroke: faint, width: 0.6})
	default: // The rim keeps the pale end of a scale visible.
		p.dot(where, radius+0.3, paint{fill: shade(p.Colour, value), stroke: faded(dark, 0.3), width: 0.3})
	}
}

// band fills each unbroken stretch by itself, so that it never bridges a gap.
func (p *panel) band(s answer.Series) {
	var lows, highs []point
	for i := range len(s.Low) + 1 {
		low, hasLow := p.placeValue(at(p.places(s), i), at(s.Low, i))
		high, hasHigh := p.placeValue(at(p.places(s), i), at(s.High, i))
		if hasLow && hasHigh {
			lows, highs = append(lows, low), append(highs, high)
			continue
		}
		for k := len(highs) - 1; k >= 0; k-- {
			lows = append(lows, highs[k])
		}
		if tint := faded(ink(s), 0.17); len(highs) == 1 {
			p.path([][]point{lows}, paint{stroke: tint, width: 3})
		} else if len(highs) > 1 {
			p.path([][]point{lows}, paint{fill: tint})
		}
		lows, highs = nil, nil
	}
}

func (p *panel) whisker(place float64, s answer.Series, i int, colour color.NRGBA) {
	low, hasLow := p.placeValue(place, at(s.Low, i))
	if high, hasHigh := p.placeValue(place, at(s.High, i)); hasLow && hasHigh {
		p.path(segment(low, high), paint{stroke: colour, width: 1.1})
	}
}

func (p *panel) cells(s answer.Series) {
	for i := range s.X {
		x, y, halfWidth, halfHeight := at(s.X, i), at(s.Y, i), at(s.Width, i)/2, at(s.Height, i)/2
		corner, drawn := p.place(x-halfWidth, y-halfHeight)
		opposite, _ := p.place(x+halfWidth, y+halfHeight)
		if value := at(s.Colour, i); drawn && p.Colour != nil && !math.IsNaN(value) {
			p.block(between(corner, opposite), shade(p.Colour, value))
		}
	}
}
