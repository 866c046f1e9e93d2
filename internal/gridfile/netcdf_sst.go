package gridfile

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/heatwave"
	"floatchat/internal/netcdf"
	"floatchat/internal/phrase"
)

var sstNames = []string{"sst", "analysed_sst", "sea_surface_temperature", "crw_sst"}

func readSST(s source) (*File, error) {
	clock := s.find("time")
	c, err := s.cube(s.find(sstNames...), clock)
	if err != nil {
		return nil, err
	}
	if containsAny(c.Attributes.Text("long_name"), "monthly", "weekly", "long term") {
		return nil, errNotDaily
	}
	days, err := daysOf(clock, c.steps)
	if err != nil {
		return nil, err
	}
	if sparse(days) {
		return nil, errNotDaily
	}
	if len(slices.Compact(slices.Sorted(slices.Values(days)))) < len(days) {
		return nil, fmt.Errorf("the file has several times in a day: average it to daily means")
	}
	celsius := toCelsius(c.Attributes.Text("units"))
	if celsius == nil {
		return nil, fmt.Errorf("the unit of %s is %.40q, not °C, kelvin or °F", c.Name, c.Attributes.Text("units"))
	}
	file, g, wild := &File{}, sstGrid(s.Attributes.Text("title"), s.name, c.step, c.centres[0]), 0
	if namesOISST.MatchString(s.Attributes.Text("title")) { // Its name may come after more words than a grid's title keeps.
		g = sstGrid("OISST", s.name, c.step, c.centres[0])
	}
	for from := 0; from < len(days); {
		// A patch keeps to one year, so that its outline tells which years are covered.
		count, newYear := 1, heatwave.NewYear(days[from].Time().Year()+1)
		for from+count < len(days) && count < c.longestRun() && days[from+count] == days[from]+heatwave.Day(count) && days[from+count] < newYear {
			count++
		}
		value, err := c.run(from, count)
		if err != nil {
			return nil, err
		}
		file.add(g, g.Pack(c.centres, int(days[from]), count, func(cell, step int) float64 {
			degrees := celsius(value(cell, step))
			if degrees < coldest || degrees > hottest {
				degrees, wild = math.NaN(), wild+1
			}
			return degrees
		}))
		from += count
	}
	if wild > 0 && len(file.Parts) == 0 {
		return nil, fmt.Errorf("no value of %s lies between %d and %d °C: check its units and scale_factor", c.Name, coldest, hottest)
	} else if wild > 0 {
		file.Notices = append(file.Notices, fmt.Sprintf("%s values lie outside %d to %d °C, and were left out", phrase.Whole(wild), coldest, hottest))
	}
	return file.done()
}

var (
	timeUnit  = regexp.MustCompile(`^(day|hour|minute|second)s? since (\d{4})-(\d\d?)-(\d\d?)(?:[ t]+(\d\d?):(\d\d?))?`)
	secondsIn = map[string]float64{"day": 86400, "hour": 3600, "minute": 60, "second": 1}
)

// daysOf reads times by the CF conventions.
func daysOf(clock *netcdf.Variable, times []float64) ([]heatwave.Day, error) {
	unit, calendar := strings.ToLower(strings.TrimSpace(clock.Attributes.Text("units"))), strings.ToLower(clock.Attributes.Text("calendar"))
	parts := timeUnit.FindStringSubmatch(unit)
	switch {
	case strings.HasPrefix(unit, "month"):
		return nil, errNotDaily
	case parts == nil:
		return nil, fmt.Errorf("the unit of time is %.60q, not days, hours, minutes or seconds since a date", unit)
	case !slices.Contains([]string{"", "standard", "gregorian", "proleptic_gregorian"}, calendar):
		return nil, fmt.Errorf("the calendar is %.40q, and only the Gregorian one is read", calendar)
	}
	part := func(i int) int {
		number, _ := strconv.Atoi(parts[i]) // An absent part is zero.
		return number
	}
	if part(2) < 1583 && calendar != "proleptic_gregorian" {
		return nil, fmt.Errorf("time counts from the year %d, before the Gregorian calendar: count it from a later date", part(2))
	}
	origin, days := time.Date(part(2), time.Month(part(3)), part(4), part(5), part(6), 0, 0, time.UTC), make([]heatwave.Day, len(times))
	for i, value := range times {
		day := math.Floor(math.Round(float64(origin.Unix())+value*secondsIn[parts[1]]) / secondsIn["day"])
		if !(day >= float64(heatwave.NewYear(firstYear)) && day < float64(heatwave.NewYear(lastYear))) {
			return nil, fmt.Errorf("time %g is not between the years %d and %d", value, firstYear, lastYear)
		}
		days[i] = heatwave.Day(day)
	}
	return days, nil
}
