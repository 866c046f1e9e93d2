package argofile_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/argofile"
	"floatchat/internal/testenv"
)

func corpusPaths(tb testing.TB, folders ...string) (paths []string) {
	tb.Helper()
	for _, folder := range folders {
		found, err := filepath.Glob(filepath.Join(testenv.Corpus(tb), folder, "*.nc"))
		if err != nil || len(found) == 0 {
			tb.Fatalf("no files in %s: %v", folder, err)
		}
		paths = append(paths, found...)
	}
	return paths
}

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func decodeCorpusFile(t *testing.T, path string) (*argo.File, error) {
	t.Helper()
	return argofile.Decode(filepath.Base(path), readFile(t, filepath.Join(testenv.Corpus(t), path)))
}

func winningCopies(t *testing.T) map[argo.Key]argo.Profile {
	t.Helper()
	profiles := map[argo.Key]argo.Profile{}
	for _, path := range corpusPaths(t, testenv.ProfileFolderNames...) {
		name := filepath.Base(path)
		file, err := argofile.Decode(name, readFile(t, path))
		if _, unused := errors.AsType[*argofile.Unused](err); unused && name[0] == 'B' {
			continue
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if len(file.Notices) > 0 {
			t.Errorf("%s: %q", name, file.Notices)
		}
		checkInvariants(t, file)
		for _, c := range file.Copies {
			rival := profiles[c.Key].Core
			if c.Kind == argo.Synthetic {
				rival = profiles[c.Key].Synthetic
			}
			if rival == nil || c.Beats(rival.Edition) {
				profiles[c.Key] = profiles[c.Key].With(c)
			}
		}
	}
	return profiles
}

// expectedProfiles returns the rows of the independent reference, by column name.
func expectedProfiles(t *testing.T) (rows []map[string]string) {
	t.Helper()
	table, err := argofile.Unpack(readFile(t, filepath.Join(testenv.Data(t), "expected", "profiles.csv.gz")))
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(bytes.NewReader(table)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestCorpusGivesTheExpectedProfiles(t *testing.T) {
	profiles := winningCopies(t)
	near := func(got float64, want string) bool {
		number, err := strconv.ParseFloat(want, 64)
		return err == nil && math.Abs(got-number) < 1e-6
	}
	rows := expectedProfiles(t)
	for _, row := range rows {
		cycle, _ := strconv.Atoi(row["cycle"])
		key := argo.Key{Float: row["float"], Cycle: cycle, Direction: argo.Ascending}
		if row["direction"] == "D" {
			key.Direction = argo.Descending
		}
		c := profiles[key].Main()
		delete(profiles, key)
		if c == nil {
			t.Fatalf("%v is missing", key)
		}
		if !c.Located() || c.Time.Format(time.RFC3339) != row["time"] || string(rune(c.Mode)) != row["data_mode"] ||
			!near(c.Latitude, row["latitude"]) || !near(c.Longitude, row["longitude"]) || c.FileName != row["source_file"] {
			t.Fatalf("got %v %v, want %v", c.Fix, c.Edition, row)
		}
		for column, parameter := range map[string]argo.Parameter{
			"lowest_temperature": argo.Temperature, "highest_temperature": argo.Temperature, "highest_salinity": argo.Salinity,
		} {
			if row[column] == "" {
				continue
			}
			channel := c.Levels.Channel(parameter)
			values := channel.Adjusted
			if channel.Mode == argo.RealTime {
				values = channel.Raw
			}
			if !slices.ContainsFunc(values, func(value float32) bool { return near(float64(value), row[column]) }) {
				t.Fatalf("%v has no level with its %s, %s", key, column, row[column])
			}
		}
	}
	for key, profile := range profiles {
		if profile.Main().Located() {
			t.Errorf("%v is located, and not expected", key)
		}
	}
	if len(rows) != 14566 || len(profiles) != 103 {
		t.Errorf("%d located profiles and %d others, want 14566 and 103", len(rows), len(profiles))
	}
}

func TestOtherKindsInTheCorpus(t *testing.T) {
	reasons := map[string]string{
		"traj.nc": "trajectory files", "_tech.nc": "technical files", "MD": "merged files", "GL_": "Copernicus",
	}
	for _, path := range corpusPaths(t, "other") {
		name := filepath.Base(path)
		file, err := argofile.Decode("renamed.nc", readFile(t, path))
		if wmo, isMetadata := strings.CutSuffix(name, "_meta.nc"); isMetadata {
			if err != nil || file.Floats[0].WMO != wmo || file.Floats[0].Launched.IsZero() || len(file.Notices) > 0 {
				t.Errorf("%s: %+v, %v", name, file, err)
			}
			continue
		}
		unused, ok := errors.AsType[*argofile.Unused](err)
		if !ok {
			t.Errorf("%s: %v, want it unused", name, err)
			continue
		}
		for mark, reason := range reasons {
			if strings.Contains(name, mark) != strings.HasPrefix(unused.Reason, reason) {
				t.Errorf("%s: %s", name, unused.Reason)
			}
		}
	}
}

func BenchmarkDecodeCorpus(b *testing.B) {
	for _, folder := range testenv.ProfileFolderNames {
		b.Run(folder, func(b *testing.B) {
			var files [][]byte
			var size, copies int64
			for _, path := range corpusPaths(b, folder) {
				data := readFile(b, path)
				files, size = append(files, data), size+int64(len(data))
			}
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				for _, data := range files {
					if file, err := argofile.Decode("a.nc", data); err == nil {
						copies += int64(len(file.Copies))
					}
				}
			}
			b.ReportMetric(float64(copies)/b.Elapsed().Seconds(), "profiles/s")
		})
	}
}
