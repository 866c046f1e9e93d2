package heatwave

import "math"

// Tally sums up the heatwaves on some days of a record.
type Tally struct {
	// Observed counts the days that have a temperature, and Days those that lie in an event.
	Observed, Days int
	// Events were under way on any of the days, and Longest is the whole length of the longest of them.
	Events, Longest int
	// Level is the highest of any day in an event.
	Level                             int
	MaxIntensity, CumulativeIntensity float64

	last *Event
}

// Add takes in a day, after any earlier ones. event is the one that it lies in, or nil.
func (t *Tally) Add(r *Record, day Day, event *Event) {
	intensity := r.Intensity(day)
	if !math.IsNaN(intensity) {
		t.Observed++
	}
	if event == nil {
		return
	}
	if t.Days++; event != t.last {
		t.last, t.Events, t.Longest = event, t.Events+1, max(t.Longest, event.Days())
	}
	if !math.IsNaN(intensity) {
		t.Level, t.MaxIntensity, t.CumulativeIntensity = max(t.Level, r.Level(day)), max(t.MaxIntensity, intensity), t.CumulativeIntensity+intensity
	}
}

// Each visits the record's days in order, each with the event that it lies in, or nil.
func (r *Record) Each(visit func(Day, *Event)) {
	next := 0
	for day := r.First; day <= r.Last(); day++ {
		if next < len(r.Events) && day > r.Events[next].End {
			next++
		}
		if next < len(r.Events) && day >= r.Events[next].Start {
			visit(day, &r.Events[next])
		} else {
			visit(day, nil)
		}
	}
}
