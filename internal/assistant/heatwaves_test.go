package assistant_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/geo"
	"floatchat/internal/ingest"
	"floatchat/internal/testenv"
)

// records returns a table's rows by the names of their columns.
func records(table *answer.Table) (rows []map[string]any) {
	for _, cells := range table.Rows {
		row := map[string]any{}
		for i, column := range table.Columns {
			row[column.Name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func (d desk) sstReference(name string) (rows []map[string]string) {
	d.Helper()
	text, err := os.ReadFile(filepath.Clean(filepath.Join(testenv.Data(d.T), "sst", name)))
	d.must(err)
	lines, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	d.must(err)
	for _, cells := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func numberIn(cell any) float64 {
	value, err := strconv.ParseFloat(fmt.Sprint(cell), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// matches compares a row with the reference's, in columns given as "ours=theirs". The reference has six decimals.
func (d desk) matches(got map[string]any, want map[string]string, columns string) {
	d.Helper()
	for pair := range strings.FieldsSeq(columns) {
		ours, theirs, _ := strings.Cut(pair, "=")
		if !strings.EqualFold(fmt.Sprint(got[ours]), want[theirs]) && !(math.Abs(numberIn(got[ours])-numberIn(want[theirs])) < 1e-6) {
			d.Errorf("%s is %v in the row for %v", ours, got[ours], want)
		}
	}
}

func TestEventsMatchTheReferenceSeries(t *testing.T) {
	d := newDesk(t)
	for name, at := range map[string]geo.Point{
		"wa": {Latitude: -29.375, Longitude: 112.625}, "med": {Latitude: 43.625, Longitude: 9.125}, "nw_atl": {Latitude: 43.125, Longitude: -66.875},
	} {
		path := filepath.Join(testenv.Data(t), "sst", name+"_sst.csv")
		d.must(ingest.Sources(t.Context(), d.store, []ingest.Source{{Path: path, Name: path, Position: &at}}, func([]ingest.FileResult) {}))
		want := d.sstReference(name + "_events.csv")
		place := fmt.Sprintf("at latitude %g, longitude %g", at.Latitude, at.Longitude)
		got := records(d.expect("marine heatwaves "+place, float64(len(want)), "Hobday's daily definition", "baseline 1982–2011").Table)
		for i := range min(len(got), len(want)) {
			d.matches(got[i], want[i], "start=start end=end peak=peak duration=duration category=category max_intensity=intensity_max "+
				"mean_intensity=intensity_mean cumulative_intensity=intensity_cumulative onset_rate=rate_onset decline_rate=rate_decline")
		}
		usual, days := d.sstReference(name+"_climatology.csv"), records(d.ask("daily marine heatwaves in 2012 "+place).Table)
		if len(got) != len(want) || len(days) != len(usual) {
			t.Fatalf("%s: %d events and %d days", name, len(got), len(days))
		}
		for i, day := range days {
			d.matches(day, usual[i], "climatology=seas threshold=thresh")
		}
	}
	d.expect("the strongest marine heatwave off Western Australia", 6.580381, "from 24 December 2010 to 7 April 2011", "extreme", "one position")
	// The reference has 10 extreme days in that event, and mean intensities of 2.12 and 2.30 in 2012.
	d.expect("how many days of extreme heatwave off Western Australia in 2011", 97, "10 of those days were themselves extreme")
	for question, words := range map[string]string{
		"mean intensity of heatwaves off Western Australia in 2012":       "mean intensity was 2.21 °C, and its peak intensity 3.40 °C",
		"cumulative intensity of heatwaves off Western Australia in 2012": "those days was 227.8 °C days",
		"which year had the fewest heatwave days off Western Australia":   "with 0 days. It ties with 11 more",
	} {
		if text := d.ask(question).Text; !strings.Contains(text, words) {
			t.Error(text)
		}
	}
}

func TestEachCellMatchesTheReferenceGrid(t *testing.T) {
	d, folder := newDesk(t), filepath.Join(testenv.Data(t), "sst")
	d.load([]string{filepath.Join(folder, "oisst_v2_tasmania_1982_2016.nc")})
	want := d.sstReference("oisst_v2_tasmania_cell_summary.csv")
	a := d.expect("map of marine heatwaves around Tasmania", none, "Hobday's daily definition", "123 cells of NOAA OISST")
	got, compared := records(a.Table), 0
	for _, cell := range want {
		i := slices.IndexFunc(got, func(row map[string]any) bool {
			return row["latitude"] == numberIn(cell["lat"]) && row["longitude"] == numberIn(cell["lon"])
		})
		if i < 0 {
			t.Fatalf("no row for %v", cell)
		}
		if numberIn(cell["closest_to_threshold"]) >= 1e-9 { // Elsewhere a day ties with its threshold, and rounding decides.
			d.matches(got[i], cell, "events=n_events heatwave_days=total_days longest_duration=longest_days max_intensity=max_intensity cumulative_intensity=total_cumulative_intensity")
			compared++
		}
	}
	mapped := slices.ContainsFunc(a.Charts[0].Series, func(s answer.Series) bool { return s.Mark == answer.CellsMark && len(s.X) == 123 })
	if len(got) != 123 || compared != 114 || !mapped {
		t.Errorf("%d rows, of which %d were compared", len(got), compared)
	}
}

func (d desk) loadText(name, text string) {
	d.Helper()
	path := filepath.Join(d.TempDir(), name)
	d.must(os.WriteFile(path, []byte(text), 0o600))
	d.must(ingest.Files(d.Context(), d.store, []string{path}, func(files []ingest.FileResult) {
		if files[0].Outcome != ingest.Loaded {
			d.Error(files[0].Reason)
		}
	}))
}

// spell is a run of days at one temperature.
type spell struct {
	from        string
	days        int
	temperature float64
}

// seriesAt is SST up to 2023 that cycles through 20.0 to 20.9 °C, apart from some spells. Its mean is 20.45 and its threshold near 20.85.
func seriesAt(latitude, longitude float64, firstYear int, spells ...spell) string {
	var text strings.Builder
	text.WriteString("date,lat,lon,sst\n")
	for day := time.Date(firstYear, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2024; day = day.AddDate(0, 0, 1) {
		temperature := 20 + float64(day.Unix()/86400%10)/10
		for _, s := range spells {
			if from, _ := time.Parse(time.DateOnly, s.from); !day.Before(from) && day.Before(from.AddDate(0, 0, s.days)) {
				temperature = s.temperature
			}
		}
		fmt.Fprintf(&text, "%s,%g,%g,%.1f\n", day.Format(time.DateOnly), latitude, longitude, temperature)
	}
	return text.String()
}

// plantedSpells are a moderate heatwave, an extreme one over New Year, and four days that are none.
var plantedSpells = []spell{{"2015-06-01", 10, 21.1}, {"2019-12-22", 20, 24}, {"2022-03-03", 4, 25}}

func TestQuestionsAboutPlantedHeatwaves(t *testing.T) {
	d := newDesk(t)
	d.loadText("sst.csv", seriesAt(15, 65, 1982, plantedSpells...))
	d.loadText("short.csv", seriesAt(16, 66, 2022))

	a := d.expect("how many marine heatwaves were there in the Arabian Sea", 2, "Hobday's daily definition", "baseline 1982–2011", "one position")
	if strings.Contains(a.Text, "too short") || len(a.Citations) == 0 || a.Definitions[0].Term != "marine heatwave" {
		t.Error(a.Text, a.Citations, a.Definitions)
	}
	d.expectColumns("heatwaves at 15N 65E", "start category peak_temperature", `[["2015-06-01","moderate",21.1],["2019-12-22","extreme",24]]`)
	d.expect("how many heatwave days were there at 15N 65E in 2019", 10)
	d.expect("how long did the 2019 heatwave at 15N 65E last", 20, "(20 days)", "(24.00 °C)")
	d.expect("how many severe heatwaves at 15N 65E", 1)
	d.expect("compare heatwave days in the Arabian Sea in 2019 and 2018", 10)
	d.expect("was there a heatwave at 15N 65E in 2022", 0, "no marine heatwave")
	d.expect("are heatwaves getting more frequent at 15N 65E", none, "0.0 events on average in 1982–1991, and 0.3 events in 2014–2023")
	d.expect("is there a heatwave in the Arabian Sea now", 0, "The newest day that is loaded is 31 December 2023")
	d.expect("heatwaves at 15N 65E with a 2001 to 2010 baseline", 2, "baseline 2001–2010", "The baseline has 10 years")
	d.expect("heatwaves at 15N 65E with a 1961 to 1990 baseline", none, "does not cover the baseline 1961–1990")
	d.expect("heatwaves at 15N 65E in 1975", none, "its record runs from 1 January 1982")
	d.expect("15N 65E的海洋热浪", 2, "Hobday的逐日定义")
}

func TestHeatwavesSayHowToLoadWhatTheyLack(t *testing.T) {
	d := newDesk(t)
	if a := d.expect("heatwaves at 15N 65E", none, "none is loaded at 15°N 65°E", "floatchat ingest", "FLOATCHAT_ODB_URL"); a.Status != answer.NoData || len(a.Downloads) > 0 {
		t.Error(a.Status, a.Downloads)
	}
	if a := d.expect("ODB heatwaves at 15N 65E", none, "not configured", "FLOATCHAT_ODB_URL"); a.Status != answer.NeedsClarification {
		t.Error(a.Status)
	}
	d.loadText("short.csv", seriesAt(15, 65, 2021))
	d.expect("heatwaves at 15N 65E", none, "at least 10 whole years, ideally 30, and it has 3", "floatchat ingest")
	d.expect("heatwaves in the Red Sea", none, "none is loaded in the Red Sea", "floatchat ingest")
}

func fromCache(a *answer.Answer) bool {
	return slices.ContainsFunc(a.Plan.Steps, func(step answer.Step) bool { return step.Cached })
}

func TestCachedHeatwavesFollowTheGrids(t *testing.T) {
	const question = "how many heatwaves at 15N 65E"
	d := newDesk(t)
	d.loadText("sst.csv", seriesAt(15, 65, 1982, plantedSpells...))
	if first, again := d.expect(question, 2), d.expect(question, 2); fromCache(first) || !fromCache(again) || first.Text != again.Text || len(again.Charts) != len(first.Charts) {
		t.Errorf("the second answer must be the first, from the cache: %s", again.Text)
	}
	d.loadText("later.csv", seriesAt(15, 65, 2023, spell{"2023-08-01", 6, 22}))
	d.expect(question, 3)
	d.must(d.store.RemoveGrids(t.Context(), []string{"sst_15N_65E"}))
	d.expect(question, none, "none is loaded")
}
