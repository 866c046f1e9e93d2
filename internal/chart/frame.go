package chart

import (
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

func newMap(kind intent.ChartKind, title string) answer.Chart {
	return answer.Chart{
		Kind: kind, Title: title,
		X: answer.Axis{Label: "Longitude", Unit: "°E", Scale: answer.LongitudeScale},
		Y: answer.Axis{Label: "Latitude", Unit: "°N", Scale: answer.LatitudeScale},
	}
}

// seam is the meridian at which a map is cut. Longitudes run east from it, and so may pass 180°.
type seam float64

// seamOf cuts in the widest stretch that holds none of the longitudes, or at 180° when that does nearly as well.
func seamOf(longitudes []float64) seam {
	var used [360]bool
	for _, longitude := range longitudes {
		if !math.IsNaN(longitude) {
			used[min(int(seam(-180).east(longitude)+180), 359)] = true
		}
	}
	previous := slices.Index(used[:], true)
	if previous < 0 {
		return -180
	}
	west, widest, cut := previous, 0, 0
	for degree := west; degree < 360; degree++ {
		if used[degree] {
			if degree-previous > widest {
				widest, cut = degree-previous, (degree+previous+1)/2
			}
			previous = degree
		}
	}
	if atDateLine := west + 360 - previous; widest < atDateLine+30 {
		return -180
	}
	return seam(cut - 180)
}

func (s seam) east(longitude float64) float64 {
	return longitude - 360*math.Floor((longitude-float64(s))/360)
}

// lay moves a series east of the seam, and breaks a line where it crosses it.
func (s seam) lay(series answer.Series) answer.Series {
	var indexes, breaks []int
	series.X = slices.Clone(series.X)
	for i, x := range series.X {
		series.X[i] = answer.Number(s.east(float64(x)))
		if joins := series.Mark == answer.LineMark || series.Mark == answer.GuideMark; joins && i > 0 && math.Abs(float64(series.X[i]-series.X[i-1])) > 180 {
			indexes, breaks = append(indexes, i), append(breaks, len(indexes))
		}
		indexes = append(indexes, i)
	}
	if len(breaks) > 0 {
		keep(&series, indexes)
	}
	for _, i := range breaks {
		series.X[i], series.Y[i] = answer.Number(nan), answer.Number(nan)
	}
	return series
}

// frame gives maps one view, which holds all their points and the places asked for, and draws those places.
func (c canvas) frame(maps ...*answer.Chart) {
	outlines, lines, longitudes, latitudes := c.placeGuides()
	for _, chart := range maps {
		chart.Series = slices.Concat(outlines, chart.Series, lines)
		for _, s := range chart.Series {
			for i := range s.X {
				if s.Mark != answer.GuideMark || s.Ink != "" {
					longitudes = append(longitudes, float64(s.X[i]))
					latitudes.take(float64(s.Y[i]))
				}
			}
		}
	}
	cut, x := seamOf(longitudes), spanOf[float64]()
	for _, longitude := range longitudes {
		x.take(cut.east(longitude))
	}
	coastward := 1.5                       // degrees
	if x.width()+latitudes.width() < 0.1 { // One position has no detail to lose, and needs a coast to place it by.
		coastward = 15
	}
	if x, latitudes = x.padded(0.06, coastward), latitudes.padded(0.06, coastward); x.width() > 360 {
		x = span{float64(cut), float64(cut) + 360}
	}
	for _, chart := range maps {
		x.fix(&chart.X)
		span{max(latitudes.low, -90), min(latitudes.high, 90)}.fix(&chart.Y)
		for i, s := range chart.Series {
			chart.Series[i] = cut.lay(s)
		}
		for i, remark := range chart.Annotations {
			chart.Annotations[i].X = new(cut.east(*remark.X))
		}
	}
}

// placeGuides returns the outlines and lines of the places asked for, and the coordinates that a map needs to show them whole.
func (c canvas) placeGuides() (outlines, lines []answer.Series, longitudes []float64, latitudes span) {
	latitudes = spanOf[float64]()
	for _, place := range c.in.Places {
		a := c.areaOf(place)
		if outlines = append(outlines, a.edge); len(c.in.Floats) == 0 && !a.longitudes.empty() { // A named float is the subject, and its sea only the setting.
			for longitude := a.longitudes.low; longitude < a.longitudes.high; longitude += 5 {
				longitudes = append(longitudes, longitude)
			}
			longitudes, latitudes = append(longitudes, a.longitudes.high), span{min(latitudes.low, a.latitudes.low), max(latitudes.high, a.latitudes.high)}
		}
		line := answer.Series{Mark: answer.GuideMark, Ink: charcoal}
		if place.Line != nil {
			for _, point := range greatCircles(place.Line.Points) {
				plot(&line, point.Longitude, point.Latitude)
			}
		} else if near := place.Near; near != nil { // A cross at the centre.
			arm := max(a.latitudes.width()/50, 0.1)
			for _, along := range [][2]float64{{arm, 0}, {0, arm}} {
				plot(&line, near.Longitude-along[0], near.Latitude-along[1])
				plot(&line, near.Longitude+along[0], near.Latitude+along[1])
				addGap(&line)
			}
		}
		lines = append(lines, line)
	}
	return outlines, lines, longitudes, latitudes
}

// markExtremes notes the highest and lowest colour value of a chart, or only the one that the question is about.
func (c canvas) markExtremes(chart *answer.Chart, write func(float64) string) {
	all := spanOf[float64]()
	for _, s := range chart.Series {
		for _, value := range s.Colour {
			all.take(float64(value))
		}
	}
	if all.empty() || all.width() == 0 {
		return
	}
	for _, end := range []struct {
		name   string
		value  float64
		unless intent.Statistic
	}{{"Highest ", all.high, intent.Min}, {"Lowest ", all.low, intent.Max}} {
		for _, s := range chart.Series {
			if i := slices.Index(s.Colour, answer.Number(end.value)); i >= 0 && c.in.Statistic != end.unless {
				chart.Annotations = append(chart.Annotations, note(end.name+write(end.value), float64(s.X[i]), float64(s.Y[i])))
				break
			}
		}
	}
}
