// Package stats holds the statistics over many profiles that SQL cannot express.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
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
// The interval rests on the effective number of independent months, from the residuals' lag-one autocorrelation.
func FitTrend(series []Monthly) Trend {
	none := Trend{math.NaN(), math.NaN(), math.NaN()}
	if len(series) == 0 || series[len(series)-1].Month-series[0].Month+1 < MinTrendMonths {
		return none
	}
	years, values, calendarMonths := departures(series)
	var sxx, sxy float64
	for i, x := range years {
		sxx, sxy = sxx+x*x, sxy+x*values[i]
	}
	freedom := float64(len(series) - calendarMonths - 1)
	if freedom < 2 {
		return none
	}
	slope := sxy / sxx

	var squares, products, pairs, previous float64
	for i, x := range years {
		residual := values[i] - slope*x
		squares += residual * residual
		if i > 0 && series[i].Month == series[i-1].Month+1 {
			products, pairs = products+residual*previous, pairs+1
		}
		previous = residual
	}
	independent := 1.0
	if n := float64(len(series)); pairs > 0 && squares > 0 {
		lagOne := products / pairs / (squares / n)
		lagOne = min(max(lagOne+(2+4*lagOne)/n, 0), 0.99) // A fitted line's residuals understate it.
		independent = (1 - lagOne) / (1 + lagOne)
	}
	effective := max((freedom+2)*independent-2, 1)
	margin := distuv.StudentsT{Sigma: 1, Nu: effective}.Quantile(0.975) * math.Sqrt(squares/effective/sxx)
	return Trend{slope, slope - margin, slope + margin}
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
