package render

import (
	"math"
	"slices"

	"floatchat/internal/answer"
)

const (
	margin     = 16
	tickLength = 4
)

var (
	titleLettering   = lettering{size: 14, colour: dark, bold: true}
	axisLettering    = lettering{size: 11.5, colour: dark, anchor: middle}
	tickLettering    = lettering{size: 10.5, colour: soft}
	captionLettering = lettering{size: 9.5, colour: soft}
)

// panel is one chart on a surface.
type panel struct {
	surface
	answer.Chart
	bars []bar
	x, y scale
	// area lies within the axes.
	area rect
	// labels are the places that words over the data have taken.
	labels []rect
}

func drawPanel(s surface, chart answer.Chart, bounds rect) {
	p := &panel{surface: s, Chart: chart, bars: barsOf(chart)}
	p.x, p.y = scales(chart, p.bars)
	// Each of these takes its room from an edge, and returns what is left.
	room := p.legend(p.caption(p.title(rect{bounds.left + margin, bounds.top + margin, bounds.right - margin, bounds.bottom - 2})))
	p.area = p.roomForAxes(room)
	if p.isMap() {
		p.area = keepShape(&p.x, &p.y, p.area)
	}
	p.x.lay(p.area.left, p.area.right)
	p.y.lay(p.area.bottom, p.area.top)

	p.within(p.area, func() {
		p.gridLines()
		p.marks()
	})
	p.path(p.area.outline(), paint{stroke: faint, width: 0.8})
	p.annotations()
	p.horizontalAxis(room)
	p.verticalAxis(room)
	p.colourBar()
}

func (p *panel) isMap() bool {
	return p.X.Scale == answer.LongitudeScale && p.Y.Scale == answer.LatitudeScale
}

func (p *panel) title(room rect) rect {
	width := room.width()
	if p.Simulated {
		const mark = "SIMULATED"
		l := lettering{size: 10, colour: paper, bold: true, anchor: middle}
		badge := rect{room.right - l.width(mark) - 12, room.top - 1, room.right, room.top + 15}
		p.block(badge, alarm)
		p.text(badge.centre(), mark, l)
		width -= badge.width() + 8
	}
	for _, line := range titleLettering.wrap(p.Title, width, 2) {
		p.text(point{room.left, room.top + 7}, line, titleLettering)
		room.top += 17
	}
	room.top += 8
	return room
}

func (p *panel) caption(room rect) rect {
	const leading = 12.5
	lines := captionLettering.wrap(p.Caption, room.width(), int(room.height()/4/leading))
	room.bottom -= leading * float64(len(lines))
	for i, line := range lines {
		p.text(point{room.left, room.bottom + leading*(float64(i)+0.5)}, line, captionLettering)
	}
	room.bottom -= 8
	return room
}

// name is an axis's title. A graticule's labels say enough, unless it was given a name of its own.
func name(axis answer.Axis) string {
	if axis.Scale == answer.LongitudeScale && axis.Label == "Longitude" || axis.Scale == answer.LatitudeScale && axis.Label == "Latitude" {
		return ""
	}
	return withUnit(axis.Label, axis.Unit)
}

const nameRoom = 18

func (p *panel) roomForAxes(room rect) rect {
	area := room
	area.left += p.widestTick(room) + tickLength + 4
	if name(p.Y) != "" {
		area.left += nameRoom + 2
	}
	area.right -= max(p.colourBarWidth(), 10)
	labels := 20.0
	if name(p.X) != "" {
		labels += nameRoom
	}
	if p.X.Opposite {
		area.top += labels
	} else {
		area.bottom -= labels
	}
	if len(p.X.Stations) > 0 {
		area.top += tickLength
	}
	return area
}

func (p *panel) xTicks() []tick { return p.x.ticks(p.area.width() / 60) }
func (p *panel) yTicks() []tick { return p.y.ticks(p.area.height() / 38) }

// widestTick measures the vertical axis's labels before the area is known, so it tries more ticks than there will be.
func (p *panel) widestTick(room rect) (widest float64) {
	for _, t := range p.y.ticks(room.height() / 38) {
		widest = max(widest, tickLettering.width(t.label))
	}
	return min(widest, room.width()*0.4)
}

func (p *panel) gridLines() {
	if !p.isMap() && slices.ContainsFunc(p.Series, func(s answer.Series) bool { return s.Mark == answer.CellsMark }) {
		p.block(p.area, blank) // A gap must not look like the pale end of a scale.
		return
	}
	var lines [][]point
	for _, t := range p.xTicks() {
		if p.X.Scale != answer.CategoryScale {
			lines = append(lines, []point{{p.x.at(t.value), p.area.top}, {p.x.at(t.value), p.area.bottom}})
		}
	}
	for _, t := range p.yTicks() {
		if p.Y.Scale != answer.CategoryScale || len(p.bars) == 0 {
			lines = append(lines, []point{{p.area.left, p.y.at(t.value)}, {p.area.right, p.y.at(t.value)}})
		}
	}
	p.path(lines, paint{stroke: grid, width: 0.7})
	if zero := (paint{stroke: guide, width: 0.8}); sideways(p.Chart) && p.X.Scale == answer.LinearScale {
		p.path(segment(point{p.x.at(0), p.area.top}, point{p.x.at(0), p.area.bottom}), zero)
	} else if p.Y.Scale == answer.LinearScale {
		p.path(segment(point{p.area.left, p.y.at(0)}, point{p.area.right, p.y.at(0)}), zero)
	}
}

func (p *panel) horizontalAxis(room rect) {
	edge, outwards := p.area.bottom, 1.0
	if p.X.Opposite {
		edge, outwards = p.area.top, -1
	}
	l, ticks, taken := tickLettering, p.xTicks(), math.Inf(-1)
	l.anchor = middle
	for _, t := range ticks {
		x := p.x.at(t.value)
		p.path(segment(point{x, edge}, point{x, edge + outwards*tickLength}), paint{stroke: faint, width: 0.8})
		if p.X.Scale == answer.CategoryScale {
			t.label = l.fit(t.label, max(p.area.width()/float64(len(ticks))-6, 60))
		}
		if half := l.width(t.label) / 2; x-half > taken+4 && x+half < room.right+margin {
			p.text(point{x, edge + outwards*13}, t.label, l)
			taken = x + half
		}
	}
	if title := name(p.X); title != "" {
		p.text(point{p.area.centre().x, edge + outwards*31}, axisLettering.fit(title, p.area.width()), axisLettering)
	}
	var stations [][]point
	for i := range p.X.Stations {
		if x := p.x.at(at(p.X.Stations, i)); x >= p.area.left && x <= p.area.right {
			stations = append(stations, []point{{x, p.area.top - 0.5}, {x, p.area.top - tickLength - 1}})
		}
	}
	p.path(stations, paint{stroke: dark, width: 0.6})
}

func (p *panel) verticalAxis(room rect) {
	l, ticks, widest := tickLettering, p.yTicks(), 0.0
	l.anchor, l.size = end, min(l.size, p.area.height()/float64(max(len(ticks), 1)))
	for _, t := range ticks {
		y, label := p.y.at(t.value), l.fit(t.label, room.width()*0.4)
		p.path(segment(point{p.area.left, y}, point{p.area.left - tickLength, y}), paint{stroke: faint, width: 0.8})
		p.text(point{p.area.left - tickLength - 3, y}, label, l)
		widest = max(widest, l.width(label))
	}
	p.upright(p.area.left-tickLength-widest-16, name(p.Y))
}

// upright writes a title along the area's height, smaller where it would not fit.
func (p *panel) upright(x float64, title string) {
	if title == "" {
		return
	}
	l := axisLettering
	l.angle, l.size = -math.Pi/2, max(8.5, min(l.size, math.Floor(l.size*p.area.height()/l.width(title))))
	p.text(point{x, p.area.centre().y}, l.fit(title, p.area.height()+20), l)
}
