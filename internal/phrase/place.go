package phrase

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// Plain writes a number that a user gave, with no trailing zeros and at most two decimals unless it is small.
func Plain(value float64) string {
	if math.Abs(value) >= 1 {
		return strconv.FormatFloat(math.Round(value*100)/100, 'f', -1, 64)
	}
	return strconv.FormatFloat(value, 'g', 4, 64)
}

func degrees(value float64, positive, negative string) string {
	text := strconv.FormatFloat(math.Round(math.Abs(value)*100)/100, 'f', -1, 64) + "°"
	switch {
	case value == 0 || math.Abs(value) == 180:
		return text
	case value > 0:
		return text + positive
	default:
		return text + negative
	}
}

// Latitude writes a latitude, such as 12.5°N.
func Latitude(value float64) string { return degrees(value, "N", "S") }

// Position writes a position, such as 12.5°N 68°E.
func Position(p geo.Point) string { return Latitude(p.Latitude) + " " + degrees(p.Longitude, "E", "W") }

func (v Voice) box(box geo.Box) string {
	var sides []string
	if box.South > -90 || box.North < 90 {
		sides = append(sides, v.Say("%s to %s", Latitude(box.South), Latitude(box.North)))
	}
	if box.East-box.West < 360 || len(sides) == 0 {
		sides = append(sides, v.Say("%s to %s", degrees(box.West, "E", "W"), degrees(box.East, "E", "W")))
	}
	return v.Commas(sides)
}

// placeModifiers are the words that the gazetteer and the parser put before a name to make a label.
var placeModifiers = []string{
	"waters off", "central", "northern", "southern", "eastern", "western", "northeastern", "northwestern", "southeastern", "southwestern",
	"equatorial", "tropical", "subtropical", "subpolar", "polar",
}

// Toponym translates a place's name or label. A name with no translation stays English, less its article.
func (v Voice) Toponym(english string) string {
	if v.translations == nil {
		return english
	}
	if translated, ok := v.translations[english]; ok {
		return translated
	}
	name := strings.TrimPrefix(english, "the ")
	if translated, ok := v.places[name]; ok {
		return translated
	}
	for _, modifier := range placeModifiers {
		if rest, ok := strings.CutPrefix(name, modifier+" "); ok {
			return v.SayAs("place", modifier+" %s", v.Toponym(rest))
		}
	}
	return name
}

// Region names a region as it reads in a sentence: a sea takes "the", as do most names of water.
func (v Voice) Region(name string) string {
	if v.translations != nil {
		return v.Toponym(name)
	}
	_, isSea := geo.LookupRegion(name)
	bare := strings.HasSuffix(name, " Bay") || strings.HasSuffix(name, " Strait") || strings.HasPrefix(name, "Rio ")
	if isSea && !bare || strings.HasSuffix(name, " Sea") && !strings.HasPrefix(strings.ToLower(name), "the ") {
		return "the " + name
	}
	return name
}

// PlaceName names a place with no preposition or article, as in a table.
func (v Voice) PlaceName(p intent.Place) string {
	if p.Label != "" {
		return strings.TrimPrefix(v.Toponym(p.Label), "the ")
	}
	var parts []string
	if p.Region != "" {
		parts = append(parts, v.Toponym(p.Region))
	}
	if p.Box != nil {
		parts = append(parts, v.box(*p.Box))
	}
	if p.Near != nil {
		parts = append(parts, Position(p.Near.Point()))
	}
	if shape := p.Shape(); shape != nil {
		parts = append(parts, v.Say("the area drawn within %s", v.box(shape.Bounds())))
	}
	if line := p.Line; line != nil {
		parts = append(parts, v.Say("the line from %[1]s to %[2]s", Position(line.Points[0]), Position(line.Points[len(line.Points)-1])))
	}
	return v.Commas(parts)
}

// In says where: "in the Arabian Sea", "within 300 km of Goa".
func (v Voice) In(p intent.Place) string {
	if p.Label != "" && p.Near == nil && p.Line == nil {
		return v.SayAs("place", "in %s", v.Toponym(p.Label))
	}
	var parts []string
	if p.Region != "" {
		parts = append(parts, v.SayAs("place", "in %s", v.Region(p.Region)))
	}
	if p.Box != nil {
		parts = append(parts, v.Say("within %s", v.box(*p.Box)))
	}
	if p.Near != nil && p.Near.RadiusKm != nil {
		parts = append(parts, v.Say("within %s km of %s", Number(*p.Near.RadiusKm, 0), v.Centre(p)))
	}
	if len(p.Polygon) > 0 {
		parts = append(parts, v.SayAs("place", "in %s", v.PlaceName(intent.Place{Polygon: p.Polygon})))
	}
	if p.Line != nil {
		name := v.PlaceName(intent.Place{Line: p.Line})
		if p.Label != "" && p.Near == nil {
			name = v.Toponym(p.Label)
		}
		parts = append(parts, v.Say("within %s km of %s", Number(*cmp.Or(p.Line.RadiusKm, new(float64(intent.DefaultRadiusKm))), 0), name))
	}
	return v.Join(parts...)
}

// Centre names the point of a place that has Near.
func (v Voice) Centre(p intent.Place) string {
	if p.Label != "" {
		return v.Toponym(p.Label)
	}
	return Position(p.Near.Point())
}

// AxisUnit returns "m" or "dbar".
func AxisUnit(axis ocean.Axis) string {
	if axis == ocean.Decibars {
		return "dbar"
	}
	return "m"
}

// DepthName names a level or a layer with no preposition, as in a table.
func (v Voice) DepthName(d intent.Depth) string {
	unit := AxisUnit(d.Unit)
	switch {
	case d.IsSurface():
		return v.Say("surface")
	case d.IsLevel():
		return Plain(d.Min) + " " + unit
	case d.Max == nil && d.Min == 0:
		return v.Say("all depths")
	case d.Max == nil:
		return v.Say("below %s %s", Plain(d.Min), unit)
	default:
		return v.Say("%s to %s %s", Plain(d.Min), Plain(*d.Max), unit)
	}
}

// AtDepth says how deep: "at the surface", "from 100 to 300 m".
func (v Voice) AtDepth(d intent.Depth) string {
	switch {
	case d.IsSurface():
		return v.Say("at the surface")
	case d.IsLevel():
		return v.SayAs("depth", "at %s", v.DepthName(d))
	case d.Max == nil && d.Min == 0:
		return v.Say("at any depth")
	case d.Max == nil:
		return v.DepthName(d)
	default:
		return v.SayAs("depth", "from %s", v.DepthName(d))
	}
}
