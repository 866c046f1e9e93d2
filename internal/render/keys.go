package render

import (
	"image/color"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

// legendEntries returns the first series of each name that is told by its ink. One alone needs no legend, unless it is a flag or a mode.
func legendEntries(chart answer.Chart) (entries []answer.Series) {
	for _, s := range chart.Series {
		named := func(other answer.Series) bool { return other.Name == s.Name }
		if !s.Quiet && s.Name != "" && s.Ink != "" && s.Mark != answer.GuideMark && len(s.Colour) == 0 && !slices.ContainsFunc(entries, named) {
			entries = append(entries, s)
		}
	}
	if len(entries) == 1 && chart.Kind != intent.QCDashboard && !slices.ContainsFunc(chart.Series, func(s answer.Series) bool { return s.Quiet && !s.Dashed }) {
		return nil
	}
	return entries
}

func (p *panel) legend(room rect) rect {
	const leading, swatch, spacing = 15, 20, 14
	l, entries := lettering{size: 10.5, colour: dark}, legendEntries(p.Chart)
	var places []point
	var next point
	for i := range entries {
		entries[i].Name = l.fit(entries[i].Name, room.width()-swatch)
		width := swatch + l.width(entries[i].Name)
		if next.x > 0 && next.x+width > room.width() {
			next = point{0, next.y + leading}
		}
		if next.y > room.height()/4 {
			break
		}
		places, next.x = append(places, next), next.x+width+spacing
	}
	if len(places) == 0 {
		return room
	}
	room.bottom -= places[len(places)-1].y + leading
	for i, place := range places {
		s, x, y := entries[i], room.left+place.x, room.bottom+place.y+leading/2
		switch s.Mark {
		case answer.LineMark:
			p.path(segment(point{x + 1, y}, point{x + 15, y}), paint{stroke: ink(s), width: 2, dashed: s.Dashed})
		case answer.BarsMark:
			p.block(rect{x + 5, y - 5, x + 15, y + 5}, ink(s))
		default:
			p.dot(point{x + 11, y}, 3.4, paint{fill: ink(s)})
		}
		p.text(point{x + swatch, y}, s.Name, l)
	}
	room.bottom -= 6
	return room
}

// shade returns a value's colour, which beyond either end of the bar is that of the end.
func shade(bar *answer.ColourBar, value float64) color.NRGBA {
	if len(bar.Stops) < 2 || bar.Max <= bar.Min {
		return faint
	}
	position := min(max((value-bar.Min)/(bar.Max-bar.Min), 0), 1) * float64(len(bar.Stops)-1)
	stop := min(int(position), len(bar.Stops)-2)
	from, to := hex(bar.Stops[stop]), hex(bar.Stops[stop+1])
	mix := func(a, b uint8) uint8 {
		return uint8(math.Round(float64(a) + (float64(b)-float64(a))*(position-float64(stop))))
	}
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

const barGap, barThickness = 12, 11

// colourScale runs downwards for a depth, as the water does.
func (p *panel) colourScale() (s scale, ticks []tick, widest float64) {
	s = scale{Axis: answer.Axis{Label: p.Colour.Label, Reversed: p.Colour.Label == "Depth"}, low: p.Colour.Min, high: p.Colour.Max}
	s.settle(false, false)
	ticks = s.ticks(7)
	for _, t := range ticks {
		widest = max(widest, tickLettering.width(t.label))
	}
	return s, ticks, widest
}

func (p *panel) colourBarWidth() float64 {
	if p.Colour == nil {
		return 0
	}
	_, _, widest := p.colourScale()
	return barGap + barThickness + 6 + widest + nameRoom
}

// colourBar comes to a point at each end that some values pass.
func (p *panel) colourBar() {
	if p.Colour == nil {
		return
	}
	s, ticks, widest := p.colourScale()
	left, right := p.area.right+barGap, p.area.right+barGap+barThickness
	s.lay(p.area.bottom, p.area.top)
	tips, inwards := [2]float64{s.from, s.to}, math.Copysign(barThickness, s.to-s.from)
	if p.Colour.Under {
		s.from += inwards
	}
	if p.Colour.Over {
		s.to -= inwards
	}
	centre := (left + right) / 2
	p.path([][]point{{{left, s.from}, {centre, tips[0]}, {right, s.from}}}, paint{fill: shade(p.Colour, s.low)})
	p.path([][]point{{{left, s.to}, {centre, tips[1]}, {right, s.to}}}, paint{fill: shade(p.Colour, s.high)})
	const shades = 96
	for i := range shades { // Each runs on under the next, so that no seam shows.
		value, step := s.low+s.span()*float64(i)/shades, s.span()/shades
		p.block(between(point{left, s.at(value)}, point{right, s.to}), shade(p.Colour, value+step/2))
	}
	pen := paint{stroke: faint, width: 0.6}
	p.path([][]point{{{left, s.from}, {centre, tips[0]}, {right, s.from}, {right, s.to}, {centre, tips[1]}, {left, s.to}, {left, s.from}}}, pen)
	for _, t := range ticks {
		p.path(segment(point{right, s.at(t.value)}, point{right + 3, s.at(t.value)}), pen)
		p.text(point{right + 6, s.at(t.value)}, t.label, tickLettering)
	}
	p.upright(right+6+widest+12, withUnit(p.Colour.Label, p.Colour.Unit))
}
