package render

import (
	_ "embed"
	"encoding/binary"
	"math"
	"sync"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
)

//go:generate go run ./generate

// landTable is Natural Earth's land at 1:50 million (public domain). It is a run of varints: for each ring the number
// of its corners, then each corner's step east and north from the one before, in hundredths of a degree.
// A ring that crosses 180° runs on past it.
//
//go:embed land.bin
var landTable []byte

var landRings = sync.OnceValue(func() (rings []orb.Ring) {
	rest := landTable
	next := func() int64 {
		value, size := binary.Varint(rest)
		rest = rest[size:]
		return value
	}
	var east, north int64
	for len(rest) > 0 {
		ring := make(orb.Ring, next())
		for i := range ring {
			east += next()
			north += next()
			ring[i] = orb.Point{float64(east) / 100, float64(north) / 100}
		}
		rings = append(rings, ring)
	}
	return rings
})

func (p *panel) land() {
	// Cut edges fall outside the area, where they do not show as coast.
	view := orb.Bound{Min: orb.Point{p.x.low, p.y.low}, Max: orb.Point{p.x.high, p.y.high}}.Pad(p.x.span() / 100)
	var shapes [][]point
	for _, ring := range landRings() {
		bound := ring.Bound()
		if bound.Top() < view.Bottom() || bound.Bottom() > view.Top() {
			continue
		}
		for shift := 360 * math.Ceil((view.Left()-bound.Right())/360); bound.Left()+shift <= view.Right(); shift += 360 {
			moved := ring.Clone()
			for i := range moved {
				moved[i][0] += shift
			}
			if shape := p.visibleCorners(clip.Ring(view, moved)); len(shape) > 3 {
				shapes = append(shapes, shape)
			}
		}
	}
	p.path(shapes, paint{fill: land, stroke: coast, width: 0.5})
}

// visibleCorners leaves out the corners that are too close together to be told apart.
func (p *panel) visibleCorners(ring orb.Ring) (shape []point) {
	for i, corner := range ring {
		where, _ := p.place(corner.Lon(), corner.Lat())
		if i == 0 || i == len(ring)-1 || math.Hypot(where.x-shape[len(shape)-1].x, where.y-shape[len(shape)-1].y) > 0.6 {
			shape = append(shape, where)
		}
	}
	return shape
}
