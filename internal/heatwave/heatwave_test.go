package heatwave

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"floatchat/internal/testenv"
)

func table(tb testing.TB, name string) [][]string {
	tb.Helper()
	file, err := os.Open(filepath.Join(testenv.Data(tb), "sst", name))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	return rows[1:]
}

func number(text string) float64 { value, _ := strconv.ParseFloat(text, 64); return value }

func realSeries(tb testing.TB, site string) Series {
	s := Series{First: NewYear(1982)}
	for _, row := range table(tb, site+"_sst.csv") {
		s.Values = append(s.Values, number(row[1]))
	}
	return s
}

func TestRealSeriesMatchTheReference(t *testing.T) {
	for _, site := range []string{"wa", "med", "nw_atl"} {
		s := realSeries(t, site)
		usual := ClimatologyOf(s, UsualBaseline)
		for i, row := range table(t, site+"_climatology.csv") {
			if math.Abs(usual.Mean[i]-number(row[2])) > 1e-8 || math.Abs(usual.Threshold[i]-number(row[3])) > 1e-8 {
				t.Fatalf("%s: got %v and %v, want %v", site, usual.Mean[i], usual.Threshold[i], row)
			}
		}
		events, want := Detect(s, usual).Events, table(t, site+"_events.csv")
		if len(events) != len(want) {
			t.Fatalf("%s has %d events, want %d", site, len(events), len(want))
		}
		for i, e := range events {
			date := func(d Day) string { return d.Time().Format(time.DateOnly) }
			same := slices.Equal([]string{date(e.Start), date(e.End), date(e.Peak), strconv.Itoa(e.Days())}, want[i][1:5]) && strings.EqualFold(string(e.Category), want[i][8])
			for column, value := range map[int]float64{5: e.MaxIntensity, 6: e.MeanIntensity, 7: e.CumulativeIntensity, 10: e.OnsetRate, 11: e.DeclineRate} {
				same = same && math.Abs(value-number(want[i][column])) < 1e-6
			}
			if !same {
				t.Errorf("%s: got %+v, want %v", site, e, want[i])
			}
		}
	}
}

// detected has a day for each digit, which is its degrees above a usual 20 °C with a threshold of 21. A dash is missing.
func detected(days string) *Record {
	var usual Climatology
	for i := range calendarDays {
		usual.Mean[i], usual.Threshold[i] = 20, 21
	}
	var s Series
	for _, digit := range days {
		if s.Values = append(s.Values, 20+float64(digit-'0')); digit == '-' {
			s.Values[len(s.Values)-1] = math.NaN()
		}
	}
	return Detect(s, &usual)
}

func TestWhatMakesAnEvent(t *testing.T) {
	for days, want := range map[string][]Day{
		"022220":        nil,
		"0222220":       {1, 5},
		"01111110":      nil, // on the threshold is not above it
		"222220022222":  {0, 11},
		"2222200022222": {0, 4, 8, 12},
		"22222022220":   {0, 4}, // a short spell joins nothing
		"222-222":       nil,
		"22222--22222":  {0, 11},
	} {
		var got []Day
		for _, e := range detected(days).Events {
			got = append(got, e.Start, e.End)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", days, got, want)
		}
	}
}

func TestAnEventsFigures(t *testing.T) {
	r := detected("022322-2222200")
	want := Event{Start: 1, Peak: 3, End: 11, Category: Severe, MaxIntensity: 3, MeanIntensity: 21.0 / 11, CumulativeIntensity: 21, OnsetRate: 2 / 2.5, DeclineRate: 2 / 8.5}
	if r.Events[0] != want {
		t.Errorf("got %+v, want %+v", r.Events[0], want)
	}
	var tally Tally
	r.Each(func(day Day, event *Event) {
		if day >= 5 {
			tally.Add(r, day, event)
		}
	})
	if tally.Days != 7 || tally.Observed != 8 || tally.Events != 1 || tally.Longest != 11 || tally.Level != 2 || tally.CumulativeIntensity != 12 {
		t.Errorf("the days from the sixth on give %+v", tally)
	}
}

func TestWaterUnderIceHasNoHeatwave(t *testing.T) {
	s := Series{First: NewYear(1982), Values: slices.Repeat([]float64{-1.8}, 11000)}
	if events := Detect(s, ClimatologyOf(s, UsualBaseline)).Events; len(events) > 0 {
		t.Errorf("got %d events", len(events))
	}
}

func TestUpperPercentileIsThatOfTheSortedValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-2, 35), 1, 400).Draw(t, "values")
		sorted, rank := slices.Sorted(slices.Values(values)), 0.9*float64(len(values)-1)
		low, high := sorted[int(math.Floor(rank))], sorted[int(math.Ceil(rank))]
		if got, want := upperPercentile(values), low+(high-low)*(rank-math.Floor(rank)); math.Abs(got-want) > 1e-12 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestChoosingABaseline(t *testing.T) {
	for record, want := range map[Years]Years{
		{1970, 2022}: UsualBaseline, {1985, 2022}: {1985, 2014}, {2000, 2012}: {2000, 2012}, {2000, 2009}: {2000, 2009}, {2000, 2008}: {},
	} {
		coverage := Coverage{record.First - 1: 120}
		for year := record.First; year <= record.Last; year++ {
			coverage[year] = 365
		}
		if got, _ := coverage.Baseline(); got != want {
			t.Errorf("%v: got %v, want %v", record, got, want)
		}
	}
}

func BenchmarkCell(b *testing.B) {
	s := realSeries(b, "wa")
	for b.Loop() {
		Detect(s, ClimatologyOf(s, UsualBaseline))
	}
}
