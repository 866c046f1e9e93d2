package render

import (
	"image/color"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// lettering is how a line of text is set.
type lettering struct {
	size   float64
	colour color.NRGBA
	bold   bool
	// anchor is the share of the text that comes before its point.
	anchor float64
	// angle turns it clockwise, in radians.
	angle float64
	// halo keeps it legible over data.
	halo bool
}

const (
	middle, end = 0.5, 1.0
	// baselineDrop is how far under its middle a line's baseline lies, as a share of its size.
	baselineDrop = 0.35
	haloWidth    = 2.6
	// em is the size at which glyphs are read, before they are scaled.
	em = fixed.Int26_6(1 << 16)
)

// Liberation Sans has the widths of Arial and Helvetica, so an SVG keeps its layout wherever it is opened.
var regular, bold = typeface(liberationsansregular.TTF), typeface(liberationsansbold.TTF)

func typeface(file []byte) func() *sfnt.Font {
	return sync.OnceValue(func() *sfnt.Font {
		face, err := sfnt.Parse(file)
		if err != nil {
			panic(err) // The file is compiled in.
		}
		return face
	})
}

func (l lettering) face() *sfnt.Font {
	if l.bold {
		return bold()
	}
	return regular()
}

// glyph returns a character's glyph and width. One that the font lacks is an empty box, as wide as a Chinese character,
// since an SVG's viewer may well have it.
func (l lettering) glyph(buffer *sfnt.Buffer, r rune) (sfnt.GlyphIndex, float64) {
	if unicode.IsSpace(r) {
		r = ' '
	}
	index, _ := l.face().GlyphIndex(buffer, r)
	advance, err := l.face().GlyphAdvance(buffer, index, em, font.HintingNone)
	if index == 0 || err != nil {
		return 0, l.size
	}
	return index, l.size * float64(advance) / float64(em)
}

// prefix returns the start of a text that fits a width, and how wide it is.
func (l lettering) prefix(text string, room float64) (fitting string, width float64) {
	var buffer sfnt.Buffer
	for i, r := range text {
		_, advance := l.glyph(&buffer, r)
		if width+advance > room {
			return text[:i], width
		}
		width += advance
	}
	return text, width
}

func (l lettering) width(text string) float64 {
	_, width := l.prefix(text, 1e6)
	return width
}

// fit cuts a text that is too wide, and marks the cut.
func (l lettering) fit(text string, room float64) string {
	if fitting, _ := l.prefix(text, room+0.01); fitting == text {
		return text
	}
	fitting, _ := l.prefix(text, room-l.width("…"))
	return strings.TrimSpace(fitting) + "…"
}

// wrap breaks a text between words, where it can, into at most some lines.
func (l lettering) wrap(text string, room float64, most int) (lines []string) {
	for text = strings.TrimSpace(text); text != "" && len(lines) < most-1; {
		line, _ := l.prefix(text, room)
		if space := strings.LastIndexByte(line, ' '); line != text && space > 0 {
			line = line[:space]
		}
		lines, text = append(lines, line), strings.TrimSpace(text[len(line):])
	}
	if text != "" {
		lines = append(lines, l.fit(text, room))
	}
	return lines
}

func withUnit(label, unit string) string {
	if unit == "" {
		return label
	}
	return label + " [" + unit + "]"
}
