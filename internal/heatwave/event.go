package heatwave

import (
	"math"
	"slices"
)

const (
	// ShortestDays above the threshold make an event, and events that are at most longestGap days apart are one.
	ShortestDays = 5
	longestGap   = 2
	// tie keeps rounding from putting a day above a threshold that it equals, as it would every day under ice.
	tie = 1e-9
)

// Category says how far a day is above the usual temperature, in multiples of the threshold's distance from it.
type Category string

// The categories: from one, two, three and four times that distance.
const (
	Moderate Category = "MODERATE"
	Strong   Category = "STRONG"
	Severe   Category = "SEVERE"
	Extreme  Category = "EXTREME"
)

// Categories lists them from the weakest.
var Categories = []Category{Moderate, Strong, Severe, Extreme}

// Level returns 1 to 4, or 0 for no category.
func (c Category) Level() int { return slices.Index(Categories, c) + 1 }

// CategoryAt is the inverse of Level.
func CategoryAt(level int) Category {
	if level < 1 {
		return ""
	}
	return Categories[min(level, len(Categories))-1]
}

// Event is one heatwave. Its intensities are °C above the usual temperature, and its rates °C a day.
type Event struct {
	Start, Peak, End Day
	// Category is that of its furthest day, which need not be the peak.
	Category                                         Category
	MaxIntensity, MeanIntensity, CumulativeIntensity float64
	OnsetRate, DeclineRate                           float64
}

// Days returns the event's length, with any short gap that it bridges.
func (e Event) Days() int { return int(e.End-e.Start) + 1 }

// Record is a series beside its climatology, with its events in order.
type Record struct {
	Series
	// Mean and Threshold follow the series' days.
	Mean, Threshold []float64
	Events          []Event
}

// Detect finds a series' events. A missing day is not a hot one.
func Detect(s Series, c *Climatology) *Record {
	r := &Record{Series: s, Mean: make([]float64, len(s.Values)), Threshold: make([]float64, len(s.Values))}
	eachDay(s.First, s.Last(), func(day Day, place int) {
		r.Mean[day-s.First], r.Threshold[day-s.First] = c.Mean[place], c.Threshold[place]
	})
	for day := s.First; day <= s.Last(); day++ {
		start := day
		for r.Level(day) > 0 {
			day++
		}
		switch last := len(r.Events) - 1; {
		case day-start < ShortestDays:
		case last >= 0 && start-r.Events[last].End-1 <= longestGap:
			r.Events[last].End = day - 1
		default:
			r.Events = append(r.Events, Event{Start: start, End: day - 1})
		}
	}
	for i := range r.Events {
		r.measure(&r.Events[i])
	}
	return r
}

// Intensity returns a day's temperature less the usual one, or NaN.
func (r *Record) Intensity(day Day) float64 {
	if value := r.At(day); !math.IsNaN(value) {
		return value - r.Mean[day-r.First]
	}
	return math.NaN()
}

// Level returns a day's category as a number, which is 0 unless it is above the threshold. The day need not be in an event.
func (r *Record) Level(day Day) int {
	value := r.At(day)
	if math.IsNaN(value) || value <= r.Threshold[day-r.First]+tie {
		return 0
	}
	mean, threshold := r.Mean[day-r.First], r.Threshold[day-r.First]
	if threshold <= mean+tie { // Water that is nearly always frozen has no scale to measure by.
		return 1
	}
	return int(min(1+(value-threshold)/(threshold-mean), float64(len(Categories))))
}

func (r *Record) measure(e *Event) {
	level := 0
	e.MaxIntensity = math.Inf(-1)
	for day := e.Start; day <= e.End; day++ {
		intensity := r.Intensity(day)
		if intensity > e.MaxIntensity {
			e.Peak, e.MaxIntensity = day, intensity
		}
		if !math.IsNaN(intensity) {
			e.CumulativeIntensity += intensity
		}
		level = max(level, r.Level(day))
	}
	e.Category, e.MeanIntensity = CategoryAt(level), e.CumulativeIntensity/float64(e.Days())
	e.OnsetRate, e.DeclineRate = r.rate(e, e.Start, -1), r.rate(e, e.End, 1)
}

// rate is the slope from the peak to an edge, which lies half a day outside the event where that day is known.
func (r *Record) rate(e *Event, edge, outward Day) float64 {
	days, inside, outside := float64((edge-e.Peak)*outward), r.Intensity(edge), r.Intensity(edge+outward)
	if math.IsNaN(outside) {
		return (e.MaxIntensity - inside) / max(days, 1)
	}
	return (e.MaxIntensity - (inside+outside)/2) / (days + 0.5)
}
