package linefile

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"floatchat/internal/geo"
)

// header says where a table has what.
type header struct {
	row
	latitude, longitude axis
	id, name            int
}

// axis is the column of a coordinate.
type axis struct {
	column int
	// hemisphere is S or W when the column's name or unit says that it counts that way.
	hemisphere string
	// rival is another column with as good a claim, or one of minutes, or -1.
	rival int
}

const longestName = 80

var (
	latitudeWords  = strings.Fields("lat lats latitude latitudes latitud lattitude breite breitengrad 纬度 緯度 अक्षांश")
	longitudeWords = strings.Fields("lon lons long lng longitude longitudes longitud länge längengrad 经度 經度 देशांतर")
	unitWords      = strings.Fields("in decimal deg degs degree degrees dd wgs degn dege degw n s e w north south east west")
	camelJoint     = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

func wordsOf(name string) []string {
	if len(name) > longestName {
		return nil
	}
	return strings.FieldsFunc(strings.ToLower(camelJoint.ReplaceAllString(name, "$1 $2")), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func hasAny(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

func hemisphereIn(words []string) string {
	switch {
	case hasAny(words, "n", "north", "e", "east"): // as in "N/S"
		return ""
	case hasAny(words, "s", "south"):
		return "S"
	case hasAny(words, "w", "west", "degw"):
		return "W"
	}
	return ""
}

// findAxis prefers LAT to USA_LAT, and that to the bare letter that GIS programs write.
func findAxis(names [][]string, own, other []string, letter string) axis {
	found, best, minutes := axis{column: -1, rival: -1}, 0, -1
	for column, words := range names {
		plain := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(unitWords, word) })
		claim := 0
		switch named := hasAny(words, own...) && !hasAny(words, other...); {
		case named && hasAny(words, "min", "mins", "minutes"):
			minutes = column
		case named && len(plain) == 1:
			claim = 3
		case named:
			claim = 2
		case slices.Equal(plain, []string{letter}):
			claim = 1
		}
		if claim > best {
			found, best = axis{column, hemisphereIn(words), -1}, claim
		} else if claim == best && claim > 0 {
			found.rival = column
		}
	}
	found.rival = max(found.rival, minutes)
	return found
}

func asHeader(r row) (header, bool) {
	names := make([][]string, len(r.Cells))
	for i, cell := range r.Cells {
		if strings.ContainsFunc(cell, unicode.IsLetter) {
			names[i] = wordsOf(cell)
		}
	}
	h := header{row: r, latitude: findAxis(names, latitudeWords, longitudeWords, "y"), longitude: findAxis(names, longitudeWords, latitudeWords, "x")}
	if h.latitude.column < 0 || h.longitude.column < 0 {
		return h, false
	}
	h.id, h.name = slices.IndexFunc(r.Cells, idField.MatchString), slices.IndexFunc(r.Cells, nameField.MatchString)
	return h, true
}

// readUnderHeader gives no positions and no error when no header has any under it.
// With blanks for separators, an empty cell would shift the others, so each row must then be full.
func readUnderHeader(rows iter.Seq[row], full bool) ([]geo.Point, error) {
	var h *header
	var t track
	for r := range rows {
		if h == nil || !h.hasNumberIn(r) {
			if next, ok := asHeader(r); ok && (h == nil || !r.Aside()) { // The one before was a title, or this is a new page.
				h = &next
				continue
			}
		}
		if h == nil || r.Aside() {
			continue
		}
		if !h.hasNumberIn(r) && h.passOver(r) {
			continue
		}
		point, err := h.read(r, full)
		if err == nil {
			err = t.add(point, label{cellAt(r.Cells, h.id), cellAt(r.Cells, h.name)})
		}
		if err != nil {
			return nil, err
		}
	}
	return t.points, nil
}

func (h *header) hasNumberIn(r row) bool {
	return isAngle(cellAt(r.Cells, h.latitude.column)) || isAngle(cellAt(r.Cells, h.longitude.column))
}

// passOver reports whether a row with no number for a position is a remark, a row of units or a report with no fix.
func (h *header) passOver(r row) bool {
	latitude, longitude := cellAt(r.Cells, h.latitude.column), cellAt(r.Cells, h.longitude.column)
	for a, unit := range map[*axis]string{&h.latitude: latitude, &h.longitude: longitude} {
		if words := wordsOf(unit); len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(unitWords, word) }) {
			a.hemisphere = cmp.Or(hemisphereIn(words), a.hemisphere)
		}
	}
	return !strings.ContainsAny(latitude, "0123456789") || !strings.ContainsAny(longitude, "0123456789")
}

func (h *header) read(r row, full bool) (geo.Point, error) {
	// One more number than names may be a decimal comma, or a row's name as R writes it: either shifts the columns.
	if len(r.Cells) > len(h.Cells) && slices.ContainsFunc(r.Cells[len(h.Cells):], isAngle) || full && len(r.Cells) != len(h.Cells) {
		return geo.Point{}, r.refuse("has %d cells under a header of %d.", len(r.Cells), len(h.Cells)).
			Suggest("Name every column. With decimal commas, put semicolons between the cells.")
	}
	var angles [2]angle
	for i, a := range []axis{h.latitude, h.longitude} {
		name, hemispheres := [...]string{"latitude", "longitude"}[i], [...]string{"NS", "EW"}[i]
		if isAngle(cellAt(r.Cells, a.rival)) {
			return geo.Point{}, h.refuse("has two columns of %s, %.40q and %.40q.", name, h.Cells[a.column], h.Cells[a.rival]).
				Suggest("Keep one, in degrees, and name it " + name + ".")
		}
		var ok bool
		if angles[i], ok = parseAngle(cellAt(r.Cells, a.column)); !ok {
			return geo.Point{}, r.refuse("has %.40q for its %s, which is not a number of degrees.", cellAt(r.Cells, a.column), name)
		}
		if next := strings.ToUpper(cellAt(r.Cells, a.column+1)); isHemisphere(next) && strings.Contains(hemispheres, next) && h.holdsHemisphere(a.column+1) {
			angles[i].hemisphere = cmp.Or(angles[i].hemisphere, next)
		}
		angles[i].hemisphere = cmp.Or(angles[i].hemisphere, a.hemisphere)
	}
	return r.position(angles[0], angles[1])
}

// holdsHemisphere tells a column of a coordinate's letters from one of the storm's heading.
func (h *header) holdsHemisphere(column int) bool {
	words := wordsOf(cellAt(h.Cells, column))
	return len(words) == 0 || hasAny(words, slices.Concat(latitudeWords, longitudeWords, strings.Fields("h hem hemi hemisphere ns ew n s e w"))...)
}
