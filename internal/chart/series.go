package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/browse"
	"floatchat/internal/intent"
	"floatchat/internal/query"
)

var nan = math.NaN()

func plot(s *answer.Series, x, y float64) {
	s.X, s.Y = append(s.X, answer.Number(x)), append(s.Y, answer.Number(y))
}

// plotProfile adds a point that stands for a profile.
func plotProfile(s *answer.Series, x, y float64, row query.Row) {
	plot(s, x, y)
	s.Labels, s.Profiles = append(s.Labels, label(row)), append(s.Profiles, profileID(row))
}

// dots returns a series of points with room for some profiles.
func dots(name string, room int) answer.Series {
	numbers, texts := func() []answer.Number { return make([]answer.Number, 0, room) }, func() []string { return make([]string, 0, room) }
	return answer.Series{Name: name, Mark: answer.PointsMark, X: numbers(), Y: numbers(), Labels: texts(), Profiles: texts()}
}

func addColour(s *answer.Series, value float64) { s.Colour = append(s.Colour, answer.Number(value)) }

func addBand(s *answer.Series, low, high float64) {
	s.Low, s.High = append(s.Low, answer.Number(low)), append(s.High, answer.Number(high))
}

// addGap breaks a line, and keeps its lists of one length.
func addGap(s *answer.Series) {
	points := len(s.X)
	if points == 0 {
		return
	}
	for _, list := range []*[]answer.Number{&s.X, &s.Y, &s.Low, &s.High, &s.Colour} {
		if len(*list) == points {
			*list = append(*list, answer.Number(nan))
		}
	}
	if len(s.Labels) == points {
		s.Labels, s.Profiles = append(s.Labels, ""), append(s.Profiles, "")
	}
	if len(s.Counts) == points {
		s.Counts = append(s.Counts, 0)
	}
}

func label(row query.Row) string {
	key := row.ID.Key()
	text := append(append(append(make([]byte, 0, 48), "Float "...), key.Float...), ", cycle "...) // One allocation, as there are thousands.
	return string(row.Time.UTC().AppendFormat(strconv.AppendInt(text, int64(key.Cycle), 10), ", 2 Jan 2006"))
}

func profileID(row query.Row) string { return browse.Profile{Key: row.ID.Key()}.ID() }

func instant(t time.Time) float64 { return float64(t.UnixMilli()) }

func byTime(a, b query.Row) int { return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID)) }

func note(text string, x, y float64) intent.Annotation {
	return intent.Annotation{Text: text, X: &x, Y: &y}
}

// span is a range of numbers.
type span struct{ low, high float64 }

func spanOf[T ~float64](lists ...[]T) span {
	s := span{math.Inf(1), math.Inf(-1)}
	for _, list := range lists {
		for _, value := range list {
			s.take(float64(value))
		}
	}
	return s
}

func (s *span) take(value float64) {
	if !answer.Number(value).Missing() {
		s.low, s.high = min(s.low, value), max(s.high, value)
	}
}

func (s span) empty() bool     { return s.low > s.high }
func (s span) width() float64  { return s.high - s.low }
func (s span) centre() float64 { return (s.low + s.high) / 2 }

// padded adds a share of the width at either end, and at least some amount.
func (s span) padded(share, least float64) span {
	pad := max(share*s.width(), least)
	return span{s.low - pad, s.high + pad}
}

func (s span) fix(axis *answer.Axis) {
	if !s.empty() {
		axis.Min, axis.Max = &s.low, &s.high
	}
}

// spanOfY returns the range of some series' points along Y.
func spanOfY(series []answer.Series) span {
	var ys [][]answer.Number
	for _, s := range series {
		ys = append(ys, s.Y)
	}
	return spanOf(ys...)
}

// roundStep returns the 1, 2 or 5 times a power of ten that cuts a range into at most the given number of parts.
func roundStep(width float64, parts int) float64 {
	if !(width > 0) {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(width/float64(parts))))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	return steps[max(0, slices.IndexFunc(steps, func(step float64) bool { return width/step <= float64(parts) }))]
}
