// Package linefile reads a track, such as a cyclone's, from GeoJSON or from a table as users save one.
package linefile

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"regexp"
	"slices"

	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/sheet"
)

// MaxBytes is the size of the largest file that Read takes.
const MaxBytes = 8 << 20

// jsonStart also finds JSON under a comment, which is then refused as JSON.
var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*[\[{])|\n\{\s*"`)

// Read returns the line through a file's positions, in the file's order, with no radius. Its errors are INVALID_INPUT.
func Read(text []byte) (intent.Line, error) {
	if len(text) > MaxBytes {
		return intent.Line{}, fault.Invalid("The line's file is larger than %d MiB.", MaxBytes>>20).Suggest("Keep only the one track.")
	}
	text, err := io.ReadAll(sheet.Text(bytes.NewReader(text)))
	var points []geo.Point
	switch {
	case err != nil || bytes.IndexByte(text, 0) >= 0:
		err = fault.Invalid("The line's file is not text.").Suggest("Save it as CSV or GeoJSON, in UTF-8.")
	case len(bytes.TrimSpace(text)) == 0:
		err = fault.Invalid("The line's file is empty.")
	case jsonStart.Match(text):
		points, err = readGeoJSON(text)
	default:
		points, err = readTable(string(text))
	}
	if err != nil {
		return intent.Line{}, err
	}
	line := intent.Line{Points: slices.Compact(points)}
	if count := len(line.Points); count < 2 || count > intent.MaxLinePoints {
		return intent.Line{}, fault.Invalid("A line has 2 to %d positions, and the file has %d.", intent.MaxLinePoints, count)
	}
	return line, intent.Validate(intent.Intent{Subject: intent.Profiles, Places: []intent.Place{{Line: &line}}})
}

// position returns the point, with a longitude past 180 brought round, or false when it is not on the Earth.
func position(latitude, longitude float64) (geo.Point, bool) {
	if math.Abs(longitude) > 180 && math.Abs(longitude) <= 360 {
		longitude = math.Round(geo.WrapLongitude(longitude)*1e9) / 1e9 // 190.1 is -169.9, not -169.90000000000001.
	}
	return geo.Point{Latitude: latitude, Longitude: longitude}, math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180
}

// track gathers positions, and notices when they are of several storms, which a line through all would join.
type track struct {
	points []geo.Point
	last   label
	// held counts the positions in a row that have had the last name.
	held int
}

// label is what a position says of its storm. An ID is for life, but a storm can be renamed, and waypoints have names too.
type label struct{ id, name string }

// stormJumpKm is further than a storm moves between two reports.
const stormJumpKm = 500

var (
	idField   = regexp.MustCompile(`(?i)^(sid|(storm|track|cyclone|atcf)[ _]?id|serial[ _]?num.*)$`)
	nameField = regexp.MustCompile(`(?i)^((storm|track|cyclone)([ _]?name)?|name)$`)
)

func (t *track) add(point geo.Point, l label) error {
	l = label{cmp.Or(l.id, t.last.id), cmp.Or(l.name, t.last.name)}
	const several = "The file has several tracks, such as %.40q and %.40q."
	switch {
	case t.last.id != "" && l.id != t.last.id:
		return fault.Invalid(several, t.last.id, l.id).Suggest("Keep only the one track.")
	case l.name == t.last.name:
		t.held++
	case t.last.name != "" && t.held > 1 && geo.DistanceKm(t.points[len(t.points)-1], point) > stormJumpKm:
		return fault.Invalid(several, t.last.name, l.name).Suggest("Keep only the one track.")
	default:
		t.held = 1
	}
	t.points, t.last = append(t.points, point), l
	return nil
}
