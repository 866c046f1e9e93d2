package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Precision is the finest part of a time that was written.
type Precision int

// The precisions, from the coarsest.
const (
	Days Precision = iota
	Minutes
	Seconds
)

var (
	// stamp splits a date from its clock and zone.
	stamp = regexp.MustCompile(`^(.+?)(?:(?:T|,? +)(\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?) *([AP]M)?)? *(?:Z|UTC|GMT)?$`)
	zone  = regexp.MustCompile(`(:\d\d(?:[.,]\d+)?) *(?:UTC|GMT)?([+-]\d\d):?(\d\d)?$`)

	dateMarks = strings.NewReplacer("/", " ", "-", " ", ",", " ", ".", " ")

	plainDates = []string{"2006 1 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2", "2 Jan 06"}
	// orders are the ways to read a date that only its neighbours can settle.
	orders = [][]string{{"2 1 2006", "2 1 06"}, {"1 2 2006", "1 2 06"}, {"06 1 2"}}
)

// TimeError says which of the texts could not be read.
type TimeError struct {
	Index  int
	reason string
}

// Error completes a sentence about the text.
func (e *TimeError) Error() string { return e.reason }

// Times reads a column's times, which are in UTC unless they name an offset, and gives the coarsest precision among them.
// Day and month come in the one order that fits them all. A blank gives the zero time.
func Times(texts []string) ([]time.Time, Precision, *TimeError) {
	const advice = "write times as 2024-01-31T12:00:00Z"
	var found []time.Time
	var precision Precision
	furthest := 0
	for order := range orders {
		times, coarsest := readTimes(texts, order)
		if len(times) < len(texts) {
			furthest = max(furthest, len(times))
			continue
		}
		for i := range found {
			if !found[i].Equal(times[i]) {
				const day = "2 January 2006"
				return nil, 0, &TimeError{i, fmt.Sprintf("may be %s or %s, and no other date tells which: %s", found[i].Format(day), times[i].Format(day), advice)}
			}
		}
		found, precision = times, coarsest
	}
	if len(found) < len(texts) {
		return nil, 0, &TimeError{furthest, "is not a date, or not in the order of the others: " + advice}
	}
	return found, precision, nil
}

// readTimes stops at the first text that the order does not fit.
func readTimes(texts []string, order int) (times []time.Time, coarsest Precision) {
	coarsest = Seconds
	for _, text := range texts {
		t, precision, ok := readTime(text, order)
		if !ok {
			break
		}
		times, coarsest = append(times, t), min(coarsest, precision)
	}
	return times, coarsest
}

func readTime(text string, order int) (time.Time, Precision, bool) {
	if t, err := time.Parse(time.RFC3339, text); err == nil || Blank(text) {
		return t.UTC(), Seconds, true
	}
	text, offset := strings.ToUpper(strings.Join(strings.Fields(text), " ")), "+0000"
	if at := zone.FindStringSubmatchIndex(text); at != nil {
		text, offset = text[:at[3]], (text[at[4]:at[5]] + strings.TrimPrefix(text[at[5]:], ":") + "00")[:5]
	}
	parts := stamp.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, 0, false
	}
	precision := Precision(strings.Count(parts[2], ":"))
	clock := []string{"", "15:04", "15:04:05"}[precision]
	if parts[3] != "" {
		clock = strings.Replace(clock, "15", "3", 1) + "PM"
	}
	if strings.Contains(parts[1], ".") {
		order = 0 // Where dates have points, the day comes first.
	}
	date := strings.Join(strings.Fields(dateMarks.Replace(parts[1])), " ")
	for _, layout := range slices.Concat(plainDates, orders[order]) {
		t, err := time.Parse(layout+" "+clock+" -0700", date+" "+parts[2]+parts[3]+" "+offset)
		// Two digits are a year only if that year has come.
		if err == nil && (strings.Contains(layout, "2006") || t.Year() <= time.Now().Year()) {
			return t.UTC(), precision, true
		}
	}
	return time.Time{}, 0, false
}
