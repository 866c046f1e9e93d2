package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestHeatwavesFromASeriesToItsExports(t *testing.T) {
	f, work := folder{t, t.TempDir()}, t.TempDir()
	f.serve() // It spares each command the opening of the store.
	var text strings.Builder
	text.WriteString("Date;SST (°C)\n")
	for day := time.Date(2010, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2023; day = day.AddDate(0, 0, 1) {
		degrees := 20
		if day.Year() == 2022 && day.Month() == time.June {
			degrees = 23
		}
		fmt.Fprintf(&text, "%s;%d,%d\n", day.Format("02.01.2006"), degrees, day.YearDay()%10)
	}
	series := filepath.Join(work, "buoy.csv")
	if err := os.WriteFile(series, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}

	_, log := f.run(1, "ingest", series)
	f.expect(log, "--position")
	f.run(2, "ingest", "--position", "95N,65E", series)
	out, _ := f.run(0, "ingest", "--position", "15N,65E", series)
	f.expect(out, "sst_15N_65E")
	out, _ = f.run(0, "grids")
	f.expect(out, "2010-01-01 to 2022-12-31")

	const question = "marine heatwaves in the Arabian Sea with a 2010 to 2020 baseline"
	out, _ = f.run(0, "ask", "--format", "csv", question)
	f.expect(out, "start,end,peak,duration,category,peak_temperature,max_intensity,mean_intensity,cumulative_intensity,onset_rate,decline_rate\n2022-06-01,2022-06-30,")
	for name, want := range map[string]string{
		"a.json": "Hobday's daily definition", "a.txt": "Hobday's daily definition", "a.nc": "Hobday's daily definition", "a.parquet": "Hobday's daily definition",
		"a.svg": "90th percentile", "a.png": "PNG",
	} {
		path, flag := filepath.Join(work, name), "--export"
		if name == "a.svg" || name == "a.png" {
			flag = "--plot"
		}
		f.run(0, "ask", flag, path, question)
		saved, _ := os.ReadFile(filepath.Clean(path))
		if f.expect(string(saved), want); strings.Contains(string(saved), "Argo") {
			t.Errorf("%s credits Argo", name)
		}
	}
	_, log = f.run(1, "ask", "--export", filepath.Join(work, "levels.csv"), "--content", "levels", question)
	f.expect(log, "profile")

	f.run(1, "grids", "remove", "oisst")
	f.run(0, "grids", "remove", "sst_*")
	out, _ = f.run(0, "ask", question)
	f.expect(out, "floatchat ingest PATH")
}
