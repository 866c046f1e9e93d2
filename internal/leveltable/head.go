package leveltable

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/sheet"
)

// head is what a row says of its profile. Rows with the same head are one cast.
type head struct {
	argo.Key // with no direction, where the row has none
	kind     argo.Kind
	// time is as written, since a date may need the whole column to be read.
	time                   string
	latitude, longitude    float64 // noDegrees when unknown, as NaN is no key
	timeFlag, positionFlag argo.Flag
	// modes has a letter for each parameter, or a blank where the row does not say.
	modes string
}

const noDegrees = 99999

var (
	directions = map[string]argo.Direction{"": "", "A": argo.Ascending, "ASCENDING": argo.Ascending, "D": argo.Descending, "DESCENDING": argo.Descending}
	modes      = map[string]argo.Mode{
		"": ' ', "R": argo.RealTime, "REAL_TIME": argo.RealTime, "A": argo.Adjusted, "ADJUSTED": argo.Adjusted, "D": argo.Delayed, "DELAYED": argo.Delayed,
	}
)

// headReader reads one row, and keeps its first fault.
type headReader struct {
	*table
	row    []cell
	number int
	err    error
}

func (t *table) readHead(number int, row []cell) (head, error) {
	r := &headReader{table: t, row: row, number: number}
	h := head{
		Key:  argo.Key{Float: r.float(), Cycle: r.cycle(), Direction: word(r, t.column[directionRole], directions, "A or D")},
		kind: argo.Core, time: t.text(row, timeRole),
		latitude: r.degrees(latitudeRole, 90), longitude: r.degrees(longitudeRole, 360),
		timeFlag: r.flag(timeFlagRole), positionFlag: r.flag(positionFlagRole),
	}
	if id := t.text(row, idRole); t.exported && strings.HasPrefix(strings.ToUpper(id), "S") || !t.exported && t.synthetic {
		h.kind = argo.Synthetic
	} else if t.exported && t.synthetic && id == "" {
		r.err = cmp.Or(r.err, errors.New("the export lacks profile_id, which tells the rows of core files from those of synthetic ones"))
	}
	letters := make([]byte, len(t.parameters))
	for i, p := range t.parameters {
		column := p.modeColumn
		if column < 0 {
			column = t.column[modeRole]
		}
		letters[i] = byte(word(r, column, modes, "R, A or D"))
	}
	h.modes = string(letters)
	return h, r.err
}

func (r *headReader) fail(column int, err error) {
	if r.err == nil && err != nil {
		r.err = r.refuse(r.number, column, r.row[column], err)
	}
}

func (r *headReader) read(role role) float64 {
	number, err := r.table.number(r.cell(r.row, role))
	r.fail(r.column[role], err)
	return number
}

func (r *headReader) float() string {
	float := strconv.FormatFloat(r.read(floatRole), 'f', -1, 64)
	if sheet.Rounded(r.cell(r.row, floatRole).text) {
		r.fail(r.column[floatRole], errors.New("may have lost its last digits: give that column a format of whole numbers, and save the table again"))
	} else if !argo.ValidWMO(float) {
		r.fail(r.column[floatRole], errors.New("is not a float's number"))
	}
	return float
}

func (r *headReader) cycle() int {
	cycle := r.read(cycleRole)
	if !isWhole(cycle, argo.MaxCycle) {
		r.fail(r.column[cycleRole], errors.New("is not a cycle's number"))
	}
	return int(cycle)
}

// degrees refuses what is off the Earth, since a spreadsheet may have read 15.361 as 15361, but not the fill values of files.
func (r *headReader) degrees(role role, most float64) float64 {
	switch degrees := r.read(role); {
	case degrees >= -min(most, 180) && degrees <= most:
		return degrees
	case !math.IsNaN(degrees) && strings.Trim(strconv.FormatFloat(degrees, 'f', -1, 32), "-9.") != "":
		r.fail(r.column[role], errors.New("is not on the Earth"))
	}
	return noDegrees
}

func (r *headReader) flag(role role) argo.Flag {
	if r.column[role] < 0 {
		return '1' // Else no profile could be used. A notice says so.
	}
	number, err := r.measure(r.cell(r.row, role), true)
	r.fail(r.column[role], err)
	return flagOf(number)
}

func word[T any](r *headReader, column int, meanings map[string]T, choices string) T {
	if column < 0 || sheet.Blank(r.row[column].String()) {
		return meanings[""]
	}
	meaning, known := meanings[nameBreaks.ReplaceAllString(strings.ToUpper(r.row[column].String()), "_")]
	if !known {
		r.fail(column, errors.New("is not "+choices))
	}
	return meaning
}
