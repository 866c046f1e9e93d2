package reference

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/testenv"
)

// realFiles returns some whole floats, a day with float 2902203, and every third cycle in the Bay of Bengal in October 2013.
func realFiles(t *testing.T) (paths []string) {
	t.Helper()
	patterns := []string{
		"190267[123]_prof.nc", "2902093_prof.nc", "2902269_prof.nc", "nodc_2902206_prof.nc", "nodc_2902273_prof.nc", "6900901_prof.nc",
		"4902481_prof.nc", "*_Sprof.nc", "SR6903247_00[1-3]*.nc", "SD5903586_001.nc",
	}
	file, err := os.Open(filepath.Join(testenv.Data(t), "expected", "profiles.csv.gz"))
	must(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	must(t, err)
	rows, err := csv.NewReader(text).ReadAll()
	must(t, err)
	time, sea, source := slices.Index(rows[0], "time"), slices.Index(rows[0], "sea"), slices.Index(rows[0], "source_file")
	named := map[string]bool{}
	for _, row := range rows[1:] {
		cycle, err := strconv.Atoi(row[1])
		must(t, err)
		if row[0] == "2902203" && cycle == 336 || cycle%3 == 0 && row[sea] == "Bay of Bengal" && strings.HasPrefix(row[time], "2013-10") {
			named[row[source]] = true
		}
	}
	for _, folder := range testenv.ProfileFolders(t) {
		entries, err := os.ReadDir(folder)
		must(t, err)
		for _, entry := range entries {
			if named[entry.Name()] || slices.ContainsFunc(patterns, func(pattern string) bool { match, _ := filepath.Match(pattern, entry.Name()); return match }) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths
}

// referenceCase is an Intent with what testdata/cases.py makes of it.
type referenceCase struct {
	Name   string
	Intent json.RawMessage
	// Keys are the columns that identify each of the Rows. A row that either side lacks counts as one of nulls.
	Keys    []string
	Rows    []map[string]any
	Ordered bool
	// Numbers are parts of the Answer beside its table.
	Numbers map[string]float64
	// Within holds absolute tolerances, by column or number, for those that rounding to float32 does not explain.
	Within map[string]float64
}

func TestRealFiles(t *testing.T) {
	paths := realFiles(t)
	var printed, complaints bytes.Buffer
	python := exec.CommandContext(t.Context(), testenv.Python(t), "-B", filepath.Join("testdata", "cases.py"))
	python.Stdin, python.Stdout, python.Stderr = strings.NewReader(strings.Join(paths, "\n")), &printed, &complaints
	python.Env = append(os.Environ(), "OPENBLAS_NUM_THREADS=1")
	must(t, python.Start())
	d := newDesk(t, paths)

	t.Run("caveats", func(t *testing.T) {
		d.check(t, realSayings)
		if a := d.ask(t, "temperature at 2000 m"); len(a.Warnings) == 0 || a.Warnings[0].Remedy == nil || a.Warnings[0].Remedy.Intent.Depths[0].Min != 1900 {
			t.Errorf("1900 m is not offered: %s", a.Text)
		}
	})

	t.Run("refining", func(t *testing.T) {
		run, err := d.Start(t.Context(), assistant.Request{Question: "salinity within 100 km of Chennai last month"})
		must(t, err)
		var rounds []*answer.Refined
		for event := range run.Events(t.Context()) {
			if round, ok := event.(*answer.Refined); ok {
				rounds = append(rounds, round)
			}
		}
		a, err := run.Wait(t.Context())
		if must(t, err); a.Status != answer.NoData || len(rounds) == 0 || len(rounds) != len(a.Refinements) {
			t.Fatalf("%d rounds: %s", len(rounds), a.Text)
		}
		if offered := d.ask(t, a.Suggestions[0].Question); offered.Headline == nil || !slices.ContainsFunc(rounds, func(r *answer.Refined) bool { return r.Answer.Text == offered.Text }) {
			t.Errorf("%s: %s", a.Suggestions[0].Question, offered.Text)
		}
	})

	if err := python.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &complaints)
	}
	var cases []referenceCase
	must(t, json.Unmarshal(printed.Bytes(), &cases))
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			a, tally := d.ask(t, string(c.Intent)), &agreement{T: t, within: c.Within}
			if a.Status != answer.Answered {
				t.Fatal(a.Text)
			}
			for name, want := range c.Numbers {
				tally.compare(name, "", numbersOf(a)[name], want)
			}
			if len(c.Keys) > 0 {
				c.compareTable(tally, a.Table)
			}
			if t.Logf("%d values agree to %.1e of their size", tally.values, tally.worst); tally.values == 0 {
				t.Error("nothing was compared")
			}
		})
	}
}

var realSayings = []saying{
	{question: "Mean surface temperature in the Bay of Bengal in October 2013", says: "Two floats dominate the sample", warns: "Without float 2901335 the mean is"},
	{question: "mean salinity in the Arabian Sea in 2025", says: "float 2902203 was left out"},
	// Some of this float's profiles start with 0 °C, flagged good.
	{question: "mean surface temperature for float 2902269", says: "reaches 0.00 °C", warns: "Without such values the mean is 28.01 °C"},
	{question: `{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "places": {"region": "Arabian Sea"}, "groupBy": "DEPTH"}`,
		says: "at the surface of float 2902269 reaches 0.00 °C", warns: "Under half of the profiles go deeper than 1950 m"},
	{question: "coldest SST anomaly in the Arabian Sea", warns: "anomaly of float 2902269 reaches -", never: "A baseline includes"},
	{question: "warmest SST anomaly in the Arabian Sea", says: "A baseline includes temperature of 0.00 °C from float 2902269"},
	{question: `{"subject": "MEASUREMENTS", "variables": "TEMPERATURE_GRADIENT", "statistic": "MAX", "floats": "1902671"}`, says: "the steepest rise with depth"},
	{question: `{"subject": "MEASUREMENTS", "report": "FLOAT_CHECK", "floats": "2902269", "depths": {"min": 50, "max": 50}}`, warns: "of every season"},
	// Deep winter mixing is no fault, and the float's own profiles bear each other out.
	{question: "mixed layer depth for float 4902481", never: "far outside"},
	{question: `{"subject": "MEASUREMENTS", "variables": "BUOYANCY_FREQUENCY_SQUARED", "floats": "1902671"}`, says: "e-04 1/s²", never: "0.000"},
	{question: `{"subject": "MEASUREMENTS", "report": "FLOAT_CHECK", "floats": "1902671"}`, says: "agrees with its neighbours"},
	{question: `{"subject": "MEASUREMENTS", "report": "FLOAT_CHECK", "floats": "2902206"}`, says: "suggests a fault in its sensor"},
}

func numbersOf(a *answer.Answer) map[string]any {
	numbers := map[string]any{"profiles": a.Evidence.Profiles}
	if a.Headline != nil {
		numbers["headline"] = a.Headline.Value
	}
	if len(a.Differences) > 0 && a.Differences[0].Paired != nil {
		p := a.Differences[0].Paired
		numbers["paired"], numbers["pairedLow"], numbers["pairedHigh"], numbers["pairedFloats"] = p.Value, float64(p.Low), float64(p.High), p.Floats
	}
	return numbers
}

// agreement compares values, and keeps the worst relative difference.
type agreement struct {
	*testing.T
	within         map[string]float64
	values, faults int
	worst          float64
}

func (a *agreement) compare(name, row string, got, want any) {
	const relative, least, mostFaults = 5e-6, 1e-10, 5
	if whole, ok := got.(int); ok {
		got = float64(whole)
	}
	number, isNumber := got.(float64)
	if wanted, ok := want.(float64); ok && isNumber && math.Abs(number-wanted) <= max(relative*math.Abs(wanted), a.within[name], least) {
		if a.values++; math.Abs(wanted) > least {
			a.worst = max(a.worst, math.Abs(number/wanted-1))
		}
	} else if got != want {
		a.Errorf("%s %s: got %v, want %v", name, row, got, want)
		if a.faults++; a.faults == mostFaults {
			a.FailNow()
		}
	}
}

func (c referenceCase) compareTable(tally *agreement, table *answer.Table) {
	keyOf := func(row map[string]any) (key string) {
		for _, name := range c.Keys {
			key += fmt.Sprint(row[name], " ")
		}
		return key
	}
	got, order := map[string]map[string]any{}, []string{}
	for _, cells := range table.Rows {
		row := map[string]any{}
		for i, column := range table.Columns {
			row[column.Name] = cells[i]
		}
		got[keyOf(row)], order = row, append(order, keyOf(row))
	}
	for i, want := range c.Rows {
		key := keyOf(want)
		if c.Ordered && slices.Index(order, key) != i {
			tally.Errorf("%s is row %d, want %d", key, slices.Index(order, key), i)
		}
		for name, value := range want {
			if !slices.Contains(c.Keys, name) {
				tally.compare(name, key, got[key][name], value)
			}
		}
		delete(got, key)
	}
	for key := range got {
		tally.Errorf("the reference has no row %s", key)
	}
}
