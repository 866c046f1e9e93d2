package linefile

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// angle is a latitude or a longitude as a cell gives it.
type angle struct {
	degrees float64
	// hemisphere is N, S, E, W or empty. With one, the degrees are not yet signed by it.
	hemisphere string
}

const decimal = `\d+(?:\.\d*)?|\.\d+`

var (
	// A degree sign from a legacy code page has become the replacement character.
	signs = strings.NewReplacer(",", ".", "−", "-", "–", "-", "º", "°", "˚", "°", "\ufffd", "°", "DEG", "°",
		"′", "'", "’", "'", "''", `"`, "″", `"`, "”", `"`, "\u00a0", " ")
	anglePattern = regexp.MustCompile(`^'?([NSEW])? *([+-])? *((?:` + decimal + `)(?:E[+-]?\d+)?) *` +
		`(?:[° ] *(?:(` + decimal + `) *(?:[' ] *(?:(` + decimal + `) *"?)?)?)?)? *([NSEW])?$`)
)

// parseAngle reads 15.2, -15,2, 15.2°S, S 15.2 and 15°12'00"S.
func parseAngle(text string) (angle, bool) {
	const longest = 40
	if len(text) > longest || !strings.ContainsAny(text, "0123456789") {
		return angle{}, false
	}
	parts := anglePattern.FindStringSubmatch(signs.Replace(strings.ToUpper(text)))
	if parts == nil || parts[1] != "" && parts[6] != "" {
		return angle{}, false
	}
	number := func(text string) float64 { value, _ := strconv.ParseFloat(cmp.Or(text, "0"), 64); return value }
	a, minutes, seconds := angle{number(parts[3]), parts[1] + parts[6]}, number(parts[4]), number(parts[5])
	if minutes >= 60 || seconds >= 60 || parts[4] != "" && a.degrees != math.Trunc(a.degrees) {
		return angle{}, false
	}
	if a.degrees += minutes/60 + seconds/3600; parts[2] == "-" {
		a.degrees = -a.degrees
	}
	return a, true
}

// signed returns degrees north or east, given that axis's two hemispheres, "NS" or "EW".
// It is false for a hemisphere of the other axis, and for -15°S, which may mean either.
func (a angle) signed(hemispheres string) (float64, bool) {
	switch a.hemisphere {
	case "":
		return a.degrees, true
	case hemispheres[1:]:
		return 0 - a.degrees, a.degrees >= 0
	default:
		return a.degrees, a.hemisphere == hemispheres[:1] // -15°N is 15°S.
	}
}

func isAngle(text string) bool {
	_, ok := parseAngle(text)
	return ok
}

func isHemisphere(text string) bool { return len(text) == 1 && strings.ContainsAny(text, "NSEWnsew") }

// angleAt reads a cell, with the hemisphere that the next one may hold.
func angleAt(cells []string, column int) (angle, bool) {
	a, ok := parseAngle(cellAt(cells, column))
	if next := cellAt(cells, column+1); a.hemisphere == "" && isHemisphere(next) {
		a.hemisphere = strings.ToUpper(next)
	}
	return a, ok
}

func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}
