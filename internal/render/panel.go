package render

import "floatchat/internal/answer"

const margin = 16

func drawPanel(s surface, chart answer.Chart, bounds rect) {
	s.text(point{bounds.left + margin, bounds.top + margin}, chart.Title, lettering{size: 14, colour: dark, bold: true})
}
