// Package argotest describes profiles for tests, and writes them to files.
package argotest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/compose"
)

// Profile describes a copy briefly. What is left out is a real-time core profile of float 1900001,
// taken in the Arabian Sea on 4 March 2023.
type Profile struct {
	Float               string
	Cycle               int
	Descending          bool
	Kind                argo.Kind
	Mode                argo.Mode
	Date, Updated       string // as 2023-03-04
	Latitude, Longitude float64
	PositionFlag        argo.Flag
	DataCentre          string

	Pressure []float32
	Values   map[argo.Parameter][]float32
	// Flags has a character for each level, and is all "1" when absent.
	Flags map[argo.Parameter]string
	// Modes overrides Mode for a parameter of a synthetic profile.
	Modes map[argo.Parameter]argo.Mode
}

// RawOffset is what the raw values of an adjusted channel are off by, so that reading the wrong ones shows.
const RawOffset = 0.5

// Copy returns the copy that the profile describes.
func (p Profile) Copy() *argo.Copy {
	date := func(text string) time.Time {
		t, err := time.Parse(time.DateOnly, text)
		if err != nil {
			panic(err)
		}
		return t
	}
	c := &argo.Copy{
		Key:     argo.Key{Float: cmp.Or(p.Float, "1900001"), Cycle: p.Cycle, Direction: argo.Ascending},
		Fix:     argo.Fix{Time: date(cmp.Or(p.Date, "2023-03-04")), TimeFlag: '1', PositionFlag: cmp.Or(p.PositionFlag, '1')},
		Edition: argo.Edition{Mode: cmp.Or(p.Mode, argo.RealTime), Updated: date(cmp.Or(p.Updated, "2024-01-01"))},
		Kind:    cmp.Or(p.Kind, argo.Core), DataCentre: cmp.Or(p.DataCentre, "IN"), Levels: argo.Levels{Count: len(p.Pressure)},
	}
	if c.Latitude, c.Longitude = p.Latitude, p.Longitude; p.Latitude == 0 && p.Longitude == 0 {
		c.Latitude, c.Longitude = 15, 65
	}
	if p.Descending {
		c.Direction = argo.Descending
	}
	for _, parameter := range []argo.Parameter{argo.Pressure, argo.Temperature, argo.Salinity, argo.Oxygen, argo.Chlorophyll, argo.Backscatter} {
		values := p.Values[parameter]
		if parameter == argo.Pressure {
			values = p.Pressure
		}
		if values == nil {
			continue
		}
		flags := []argo.Flag(cmp.Or(p.Flags[parameter], strings.Repeat("1", len(values))))
		channel := argo.Channel{Parameter: parameter, Mode: cmp.Or(p.Modes[parameter], c.Mode), Raw: values, RawFlags: flags}
		if channel.Mode != argo.RealTime {
			channel.Adjusted, channel.AdjustedFlags, channel.Raw = values, flags, nil
			for _, value := range values {
				channel.Raw, channel.AdjustedError = append(channel.Raw, value+RawOffset), append(channel.AdjustedError, 0.25)
			}
		}
		c.Levels.Channels = append(c.Levels.Channels, channel)
	}
	return c
}

// WriteFiles writes each profile to a file of its own in a new folder, and returns the paths.
func WriteFiles(tb testing.TB, profiles ...Profile) []string {
	tb.Helper()
	dir := tb.TempDir()
	var paths []string
	for i, profile := range profiles {
		paths = append(paths, filepath.Join(dir, fmt.Sprintf("%04d.nc", i)))
		if err := os.WriteFile(paths[i], compose.Encode(profile.Copy()), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return paths
}

// Temperatures returns the values of a profile that measures only temperature.
func Temperatures(values ...float32) map[argo.Parameter][]float32 {
	return map[argo.Parameter][]float32{argo.Temperature: values}
}
