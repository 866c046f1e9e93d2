// Package atlas describes the World Ocean Atlas: its variables, periods and fields, and the values of one of its columns.
package atlas

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/catalog"
	"floatchat/internal/grid"
)

// Variable is a quantity of the atlas. One that floats measure too has its name in the catalog.
type Variable string

// The variables that no float measures.
const (
	Phosphate         Variable = "PHOSPHATE"
	Silicate          Variable = "SILICATE"
	OxygenSaturation  Variable = "OXYGEN_SATURATION"
	OxygenUtilisation Variable = "APPARENT_OXYGEN_UTILISATION"
)

// OwnVariables lists them.
var OwnVariables = []Variable{Phosphate, Silicate, OxygenSaturation, OxygenUtilisation}

// Entry describes a variable.
type Entry struct {
	Variable Variable
	// Code is its letter in NOAA's files, and Parameter its name at the Ocean Data Bank.
	Code, Parameter string
	Label, Unit     string
	Decimals        int
	ColourScale     string
}

func measured(v catalog.Variable, code string) Entry {
	e := v.Entry()
	return Entry{Variable(v), code, v.Column(), e.Label, e.Unit, e.Decimals, e.ColourScale}
}

// Entries lists every variable.
var Entries = []Entry{
	measured(catalog.Temperature, "t"), measured(catalog.Salinity, "s"), measured(catalog.Oxygen, "o"), measured(catalog.Nitrate, "n"),
	{Phosphate, "p", "phosphate", "phosphate", "µmol/kg", 2, "matter"},
	{Silicate, "i", "silicate", "silicate", "µmol/kg", 1, "turbid"},
	{OxygenSaturation, "O", "o2sat", "oxygen saturation", "%", 1, "tempo"},
	{OxygenUtilisation, "A", "AOU", "apparent oxygen utilisation", "µmol/kg", 1, "amp"},
}

// Find returns the first entry that passes a test, or nil.
func Find(test func(Entry) bool) *Entry {
	if i := slices.IndexFunc(Entries, test); i >= 0 {
		return &Entries[i]
	}
	return nil
}

// Entry returns the variable's entry, or nil when the atlas lacks it.
func (v Variable) Entry() *Entry { return Find(func(e Entry) bool { return e.Variable == v }) }

// Column returns the variable's name in a table.
func (v Variable) Column() string { return strings.ToLower(string(v)) }

// Period is 0 for the whole year, 1 to 12 for a month, and 13 to 16 for the seasons from January to March on.
type Period int

// Annual is the whole year, and LastPeriod the last season.
const (
	Annual      Period = 0
	firstSeason Period = 13
	LastPeriod  Period = 16
)

// SeasonOf returns the season that holds a month.
func SeasonOf(month int) Period { return firstSeason + Period((month-1)/3) }

// Months returns the period's months.
func (p Period) Months() []int {
	switch first := 3*int(p-firstSeason) + 1; {
	case p == Annual:
		return []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}
	case p >= firstSeason:
		return []int{first, first + 1, first + 2}
	}
	return []int{int(p)}
}

func (p Period) String() string {
	switch months := p.Months(); {
	case p == Annual:
		return "annual"
	case p >= firstSeason:
		return time.Month(months[0]).String() + " to " + time.Month(months[2]).String()
	}
	return time.Month(p).String()
}

// Ways lists the sets of periods whose mean is that of some months, the fewest periods first. No months stand for all.
func Ways(months []int) (ways [][]Period) {
	if len(months) == 0 {
		months = Annual.Months()
	}
	var seasons, singly []Period
	for _, month := range slices.Sorted(slices.Values(months)) {
		seasons, singly = append(seasons, SeasonOf(month)), append(singly, Period(month))
	}
	if len(months) == 12 {
		ways = append(ways, []Period{Annual})
	}
	if seasons = slices.Compact(seasons); len(months) == 3*len(seasons) {
		ways = append(ways, seasons)
	}
	return append(ways, singly)
}

// Field is one of the atlas's estimates of the mean.
type Field string

// The fields. The analysed one is smoothed, and fills every sea cell. The other averages each cell's own observations.
const (
	Analysed Field = "ANALYSED"
	Observed Field = "STATISTICAL_MEAN"
)

// Fields lists them, the preferred first.
var Fields = []Field{Analysed, Observed}

// Code returns the field's letters in NOAA's files.
func (f Field) Code() string { return map[Field]string{Analysed: "an", Observed: "mn"}[f] }

// FieldOf is the inverse of Code. It is empty for the atlas's other fields, such as standard deviations.
func FieldOf(code string) Field { return map[string]Field{"an": Analysed, "mn": Observed}[code] }

// Label names the field in a sentence.
func (f Field) Label() string {
	return map[Field]string{Analysed: "objectively analysed mean", Observed: "statistical mean"}[f]
}

// Steps are the sides of the atlas's cells, in degrees.
var Steps = []float64{0.25, 1, 5}

var stepCodes = []string{"04", "01", "5d"}

// Product is a set of the atlas's maps that differ only in their period.
type Product struct {
	// Edition is the year of the atlas, and Span NOAA's code for the years that it averages, such as decav.
	Edition  int
	Span     string
	Variable Variable
	Field    Field
	Step     float64
}

// Sheet is one variable's values for one period, at every cell and depth.
type Sheet struct {
	Product
	Period Period
}

// Atlas names the product's edition.
func (p Product) Atlas() string { return "World Ocean Atlas " + strconv.Itoa(p.Edition) }

// Grid returns the grid that holds the sheet, which is named as NOAA names its tables.
func (s Sheet) Grid() grid.Grid {
	e := s.Variable.Entry()
	return grid.Grid{
		Name: fmt.Sprintf("woa%02d_%s_%s%02d%s%s", s.Edition%100, s.Span, e.Code, s.Period, s.Field.Code(), stepCodes[slices.Index(Steps, s.Step)]),
		Kind: grid.Atlas, Step: s.Step, Title: fmt.Sprintf("%s %s, %s, %s", s.Atlas(), e.Label, s.Period, s.Field.Label()),
	}
}

// File returns the name of the NetCDF file in which NOAA publishes the sheet.
func (s Sheet) File() string {
	return fmt.Sprintf("woa%02d_%s_%s%02d_%s.nc", s.Edition%100, s.Span, s.Variable.Entry().Code, s.Period, stepCodes[slices.Index(Steps, s.Step)])
}

// Usual returns the product to suggest for a variable: the latest edition's mean of all years, at 1°.
func Usual(v Variable) Product {
	p := Product{Edition: 2023, Span: "all", Variable: v, Field: Analysed, Step: 1}
	if v == Variable(catalog.Temperature) || v == Variable(catalog.Salinity) {
		p.Span = "decav"
	}
	return p
}

var sheetName = regexp.MustCompile(`(?i)woa(\d\d)_([a-z0-9]+)_([a-z])(\d\d)([a-z]{2,3}|_)(04|01|5d)`)

// ParseName reads the name of one of NOAA's files, or of a grid. field is its letters for that, and "_" in a NetCDF file's name.
func ParseName(name string) (s Sheet, field string, ok bool) {
	parts := sheetName.FindStringSubmatch(name)
	if parts == nil {
		return s, "", false
	}
	entry := Find(func(e Entry) bool { return e.Code == parts[3] })
	edition, _ := strconv.Atoi(parts[1])
	period, _ := strconv.Atoi(parts[4])
	if entry == nil || Period(period) > LastPeriod {
		return s, "", false
	}
	s = Sheet{Product{Edition: 2000 + edition, Span: parts[2], Variable: entry.Variable, Step: Steps[slices.Index(stepCodes, strings.ToLower(parts[6]))]}, Period(period)}
	field = strings.ToLower(parts[5])
	s.Field = FieldOf(field)
	return s, field, true
}
