package download_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/ingest"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/simulate"
	"floatchat/internal/testenv"
)

var loadableFormats = []string{"csv", "parquet", "nc"}

// save writes one of an answer's downloads to a file.
func (s site) save(a *answer.Answer, name string) string {
	path := filepath.Join(s.TempDir(), name)
	s.must(os.WriteFile(path, []byte(s.file(a, name)), 0o600))
	return path
}

// outcome is what two stores must agree on: the words, the evidence and every row.
func (s site) outcome(text string) []any {
	s.Helper()
	a := s.analyze(text)
	if a.Status != answer.Answered {
		s.Fatalf("%s: %s", text, a.Text)
	}
	return []any{a.Text, a.Simulated, a.Headline, a.Evidence, a.Warnings, s.file(a, "table.csv")}
}

func TestAnExportOfLevelsGivesTheSameAnswers(t *testing.T) {
	t.Parallel()
	var paths []string
	// These have every mode, descents, pressures out of order, no salinity, rejected salinity, and both kinds of copy.
	for _, pattern := range []string{
		"floats/6900901_prof.nc", "floats/13857_prof.nc", "cycles/D1901584_124.nc", "cycles/?6901929_00*.nc", "cycles/R3901602_163.nc",
		"cycles/D3902131_00*.nc", "bgc/SD3902131_00*.nc", "bgc/SD6903574_00[1-3].nc", "bgc/SR2902204_131.nc", "nodc/nodc_D1900272*.nc",
	} {
		found, _ := filepath.Glob(filepath.Join(testenv.Corpus(t), pattern))
		if paths = append(paths, found...); len(found) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
	}
	original := newSite(t, paths...)
	questions := []string{
		`{"subject": "PROFILES", "statistic": "COUNT", "groupBy": ["INSTITUTION", "PLATFORM_TYPE", "DATA_MODE"]}`,
		`{"subject": "PROFILES", "variables": ["MIXED_LAYER_DEPTH", "D20", "CYCLONE_HEAT_POTENTIAL"]}`,
	}
	for _, quality := range []string{"STANDARD", "RESEARCH", "ALL"} {
		for _, rest := range []string{
			`"subject": "PROFILES", "variables": ["TEMPERATURE", "SALINITY", "OXYGEN"], "depths": {"min": 137, "max": 137}`,
			`"subject": "MEASUREMENTS", "variables": "SALINITY", "statistic": "MIN", "groupBy": "FLOAT"`,
			`"subject": "MEASUREMENTS", "variables": "OXYGEN", "groupBy": "DEPTH"`,
		} {
			questions = append(questions, `{"quality": "`+quality+`", `+rest+`}`)
		}
	}
	want := map[string][]any{}
	for _, question := range questions {
		want[question] = original.outcome(question)
	}
	everything := original.analyze(`{"subject": "PROFILES"}`)
	for _, format := range loadableFormats {
		loaded := newSite(t, original.save(everything, "levels."+format))
		for _, question := range questions {
			if diff := cmp.Diff(want[question], loaded.outcome(question), cmpopts.EquateNaNs()); diff != "" {
				t.Errorf("%s, %s: %s", format, question, diff)
			}
		}
	}
}

func TestAnExportOfSimulatedLevelsStaysSimulated(t *testing.T) {
	t.Parallel()
	original := newSite(t)
	for file := range simulate.Demo(intenttest.Now) {
		_, err := ingest.Simulated(t.Context(), original.store, func(yield func(*argo.File) bool) { yield(file) }, func(int) {})
		original.must(err)
		break
	}
	const question = `{"subject": "PROFILES", "variables": "TEMPERATURE"}`
	for _, format := range loadableFormats {
		loaded := newSite(t, original.save(original.analyze(question), "levels."+format))
		if a := loaded.analyze(question); !a.Simulated || loaded.file(a, "table.csv") != original.file(original.analyze(question), "table.csv") {
			t.Errorf("%s: %s", format, a.Text)
		}
	}
}

func TestOtherExportsAreSkippedWithTheirCause(t *testing.T) {
	t.Parallel()
	s := newSite(t, argotest.WriteFiles(t, argotest.Profile{Pressure: []float32{5}, Values: argotest.Temperatures(28)})...)
	a := s.analyze(`{"subject": "PROFILES", "variables": "TEMPERATURE"}`)
	paths := []string{s.save(a, "levels.txt"), s.save(a, "levels.json"), s.save(a, "levels.geojson")}
	for _, format := range loadableFormats {
		paths = append(paths, s.save(a, "table."+format), s.save(a, "profiles."+format))
	}
	s.must(ingest.Files(t.Context(), s.store, paths, func(results []ingest.FileResult) {
		for _, result := range results {
			if result.Outcome != ingest.Skipped || !strings.Contains(result.Reason, "CSV, Parquet or NetCDF export with --content levels") {
				t.Errorf("%+v", result)
			}
		}
	}))
}
