// Package stats holds the statistics over many profiles that SQL cannot express.
package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// MinTrendMonths is the shortest span over which a trend can be told from the seasons.
const MinTrendMonths = 36

// Monthly is one month's mean. Month counts the months since January of year 0.
type Monthly struct {
	Month int
	Mean  float64
	Count int
}

// Trend is a change per year with its 95% interval. All three are NaN when the series is too short.
type Trend struct {
	Slope, Low, High float64
}

// Significant reports whether the interval leaves out zero.
func (t Trend) Significant() bool { return t.Low > 0 || t.High < 0 }

// FitTrend fits a line and a level for each calendar month together, by least squares, to a series in time order.
// The interval allows for autocorrelation, and for how little a short series tells of it; see slopeMargin.
func FitTrend(series []Monthly) Trend {
	none := Trend{math.NaN(), math.NaN(), math.NaN()}
	if !spansThreeYears(series) {
		return none
	}
	years, values, calendarMonths := departures(series)
	freedom := len(series) - calendarMonths - 1
	if freedom < 2 {
		return none
	}
	slope := floats.Dot(years, values) / floats.Dot(years, years)
	floats.AddScaled(values, -slope, years)
	margin := slopeMargin(series, years, values, float64(freedom))
	return Trend{slope, slope - margin, slope + margin}
}

// spansThreeYears is false of two years with a gap between them, which make a comparison and no trend.
func spansThreeYears(series []Monthly) bool {
	years := 0
	for i, m := range series {
		if i == 0 || m.Month/12 != series[i-1].Month/12 {
			years++
		}
	}
	return 12*years >= MinTrendMonths && series[len(series)-1].Month-series[0].Month+1 >= MinTrendMonths
}

// departures returns each month's time, in years, and value, less their means for its calendar month.
func departures(series []Monthly) (years, values []float64, calendarMonths int) {
	var count, meanYear, meanValue [12]float64
	for _, m := range series {
		count[m.Month%12]++
	}
	for _, m := range series {
		meanYear[m.Month%12] += float64(m.Month) / 12 / count[m.Month%12]
		meanValue[m.Month%12] += m.Mean / count[m.Month%12]
	}
	for _, m := range series {
		years, values = append(years, float64(m.Month)/12-meanYear[m.Month%12]), append(values, m.Mean-meanValue[m.Month%12])
	}
	for _, n := range count {
		if n > 0 {
			calendarMonths++
		}
	}
	return years, values, calendarMonths
}
