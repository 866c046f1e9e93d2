package download_test

import (
	"encoding/csv"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/takeaway"
	"floatchat/internal/testenv"
)

// columns returns some columns of a CSV download, a line for each row.
func (s site) columns(a *answer.Answer, file, names string) string {
	s.Helper()
	records, err := csv.NewReader(strings.NewReader(s.file(a, file))).ReadAll()
	s.must(err)
	var lines []string
	for _, record := range records[1:] {
		var cells []string
		for name := range strings.FieldsSeq(names) {
			if !slices.Contains(records[0], name) {
				s.Fatalf("%v lacks %s", records[0], name)
			}
			cells = append(cells, record[slices.Index(records[0], name)])
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n")
}

func (s site) expect(got string, want ...string) {
	s.Helper()
	if got != strings.Join(want, "\n") {
		s.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func TestLevelsSayWhatTheAnswerAccepted(t *testing.T) {
	t.Parallel()
	s := newSite(t, argotest.WriteFiles(t,
		argotest.Profile{
			Mode: argo.Delayed, Pressure: []float32{20, 5, 20, 30, 40, 50}, Values: argotest.Temperatures(27, 28, 26, 25, 45, 23),
			Flags: map[argo.Parameter]string{argo.Temperature: "111411", argo.Pressure: "111114"},
		},
		argotest.Profile{
			Kind: argo.Synthetic, Mode: argo.Adjusted, Pressure: []float32{4, 7}, Flags: map[argo.Parameter]string{argo.Oxygen: "83"},
			Values: map[argo.Parameter][]float32{argo.Temperature: {28.5, 28.25}, argo.Oxygen: {200, 190}},
		},
		argotest.Profile{Float: "1900002", Pressure: []float32{5, 1000, 1020}, Values: map[argo.Parameter][]float32{argo.Temperature: {28, 9, 8}, argo.Salinity: {20, 20, 20}}},
	)...)
	const first = `{"subject": "PROFILES", "floats": "1900001"`
	s.expect(s.columns(s.analyze(first+`}`), "levels.csv", "profile_id level pressure temperature temperature_qc temperature_raw temperature_adjusted temperature_adjusted_error oxygen oxygen_qc oxygen_data_mode"),
		"1900001_000A,1,5,28,1,28.5,28,0.25,,,",
		"1900001_000A,0,20,27,1,27.5,27,0.25,,,",
		"1900001_000A,2,20,,1,26.5,26,0.25,,,", // a repeated pressure
		"1900001_000A,3,30,,4,25.5,25,0.25,,,",
		"1900001_000A,4,40,,1,45.5,45,0.25,,,", // out of range
		"1900001_000A,5,,,1,23.5,23,0.25,,,",   // a bad pressure
		"S1900001_000A,0,4,,1,29,28.5,0.25,200,8,ADJUSTED",
		"S1900001_000A,1,7,,1,28.75,28.25,0.25,,3,ADJUSTED")
	s.expect(s.columns(s.analyze(first+`, "quality": "ALL", "variables": "TEMPERATURE"}`), "levels.csv", "temperature"), "28", "27", "", "25", "45", "23")
	s.expect(s.columns(s.analyze(first+`, "dataModes": "DELAYED", "variables": ["TEMPERATURE", "OXYGEN"]}`), "levels.csv", "oxygen"), make([]string, 8)...)
	s.expect(s.columns(s.analyze(`{"subject": "PROFILES", "floats": "1900002"}`), "levels.csv", "temperature salinity salinity_raw"), "28,,20", "9,,20", "8,,20")
}

func TestAProfileInSeveralBranchesComesOnce(t *testing.T) {
	t.Parallel()
	s := newSite(t, fleet(t, 3))
	a := s.analyze(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "statistic": "MAX", "depths": [{"min": 0, "max": 0}, {"min": 100, "max": 137.5}],
		"places": [{"region": "Arabian Sea", "label": "=all"}, {"box": {"west": 60, "east": 70, "south": 15.5, "north": 20}, "label": "north"}]}`)
	s.expect(s.columns(a, "profiles.csv", "float cycle place temperature_0m temperature_max_100_137p5m"),
		"1900001,0,'=all,28,19", "1900001,1,'=all; north,28.2,19", "1900002,0,'=all; north,28.1,19")
	s.expect(s.columns(a, "levels.csv", "level"), slices.Repeat(strings.Fields("0 1 2 3 4 5"), 3)...)
}

func TestAnyAnswerExportsTheProfilesOfItsEvidence(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, fleet(t, 12)), rand.New(rand.NewPCG(3, 4))
	for exported := 0; exported < 8; {
		a, err := s.numbers(intenttest.Random(r, "1900001", "1900002"))
		if err != nil || a.Evidence == nil || a.Evidence.Profiles == 0 {
			continue
		}
		exported++
		records, err := csv.NewReader(strings.NewReader(s.file(a, "profiles.csv"))).ReadAll()
		s.must(err)
		if names := slices.Sorted(slices.Values(records[0])); len(records)-1 != a.Evidence.Profiles || len(slices.Compact(names)) != len(records[0]) {
			t.Errorf("%s: %d rows of %v", a.Text, len(records)-1, records[0])
		}
		s.file(a, filepath.Base(a.Downloads[r.IntN(len(a.Downloads))].URL))
	}
}

func TestSimulatedDataSaysSoInEveryFormat(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	one := argotest.Profile{Float: "9900001", Pressure: []float32{5}, Values: argotest.Temperatures(28)}.Copy()
	_, err := ingest.Simulated(t.Context(), s.store, slices.Values([]*argo.File{{Copies: []*argo.Copy{one}, Floats: []*argo.Float{{WMO: one.Float}}}}), func(int) {})
	s.must(err)
	a := s.analyze(`{"subject": "PROFILES"}`)
	if len(a.Downloads) != len(takeaway.Contents)*len(takeaway.Formats) {
		t.Fatal(a.Downloads)
	}
	for _, d := range a.Downloads {
		r := s.get(d.URL)
		if !strings.Contains(r.body, "simulated") || strings.Contains(r.body, "doi.org") || !strings.Contains(r.header.Get("Content-Disposition"), "simulated") {
			t.Errorf("%s as %s: %v\n%.300q", d.Content, d.Format, r.header, r.body)
		}
	}
}

func TestOtherToolsFindTheSameValuesInRealExports(t *testing.T) {
	t.Parallel()
	testenv.Python(t)
	testenv.Program(t, "ncdump")
	var sources []string
	for _, name := range []string{
		"bgc/SD3902131_001.nc", "bgc/SD3902131_002.nc", "bgc/SD5903586_001.nc", "cycles/D3902131_001.nc", "cycles/D3902131_002.nc",
		"cycles/R13857_001.nc", "cycles/D1901584_124.nc", "floats/2900313_prof.nc",
	} {
		sources = append(sources, filepath.Join(testenv.Corpus(t), name))
	}
	s := newSite(t, sources...)
	s.python("open_exports.py", map[string]any{
		"folder": t.TempDir(), "sources": sources,
		"list": s.analyze(`{"subject": "PROFILES"}`),
		"mean": s.analyze(`{"subject": "MEASUREMENTS", "variables": ["SALINITY", "OXYGEN"], "depths": {"min": 137, "max": 137}, "groupBy": "FLOAT",
			"places": [{"box": {"west": -180, "east": 180, "south": -90, "north": 90}, "label": "海, \"all\""}, {"region": "Atlantic Ocean"}]}`),
	})
}

// hostile would end a string, a comment or a template in each language that an answer is written in.
const hostile = "\"'''\"\"\"); exit(3) #\\ <now> $1 } -- 海🌊\u202e"

func TestCodeGivesTheSameAnswerAgain(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, fleet(t, 40)), rand.New(rand.NewPCG(5, 6))
	long := s.analyze(`{"subject": "PROFILES", "periods": [` + strings.Repeat(`{"start": "2000-01-01T06:00:00Z"},`, 29) + `{}]}`)
	answers := []*answer.Answer{long, s.analyze(`{"subject": "MEASUREMENTS", "variables": "MIXED_LAYER_DEPTH", "method": {"mixedLayerThreshold": 0.00001},
		"places": {"line": {"points": [{"latitude": 0, "longitude": 60}, {"latitude": 20, "longitude": 66}]}}, "recent": true}`)}
	for len(answers) < 9 {
		in := intenttest.Random(r, "1900001", "1900002")
		if in.ChartStyle = (&intent.ChartStyle{Title: hostile}); len(in.Places) > 0 {
			in.Places[0].Label = hostile
		}
		if a, err := s.numbers(in); err == nil && a.Intent != nil && (a.Status == answer.Answered || len(answers)%5 == 0) {
			answers = append(answers, a)
		}
	}
	if long.Table.TotalRows <= len(long.Table.Rows) {
		t.Fatal("the long table is not capped")
	}
	s.python("reproduce.py", answers)
}
