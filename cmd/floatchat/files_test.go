package main

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argofile/argotest"
)

func (f folder) get(url string) string {
	f.Helper()
	response, err := http.Get(url)
	if err != nil {
		f.Fatal(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		f.Errorf("%s: %v %.300s", response.Status, err, content)
	}
	return string(content)
}

func (f folder) read(path string) string {
	f.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		f.Error(err)
	}
	return string(content)
}

func TestAnAnswerIsTakenAway(t *testing.T) {
	f, saved := folder{t, t.TempDir()}, t.TempDir()
	_, stopHolder := f.serve()
	second, _ := f.serve()
	at := func(cycle int, date string, temperature float32) argotest.Profile {
		return argotest.Profile{Cycle: cycle, Date: date, Pressure: []float32{5}, Values: argotest.Temperatures(temperature)}
	}
	f.run(0, append([]string{"ingest"}, argotest.WriteFiles(t, at(1, "2023-03-04", 28.5), at(2, "2023-04-04", 27))...)...)
	levels, plot, track := filepath.Join(saved, "levels.CSV"), filepath.Join(saved, "plot.svg"), filepath.Join(saved, "track.csv")
	if err := os.WriteFile(track, []byte("Lat;Lon\n16,0;60\n16,0;70\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const compare = `{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "periods": [{"start": "2023-04-01"}, {"end": "2023-04-01"}]}`

	out, _ := f.run(0, "query", "--line", track, "--export", levels, "--content", "levels", "--plot", plot, compare)
	f.expect(out, "1900001  27.00       28.50        -1.50")
	f.expect(f.read(plot), "<svg")
	whole := f.read(levels)
	f.expect(whole, "\n1900001_002A,")
	if out, _ = f.run(0, "query", "--format", "csv", "--content", "levels", compare); out != whole {
		t.Errorf("%s\nis not\n%s", out, whole)
	}
	out, _ = f.run(0, "query", "--show", "sql", compare)
	f.expect(out, "'2023-04-01T00:00:00Z'")

	// None of these may harm the files that are there. The float is 117 km from the line.
	_, log := f.run(1, "ask", "--line", track, "--radius", "100", "--export", levels, "mean temperature")
	f.expect(log, "no file was written")
	f.run(1, "query", "--format", "csv", "--plot", plot, "--chart", "99", compare)
	f.run(2, "query", "--export", filepath.Join(saved, "table.geojson"), compare)
	f.run(2, "query", "--export", filepath.Join(saved, "table.xlsx"), compare)
	if left, _ := os.ReadDir(saved); len(left) != 3 || f.read(levels) != whole || f.read(plot) == "" {
		t.Error(left)
	}

	// A URL works through a server that does not hold the folder, and outlives the process that gave it.
	var a answer.Answer
	out, _ = f.run(0, "query", "--format", "json", compare)
	if err := json.Unmarshal([]byte(out), &a); err != nil {
		t.Fatal(err)
	}
	f.expect(f.get(second+a.Charts[0].SVGURL), "<svg")
	table := f.get(second + a.Downloads[0].URL)
	f.expect(table, ",28.5,")
	_ = stopHolder(syscall.SIGKILL)
	f.expect(f.get(second+a.Downloads[0].URL), table)
}

func TestSimulatedProfilesAreTheSameInAStoreAndInFiles(t *testing.T) {
	direct, loaded, out := folder{t, t.TempDir()}, folder{t, t.TempDir()}, t.TempDir()
	direct.out("simulate", "--profiles", "100")
	direct.expect(direct.out("simulate", "--profiles", "310"), "310 simulated profiles")
	loaded.out("simulate", "--profiles", "310", "--out", out)
	loaded.expect(loaded.out("ingest", out), "310 new")
	const all = `{"subject": "PROFILES", "variables": ["TEMPERATURE", "MIXED_LAYER_DEPTH"]}`
	table := loaded.out("query", "--format", "csv", all)
	if loaded.expect(table, "simulated"); table != direct.out("query", "--format", "csv", all) {
		t.Error("the files differ from the store")
	}

	loaded.out(append([]string{"ingest"}, files(t, "1900001", 1)...)...)
	loaded.refuses(2, "holds real data", "simulate", "--profiles", "10")
	loaded.refuses(1, "never mix with real ones", "ingest", out)
	loaded.expect(loaded.out("query", countProfiles), "1 profile")
	loaded.refuses(2, "from 1 to 15,000,000", "simulate", "--profiles", "0")
}
