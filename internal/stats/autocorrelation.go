package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// lagOnes are the autocorrelations that are weighed. Even steps in their arcsine follow the likelihood's width.
var lagOnes = func() (grid []float64) {
	const step = math.Pi / 36
	for angle := math.Pi/2 - step/2; angle > -math.Pi/8; angle -= step {
		grid = append(grid, math.Sin(angle))
	}
	return grid
}()

// slopeMargin returns half the 95% interval of a least-squares slope, under first-order autoregressive noise.
// One estimate of the autocorrelation would be too low and too sure in a short or broken series. So the slope's
// Student distribution is averaged over every autocorrelation, each weighted by its restricted likelihood.
func slopeMargin(series []Monthly, years, residuals []float64, freedom float64) float64 {
	if floats.Norm(residuals, 2) == 0 {
		return 0
	}
	weights, scales := make([]float64, len(lagOnes)), make([]float64, len(lagOnes))
	for k, lagOne := range lagOnes {
		logLikelihood, variance, spread := underLagOne(lagOne, series, years, residuals, freedom)
		// The prior lies midway between a flat one, which is too sure of three years, and Jeffreys', which is too wary.
		weights[k], scales[k] = logLikelihood+math.Log(1-lagOne*lagOne)/4, math.Sqrt(variance*spread)/floats.Dot(years, years)
	}
	total := floats.LogSumExp(weights)
	for k := range weights {
		weights[k] = math.Exp(weights[k] - total)
	}
	// The mixture's distribution is concave above zero, so Newton's steps rise to the quantile without passing it.
	const negligible, closeEnough = 1e-5, 1e-4
	student, margin := distuv.StudentsT{Sigma: 1, Nu: freedom}, slices.Min(scales)
	for step := margin; step > closeEnough*margin; margin += step {
		var beyond, density float64
		for k, weight := range weights {
			if weight > negligible {
				beyond, density = beyond+weight*student.Survival(margin/scales[k]), density+weight*student.Prob(margin/scales[k])/scales[k]
			}
		}
		step = (beyond - 0.025) / density
	}
	return margin
}

// underLagOne returns, for one autocorrelation, its restricted log-likelihood, the variance of the noise,
// and the sum over all pairs of months of their two times and their correlation.
func underLagOne(lagOne float64, series []Monthly, years, residuals []float64, freedom float64) (logLikelihood, variance, spread float64) {
	// The normal equations have a column for each calendar month, then these two.
	const year, residual = 12, 13
	var gram [residual + 1][residual + 1]float64
	var memory, link, logPrecision float64
	gap := 0
	for i, month := range series {
		// Taking away what the month before predicts leaves independent noise, across any gap.
		before := max(i-1, 0)
		if months := month.Month - series[before].Month; months != gap {
			gap, link = months, math.Pow(lagOne, float64(months))
			logPrecision = -math.Log(1 - link*link)
		}
		columns := [...]int{month.Month % 12, series[before].Month % 12, year, residual}
		row := [...]float64{1, -link, years[i] - link*years[before], residuals[i] - link*residuals[before]}
		precision := 1 / (1 - link*link)
		for a, first := range columns {
			for b, second := range columns {
				gram[first][second] += precision * row[a] * row[b]
			}
		}
		logLikelihood += logPrecision / 2
		memory = link * (memory + years[before])
		spread += years[i] * (years[i] + 2*memory)
	}
	// Elimination gives the determinant as its pivots, and leaves the sum of squares in the last corner.
	for pivot := range residual {
		if gram[pivot][pivot] == 0 { // a calendar month that the series lacks
			continue
		}
		logLikelihood -= math.Log(gram[pivot][pivot]) / 2
		for below := pivot + 1; below <= residual; below++ {
			floats.AddScaled(gram[below][below:], -gram[pivot][below]/gram[pivot][pivot], gram[pivot][below:])
		}
	}
	squares := gram[residual][residual]
	return logLikelihood - freedom*math.Log(squares)/2, squares / freedom, spread
}
