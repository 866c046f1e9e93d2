package chart

import (
	"math"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
)

// Outline is a place's edge, for a map that can be zoomed. Its longitudes run on past 180°.
type Outline struct {
	Lines [][]geo.Point
	// Bounds is nil when the place holds no water.
	Bounds *geo.Box
}

// OutlineOf traces a place, more finely than a chart does. A place that cannot be asked about gives an INVALID_INPUT error.
func OutlineOf(places *gazetteer.Gazetteer, place intent.Place) (*Outline, error) {
	in, _, err := intent.Resolve(intent.Intent{Subject: intent.Profiles, Places: []intent.Place{place}}, time.Time{}) // No place is relative to now.
	if err != nil {
		return nil, err
	}
	if in, err = operator.NameRegions(places, in); err != nil || len(in.Places) == 0 {
		return &Outline{}, err
	}
	c, place := canvas{env: &operator.Env{Gazetteer: places}}, in.Places[0]
	a := c.areaOf(place)
	if a.longitudes.empty() {
		return &Outline{}, nil
	}
	if sideOf, parts := c.sides(place); len(parts) > 1 || place.Box == nil {
		a = retraced(sideOf, a.longitudes.padded(0.06, 0.05), a.latitudes.padded(0.06, 0.05), a)
	}
	bounds := geo.Box{West: a.longitudes.low, South: a.latitudes.low, East: min(a.longitudes.high, a.longitudes.low+360), North: a.latitudes.high}
	return &Outline{Lines: chained(a.edge), Bounds: &bounds}, nil
}

// retraced traces an area again, tile by tile.
func retraced(sideOf func(geo.Point) side, x, y span, coarse area) area {
	const tiles = 4
	tile := func(s span, i int) span {
		return span{s.low + s.width()*float64(i)/tiles, s.low + s.width()*float64(i+1)/tiles}
	}
	coarse.edge = answer.Series{}
	for i := range tiles {
		for j := range tiles {
			coarse.trace(sideOf, tile(x, i), tile(y, j))
		}
	}
	return coarse
}

// chained joins the stretches of a series that meet end to end.
func chained(edge answer.Series) (lines [][]geo.Point) {
	var stretches [][]geo.Point
	var stretch []geo.Point
	for i := range len(edge.X) + 1 {
		if i < len(edge.X) && !edge.X[i].Missing() {
			round := func(degrees answer.Number) float64 { return math.Round(float64(degrees)*1e4) / 1e4 }
			stretch = append(stretch, geo.Point{Latitude: round(edge.Y[i]), Longitude: round(edge.X[i])})
			continue
		}
		if stretch = slices.Compact(stretch); len(stretch) > 1 {
			stretches = append(stretches, stretch)
		}
		stretch = nil
	}
	endingAt := map[geo.Point][]int{}
	for i, s := range stretches {
		for _, end := range []geo.Point{s[0], s[len(s)-1]} {
			endingAt[end] = append(endingAt[end], i)
		}
	}
	extended := func(line []geo.Point) []geo.Point {
		for {
			end := line[len(line)-1]
			at := slices.IndexFunc(endingAt[end], func(i int) bool { return stretches[i] != nil })
			if at < 0 {
				return line
			}
			next := stretches[endingAt[end][at]]
			if stretches[endingAt[end][at]] = nil; next[0] != end {
				slices.Reverse(next)
			}
			line = append(line, next[1:]...)
		}
	}
	for i := range stretches {
		if line := stretches[i]; line != nil {
			stretches[i] = nil
			line = extended(line)
			slices.Reverse(line)
			lines = append(lines, extended(line))
		}
	}
	return lines
}
