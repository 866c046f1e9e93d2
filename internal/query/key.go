package query

import (
	"math"
	"strconv"
	"time"

	"floatchat/internal/geo"
)

// Key is one grouping's value for a group.
//
//	DAY, WEEK                     Number is the DayNumber of its first day; weeks start on Monday
//	MONTH, YEAR                   Number is the MonthNumber of its first month
//	MONTH_OF_YEAR                 Number is 0 for January
//	SEASON                        Number is 0 for December to February, then 3, 6 and 9
//	REGION                        Number is a geo.SeaID
//	CELL, LATITUDE                Number is the CellNumber of its south-west corner
//	FLOAT, CYCLE                  Number is the number itself
//	OCEAN, INSTITUTION, PLATFORM_TYPE, DATA_MODE   Text is the name, code, type or letter, and empty when unknown
type Key struct {
	Number int64
	Text   string
}

// Oceans are the keys of the OCEAN grouping. Each takes in its marginal seas.
var Oceans = []string{"Arctic Ocean", "Atlantic Ocean", "Indian Ocean", "Pacific Ocean", "Southern Ocean"}

const secondsPerDay = 24 * 60 * 60

// firstMonday is day 0. It lies before any Argo time, so that engines need not agree on negative remainders.
var firstMonday = time.Date(1, time.January, 1, 0, 0, 0, 0, time.UTC)

// DayNumber counts the days since a Monday long ago.
func DayNumber(t time.Time) int { return int((t.Unix() - firstMonday.Unix()) / secondsPerDay) }

// MonthNumber counts the months since January of year 0.
func MonthNumber(t time.Time) int { return t.Year()*12 + int(t.Month()) - 1 }

// CellNumber numbers the 1° cells eastwards from 180°W, row by row from the South Pole.
func CellNumber(p geo.Point) int {
	return min(int(math.Floor(p.Latitude))+90, 179)*360 + (int(math.Floor(p.Longitude))+180)%360
}

// Day returns the start of a DAY or WEEK key.
func (k Key) Day() time.Time { return firstMonday.AddDate(0, 0, int(k.Number)) }

// Month returns the start of a MONTH or YEAR key.
func (k Key) Month() time.Time {
	return time.Date(int(k.Number/12), time.Month(k.Number%12+1), 1, 0, 0, 0, 0, time.UTC)
}

// Corner returns the south-west corner of a CELL or LATITUDE key.
func (k Key) Corner() geo.Point {
	return geo.Point{Latitude: float64(k.Number/360 - 90), Longitude: float64(k.Number%360 - 180)}
}

// Middle returns that of a CELL key.
func (k Key) Middle() geo.Point {
	return geo.Point{Latitude: k.Corner().Latitude + 0.5, Longitude: k.Corner().Longitude + 0.5}
}

// Float returns the WMO number of a FLOAT key.
func (k Key) Float() string { return strconv.FormatInt(k.Number, 10) }

// FloatKey returns the FLOAT key of a valid WMO number.
func FloatKey(wmo string) Key {
	number, _ := strconv.ParseInt(wmo, 10, 64)
	return Key{Number: number}
}
