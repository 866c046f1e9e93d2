package render

import (
	"math"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/answer"
)

const dayLength = 24 * 60 * 60 * 1000 // milliseconds

type tick struct {
	value float64
	label string
}

// ticks returns about as many round values as asked for, or fewer, or else every category.
func (s scale) ticks(most float64) (ticks []tick) {
	most = max(most, 3)
	switch s.Scale {
	case answer.CategoryScale:
		for i, name := range s.Categories {
			ticks = append(ticks, tick{float64(i), name})
		}
		return ticks
	case answer.TimeScale:
		return s.dates(most)
	case answer.LongitudeScale:
		return s.every(firstOver(s.span()/most, 0.5, 1, 2, 5, 10, 15, 20, 30, 60, 90), func(v float64) string { return degrees(math.Remainder(v, 360), "E", "W") })
	case answer.LatitudeScale:
		return s.every(firstOver(s.span()/most, 0.5, 1, 2, 5, 10, 15, 20, 30, 45), func(v float64) string { return degrees(v, "N", "S") })
	default:
		power := math.Pow(10, math.Floor(math.Log10(s.span()/most)))
		step := power * firstOver(s.span()/most/power, 1, 2, 5, 10)
		if s.counts() {
			step = max(step, 1)
		}
		decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
		return s.every(step, func(v float64) string {
			return strings.Replace(strconv.FormatFloat(v, 'f', decimals, 64), "-", "−", 1)
		})
	}
}

// counts reports whether the axis has only whole numbers.
func (s scale) counts() bool {
	return s.Label == "Profiles" || s.Label == "Floats" || s.Label == "Cycle"
}

func firstOver(least float64, steps ...float64) float64 {
	for _, step := range steps {
		if step >= least {
			return step
		}
	}
	return steps[len(steps)-1]
}

func (s scale) every(step float64, label func(float64) string) (ticks []tick) {
	const most = 100
	for n := math.Ceil(s.low/step - 1e-9); n <= s.high/step+1e-9 && len(ticks) < most; n++ {
		value := n*step + 0 // Adding zero turns −0 into 0.
		ticks = append(ticks, tick{value, label(value)})
	}
	return ticks
}

func degrees(value float64, positive, negative string) string {
	text := strconv.FormatFloat(math.Abs(value), 'f', -1, 64) + "°"
	switch {
	case math.Mod(value, 180) == 0:
		return text
	case value > 0:
		return text + positive
	}
	return text + negative
}

// dates ticks days, or the starts of months or years.
func (s scale) dates(most float64) []tick {
	days := s.span() / dayLength / most
	if days <= 14 {
		step := firstOver(days*1.2, 1, 2, 3, 7, 14, 21)
		return s.every(step*dayLength, func(v float64) string { return time.UnixMilli(int64(v)).UTC().Format("2 Jan 2006") })
	}
	step, layout := firstOver(days/30.4, 1, 2, 3, 6, 12, 24, 60, 120, 240), "Jan 2006"
	if step >= 12 {
		layout = "2006"
	}
	first := time.UnixMilli(int64(s.low)).UTC()
	var ticks []tick
	for n := (first.Year()*12 + int(first.Month()) - 1) / int(step); len(ticks) < 2*int(most); n++ {
		start := time.Date(0, time.Month(1+n*int(step)), 1, 0, 0, 0, 0, time.UTC)
		if value := float64(start.UnixMilli()); value > s.high {
			break
		} else if value >= s.low {
			ticks = append(ticks, tick{value, start.Format(layout)})
		}
	}
	return ticks
}
