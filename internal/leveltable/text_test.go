package leveltable

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"floatchat/internal/argo"
)

// sample is made up, in the form that ERDDAP documents. Cycle 1 has a descent, and a salinity that delayed mode rejected.
const sample = `platform_number,cycle_number,direction,data_mode,time,time_qc,latitude,longitude,position_qc,pres,pres_qc,pres_adjusted,pres_adjusted_qc,temp,temp_qc,temp_adjusted,temp_adjusted_qc,psal,psal_qc,psal_adjusted,psal_adjusted_qc
,,,,UTC,,degrees_north,degrees_east,,decibar,,decibar,,degree_Celsius,,degree_Celsius,,PSU,,PSU,
1901393,1,D,D,2023-03-02T01:00:00Z,1,-15.25,190.5,1,7.0,1,7.5,1,27.5,1,27.5,1,35.1,1,35.2,1
1901393,1,A,D,2023-03-04T05:06:00Z,1,-15.5,65.125,1,5.0,1,5.5,1,28.25,1,28.25,1,35.5,1,NaN,4
1901393,1,A,D,2023-03-04T05:06:00Z,1,-15.5,65.125,1,1500.0,1,1500.5,1,4.125,1,4.125,1,34.5,1,NaN,4
1901393,2,A,R,2023-03-14T17:30:00Z,1,-16.0,65.5,8,4.0,1,NaN," ",28.5,1,NaN," ",35.6,3,NaN," "
`

// heading is the sample's names and units.
var heading, _, _ = strings.Cut(sample, "1901393")

func read(t *testing.T, text string) *argo.File {
	t.Helper()
	file, err := ReadText("table.csv", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func sameCopies(t *testing.T, name string, want, got *argo.File) {
	t.Helper()
	if diff := cmp.Diff(want.Copies, got.Copies, cmpopts.EquateNaNs()); diff != "" {
		t.Errorf("%s: %s", name, diff)
	}
}

func replace(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

// edit changes the cells of each line of a table that quotes no commas.
func edit(text string, change func(line int, cells []string) []string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i := range lines {
		lines[i] = strings.Join(change(i, strings.Split(lines[i], ",")), ",")
	}
	return strings.Join(lines, "\n") + "\n"
}

func without(text, pattern string) string {
	header, _, _ := strings.Cut(text, "\n")
	names, dropped := strings.Split(header, ","), regexp.MustCompile(pattern)
	return edit(text, func(_ int, cells []string) (kept []string) {
		for i, cell := range cells {
			if !dropped.MatchString(names[i]) {
				kept = append(kept, cell)
			}
		}
		return kept
	})
}

func with(text, name string, cells ...string) string {
	return edit(text, func(line int, row []string) []string {
		return append(row, slices.Concat([]string{name, ""}, cells)[line])
	})
}

func dated(layout string) string {
	return regexp.MustCompile(`2023-\S+?Z`).ReplaceAllStringFunc(sample, func(text string) string {
		at, _ := time.Parse(time.RFC3339, text)
		return at.Format(layout)
	})
}

func TestTheSampleIsReadAsWritten(t *testing.T) {
	file := read(t, sample)
	var got []string
	for _, c := range file.Copies {
		got = append(got, fmt.Sprintf("%v %s %c %s %v %v %c", c.Key, c.Kind, c.Mode, c.Time.Format(time.DateTime), c.Latitude, c.Longitude, c.PositionFlag)+
			fmt.Sprint(argo.DefaultPolicy.Good(c, argo.Pressure), argo.DefaultPolicy.Good(c, argo.Temperature), argo.DefaultPolicy.Good(c, argo.Salinity)))
	}
	want := []string{
		"{1901393 1 DESCENDING} CORE D 2023-03-02 01:00:00 -15.25 -169.5 1[7.5] [27.5] [35.20000076293945]",
		"{1901393 1 ASCENDING} CORE D 2023-03-04 05:06:00 -15.5 65.125 1[5.5 1500.5] [28.25 4.125] [NaN NaN]",
		"{1901393 2 ASCENDING} CORE R 2023-03-14 17:30:00 -16 65.5 8[4] [28.5] [NaN]",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(file.Notices) > 0 || len(file.Floats) != 1 || file.Simulated {
		t.Error(diff, file.Notices, file.Floats)
	}
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	lines := strings.SplitAfter(sample, "\n")
	header, units, rows := lines[0], lines[1], strings.Join(lines[2:], "")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(sample, ",", "\t", "\n", "\r\n"))
	for name, text := range map[string]string{
		"no units": header + rows,
		"csvp": edit(header, func(_ int, names []string) []string {
			for i, unit := range strings.Split(strings.TrimSpace(units), ",") {
				if unit != "" {
					names[i] += " (" + unit + ")"
				}
			}
			return names
		}) + rows,
		"semicolons and decimal commas": replace(sample, ",", ";", ".", ","),
		"marks of thousands":            replace(sample, "1500.0", `"1,500.0"`, "1500.5", "1\u00a0500.5"),
		"UTF-16 with tabs":              wide,
		"byte-order mark":               "\ufeff" + sample,
		"CR":                            replace(sample, "\n", "\r"),
		"titles":                        "sep=,\nArgo \"data,,\n# pres,temp,time,latitude\ncolumns: time, latitude, longitude, pres\n,,,\n\n" + sample,
		"footers":                       sample + ",,,\n\nAverage,,,,,,-15.5\nSaved by me\n",
		"fenced":                        "```csv\n" + sample + "```",
		"capitals":                      strings.ToUpper(sample),
		"small letters":                 strings.ToLower(sample),
		"names as words":                replace(header, "_", " ", "pres", "Pres") + units + rows,
		"padding":                       replace(sample, ",", " , ", `" "`, ""),
		"rows in any order":             header + units + lines[4] + lines[5] + lines[2] + "\n" + lines[3],
		"pasted end to end":             header + units + lines[2] + lines[3] + header + units + lines[4] + lines[5],
		"columns reversed":              edit(sample, func(_ int, cells []string) []string { slices.Reverse(cells); return cells }),
		"an index and remarks":          with(edit(sample, func(i int, cells []string) []string { return append([]string{[]string{"", "0"}[min(i, 1)]}, cells...) }), "Remarks", "d\xe9j\xe0", "\"a\nb\"", "", `5" long`),
		"whole numbers with points":     replace(sample, "1901393", "1901393.0", ",1,", ",1.0,"),
		"scientific notation":           replace(sample, "1901393", "1.901393E+06", "4.125", "4.125e0"),
		"other blanks":                  replace(sample, `NaN," "`, ",", "NaN", "99999"),
		"typographic minus":             replace(sample, ",-1", ",−1"),
		"day first":                     dated("02/01/2006 15:04"),
		"month first":                   dated("1/2/06 3:04:05 PM"),
		"named months":                  dated("2 Jan 2006 15:04:05"),
	} {
		file, err := ReadText("table.csv", strings.NewReader(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		sameCopies(t, name, read(t, sample), file)
	}
}

func TestRefusalsNameTheLineAndTheCause(t *testing.T) {
	for want, text := range map[string]string{
		`line 3 has "1.90E+06" for platform_number, which may have lost its last digits`: replace(sample, "1901393", "1.90E+06"),
		`line 5 has "02/03/2023" for time, which may be 2 March 2023 or 3 February 2023`: "title\n\n" + replace(dated("02/01/2006"), "14/03", "11/03"),
		"is a number that counts from no stated day":                                     regexp.MustCompile(`2023-\S+?Z`).ReplaceAllString(sample, "44989.2125"),
		`line 5 has "1,500" for pres, which is ambiguous`:                                replace(sample, "1500.0", `"1,500"`),
		"has several points": replace(sample, "35.1", "3.510.000"),
		`line 3 has "-1525" for latitude, which is not on`:                  replace(sample, "-15.25", "-1525"),
		`line 6 has "#VALUE!" for temp, which is not a`:                     replace(sample, "28.5", "#VALUE!"),
		`"12" for psal_qc, which is not a quality flag`:                     replace(sample, "35.6,3", "35.6,12"),
		`"X" for data_mode, which is not R, A or D`:                         replace(sample, "A,R", "A,X"),
		`"" for platform_number`:                                            replace(sample, "1901393,2", ",2"),
		"line 6 has 22 cells and the header 21":                             replace(sample, "28.5", "28,5", `NaN," "`+"\n", "NaN,9\n"),
		"line 6 has 15 cells and the header 21: the table may be truncated": sample[:strings.Index(sample, "28.5,")+len("28.5,1")],
		"ERDDAP's message of an error starts at line 7":                     sample + "Error {\n    code=500;\n}\n",
		"line 3 opens a quote that it does not close":                       with(without(sample, "adjusted"), "note", `"odd`, "", "", ""),
		`the column temp is in "degree_F"`:                                  strings.Replace(sample, "degree_Celsius", "degree_F", 1),
		`the column pres is in "m"`:                                         replace(sample, ",pres,", ",pres (m),"),
		`the column longitude is in "degrees_west"`:                         replace(sample, "degrees_east", "degrees_west"),
		`the column time is in "IST"`:                                       replace(sample, "UTC", "IST"),
		"most values of TEMP that are flagged good cannot be":               replace(sample, "27.5", "81.5", "28.25", "82.9", "28.5", "83.3"),
		"no column cycle_number, no column latitude":                        without(sample, "cycle|latitude"),
		"no column pres":                      without(sample, "^pres"),
		"two columns named temp":              with(sample, "TEMP", "1", "2", "3", "4"),
		"a header and no rows":                heading,
		"both simulated data and the real":    replace(sample, "1901393,2", "9900001,2"),
		"the real float 1901393":              with(sample, "source", "simulated", "simulated", "simulated", "simulated"),
		"only rows of secondary":              with(sample, "vertical_sampling_scheme", "Secondary", "Bounce", "Bounce", "Near-surface"),
		"more than the limit of 2000 columns": strings.Repeat("x,", maxColumns) + sample,
	} {
		if _, err := ReadText("table.csv", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOtherTextHoldsNoLevels(t *testing.T) {
	for _, text := range []string{
		"", "Notes on pres and temp", strings.TrimPrefix(sample, heading),
		"# Title : Profile directory\nfile,date,latitude,longitude,ocean\naoml/1/profiles/R1_001.nc,19970729200300,0.267,-16.032,A\n",
		"float,cycle,direction,time,latitude,longitude,temperature,nitrate\n1901393,1,ASCENDING,2023-03-04T05:06:00Z,15,65,28,1.5\n",
	} {
		if _, err := ReadText("table.csv", strings.NewReader(text)); !errors.Is(err, ErrNoLevels) {
			t.Errorf("%.30q gave %v", text, err)
		}
	}
}

func TestWhatIsAssumedIsSaid(t *testing.T) {
	for _, c := range []struct{ text, notice, want string }{
		{without(sample, "direction"), "last profile is read as ascending", "1D CORE D 1 1, 1A CORE D 2 0, 2A CORE R 1 0"},
		// The rejected salinity stays out, though its raw values are flagged good.
		{without(sample, "data_mode"), "read as mode A", "1D CORE A 1 1, 1A CORE A 2 0, 2A CORE R 1 0"},
		{without(sample, "data_mode|psal_adjusted_qc"), "lacks psal_adjusted_qc", "1D CORE A 1 0, 1A CORE A 2 0, 2A CORE R 1 0"},
		{without(sample, "adjusted"), "lacks pres_adjusted, pres_adjusted_qc, psal_adjusted", "1D CORE D 0 0, 1A CORE D 0 0, 2A CORE R 1 0"},
		{without(sample, "adjusted|data_mode"), "only raw values of pres, psal, temp", "1D CORE R 1 1, 1A CORE R 2 2, 2A CORE R 1 0"},
		{without(sample, "^temp.*qc"), "lacks temp_adjusted_qc, temp_qc, so", "1D CORE D 0 1, 1A CORE D 0 0, 2A CORE R 0 0"},
		{without(sample, "(time|position)_qc"), "lacks position_qc, time_qc", "1D CORE D 1 1, 1A CORE D 2 0, 2A CORE R 1 0"},
		{with(sample, "doxy", "200", "", "", ""), "doxy left out", "1D CORE D 1 1, 1A CORE D 2 0, 2A CORE R 1 0"},
		{with(without(sample, "data_mode"), "doxy", "200", "", "", ""), "lacks doxy_qc", "1D SYNTHETIC A 1 1, 1A SYNTHETIC A 2 0, 2A SYNTHETIC R 1 0"},
		{with(sample, "vertical_sampling_scheme", "Primary", "Near-surface", "primary", ""), "sampling left out: 1", "1D CORE D 1 1, 1A CORE D 1 0, 2A CORE R 1 0"},
		{replace(sample, "393,2,", "393,NaN,"), "no cycle number left out: 1", "1D CORE D 1 1, 1A CORE D 2 0"},
		{replace(sample, "393,2,", "393,1,"), "cycle 1 of float 1901393, differ", "1D CORE D 1 1, 1A CORE D 2 0"},
		{replace(sample, "1500.", "90."), "between 4 and 91 dbar", "1D CORE D 1 1, 1A CORE D 2 0, 2A CORE R 1 0"},
		{dated("2006-01-02"), "00:00 UTC", "1D CORE D 1 1, 1A CORE D 2 0, 2A CORE R 1 0"},
	} {
		file := read(t, c.text)
		var got []string
		for _, c := range file.Copies {
			good := func(p argo.Parameter) int {
				return len(slices.DeleteFunc(argo.DefaultPolicy.Good(c, p), func(v float64) bool { return !(v > 0) }))
			}
			got = append(got, fmt.Sprintf("%d%.1s %s %c %d %d", c.Cycle, c.Direction, c.Kind, c.Mode, good(argo.Temperature), good(argo.Salinity)))
		}
		if strings.Join(got, ", ") != c.want || !strings.Contains(strings.Join(file.Notices, "\n"), c.notice) {
			t.Errorf("got %q with %q, want %q with %q", got, file.Notices, c.want, c.notice)
		}
	}
}

func TestAFillPositionIsNoPosition(t *testing.T) {
	if c := read(t, replace(sample, "-15.25,190.5", "-99.999,-999.999")).Copies[0]; c.Located() {
		t.Error(c.Fix)
	}
}

// checkSound is what any file that is read must satisfy for the store to take it.
func checkSound(t *testing.T, file *argo.File, err error) {
	if err != nil {
		return
	}
	seen := map[argo.Item]bool{}
	for _, c := range file.Copies {
		if item := c.ID().Item(c.Kind); seen[item] || c.ID().Key() != c.Key || !c.FromTable {
			t.Fatalf("%+v", c)
		}
		seen[c.ID().Item(c.Kind)] = true
		for _, channel := range c.Levels.Channels {
			for _, size := range []int{len(channel.Raw), len(channel.RawFlags), len(channel.Adjusted), len(channel.AdjustedFlags), len(channel.AdjustedError)} {
				if size != 0 && size != c.Levels.Count || !slices.Contains([]argo.Mode{argo.RealTime, argo.Adjusted, argo.Delayed}, channel.Mode) {
					t.Fatalf("%+v", c)
				}
			}
		}
	}
}

func FuzzReadText(f *testing.F) {
	f.Add(sample)
	f.Add(without(dated("1/2/06 15:04"), "direction|mode"))
	f.Add("profile_id;float;cycle;time;lat;lon;level;pressure_raw;oxygen_adjusted;oxygen_data_mode\nS1;9900001;1;31.1.2024;1,5;2;0;5;200;DELAYED")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := ReadText("table.csv", strings.NewReader(text))
		checkSound(t, file, err)
	})
}

func BenchmarkReadText(b *testing.B) {
	var text strings.Builder
	text.WriteString(heading)
	const rows = 500_000
	for row := range rows {
		fmt.Fprintf(&text, "1901393,%d,A,D,2023-03-04T05:06:00Z,1,-15.5,65.125,1,%d.1,1,%[2]d.3,1,28.251,1,28.251,1,35.512,1,35.51234,1\n", row/500, row%500*4)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		if _, err := ReadText("table.csv", strings.NewReader(text.String())); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
}
