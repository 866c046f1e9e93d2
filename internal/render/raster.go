package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// raster is a surface of pixels.
type raster struct {
	pixels *image.RGBA
	pen    *gg.Context
	zoom   float64
	// origin is where pixels lies on the page.
	origin image.Point
}

func newRaster(width, height int, zoom float64) *raster {
	page := image.Rect(0, 0, width, height)
	return rasterOver(image.NewUniform(paper), page, zoom)
}

func rasterOver(background image.Image, area image.Rectangle, zoom float64) *raster {
	r := &raster{pixels: image.NewRGBA(area.Sub(area.Min)), zoom: zoom, origin: area.Min}
	draw.Draw(r.pixels, r.pixels.Rect, background, area.Min, draw.Src)
	r.pen = gg.NewContextForRGBA(r.pixels)
	r.pen.Translate(-float64(area.Min.X), -float64(area.Min.Y))
	r.pen.Scale(zoom, zoom)
	r.pen.SetFillRuleEvenOdd()
	return r
}

func (r *raster) path(lines [][]point, p paint) {
	for _, line := range lines {
		r.pen.NewSubPath()
		for _, at := range line {
			r.pen.LineTo(at.x, at.y)
		}
	}
	r.finish(p)
}

func (r *raster) dot(centre point, radius float64, p paint) {
	r.pen.DrawRegularPolygon(16, centre.x, centre.y, radius, 0) // As round as a dot this small needs, and far quicker.
	r.finish(p)
}

func (r *raster) finish(p paint) {
	if p.fill.A > 0 {
		r.pen.SetColor(p.fill)
		r.pen.FillPreserve()
	}
	if p.stroke.A > 0 {
		if r.pen.SetDash(); p.dashed {
			r.pen.SetDash(dash*r.zoom, dashGap*r.zoom)
		}
		r.pen.SetColor(p.stroke)
		r.pen.SetLineWidth(p.width * r.zoom)
		r.pen.StrokePreserve()
	}
	r.pen.ClearPath()
}

// area returns the pixels of the page that a rectangle covers, of which there is always one.
func (r *raster) area(of rect) image.Rectangle {
	snap := func(length float64) int { return int(math.Round(length * r.zoom)) }
	left, top := snap(of.left), snap(of.top)
	return image.Rect(left, top, max(snap(of.right), left+1), max(snap(of.bottom), top+1))
}

func (r *raster) block(of rect, fill color.NRGBA) {
	draw.Draw(r.pixels, r.area(of).Sub(r.origin), image.NewUniform(fill), image.Point{}, draw.Over)
}

// text fills the glyphs' outlines, which stay sharp at any angle.
func (r *raster) text(at point, text string, l lettering) {
	r.pen.Push()
	defer r.pen.Pop()
	r.pen.Translate(at.x, at.y)
	r.pen.Rotate(l.angle)
	r.pen.SetFillRuleWinding()
	if l.halo {
		r.trace(text, l)
		r.finish(paint{stroke: paper, width: haloWidth})
	}
	r.trace(text, l)
	r.finish(paint{fill: l.colour})
}

func (r *raster) trace(text string, l lettering) {
	var buffer sfnt.Buffer
	left := -l.anchor * l.width(text)
	place := func(p fixed.Point26_6) (x, y float64) {
		return left + l.size*float64(p.X)/float64(em), l.size * (baselineDrop + float64(p.Y)/float64(em))
	}
	for _, character := range text {
		index, advance := l.glyph(&buffer, character)
		outline, _ := l.face().LoadGlyph(&buffer, index, em, nil) // A glyph that cannot be read is left blank.
		for _, part := range outline {
			switch x, y := place(part.Args[0]); part.Op {
			case sfnt.SegmentOpMoveTo:
				r.pen.MoveTo(x, y)
			case sfnt.SegmentOpQuadTo:
				toX, toY := place(part.Args[1])
				r.pen.QuadraticTo(x, y, toX, toY)
			default: // TrueType has no cubic curves.
				r.pen.LineTo(x, y)
			}
		}
		left += advance
	}
}

// within draws on a copy of the area, which is much quicker than drawing through a mask.
func (r *raster) within(of rect, drawInside func()) {
	page, area := *r, r.area(of)
	*r = *rasterOver(page.pixels, area, r.zoom)
	drawInside()
	draw.Draw(page.pixels, area, r.pixels, image.Point{}, draw.Src)
	*r = page
}

func (r *raster) encode(w io.Writer) error { return png.Encode(w, r.pixels) }
