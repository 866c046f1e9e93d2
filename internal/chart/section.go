package chart

import (
	"context"
	"math"

	"floatchat/internal/answer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/slicex"
)

func (c canvas) sections(ctx context.Context) ([]answer.Chart, error) {
	return c.slabs(ctx, intent.Section, intent.ByCell, c.inSpace)
}

// inSpace runs along the place's line, else along the float's track, else along the place's longer side.
func (c canvas) inSpace(branch operator.Branch, columns []column, merged bool) course {
	var place intent.Place
	if len(branch.Intent.Places) > 0 {
		place = branch.Intent.Places[0]
	}
	bins, finest, unit := min(max(len(columns)/2, 15), 80), 0.0, " km"
	var along course
	switch {
	case place.Line != nil:
		path := geo.NewPath(place.Line.Points)
		for i := range columns {
			_, columns[i].at = path.Nearest(columns[i].Point)
		}
		along, finest = course{axis: linear("distance from "+phrase.Position(place.Line.Points[0]), "km"), title: "along the line"}, 200
	case c.oneFloat(branch.Sample):
		placeAlongTrack(columns)
		if along = (course{axis: linear("distance along the track", "km"), title: "along the track"}); len(columns) <= maxColumns {
			abut(columns, 20)
			return along
		}
		bins = maxColumns / 2
	default:
		along, finest, unit = c.alongLongerSide(place, columns), 1, "°"
	}
	if along.step = roundStep(spanOf(slicex.Map(columns, func(own column) float64 { return own.at })).width(), bins); merged {
		along.step = max(along.step, finest) // No finer than the cells that they were merged in.
	}
	along.stepName = phrase.Plain(along.step) + unit
	return along
}

func (c canvas) alongLongerSide(place intent.Place, columns []column) course {
	longitudes := slicex.Map(columns, func(own column) float64 { return own.Longitude })
	cut, a := seamOf(longitudes), c.areaOf(place)
	if a.longitudes.empty() {
		a.longitudes, a.latitudes = spanOf(slicex.Map(longitudes, cut.east)), spanOf(slicex.Map(columns, func(own column) float64 { return own.Latitude }))
	}
	axes, zonal := newMap("", ""), a.longitudes.width()*math.Cos(a.latitudes.centre()*math.Pi/180) >= a.latitudes.width()
	for i, own := range columns {
		if columns[i].at = own.Latitude; zonal {
			columns[i].at = cut.east(own.Longitude)
		}
	}
	if zonal {
		return course{axis: axes.X, title: "from west to east"}
	}
	return course{axis: axes.Y, title: "from south to north"}
}
