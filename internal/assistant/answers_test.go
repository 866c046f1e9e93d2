package assistant_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/gazetteer"
	"floatchat/internal/plan"
	"floatchat/internal/slicex"
)

// The data in these tests is small enough to check in one's head.

func TestEachGoodProfileCountsOnce(t *testing.T) {
	dense := argotest.Profile{Date: "2024-03-31", Mode: argo.Delayed, Pressure: []float32{1, 2, 3, 4, 5}, Values: argotest.Temperatures(29, 29, 29, 29, 29)}
	unlocated := surface("", "2024-03-20", 15, 65, 10)
	unlocated.PositionFlag = '4'
	d := newDesk(t, surface("", "2024-03-01", 15, 65, 27), dense, unlocated, flagged(surface("", "2024-03-24", 15, 65, 35), argo.Temperature, "4"),
		surface("", "2024-04-01", 15, 65, 10), surface("", "2024-02-29", 15, 65, 10), surface("", "2024-03-10", 15, 88, 10))

	e := d.expect("how warm was the Arabian Sea last month", 28, "28.00 °C (standard deviation 1.41)", "March 2024").Evidence
	if e.Profiles != 2 || e.Floats != 1 || e.MatchedProfiles != 3 || e.ValuesRemoved != 1 || len(e.DataModes) != 2 {
		t.Errorf("%+v", e)
	}
	d.expect("SST in the Arabian Sea last month, delayed mode only", 29)
	d.expect("research quality SST in the Arabian Sea last month", 29)
	d.expect(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "statistic": "MAX", "quality": "ALL"}`, 35, "flagged bad", "24 March 2024")
	d.expect(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "flags": 4}`, 35)
	d.expect("how many profiles are there", 6)
}

func TestPlaces(t *testing.T) {
	d := newDesk(t, surface("", "", 0.5, 179, 1), surface("", "", 0.5, -179, 2), surface("", "", 0.5, 180, 4), surface("", "", 5, -170, 8),
		surface("", "", 15, 65, 16), surface("", "", -30, 80, 32))
	sum := func(place string, want float64) {
		t.Helper()
		a := d.ask(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", ` + place + `}`)
		if a.Headline == nil || int(a.Headline.Value*float64(a.Evidence.Profiles)+0.5) != int(want) {
			t.Errorf("%s: %s", place, a.Text)
		}
	}
	sum(`"places": {"box": {"west": 170, "south": -5, "east": -170, "north": 5}}`, 15)
	sum(`"places": {"box": {"west": -180, "south": -5, "east": -175, "north": 5}}`, 6)
	sum(`"places": {"box": {"west": 0, "south": -90, "east": 360, "north": 90}}`, 63)
	// Two degrees of longitude at 0.5°N are 222.4 km.
	sum(`"places": {"near": {"latitude": 0.5, "longitude": 179, "radiusKm": 222}}`, 5)
	sum(`"places": {"near": {"latitude": 0.5, "longitude": 179, "radiusKm": 223}}`, 7)
	sum(`"places": {"polygon": [{"latitude": -9, "longitude": 176}, {"latitude": -9, "longitude": -176}, {"latitude": 9, "longitude": 180}]}`, 7)
	sum(`"places": {"region": "indian ocean"}`, 48)
	sum(`"places": {"region": "Indian Ocean"}, "exclude": {"places": {"region": "Arabian Sea"}}`, 32)

	dir := t.TempDir()
	d.must(os.Mkdir(filepath.Join(dir, "regions"), 0o700))
	d.must(os.WriteFile(filepath.Join(dir, "regions", "Wedge.geojson"), []byte(`{"type": "Polygon", "coordinates": [[[60, 20], [90, 20], [60, -40], [60, 20]]]}`), 0o600))
	var err error
	d.places, err = gazetteer.Load(dir)
	d.must(err)
	d = d.planning(plan.Options{})
	sum(`"places": {"region": "Wedge"}`, 16)
	sum(`"exclude": {"places": {"region": "Wedge"}}`, 47)
}

func fleet() []argotest.Profile {
	return []argotest.Profile{
		surface("1900001", "2023-01-01", 15, 65, 20), surface("1900001", "2023-01-31", 16, 65, 22), surface("1900001", "2023-02-01", 17, 65, 30),
		surface("1900002", "2023-01-02", 15, 88, 27), surface("1900002", "2023-02-27", 10, 88, 28),
		surface("1900003", "2022-12-31", 12, 60, 25), surface("1900003", "2024-04-01", 20, 62, 26), surface("1900003", "2025-01-01", 21, 62, 24),
	}
}

func TestGroupsComparisonsAndRankings(t *testing.T) {
	d := newDesk(t, fleet()...)
	d.expectColumns("monthly mean SST in 2023", "month temperature profiles floats", `[["2023-01",23,3,2],["2023-02",29,2,2]]`)
	d.expectColumns(`{"subject": "PROFILES", "groupBy": "WEEK", "periods": {"end": "2023-01-05"}}`, "week profiles", `[["2022-12-26",2],["2023-01-02",1]]`)
	d.expectColumns(`{"subject": "FLOATS", "groupBy": "SEASON"}`, "season floats", `[["December to February",3],["March to May",1]]`)
	d.expectColumns(`{"subject": "PROFILES", "groupBy": ["OCEAN", "LATITUDE"]}`, "ocean latitude_band profiles",
		`[["Indian Ocean","10°N to 15°N",2],["Indian Ocean","15°N to 20°N",4],["Indian Ocean","20°N to 25°N",2]]`)
	d.expect("median SST in 2023", 27)
	d.expect("SST in 2023, Bay of Bengal versus Arabian Sea", 3.5, "27.50 °C in the Bay of Bengal")
	d.expect("SST in February 2023 vs January 2023", 6, "Over 2 floats in both periods, the difference in temperature was +5.00 °C")
	d.expect("SST in the Arabian Sea vs the Red Sea", none, "no matching data in the Red Sea")
	d.expectColumns("top 2 floats by mean SST", "float temperature", `[["1900002",27.5],["1900003",25]]`)
	d.expectColumns(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "groupBy": "FLOAT", "otherStatistics": "MIN", "comparePrevious": true,
		"periods": {"start": "2023-02-01", "end": "2023-03-01"}, "order": {"by": "CHANGE"}}`,
		"float temperature temperature_min previous change", `[["1900002",28,28,27,1],["1900001",30,30,21,9]]`)
	d.expect(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "statistic": "BALANCED_MEAN", "floats": "1900003"}`, 25)
}

func TestListsAndTheClock(t *testing.T) {
	d := newDesk(t, fleet()...)
	d.expectColumns("profiles with surface temperature above 27", "cycle temperature", `[[3,30],[5,28]]`)
	d.expect("how many profiles had a surface temperature of at least 27", 3)
	d.expectColumns("the 2 newest profiles", "time", `[["2024-04-01T00:00:00Z"],["2023-02-27T00:00:00Z"]]`)
	d.expectColumns("two closest floats to 15N 65E", "float distance", `[["1900001",222.39],["1900003",738.679]]`)
	d.expect("how many floats are active", 1)
	d.expect("recent SST", 26)
	d.expect("recent SST in the Bay of Bengal", 28, "27 February 2023 (13 months ago)")
	d.expect("SST in 2025", 24)
	if a := d.ask("top 3 warmest profiles"); a.Evidence.Profiles != 3 || len(a.Charts[0].Series) != 3 {
		t.Errorf("the evidence and the chart are not about the listed profiles: %+v", a.Evidence)
	}
}

func TestAnEmptyAnswerSaysWhy(t *testing.T) {
	if a := newDesk(t).expect("temperature", none, "floatchat ingest"); a.Status != answer.NoData {
		t.Error(a.Status)
	}
	rawOxygen := argotest.Profile{Float: "1900009", Kind: argo.Synthetic, Pressure: []float32{5, 9}, Values: map[argo.Parameter][]float32{argo.Oxygen: {200, 199}}}
	d := newDesk(t, append(fleet(), rawOxygen)...)
	for question, says := range map[string]string{
		"temperature for float 1234567":         "No located profile is loaded for float 1234567",
		"temperature in the Red Sea":            "No located profile is loaded in the Red Sea",
		"temperature within 100 km of 5N 88E":   "556 km away",
		"SST in the Bay of Bengal in 2005":      "2 profiles in the Bay of Bengal, taken from January 2023 to February 2023",
		"salinity in the Bay of Bengal":         "none has the sensors for salinity",
		"SST, delayed mode only":                "none has delayed-mode data",
		"oxygen for float 1900009":              "Quality control removed every value needed for oxygen from 1 profile for float 1900009 (2 values)",
		"temperature at 500 m":                  "none has a value at 500 m",
		"SST anomaly":                           "two other years",
		"profiles with temperature above 35 °C": "none matches (where temperature at any depth is above 35 °C)",
	} {
		if a := d.expect(question, none, says); a.Status != answer.NoData {
			t.Errorf("%s: %s", question, a.Status)
		}
	}
	if a := d.expect("how many profiles had temperature above 35 °C", 0); a.Status != answer.Answered {
		t.Errorf("a count of none among some is an answer, not %s", a.Status)
	}
}

func TestDepthsAndLayers(t *testing.T) {
	// Temperature falls by 1 °C every 10 dbar. At 15°N, 100 m is 100.602 dbar.
	line := argotest.Profile{Pressure: []float32{0, 40, 80, 120}, Values: argotest.Temperatures(30, 26, 22, 18)}
	short := argotest.Profile{Pressure: []float32{0, 40}, Values: argotest.Temperatures(35, 35)}
	d := newDesk(t, line, short)
	d.expect("temperature at 100 dbar", 20)
	if a := d.ask("temperature at 100 m"); a.Headline.Value > 19.945 || a.Headline.Value < 19.935 {
		t.Errorf("metres were taken for decibars: %s", a.Text)
	}
	d.expectColumns("mean temperature in the top 100 dbar", "temperature profiles", `[[25,1]]`)
	d.expect("highest temperature between 50 and 130 dbar", 22, "at 80 m")
	d.expect("how many profiles were colder than 19 °C", 1)
	d.expectColumns("mean temperature by depth from 40 to 45 dbar", "depth temperature profiles", `[[40,30.5,2],[45,25.5,1]]`)
}

func TestTrendAnomalyAndCorrelation(t *testing.T) {
	var profiles []argotest.Profile
	for month := range 48 {
		p := surface("", fmt.Sprintf("%d-%02d-15", 2020+month/12, month%12+1), 15, 65, float32(20+month/12+month%2*5))
		p.Values[argo.Salinity] = []float32{60 - p.Values[argo.Temperature][0]}
		profiles = append(profiles, p)
	}
	d := newDesk(t, profiles...)
	d.expect("SST trend", 1, "+1.000 °C per year")
	d.expect("SST trend since 2022", none, "three years")
	d.expect("salinity trend", -1, "real-time salinity")
	d.expect("SST anomaly in 2023", 2) // 23 against the mean of 20, 21 and 22
	d.expect("correlation of temperature and salinity", -1)
}

func TestWarnings(t *testing.T) {
	var profiles []argotest.Profile
	for i := range 30 {
		profiles = append(profiles, surface(fmt.Sprint(1900001+min(i, 10)), "", 10+float64(i%8), 65, float32(28+i%2)))
	}
	broken := argotest.Profile{Float: "1900098", Pressure: []float32{5, 990, 1030}, Values: map[argo.Parameter][]float32{argo.Salinity: {20, 20, 20}}}
	d := newDesk(t, append(profiles, surface("1900099", "", 15, 65, 0), broken)...)

	a := d.expect("SST in March 2023", 28.5*30/31, "float 1900099 reaches 0.00 °C", "65% from float 1900011", "Balanced by area")
	outlier := a.Warnings[slices.IndexFunc(a.Warnings, func(w answer.Warning) bool { return w.Code == answer.WarnOutlier })]
	d.expect(outlier.Remedy.Question, 28.5)
	d.expect("salinity", none, "Salinity from float 1900098 was left out")
}

func TestReports(t *testing.T) {
	p := argotest.Profile{Pressure: []float32{5, 30, 60}, Values: map[argo.Parameter][]float32{argo.Temperature: {28, 27, 20}, argo.Salinity: {36, 36, 36}}}
	d := newDesk(t, p, flagged(p, argo.Salinity, "444"))
	d.expectColumns(`{"subject": "PROFILES", "report": "COVERAGE"}`, "variable profiles good_profiles", `[["temperature",2,2],["salinity",2,1]]`)
	d.expectColumns(`{"subject": "PROFILES", "report": "QUALITY"}`, "variable good flag_1 flag_4", `[["temperature",100,6,0],["salinity",50,3,3]]`)
	d.expectColumns(`{"subject": "PROFILES", "report": "WATER_MASSES"}`, "water_mass profiles top bottom", `[["Arabian Sea Water",1,0,40]]`)
}

func TestFloatsComeInTheOrderGiven(t *testing.T) {
	d := newDesk(t, surface("1900001", "2023-03-04", 15, 65, 26), surface("1900002", "2023-03-04", 15, 66, 27), surface("1900003", "2023-03-04", 15, 67, 28))
	for _, floats := range [][]string{{"1900003", "1900001", "1900002"}, {"1900002", "1900003", "1900001"}} {
		named := `"floats": ["` + strings.Join(floats, `", "`) + `"]}`
		for _, rest := range []string{`{"subject": "FLOATS", `, `{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "groupBy": "FLOAT", `} {
			table := d.ask(rest + named).Table
			if got := slicex.Map(table.Rows, func(row []any) string { return fmt.Sprint(row[0]) }); !slices.Equal(got, floats) {
				t.Errorf("%s%s: %v", rest, named, got)
			}
		}
	}
}
