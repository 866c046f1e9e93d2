// Package render draws chart specs as PNG and SVG pictures, with no browser and none of the system's fonts.
// It knows marks and axes, and nothing of the ocean: what to draw, and in which colours, is in the spec.
package render

import (
	"cmp"
	"io"
	"math"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
)

// Format is a kind of picture file, named by its extension.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
)

// ArgoCitation names the floats' data under a picture.
const ArgoCitation = "Argo, doi:10.17882/42182"

// Size is that of each panel, in pixels. A side that is zero follows the other, or the default.
type Size struct{ Width, Height int }

const (
	defaultWidth     = 1200
	minSide, maxSide = 240, 4000
	maxAspect        = 4
	maxPixels        = 40_000_000
	// A panel is laid out as if it had this area, then scaled, so that its text grows with it.
	layoutArea   = 640 * 480
	footerHeight = 20
)

// Check refuses a size that one chart cannot have.
func (s Size) Check() error {
	_, err := s.settled(1)
	return err
}

func (s Size) settled(panels int) (Size, error) {
	if s == (Size{}) {
		s.Width = defaultWidth
	}
	for _, side := range []int{s.Width, s.Height} {
		if side != 0 && (side < minSide || side > maxSide) {
			return s, fault.Invalid("A chart's width and height must each be from %d to %d pixels, not %d.", minSide, maxSide, side)
		}
	}
	switch {
	case s.Height == 0:
		s.Height = s.Width * 3 / 4
	case s.Width == 0:
		s.Width = min(s.Height*4/3, maxSide)
	case s.Width > maxAspect*s.Height || s.Height > maxAspect*s.Width:
		return s, fault.Invalid("One side of a chart can be at most %d times the other.", maxAspect)
	}
	if panels*s.Width*s.Height > maxPixels {
		return s, fault.Invalid("%d charts of %d by %d pixels would pass the limit of %d million pixels. Ask for a smaller size.", panels, s.Width, s.Height, maxPixels/1_000_000)
	}
	return s, nil
}

// Write draws the charts as the panels of one picture. When it refuses its arguments, with INVALID_INPUT, it has written nothing.
// sources are credited under them. With none, that is Argo.
func Write(w io.Writer, format Format, charts []answer.Chart, size Size, sources ...string) error {
	if len(charts) == 0 {
		return fault.Invalid("There is no chart to draw.")
	}
	size, err := size.settled(len(charts))
	if err != nil {
		return err
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(charts)))))
	if len(charts) == 3 {
		columns = 3
	}
	rows := (len(charts) + columns - 1) / columns
	zoom := math.Sqrt(float64(size.Width*size.Height) / layoutArea)

	var s surface
	switch format {
	case PNG:
		s = newRaster(columns*size.Width, rows*size.Height, zoom)
	case SVG:
		s = newVector(columns*size.Width, rows*size.Height, zoom, charts)
	default:
		return fault.Invalid("A chart can be drawn as png or svg, not as %q.", format)
	}
	page := rect{right: float64(columns*size.Width) / zoom, bottom: float64(rows*size.Height) / zoom}
	width, height := page.width()/float64(columns), (page.height()-footerHeight)/float64(rows)
	for i, chart := range charts {
		left, top := float64(i%columns)*width, float64(i/columns)*height
		drawPanel(s, chart, rect{left, top, left + width, top + height})
	}
	source := "Data: " + cmp.Or(strings.Join(sources, "; "), ArgoCitation) + " · FloatChat"
	if charts[0].Simulated {
		source = "Simulated data · FloatChat"
	}
	s.text(point{page.right - margin, page.bottom - footerHeight/2 - 2}, source, lettering{size: 8, colour: faint, anchor: end})
	return s.encode(w)
}
