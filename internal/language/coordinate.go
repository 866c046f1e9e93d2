package language

import (
	"math"
	"slices"
	"strings"

	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

type (
	// coordinate is a latitude or a longitude.
	coordinate struct {
		latitude bool
		value    float64
	}
	// extent is a range of latitude from south to north, or of longitude eastwards.
	extent struct {
		latitude bool
		from, to float64
	}
	point geo.Point
)

const (
	hemisphereWord = "(n | s | e | w | north | south | east | west)"
	axisWord       = "(lat+s | latitude+s | lon+s | long | lng | longitude+s)"
	bareAngle      = "<number> [$degrees]"
)

var wholeEarth = geo.Box{West: -180, South: -90, East: 180, North: 90}

var coordinateRules = []rule{
	{"compass letter", "(n | s | e | w) &(of (<number> | [the] equator))", func(m *match) any {
		if holds[number](m.last()) || holds[unit](m.last()) {
			return nil
		}
		m.word = map[string]string{"n": "north", "s": "south", "e": "east", "w": "west"}[m.nodes[0].word]
		return compass(m.word)
	}},
	{"degrees and minutes run together", "<number> (n | s) [, | /] <number> (e | w)", func(m *match) any {
		var at [2]float64
		for i, n := range all[number](m) {
			whole, _, _ := strings.Cut(n.digits, ".")
			degrees := math.Floor(n.value / 100)
			if minutes := n.value - 100*degrees; len(whole) == 4+i && minutes < 60 {
				at[i] = math.Round((degrees+minutes/60)*1e4) / 1e4
			} else {
				return nil
			}
		}
		if at[0] > 90 || at[1] > 180 {
			return nil
		}
		m.assume("places", "The position is read as degrees and minutes.")
		return point{at[0] * float64(signOf(m.has("n"))), at[1] * float64(signOf(m.has("e")))}
	}},
	{"degrees and minutes with no signs", "<number> [$degrees | -] <number> ['] (n | s) [, | /] <number> [$degrees | -] <number> ['] (e | w)", func(m *match) any {
		parts := all[number](m)
		// "10-20N, 60-70E" is a box.
		if m.has("-") && !strings.Contains(parts[1].digits+parts[3].digits, ".") || parts[0].value > 89 || parts[2].value > 179 || max(parts[1].value, parts[3].value) >= 60 ||
			slices.ContainsFunc(parts, func(n number) bool { return n.value < 0 }) || m.has("-") && parts[1].value > parts[0].value && parts[3].value > parts[2].value {
			return nil
		}
		return point{(parts[0].value + parts[1].value/60) * float64(signOf(m.has("n"))), (parts[2].value + parts[3].value/60) * float64(signOf(m.has("e")))}
	}},
	{"angle and hemisphere", "<number> [$degrees [<number> ' [<number> \"]]] " + hemisphereWord, func(m *match) any {
		// "in 2023 north of 10N" and "the 1990s" hold no angle.
		if the[number](m).value >= 1000 || m.next().is("of") && !m.has("°", "degrees", "degree") && len(m.nodes[len(m.nodes)-1].word) > 1 {
			return nil
		}
		return m.angle()
	}},
	{"hemisphere and angle", "(~north | ~south | ~east | ~west) " + bareAngle, (*match).angle},
	{"the equator as a latitude", "[the] equator &(($to | and) <coordinate>)", constant(coordinate{latitude: true})},
	{"range of angles", "[between | from] (<coordinate> | " + bareAngle + ") ($to | and | eastward to) <coordinate> [~between] | " +
		"[between | from] <coordinate> ($to | and) (0 [$degrees] | 180 [$degrees] | [the] equator)", readExtent},
	{"labelled range", "[between | from] " + axisWord + " [range] [of | = | is] [between | from] " + bareAngle + " ($to | and) " + bareAngle + " !<unit> | " +
		"[between | from] " + bareAngle + " ($to | and) " + bareAngle + " " + axisWord, readExtent},
	{"labelled angle", axisWord + " [of | = | is] " + bareAngle + " | " + bareAngle + " " + axisWord + " !(<coordinate> | <extent>)", func(m *match) any {
		if value := the[number](m).value; math.Abs(value) <= 360 {
			return checked(coordinate{m.namesLatitude(), value})
		}
		return nil
	}},
	{"needless label", axisWord + " [range] [of | =] (<coordinate> | <extent>) | (<coordinate> | <extent>) " + axisWord + " !(<coordinate> | <extent> | <comparator>)", func(m *match) any {
		if c, ok := find[coordinate](m); ok && c.latitude == m.namesLatitude() {
			return c
		}
		if e, ok := find[extent](m); ok && e.latitude == m.namesLatitude() {
			return e
		}
		return nil
	}},
	{"beyond a coordinate", "(north | south | east | west | northward+s | southward+s) of (<coordinate> | [the] equator) | (above | below) (<coordinate> | [the] equator) | " +
		"<coordinate> (~northof | ~southof)", readHalfPlane},
	{"latitude past a limit", "(lat | latitude+s) [is] <comparator> (<coordinate> | " + bareAngle + ")", func(m *match) any {
		value := the[number](m).value + the[coordinate](m).value
		if the[comparator](m).operator.Above() {
			return extent{true, value, 90}
		}
		return extent{true, -90, value}
	}},
	{"poleward", "(poleward+s | equatorward+s) of <coordinate>", func(m *match) any {
		switch c := the[coordinate](m); {
		case !c.latitude || m.has("equatorward", "equatorwards"):
			return nil
		case c.value < 0:
			return extent{true, -90, c.value}
		default:
			return extent{true, c.value, 90}
		}
	}},
	{"round the equator", "within <number> $degrees [latitude] of [the] equator", func(m *match) any {
		return extent{true, -the[number](m).value, the[number](m).value}
	}},
	{"box by its four sides", "(bounded | bound | enclosed) by <coordinate> [$and] <coordinate> [$and] <coordinate> [$and] <coordinate>", func(m *match) any {
		ends := map[bool][]float64{}
		for _, side := range all[coordinate](m) {
			ends[side.latitude] = append(ends[side.latitude], side.value)
		}
		if len(ends[true]) != 2 {
			return nil
		}
		up, across := m.span(true, ends[true][0], ends[true][1]), m.span(false, ends[false][0], ends[false][1])
		return drawn(geo.Box{West: across.from, South: up.from, East: across.to, North: up.to})
	}},
	{"bounded by", "(bounded | bound | enclosed | defined) by &<extent>", constant(padding{})},
	{"point", "<coordinate> [, | and | /] <coordinate>", func(m *match) any {
		both := all[coordinate](m)
		switch {
		case both[0].latitude == both[1].latitude:
			return nil
		case both[0].latitude:
			return point{both[0].value, both[1].value}
		}
		return point{both[1].value, both[0].value}
	}},
	{"bare point", "&(<number>) " + bareAngle + " [,] " + bareAngle + " !(<unit> | <window> | <category> | $and <number>)", readBarePoint},
	{"box by its corners", "[between | from] <point> ($to | and) <point>", func(m *match) any {
		if !m.isRange() || m.speaksOfLine() {
			return nil
		}
		corners := all[point](m)
		across := m.span(false, corners[0].Longitude, corners[1].Longitude)
		return drawn(geo.Box{West: across.from, East: across.to,
			South: min(corners[0].Latitude, corners[1].Latitude), North: max(corners[0].Latitude, corners[1].Latitude)})
	}},
	{"box by its sides", "(bbox | bounding box) [of | =] <number> , <number> , <number> , <number>", func(m *match) any {
		sides := all[number](m)
		m.assume("places", "A box's four numbers are its west, south, east and north.")
		return drawn(geo.Box{West: sides[0].value, South: sides[1].value, East: sides[2].value, North: sides[3].value})
	}},
	{"line", "[along] <coordinate>", func(m *match) any {
		c := the[coordinate](m)
		m.assume("places", "A single latitude or longitude means the band 1° to either side of it.")
		if c.latitude {
			return extent{true, max(c.value-1, -90), min(c.value+1, 90)}
		}
		return extent{false, geo.WrapLongitude(c.value - 1), geo.WrapLongitude(c.value + 1)}
	}},
	{"box", "<extent> [[, | and | by | x | /] <extent>]", func(m *match) any {
		box, sides := wholeEarth, all[extent](m)
		if len(sides) == 2 && sides[0].latitude == sides[1].latitude {
			return nil
		}
		for _, side := range sides {
			if side.latitude {
				box.South, box.North = side.from, side.to
			} else {
				box.West, box.East = side.from, side.to
			}
		}
		return drawn(box)
	}},
}

func drawn(box geo.Box) place { return place{Place: intent.Place{Box: &box}, drawn: true} }

func (m *match) namesLatitude() bool { return m.has("lat", "lats", "latitude", "latitudes") }

func (m *match) angle() any {
	c := coordinate{latitude: m.has("n", "s", "north", "south", "~north", "~south")}
	for i, part := range all[number](m) {
		if i > 0 && part.value >= 60 {
			return puzzled("An angle's minutes and seconds are under 60.")
		}
		c.value += part.value / math.Pow(60, float64(i))
	}
	if m.has("s", "w", "south", "west", "~south", "~west") && c.value != 0 {
		c.value = -math.Abs(c.value)
	}
	return checked(c)
}

func checked(c coordinate) any {
	switch {
	case c.latitude && math.Abs(c.value) > 90:
		return puzzled("A latitude is at most 90°.")
	case math.Abs(c.value) > 360:
		return puzzled("A longitude is at most 360°.")
	case !c.latitude:
		c.value = geo.WrapLongitude(c.value)
	}
	return c
}

func readExtent(m *match) any {
	known, labelled := all[coordinate](m), m.namesLatitude()
	// In "between 10S and 10N, 40W and 0", one "between" serves both ranges.
	continues := holds[extent](m.last()) || m.last().is(",", "and") && holds[extent](nodeAt(m.before, len(m.before)-2))
	if !m.isRange() && !continues && !m.has("latitudes", "longitudes") {
		return nil
	}
	if len(known) > 0 {
		labelled = known[0].latitude
	}
	var ends []float64
	for _, n := range m.nodes {
		switch value := n.value.(type) {
		case coordinate:
			if value.latitude != labelled {
				return nil
			}
			ends = append(ends, value.value)
		case number:
			// The first end of "10-20S" is in the hemisphere of the second.
			if len(ends) == 0 && len(known) == 1 && known[0].value < 0 && value.value > 0 {
				value.value = -value.value
			}
			if math.Abs(value.value) > 360 {
				return nil
			}
			ends = append(ends, value.value)
		}
	}
	if m.has("equator") {
		ends = append(ends, 0)
	}
	if len(ends) != 2 || m.has("equator") && !labelled {
		return nil
	}
	if labelled && max(math.Abs(ends[0]), math.Abs(ends[1])) > 90 {
		return puzzled("A latitude is at most 90°.")
	}
	return m.span(labelled, ends[0], ends[1])
}

// span orders two ends. Longitudes run eastwards, unless that goes most of the way round and the ends look merely reversed.
func (m *match) span(latitude bool, from, to float64) extent {
	if latitude {
		return extent{true, min(from, to), max(from, to)}
	}
	if to-from >= 360 {
		return extent{false, -180, 180}
	}
	from, to = geo.WrapLongitude(from), geo.WrapLongitude(to)
	if from > to && from-to < 180 && !m.has("eastward") {
		if from*to < 0 {
			m.assume("places", "The box goes the short way between its longitudes; say “eastward to” for the long way.")
		}
		from, to = to, from
	}
	if from == 180 && to < 180 {
		from = -180
	}
	if from < 0 && to-from > 180 && !m.has("eastward") {
		m.assume("places", "The box runs eastwards from its first longitude to its second.")
	}
	return extent{false, from, to}
}

func readHalfPlane(m *match) any {
	c, found := find[coordinate](m)
	c.latitude = c.latitude || !found
	switch {
	case c.latitude == m.has("east", "west"), m.has("above", "below") && c.value < 0:
		return nil
	case m.has("north", "northward", "northwards", "above", "~northof"):
		return extent{true, c.value, 90}
	case c.latitude:
		return extent{true, -90, c.value}
	case m.has("east"):
		m.assume("places", "East of a longitude means as far as 180°.")
		return extent{false, c.value, 180}
	}
	m.assume("places", "West of a longitude means as far as 180°.")
	return extent{false, -180, c.value}
}

// readBarePoint reads two numbers after a word of place as a latitude and a longitude.
func readBarePoint(m *match) any {
	both := all[number](m)
	first, second := both[0].value, both[1].value
	opens := m.last() == nil || holds[proximity](m.last()) || m.last().is("nearest", "closest") || m.nodes[0].afterStop && m.has(",") ||
		m.last().is("at", "to", "of", "from", "around", "coordinates", "coords", "position", "location", "point")
	if !opens || math.Abs(first) > 360 || math.Abs(second) > 360 || min(math.Abs(first), math.Abs(second)) > 90 {
		return nil
	}
	if math.Abs(first) > 90 {
		first, second = second, first
	}
	m.assume("places", "The two numbers are latitude %s and longitude %s.", decimal(first), decimal(second))
	return point{first, geo.WrapLongitude(second)}
}
