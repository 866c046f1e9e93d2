// Package sketch draws a profile or a time series in Braille characters, each of which holds two dots by four.
package sketch

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

// A sketch's size in characters, without its labels.
const (
	rows                   = 12
	minColumns, maxColumns = 24, 56
	labelWidth             = 8
)

// Of draws the first chart that it can, within so many columns, or returns "". Series that only their colours tell apart are not drawn.
func Of(charts []answer.Chart, width int) string {
	columns := min(width-labelWidth-2, maxColumns)
	for _, chart := range charts {
		series := slices.DeleteFunc(slices.Clone(chart.Series), func(s answer.Series) bool { return s.Mark != answer.LineMark && s.Mark != answer.PointsMark })
		if named := slices.DeleteFunc(slices.Clone(series), func(s answer.Series) bool { return s.Quiet }); len(named) > 1 {
			continue
		} else if len(named) == 1 {
			series = named
		}
		x, y := spanOf(series, func(s answer.Series) []answer.Number { return s.X }), spanOf(series, func(s answer.Series) []answer.Number { return s.Y })
		if (chart.Kind == intent.ProfileChart || chart.Kind == intent.TimeSeries) && x.from < x.to && y.from < y.to && columns >= minColumns {
			if !chart.Y.Reversed {
				y.from, y.to = y.to, y.from
			}
			return draw(chart, series, x, y, columns)
		}
	}
	return ""
}

// span is the values at an axis's two ends: left and right, or top and bottom.
type span struct{ from, to float64 }

func spanOf(all []answer.Series, values func(answer.Series) []answer.Number) span {
	found := span{math.Inf(1), math.Inf(-1)}
	for _, s := range all {
		for i, value := range values(s) {
			if !s.X[i].Missing() && !s.Y[i].Missing() {
				found = span{min(found.from, float64(value)), max(found.to, float64(value))}
			}
		}
	}
	return found
}

func (s span) dot(value answer.Number, dots int) float64 {
	return (float64(value) - s.from) / (s.to - s.from) * float64(dots-1)
}

// label writes the value at a share of the span, with the digits that tell it from the others.
func (s span) label(axis answer.Axis, share float64) string {
	value := s.from + share*(s.to-s.from)
	switch axis.Scale {
	case answer.TimeScale:
		return time.UnixMilli(int64(value)).UTC().Format(time.DateOnly)
	case answer.CategoryScale:
		return axis.Categories[min(max(int(math.Round(value)), 0), len(axis.Categories)-1)]
	default:
		return strconv.FormatFloat(value, 'f', max(0, 1-int(math.Floor(math.Log10(math.Abs(s.to-s.from)/2)))), 64)
	}
}

// dotBits gives each dot of a Braille character its bit, by row and column.
var dotBits = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

func draw(chart answer.Chart, series []answer.Series, x, y span, columns int) string {
	cells := make([]rune, rows*columns)
	for _, s := range series {
		joined := false
		var lastX, lastY float64
		for i := range s.X {
			if s.X[i].Missing() || s.Y[i].Missing() {
				joined = false
				continue
			}
			atX, atY := x.dot(s.X[i], 2*columns), y.dot(s.Y[i], 4*rows)
			if !joined {
				lastX, lastY = atX, atY
			}
			steps := math.Ceil(max(math.Abs(atX-lastX), math.Abs(atY-lastY), 1))
			for step := 1.0; step <= steps; step++ {
				across, down := int(math.Round(lastX+(atX-lastX)*step/steps)), int(math.Round(lastY+(atY-lastY)*step/steps))
				cells[down/4*columns+across/2] |= dotBits[down%4][across%2]
			}
			lastX, lastY, joined = atX, atY, s.Mark == answer.LineMark
		}
	}
	var out strings.Builder
	fmt.Fprintln(&out, titleOf(chart.Y))
	for row := range rows {
		label, edge := "", "│"
		if dot, labelled := map[int]float64{0: 0, rows / 2: 2*rows + 1.5, rows - 1: 4*rows - 1}[row]; labelled {
			label, edge = y.label(chart.Y, dot/(4*rows-1)), "┤"
		}
		line := strings.Map(func(dots rune) rune {
			if dots == 0 {
				return ' '
			}
			return '⠀' + dots
		}, string(cells[row*columns:][:columns]))
		fmt.Fprintf(&out, "%*s%s%s\n", labelWidth, label, edge, strings.TrimRight(line, " "))
	}
	left := x.label(chart.X, 0)
	fmt.Fprintf(&out, "%*s└%s\n%*s %s%*s\n", labelWidth, "", strings.Repeat("─", columns), labelWidth, "", left, columns-len(left), x.label(chart.X, 1))
	if chart.X.Scale != answer.TimeScale {
		fmt.Fprintf(&out, "%*s %s\n", labelWidth, "", titleOf(chart.X))
	}
	return out.String()
}

func titleOf(axis answer.Axis) string {
	if axis.Unit == "" {
		return axis.Label
	}
	return axis.Label + " [" + axis.Unit + "]"
}
