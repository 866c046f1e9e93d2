package render

import (
	"image/color"
	"io"
	"strconv"
	"strings"
)

// surface is a picture that is being drawn. Its origin is the top left corner.
type surface interface {
	// path draws lines, or fills them by the even-odd rule.
	path(lines [][]point, p paint)
	dot(centre point, radius float64, p paint)
	// block fills a rectangle with hard edges, so that no seam shows between neighbours.
	block(r rect, fill color.NRGBA)
	// text draws one line, centred vertically on a point.
	text(at point, text string, l lettering)
	// within hides whatever draw puts outside a rectangle. It does not nest.
	within(r rect, draw func())
	encode(w io.Writer) error
}

type point struct{ x, y float64 }

type rect struct{ left, top, right, bottom float64 }

func between(a, b point) rect {
	return rect{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)}
}

func (r rect) width() float64  { return r.right - r.left }
func (r rect) height() float64 { return r.bottom - r.top }
func (r rect) centre() point   { return point{(r.left + r.right) / 2, (r.top + r.bottom) / 2} }

func (r rect) inset(by float64) rect {
	return rect{r.left + by, r.top + by, r.right - by, r.bottom - by}
}

func (r rect) holds(p point) bool {
	return p.x >= r.left && p.x <= r.right && p.y >= r.top && p.y <= r.bottom
}

func (r rect) overlaps(o rect) bool {
	return r.left < o.right && o.left < r.right && r.top < o.bottom && o.top < r.bottom
}

func (r rect) outline() [][]point {
	return [][]point{{{r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}, {r.left, r.top}}}
}

func segment(from, to point) [][]point { return [][]point{{from, to}} }

// paint leaves out a fill or a stroke that is transparent.
type paint struct {
	fill, stroke color.NRGBA
	width        float64
	dashed       bool
}

const dash, dashGap = 4, 3.5

var (
	paper = hex("#ffffff")
	dark  = hex("#12303d")
	soft  = hex("#4a626c")
	faint = hex("#7b8e96")
	guide = hex("#a9b7bc")
	grid  = hex("#e8edef")
	blank = hex("#e3e7e9")
	land  = hex("#e7e6de")
	coast = hex("#aeb3aa")
	alarm = hex("#b3261e")
)

// hex reads #rrggbb. Anything else is black.
func hex(text string) color.NRGBA {
	n, _ := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24)
	return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255}
}

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}
