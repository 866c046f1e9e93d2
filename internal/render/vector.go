package render

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"math"

	"floatchat/internal/answer"
)

// vector is a surface that writes SVG. Words reach it only through element, which escapes them.
type vector struct{ bytes.Buffer }

func newVector(width, height int, zoom float64, charts []answer.Chart) *vector {
	v := &vector{}
	fmt.Fprintf(v, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" viewBox="0 0 %.2f %.2f" `+
		`font-family="'Liberation Sans', Arial, Helvetica, sans-serif" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">`+"\n",
		width, height, float64(width)/zoom, float64(height)/zoom)
	v.element("title", "", charts[0].Title)
	v.element("desc", "", charts[0].Caption)
	fmt.Fprintf(v, `<rect width="100%%" height="100%%"%s/>`+"\n", colourAttribute("fill", paper))
	return v
}

func (v *vector) element(name, attributes, text string) {
	fmt.Fprintf(v, "<%s%s>", name, attributes)
	_ = xml.EscapeText(v, []byte(text)) // A buffer takes every write.
	fmt.Fprintf(v, "</%s>\n", name)
}

func colourAttribute(name string, c color.NRGBA) string {
	switch c.A {
	case 0:
		return fmt.Sprintf(` %s="none"`, name)
	case 255:
		return fmt.Sprintf(` %s="#%02x%02x%02x"`, name, c.R, c.G, c.B)
	}
	return fmt.Sprintf(` %s="#%02x%02x%02x" %[1]s-opacity="%.2[5]f"`, name, c.R, c.G, c.B, float64(c.A)/255)
}

func (p paint) attributes() string {
	text := colourAttribute("fill", p.fill)
	if p.stroke.A > 0 {
		text += colourAttribute("stroke", p.stroke) + fmt.Sprintf(` stroke-width="%g"`, p.width)
	}
	if p.dashed {
		text += fmt.Sprintf(` stroke-dasharray="%v %v"`, dash, dashGap)
	}
	return text
}

func (r rect) attributes() string {
	return fmt.Sprintf(` x="%.2f" y="%.2f" width="%.2f" height="%.2f"`, r.left, r.top, r.width(), r.height())
}

func (v *vector) path(lines [][]point, p paint) {
	if len(lines) == 0 {
		return
	}
	v.WriteString(`<path d="`)
	for _, line := range lines {
		command := 'M' // The pairs after the first are lines.
		for _, at := range line {
			fmt.Fprintf(v, "%c%.1f,%.1f", command, at.x, at.y)
			command = ' '
		}
	}
	fmt.Fprintf(v, `"%s/>`+"\n", p.attributes())
}

func (v *vector) dot(centre point, radius float64, p paint) {
	fmt.Fprintf(v, `<circle cx="%.1f" cy="%.1f" r="%.1f"%s/>`+"\n", centre.x, centre.y, radius, p.attributes())
}

func (v *vector) block(r rect, fill color.NRGBA) {
	fmt.Fprintf(v, `<rect%s%s shape-rendering="crispEdges"/>`+"\n", r.attributes(), colourAttribute("fill", fill))
}

func (v *vector) text(at point, text string, l lettering) {
	attributes := fmt.Sprintf(` transform="translate(%.1f %.1f) rotate(%.1f)" y="%.1f" font-size="%g" text-anchor="%s"`,
		at.x, at.y, l.angle*180/math.Pi, baselineDrop*l.size, l.size, [...]string{"start", "middle", "end"}[int(2*l.anchor)])
	if l.bold {
		attributes += ` font-weight="bold"`
	}
	if l.halo { // A copy underneath, since slide programs ignore paint-order.
		v.element("text", attributes+paint{stroke: paper, width: haloWidth}.attributes()+` aria-hidden="true"`, text)
	}
	v.element("text", attributes+colourAttribute("fill", l.colour), text)
}

func (v *vector) within(r rect, draw func()) {
	fmt.Fprintf(v, `<clipPath id="clip%d"><rect%s/></clipPath><g clip-path="url(#clip%[1]d)">`+"\n", v.Len(), r.attributes())
	draw()
	v.WriteString("</g>\n")
}

func (v *vector) encode(w io.Writer) error {
	v.WriteString("</svg>\n")
	_, err := v.WriteTo(w)
	return err
}
