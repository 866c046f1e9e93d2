// Package heatwave finds marine heatwaves in daily sea surface temperature, by the definition of Hobday et al. (2016)
// and the categories of Hobday et al. (2018). It is pure science: temperatures are °C, and NaN is a missing day.
package heatwave

import (
	"math"
	"slices"
	"time"
)

const (
	percentile = 0.9
	// Each calendar day draws on poolReach days either side, and is then smoothed over smoothReach either side.
	poolReach, smoothReach = 5, 15
	// The calendar is a leap year's, so that a date has one place in it.
	calendarDays, leapDay = 366, 59
	// leastBaselineShare of a baseline's days must have a value.
	leastBaselineShare = 0.8
)

// Day counts days from 1 January 1970.
type Day int

const secondsPerDay = 24 * 60 * 60

// DayOf returns the day, in UTC, that holds an instant.
func DayOf(t time.Time) Day { return Day(math.Floor(float64(t.Unix()) / secondsPerDay)) }

// NewYear returns 1 January of a year.
func NewYear(year int) Day { return DayOf(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)) }

// Time returns the day's first instant.
func (d Day) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// Series is the temperature on each day from First.
type Series struct {
	First  Day
	Values []float64
}

// Last returns the series' last day.
func (s Series) Last() Day { return s.First + Day(len(s.Values)) - 1 }

// At returns a day's temperature, which is NaN outside the series.
func (s Series) At(day Day) float64 {
	if day < s.First || day > s.Last() {
		return math.NaN()
	}
	return s.Values[day-s.First]
}

// eachDay visits the days from first to last with their places in the calendar.
func eachDay(first, last Day, visit func(day Day, place int)) {
	for year := first.Time().Year(); NewYear(year) <= last; year++ {
		start, next := NewYear(year), NewYear(year+1)
		for day := max(first, start); day < next && day <= last; day++ {
			place := int(day - start)
			if place >= leapDay && next-start < calendarDays {
				place++
			}
			visit(day, place)
		}
	}
}

// Years is a run of whole years, both ends included.
type Years struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Count returns how many years there are.
func (y Years) Count() int { return y.Last - y.First + 1 }

// Climatology is the usual temperature, and the one above which a day is hot, for each day of a leap year.
type Climatology struct{ Mean, Threshold [calendarDays]float64 }

// ClimatologyOf returns a series' climatology over a baseline. It is nil when the series has too few of the baseline's days.
func ClimatologyOf(s Series, baseline Years) *Climatology {
	if !Supports(s, baseline) {
		return nil
	}
	var days [calendarDays][]Day
	eachDay(NewYear(baseline.First), NewYear(baseline.Last+1)-1, func(day Day, place int) { days[place] = append(days[place], day) })
	var raw Climatology
	var pool []float64
	for place := range calendarDays {
		if place == leapDay {
			continue
		}
		sum := 0.0
		pool = pool[:0]
		for _, day := range days[place] {
			for near := day - poolReach; near <= day+poolReach; near++ {
				if value := s.At(near); !math.IsNaN(value) {
					pool, sum = append(pool, value), sum+value
				}
			}
		}
		if len(pool) == 0 {
			return nil
		}
		raw.Mean[place], raw.Threshold[place] = sum/float64(len(pool)), upperPercentile(pool)
	}
	return &Climatology{Mean: smoothed(raw.Mean), Threshold: smoothed(raw.Threshold)}
}

// Supports reports whether a series has enough of a baseline's days, and some in both its first and its last year.
func Supports(s Series, baseline Years) bool {
	count := func(first, last int) (days float64) {
		for day, end := NewYear(first), NewYear(last+1); day < end; day++ {
			if !math.IsNaN(s.At(day)) {
				days++
			}
		}
		return days
	}
	return count(baseline.First, baseline.First) > 0 && count(baseline.Last, baseline.Last) > 0 &&
		count(baseline.First, baseline.Last) >= leastBaselineShare*float64(NewYear(baseline.Last+1)-NewYear(baseline.First))
}

// upperPercentile interpolates linearly between ranks, and reorders the values. It keeps only the top tenth in order,
// as sorting them all would be most of the time that a map takes.
func upperPercentile(values []float64) float64 {
	rank := percentile * float64(len(values)-1)
	top, rest := values[int(rank):], values[:int(rank)]
	slices.Sort(top)
	for _, value := range rest {
		if value > top[0] {
			i := 1
			for ; i < len(top) && top[i] < value; i++ {
				top[i-1] = top[i]
			}
			top[i-1] = value
		}
	}
	return top[0] + (rank-math.Floor(rank))*(top[min(1, len(top)-1)]-top[0])
}

// smoothed fills in 29 February, which has a quarter of the other days' data, and takes a running mean round the year.
func smoothed(raw [calendarDays]float64) (smooth [calendarDays]float64) {
	raw[leapDay] = (raw[leapDay-1] + raw[leapDay+1]) / 2
	for place := range smooth {
		for offset := -smoothReach; offset <= smoothReach; offset++ {
			smooth[place] += raw[(place+offset+calendarDays)%calendarDays]
		}
		smooth[place] /= 2*smoothReach + 1
	}
	return smooth
}
