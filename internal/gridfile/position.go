package gridfile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"floatchat/internal/geo"
)

const degrees = `(-?\d+(?:[.,]\d+)?)\s*°?\s*`

var (
	lettered  = regexp.MustCompile(`(?i)(?:^|[^\d.])(\d+(?:[.,]\d+)?)\s*°?\s*([NS])[\s,;_]*(\d+(?:[.,]\d+)?)\s*°?\s*([EW])(?:$|[^a-z])`)
	latitudes = regexp.MustCompile(`(?i)(?:^|[^a-z])lat(?:itude)?[\s:=,;_]*` + degrees + `([NS]\b)?`)
	meridians = regexp.MustCompile(`(?i)(?:^|[^a-z])lon(?:g|gitude)?[\s:=,;_]*` + degrees + `([EW]\b)?`)
	bare      = regexp.MustCompile(`^\s*(-?[\d.]+)()\s*[, ]\s*(-?[\d.]+)()\s*$`)
)

// findPosition looks for "29.375S 112.625E" or "lat -29.375, lon 112.625".
func findPosition(text string) (p geo.Point, found bool, err error) {
	text = strings.ReplaceAll(text, "−", "-")
	parts := lettered.FindStringSubmatch(text)
	if north, east := latitudes.FindStringSubmatch(text), meridians.FindStringSubmatch(text); north != nil && east != nil {
		parts = slices.Concat(north, east[1:])
	}
	if parts == nil {
		return p, false, nil
	}
	p, err = positionIn(parts)
	return p, true, err
}

// positionIn reads a match of a latitude, its hemisphere, a longitude and its hemisphere.
func positionIn(parts []string) (geo.Point, error) {
	signed := func(number, hemisphere string) float64 {
		value, err := strconv.ParseFloat(strings.ReplaceAll(number, ",", "."), 64)
		if err != nil {
			return math.NaN()
		} else if strings.ContainsAny(hemisphere, "SWsw") {
			return -math.Abs(value)
		}
		return value
	}
	return position(signed(parts[1], parts[2]), signed(parts[3], parts[4]))
}

// ParsePosition reads a latitude and then a longitude, signed or with their hemispheres.
func ParsePosition(text string) (geo.Point, error) {
	if parts := bare.FindStringSubmatch(text); parts != nil {
		return positionIn(parts)
	}
	p, found, err := findPosition(text)
	if !found {
		return p, fmt.Errorf("%.60q is not a position such as 29.375S,112.625E or -29.375,112.625", text)
	}
	return p, err
}

// statedPosition returns where a series without coordinates is, by the user's word, the lines above its header or its name.
func (t *table) statedPosition() (geo.Point, error) {
	if t.position != nil {
		return *t.position, nil
	}
	for _, text := range []string{strings.Join(t.above, "\n"), t.name} {
		if p, found, err := findPosition(text); found {
			return p, err
		}
	}
	return geo.Point{}, errors.New("the SST series does not say where it is: give its position with --position 29.375S,112.625E, in a line above the header, in its name, or in columns named latitude and longitude")
}
