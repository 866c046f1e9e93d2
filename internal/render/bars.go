package render

import (
	"math"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

// bar is one point of a series of bars, in the numbers of the axes.
type bar struct {
	series       *answer.Series
	index        int
	place, width float64
	base, tip    float64
}

// barsOf sets a chart's series of bars side by side, or stacks them in a quality dashboard.
func barsOf(chart answer.Chart) (bars []bar) {
	var all []*answer.Series
	for i := range chart.Series {
		if chart.Series[i].Mark == answer.BarsMark {
			all = append(all, &chart.Series[i])
		}
	}
	stacked := map[float64]float64{}
	for n, s := range all {
		places, values := s.X, s.Y
		if sideways(chart) {
			places, values = values, places
		}
		for i := range places {
			b := bar{series: s, index: i, place: at(places, i), width: 0.92 * at(s.Width, i), tip: at(values, i)}
			if math.IsNaN(b.width) {
				b.width = 0.7 // of a category
			}
			switch {
			case math.IsNaN(b.place + b.tip):
				continue
			case chart.Kind == intent.QCDashboard:
				b.base, b.tip = stacked[b.place], stacked[b.place]+b.tip
				stacked[b.place] = b.tip
			default:
				b.width /= float64(len(all))
				b.place += b.width * (float64(n) - float64(len(all)-1)/2)
			}
			bars = append(bars, b)
		}
	}
	return bars
}

func (p *panel) drawBars() {
	for _, b := range p.bars {
		corner, _ := p.placeValue(b.place-b.width/2, b.base)
		if opposite, _ := p.placeValue(b.place+b.width/2, b.tip); b.tip != b.base {
			p.block(between(corner, opposite), ink(*b.series))
		}
		p.whisker(b.place, *b.series, b.index, dark)
	}
}
