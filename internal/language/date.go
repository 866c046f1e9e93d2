package language

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

type (
	// day is a day of the calendar, or a run of days in one month, whose year is not known yet.
	day struct{ month, first, last int }
	// date is a token in digits that may be read in two ways: 03/04/2023.
	date struct{ first, second, year int }
)

var monthNumbers = func() map[string]int {
	numbers := map[string]int{"sept": 9}
	for month := time.January; month <= time.December; month++ {
		name := strings.ToLower(month.String())
		numbers[name], numbers[name[:3]] = int(month), int(month)
	}
	return numbers
}()

var (
	timestampShape = regexp.MustCompile(`^\d{4}-\d\d-\d\d[t ]\d\d:\d\d(:\d\d)?(z| ?utc)?`)
	isoShape       = regexp.MustCompile(`^((?:19|20)\d\d)[-/.](\d\d?)[-/.](\d\d?)\b`)
	localShape     = regexp.MustCompile(`^(\d\d?)(?:[-/.](\d\d?)[-/.]((?:19|20)\d\d)|/(\d\d?)/(\d\d))\b`)
	yearFirstShape = regexp.MustCompile(`^((?:19|20)\d\d)[-/](\d\d)\b`)
	compactShape   = regexp.MustCompile(`^20\d{6}\b`)
	yearLastShape  = regexp.MustCompile(`^(\d\d?)/((?:19|20)\d\d)\b`)
)

func midnight(year, month, dayOfMonth int) time.Time {
	return time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
}

// scanDate reads a date in digits at the start of the text, and returns its length.
func scanDate(text string) (int, any) {
	// No float's number has eight digits that are also a date.
	if compact := compactShape.FindString(text); compact != "" {
		if at, err := time.Parse("20060102", compact); err == nil {
			return len(compact), period{start: at, end: at.AddDate(0, 0, 1)}
		}
	}
	if !strings.ContainsAny(text[:min(len(text), 5)], "-/.") {
		return 0, nil
	}
	fields := func(shape *regexp.Regexp) (length int, values []int) {
		groups := shape.FindStringSubmatch(text)
		for i, group := range groups {
			if value, err := strconv.Atoi(group); i > 0 && err == nil {
				length, values = len(groups[0]), append(values, value)
			}
		}
		return length, values
	}
	if stamp := timestampShape.FindString(text); stamp != "" {
		clock := strings.TrimRight(stamp[11:], "z utc")
		if at, err := time.Parse(time.DateTime, stamp[:10]+" "+(clock + ":00")[:8]); err == nil {
			return len(stamp), period{start: at, end: at}
		}
	}
	if length, v := fields(isoShape); length > 0 {
		return length, day{v[1], v[2], v[2]}.in(v[0])
	}
	if length, v := fields(localShape); length > 0 {
		return length, date{v[0], v[1], fullYear(v[2])}
	}
	if length, v := fields(yearLastShape); length > 0 && v[0] >= 1 && v[0] <= 12 {
		return length, monthWindow(v[0]).in(v[1])
	}
	if length, v := fields(yearFirstShape); length > 0 {
		return length, yearAndTwoDigits(v[0], v[1])
	}
	return 0, nil
}

func fullYear(year int) int {
	switch {
	case year >= 100:
		return year
	case year >= 80:
		return 1900 + year
	}
	return 2000 + year
}

// yearAndTwoDigits reads 2023-03 as a month and 2019-21 as a run of years.
func yearAndTwoDigits(year, digits int) any {
	last := year/100*100 + digits
	switch isMonth := digits >= 1 && digits <= 12; {
	case isMonth && last == year+1:
		return puzzle{"It could be a month or two years.", []string{fmt.Sprint(time.Month(digits), " ", year), fmt.Sprint(year, " to ", last)}}
	case isMonth:
		return monthWindow(digits).in(year)
	case last > year:
		return period{start: midnight(year, 1, 1), end: midnight(last+1, 1, 1)}
	}
	return puzzled("There is no such month.")
}

// in returns the period of the days in a year, or a puzzle when the calendar has no such day.
func (d day) in(year int) any {
	start, last := midnight(year, d.month, d.first), midnight(year, d.month, d.last)
	if d.month < 1 || d.month > 12 || start.Day() != d.first || last.Day() != d.last || d.last < d.first {
		return puzzled("The calendar has no such day.")
	}
	return period{start: start, end: last.AddDate(0, 0, 1)}
}

const (
	dayNumber = "(<number> | <ordinal>)"
	dayRun    = dayNumber + " [($to | and) [the] " + dayNumber + "]"
)

var dateRules = []rule{
	{"date in digits", "<date>", readDate},
	{"Chinese month", "<number> ~month", func(m *match) any {
		if month, ok := the[number](m).whole(1, 12); ok {
			return monthWindow(month)
		}
		return puzzled("There is no such month.")
	}},
	{"first of two Chinese months", "<number> &($to <window>)", func(m *match) any {
		if month, ok := the[number](m).whole(1, 12); ok && m.after[1].word == "" {
			return monthWindow(month)
		}
		return nil
	}},
	{"day and month", "[between | from] [the] " + dayRun + " [of | -] <window> | [between | from] <window> [the] " + dayRun + " [~day] !(<window> | <subject> | <category>)", readDay},
	{"run of days", "[between | from] <day> ($to | and) <day> [, | - | of] <number>", func(m *match) any {
		year, ok := the[number](m).year()
		if !ok || !m.isRange() {
			return nil
		}
		days := all[day](m)
		firstYear := year
		if days[0].month > days[1].month {
			firstYear--
		}
		return joinPeriods(days[0].in(firstYear), days[1].in(year))
	}},
	{"day and year", "<day> [, | - | of | in] <number> | <number> [~year] <day> [$to <day>]", func(m *match) any {
		year, ok := the[number](m).year()
		if days := all[day](m); ok {
			return joinPeriods(days[0].in(year), days[len(days)-1].in(year))
		}
		return nil
	}},
	{"day with no year", "<day> [(last | this) year]", func(m *match) any {
		d, year := the[day](m), m.today().Year()
		switch {
		case m.has("last"):
			year--
		case !m.has("this"):
			if midnight(year, d.month, d.first).After(m.Now) {
				year--
			}
			m.guess("periods", "A day with no year is the latest one, in %d.", year)
		}
		return d.in(year)
	}},
}

func readDay(m *match) any {
	month := the[window](m)
	var days []int
	for _, n := range m.nodes {
		if nth, ok := valueOf[ordinal](n); ok {
			days = append(days, int(nth))
		} else if count, ok := valueOf[number](n); ok {
			whole, isDay := count.whole(1, 39)
			if !isDay || count.digits == "" && !m.has("~day") {
				return nil
			}
			days = append(days, whole)
		}
	}
	// "between" and "from" belong to a longer range unless both days are here.
	if month.length != 1 || len(days) == 1 && m.has("between", "from") || len(days) == 2 && !m.isRange() || m.last().is("top", "last", "past") {
		return nil
	}
	// "In Jan 23" is as likely a year.
	if len(m.nodes) == 2 && holds[window](m.nodes[0]) && holds[number](m.nodes[1]) && m.last().is("in", "during") && !isYear(m.next()) && !isYear(nodeAt(m.after, 1)) {
		return puzzle{"It could be a day or a year.", []string{fmt.Sprint(month.name(), " ", fullYear(days[0])), fmt.Sprint(days[0], " ", month.name())}}
	}
	return day{month.first, days[0], days[len(days)-1]}
}

// readDate takes the order of day and month from the date, or else from another in the question.
func readDate(m *match) any {
	d := the[date](m)
	dayFirst, monthFirst := d.first > 12 || d.first == d.second, d.second > 12
	if !dayFirst && !monthFirst {
		dayFirst, monthFirst = m.dayFirst, m.monthFirst
	}
	switch {
	case dayFirst && (!monthFirst || d.first > 12):
		return day{d.second, d.first, d.first}.in(d.year)
	case monthFirst && !dayFirst:
		return day{d.first, d.second, d.second}.in(d.year)
	}
	options := []string{fmt.Sprint(d.first, " ", time.Month(d.second), " ", d.year), fmt.Sprint(d.second, " ", time.Month(d.first), " ", d.year)}
	if d.first == 0 || d.second == 0 {
		return puzzled("The calendar has no such day.")
	}
	return puzzle{"It could be " + listOf(options, "or") + ".", options}
}

// learnDateOrder notes what the question's dates show of the order of day and month.
func (s *setting) learnDateOrder(tokens []*node) {
	for _, token := range tokens {
		if d, ok := valueOf[date](token); ok {
			s.dayFirst, s.monthFirst = s.dayFirst || d.first > 12, s.monthFirst || d.second > 12
		}
	}
}
