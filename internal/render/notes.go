package render

import (
	"math"
	"slices"

	"floatchat/internal/answer"
)

var noteLettering = lettering{size: 10, colour: dark}

// annotations draws a ring at each point that has a note, and a rule for each note that has only X or only Y.
func (p *panel) annotations() {
	const ring = 5.5
	rule := paint{stroke: soft, width: 0.8, dashed: true}
	for _, note := range p.Annotations { // No words may cover a ring.
		if note.X != nil && note.Y != nil {
			where, _ := p.place(*note.X, *note.Y)
			p.labels = append(p.labels, between(where, where).inset(-ring))
		}
	}
	for _, note := range p.Annotations {
		switch a := p.area; {
		case note.X != nil && note.Y != nil:
			if where, _ := p.place(*note.X, *note.Y); a.inset(-0.5).holds(where) {
				p.dot(where, ring, paint{stroke: paper, width: 2.6})
				p.dot(where, ring, paint{stroke: dark, width: 1.1})
				p.note(note.Text, where, ring+4)
			}
		case note.Y != nil:
			if y := p.y.at(*note.Y); y >= a.top && y <= a.bottom {
				p.path(segment(point{a.left, y}, point{a.right, y}), rule)
				p.note(note.Text, point{a.left + 4, y}, 2)
			}
		case note.X != nil:
			if x := p.x.at(*note.X); x >= a.left && x <= a.right {
				p.path(segment(point{x, a.top}, point{x, a.bottom}), rule)
				p.note(note.Text, point{x, a.top + 2}, 4)
			}
		default:
			p.note(note.Text, point{a.left, a.top}, 6)
		}
	}
}

// note writes words beside a point: on the first side where they stay within the area and clear of other words.
func (p *panel) note(text string, beside point, clearance float64) {
	const height = 12
	text = noteLettering.fit(text, p.area.width()-8)
	width := noteLettering.width(text)
	if text == "" {
		return
	}
	var boxes []rect
	for line := range 4 {
		for _, top := range []float64{beside.y - clearance/2 - height*float64(line+1), beside.y + clearance/2 + height*float64(line)} {
			for _, left := range []float64{beside.x + clearance, beside.x - clearance - width} {
				boxes = append(boxes, rect{left, top, left + width, top + height})
			}
		}
	}
	box := boxes[0]
	if free := slices.IndexFunc(boxes, p.free); free >= 0 {
		box = boxes[free]
	} else {
		left, top := min(box.left, p.area.right-width-4), max(box.top, p.area.top+2)
		box = rect{left, top, left + width, top + height}
	}
	p.labels = append(p.labels, box)
	p.path(rect{box.left - 2, box.top, box.right + 2, box.bottom}.outline(), paint{fill: faded(paper, 0.85)})
	p.text(point{box.left, box.centre().y}, text, noteLettering)
}

func (p *panel) free(box rect) bool {
	return p.area.holds(point{box.left, box.top}) && p.area.holds(point{box.right, box.bottom}) && !slices.ContainsFunc(p.labels, box.overlaps)
}

// labelGuide writes a guide's name along it, as near its end as there is room.
func (p *panel) labelGuide(s answer.Series) {
	l := lettering{size: 9, colour: faint, anchor: middle, halo: true}
	if s.Ink != "" {
		l.colour = hex(s.Ink)
	}
	text := l.fit(s.Name, p.area.width()/2)
	for i := len(s.X) - 1; i > 0 && text != ""; i-- {
		from, hasFrom := p.place(at(s.X, i-1), at(s.Y, i-1))
		to, hasTo := p.place(at(s.X, i), at(s.Y, i))
		if !hasFrom || !hasTo || from == to {
			continue
		}
		l.angle = math.Atan((to.y - from.y) / (to.x - from.x))
		centre, half := between(from, to).centre(), l.width(text)/2
		reach := point{half * math.Cos(l.angle), half * math.Sin(l.angle)}
		if box := between(point{centre.x - reach.x, centre.y - reach.y}, point{centre.x + reach.x, centre.y + reach.y}).inset(-6); p.free(box) {
			p.labels = append(p.labels, box)
			p.text(centre, text, l)
			return
		}
	}
}
