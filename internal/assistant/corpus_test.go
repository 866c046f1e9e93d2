package assistant_test

import (
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/testenv"
)

// values gathers a list's one variable by profile.
type values map[string]float64

func (values) Columns([]answer.Column, bool) error { return nil }

func (v values) Row(cells []any) error {
	if value, ok := cells[6].(float64); ok {
		v[fmt.Sprintf("%s/%d/%.1s", cells[0], cells[1], cells[2])] = value
	}
	return nil
}

func expectedValues(d desk) [][]string {
	file, err := os.Open(filepath.Join(testenv.Data(d.T), "expected", "profiles.csv.gz"))
	d.must(err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	d.must(err)
	rows, err := csv.NewReader(text).ReadAll()
	d.must(err)
	return rows
}

// The expected values were computed with netCDF4 and GSW-Python. The folders here hold every oddity of the corpus.
func TestRealProfilesAgreeWithTheReference(t *testing.T) {
	corpus, d := testenv.Corpus(t), newDesk(t)
	paths, _ := ingest.Walk([]string{filepath.Join(corpus, "floats"), filepath.Join(corpus, "cycles"), filepath.Join(corpus, "bgc")})
	d.load(paths)
	loaded := map[string]bool{}
	for _, path := range paths {
		loaded[filepath.Base(path)] = true
	}
	rows := expectedValues(d)
	header, source := rows[0], slices.Index(rows[0], "source_file")
	for column, fields := range map[string]string{
		"temperature@0":          `"variables": "TEMPERATURE"`,
		"temperature@137":        `"variables": "TEMPERATURE", "depths": {"min": 137, "max": 137}`,
		"temperature@500..":      `"variables": "TEMPERATURE", "depths": {"min": 500}`,
		"density@100":            `"variables": "DENSITY", "depths": {"min": 100, "max": 100}`,
		"oxygen@100":             `"variables": "OXYGEN", "depths": {"min": 100, "max": 100}`,
		"mixed_layer_depth":      `"variables": "MIXED_LAYER_DEPTH"`,
		"cyclone_heat_potential": `"variables": "CYCLONE_HEAT_POTENTIAL"`,
		"lowest_temperature":     `"variables": "TEMPERATURE", "statistic": "MIN"`,
		"highest_salinity":       `"variables": "SALINITY", "statistic": "MAX"`,
	} {
		in, err := intent.Decode([]byte(`{"subject": "PROFILES", ` + fields + `}`))
		d.must(err)
		got, compared := values{}, 0
		_, err = d.Answer(t.Context(), assistant.Request{Intent: &in}, got)
		d.must(err)
		for _, row := range rows[1:] {
			key, text := strings.Join(row[:3], "/"), row[slices.Index(header, column)]
			value, has := got[key]
			if want, _ := strconv.ParseFloat(text, 64); loaded[row[source]] && (has != (text != "") || math.Abs(value-want) > 0.001) {
				t.Fatalf("%s of %s: got %g (%v), want %q", column, key, value, has, text)
			} else if has {
				compared++
			}
		}
		if compared < 200 {
			t.Errorf("%s: only %d values were compared", column, compared)
		}
	}
}
