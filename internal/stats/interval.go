package stats

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// MeanInterval returns the mean of independent values with its 95% interval, whose ends are NaN for one value.
func MeanInterval(values []float64) (mean, low, high float64) {
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	if n < 2 {
		return mean, math.NaN(), math.NaN()
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)
	return mean, mean - margin, mean + margin
}

// minSurpriseSources is the fewest sources whose spread is worth judging a value by.
const minSurpriseSources = 5

// Surprise returns how unlikely a value is beside a sample, as the normal deviate that is as unlikely.
// It goes through Student's prediction interval for the number of independent sources in the sample,
// so that many repeats of a few do not make an ordinary value look rare.
func Surprise(value float64, sample []float64, sources int) float64 {
	const most = 8 // Beyond it the tail is lost in rounding.
	mean, deviation := stat.MeanStdDev(sample, nil)
	if sources < minSurpriseSources || !(deviation > 0) || math.IsNaN(value) {
		return math.NaN()
	}
	n := float64(sources)
	t := (value - mean) / (deviation * math.Sqrt(1+1/n))
	return math.Copysign(min(-distuv.UnitNormal.Quantile(distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(-math.Abs(t))), most), t)
}
