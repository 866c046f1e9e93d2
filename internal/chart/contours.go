package chart

import (
	"math"

	"floatchat/internal/answer"
	"floatchat/internal/ocean/teos10"
	"floatchat/internal/phrase"
)

const guideSteps = 40

// densityContours returns lines of equal sigma0, each from one edge of a rectangle to another.
func densityContours(salinity, temperature span) (contours []answer.Series) {
	sigma := func(salinity, temperature float64) float64 {
		sa := teos10.ReferenceSalinity(salinity)
		return teos10.Sigma0(sa, teos10.ConservativeFromPotential(sa, temperature))
	}
	lightest, densest := sigma(salinity.low, temperature.high), sigma(salinity.high, temperature.low)
	step := roundStep(densest-lightest, 14)
	for n := math.Ceil(lightest / step); n*step < densest; n++ {
		contour := answer.Series{Name: phrase.Plain(math.Round(n*step*1e4) / 1e4), Mark: answer.GuideMark}
		// Density rises almost linearly with salinity, so a few secant steps find the line.
		salinityAt := func(temperature float64) float64 {
			s := salinity.centre()
			for range 3 {
				s = max(0, s+(n*step-sigma(s, temperature))/(sigma(s+1, temperature)-sigma(s, temperature)))
			}
			return s
		}
		// Where the salinities are alike, the line crosses the rectangle within a small part of its height.
		crossing, stride := spanOf[float64](), temperature.width()/guideSteps
		for i := range guideSteps {
			from := temperature.low + float64(i)*stride
			if reach := spanOf([]float64{salinityAt(from), salinityAt(from + stride)}); reach.high >= salinity.low && reach.low <= salinity.high {
				crossing.take(from)
				crossing.take(from + stride)
			}
		}
		for i := 0; i <= guideSteps && !crossing.empty(); i++ {
			at := crossing.low + crossing.width()*float64(i)/guideSteps
			plot(&contour, salinityAt(at), at)
		}
		contours = append(contours, contour)
	}
	return contours
}

// freezingLine is that at the surface, by the formula of Millero (UNESCO 1983), on ITS-90.
// It ends, and so is labelled, on the fresh side, where there are fewer points.
func freezingLine(salinity span) answer.Series {
	line := answer.Series{Name: "Freezing at the surface", Mark: answer.GuideMark, Ink: sky, Dashed: true}
	for i := range guideSteps + 1 {
		s := salinity.high - salinity.width()*float64(i)/guideSteps
		plot(&line, s, s*(-0.0575+1.710523e-3*math.Sqrt(s)-2.154996e-4*s)/1.00024)
	}
	return line
}
