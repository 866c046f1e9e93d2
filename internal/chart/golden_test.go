package chart_test

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/netcdf"
	"floatchat/internal/render"
	"floatchat/internal/testenv"
)

var update = flag.Bool("update", false, "draw the golden images again; look at them before you commit them")

// dateLineFloat returns the real positions of float 5903248, from a table that has a row for each level.
func dateLineFloat(t *testing.T) (profiles []argotest.Profile) {
	data, err := os.ReadFile(filepath.Join(testenv.Corpus(t), "erddap", "ArgoFloats-synthetic-BGC_5903248.nc"))
	must(t, err)
	file, err := netcdf.Open(data)
	must(t, err)
	column := func(name string) []float64 {
		values, err := file.Variable(name).Read()
		must(t, err)
		return values.Float64s()
	}
	cycles, times, latitudes, longitudes := column("cycle_number"), column("time"), column("latitude"), column("longitude")
	for i, cycle := range cycles {
		if i == 0 || cycle != cycles[i-1] {
			profiles = append(profiles, dive("5903248", int(cycle), time.Unix(int64(times[i]), 0).UTC().Format(time.DateOnly), latitudes[i], longitudes[i], 20))
		}
	}
	return profiles
}

func picture(t *testing.T, chart answer.Chart) []byte {
	var file bytes.Buffer
	chart.Caption = "" // Its wording is free to change.
	must(t, render.Write(&file, render.PNG, []answer.Chart{chart}, render.Size{Width: 400}))
	return file.Bytes()
}

// alike compares the mean colours of small squares, so that rounding and smoothing do not count, and a moved line does.
func alike(t *testing.T, first, second []byte) bool {
	const side, shade, tolerated = 4, 24 << 8, 12
	var pictures [2]image.Image
	for i, file := range [][]byte{first, second} {
		var err error
		pictures[i], err = png.Decode(bytes.NewReader(file))
		must(t, err)
	}
	size, differing := pictures[0].Bounds().Size(), 0
	for square := range size.X / side * (size.Y / side) {
		var sums [3]int
		for pixel := range side * side {
			for i, sign := range []int{1, -1} {
				r, g, b, _ := pictures[i].At(square%(size.X/side)*side+pixel%side, square/(size.X/side)*side+pixel/side).RGBA()
				sums = [3]int{sums[0] + sign*int(r), sums[1] + sign*int(g), sums[2] + sign*int(b)}
			}
		}
		if max(sums[0], sums[1], sums[2], -sums[0], -sums[1], -sums[2]) > shade*side*side {
			differing++
		}
	}
	return differing <= tolerated && size == pictures[1].Bounds().Size()
}

func TestRealDataLooksAsItDid(t *testing.T) {
	floats := filepath.Join(testenv.Corpus(t), "floats")
	s := newStudio(t, fileOf(t, dateLineFloat(t)), filepath.Join(floats, "2902093_prof.nc"), filepath.Join(floats, "1900683_prof.nc"))
	const (
		arabian = `"floats": ["2902093"], "variables": ["TEMPERATURE"], `
		polar   = `"floats": ["1900683"], "variables": ["SALINITY"], `
	)
	for name, fields := range map[string]string{
		"single-profile": arabian + `"subject": "PROFILES", "cycles": {"min": 20, "max": 20}, "depths": [{"min": 0, "max": 400}]`,
		"profiles":       polar + `"subject": "PROFILES"`,
		"mean-profile":   arabian + `"depths": [{"min": 500, "max": 500}]`,
		"track-180":      `"subject": "PROFILES", "floats": ["5903248"]`,
		"positions":      arabianSea + `, "chart": "POSITION_MAP"`,
		"heatmap":        arabian + `"chart": "HEATMAP"`,
		"hovmoller":      arabian + `"subject": "PROFILES", "chart": "HOVMOLLER", "depths": [{"min": 0, "max": 300}]`,
		"section":        polar + `"chart": "SECTION"`,
		"series-gap":     arabian + `"groupBy": ["MONTH"], "exclude": {"periods": [{"start": "2015-01-01", "end": "2015-07-01"}]}`,
		"ts-diagram":     polar + `"chart": "TS_DIAGRAM"`,
		"histogram":      `"floats": ["2902093"], "variables": ["MIXED_LAYER_DEPTH"]`,
		"scatter":        `"floats": ["1900683"], "variables": ["TEMPERATURE", "SALINITY"], "statistic": "CORRELATION"`,
		"bars":           `"floats": ["2902093"], "variables": ["MIXED_LAYER_DEPTH"], "groupBy": ["SEASON"]`,
		"quality":        `"floats": ["1900683"], "report": "QUALITY"`,
	} {
		t.Run(name, func(t *testing.T) {
			chart, path := s.draw(t, fields)[0], filepath.Join("testdata", name+".png")
			drawn := picture(t, chart)
			if *update {
				must(t, os.WriteFile(path, drawn, 0o600))
			}
			golden, err := os.ReadFile(path)
			must(t, err)
			if !alike(t, drawn, golden) {
				t.Errorf("it no longer looks like %s: draw it again with -update, and compare", path)
			}
			if chart.Series = chart.Series[:len(chart.Series)-1]; name == "profiles" && alike(t, picture(t, chart), golden) {
				t.Error("the comparison does not notice a missing median")
			}
		})
	}
}
