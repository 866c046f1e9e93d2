// Package simulate makes up a fleet of floats, so that FloatChat has something to show without a download.
// Its values look like the ocean's but measure nothing, and must be marked as simulated wherever they show.
//
// A profile depends on its float and cycle alone. A later day adds profiles and raises the data mode of
// older ones, so a store is brought up to date by loading the fleet again.
package simulate

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
)

const (
	day        = 24 * time.Hour
	cycleTime  = 10 * day
	lifeCycles = 150
	lifetime   = lifeCycles * cycleTime
	history    = 1280 * day // three and a half years

	demoPrefix = "99"
)

// Demo yields the fleet's profiles of the three and a half years up to now.
// Each float gives a file of core copies, and one with an oxygen sensor then a file of synthetic copies.
func Demo(now time.Time) iter.Seq[*argo.File] {
	return func(yield func(*argo.File) bool) {
		since := now.Add(-history)
		for f := range floatsAtSea(since, now) {
			for _, file := range f.files(since, now) {
				if !yield(file) {
					return
				}
			}
		}
	}
}

// drifter is one simulated float.
type drifter struct {
	wmo      string
	seed     uint64
	home     *station
	launched time.Time
	oxygen   bool
	// It is launched within about roamKm of at, and never leaves its region.
	at     geo.Point
	roamKm float64
	region geo.Region
	cycles int
	// levels is their number in a profile, or 0 for the demo's own.
	levels int
}

// floatsAtSea yields the floats that were at sea at some time from since to now.
// A station has a fixed number of berths, in each of which a new float is launched as the last one retires.
func floatsAtSea(since, now time.Time) iter.Seq[*drifter] {
	const maxBerths = 20 // at a station; a float's number is its station, its berth and its generation
	return func(yield func(*drifter) bool) {
		for s := range stations {
			home := &stations[s]
			region, _ := geo.LookupRegion(home.region)
			for b := range home.floats {
				berth := s*maxBerths + b
				// Berths are staggered, so that neither launches nor profiles come all at once.
				stagger := stream(uint64(berth), forLaunch).Int64N(int64(lifetime / time.Second)) //nolint:gosec // not negative
				generation, launched := 0, time.Unix(stagger, 0).UTC()
				for ; !launched.After(now); generation, launched = generation+1, launched.Add(lifetime) {
					if launched.Add(lifetime).Before(since) {
						continue
					}
					number := berth*100 + generation%100
					if !yield(&drifter{
						wmo:  fmt.Sprintf("%s%05d", demoPrefix, number),
						seed: uint64(number), //nolint:gosec // not negative
						home: home, launched: launched, oxygen: b < home.withOxygen,
						at: home.at, roamKm: home.roamKm, region: region, cycles: lifeCycles,
					}) {
						return
					}
				}
			}
		}
	}
}

// Each use of chance has a stream of its own, so that none depends on how much another has drawn.
// A profile's stream is its cycle number.
const (
	forLaunch = -1 - iota
	forTrack
	forSensors
)

func stream(seed uint64, use int) *rand.Rand {
	const spread = 0x9e3779b97f4a7c15                             // so that neighbouring seeds share no pattern
	return rand.New(rand.NewPCG(seed*spread, uint64(use)*spread)) //nolint:gosec // repeatable on purpose
}

// files returns the float's profiles from since to now, or nothing if it has none.
func (f *drifter) files(since, now time.Time) []*argo.File {
	cycles := min(int(now.Sub(f.launched)/cycleTime)+1, f.cycles)
	track, sensors := f.track(cycles), newSensors(stream(f.seed, forSensors))
	var core, synthetic []*argo.Copy
	for cycle := 1; cycle <= cycles; cycle++ {
		random := stream(f.seed, cycle)
		early := time.Duration(random.IntN(6*3600)) * time.Second
		at := f.launched.Add(time.Duration(cycle)*cycleTime - early)
		if at.Before(since) || at.After(now) {
			continue
		}
		water := sample(f.home, f.levels, track[cycle], at, random)
		c := &argo.Copy{
			Key:     argo.Key{Float: f.wmo, Cycle: cycle, Direction: argo.Ascending},
			Fix:     fix(track[cycle], at, random),
			Edition: edition(f.wmo, cycle, at, now),
			Kind:    argo.Core,
		}
		c.Levels = sensors.coreLevels(water, c.Mode, random)
		core = append(core, c)
		if f.oxygen {
			synthetic = append(synthetic, sensors.withOxygen(c, water, random))
		}
	}

	var files []*argo.File
	for _, copies := range [][]*argo.Copy{core, synthetic} {
		if len(copies) > 0 {
			files = append(files, &argo.File{Copies: copies, Floats: []*argo.Float{f.facts(track)}})
		}
	}
	return files
}

func (f *drifter) facts(track track) *argo.Float {
	facts := &argo.Float{
		WMO:             f.wmo,
		Project:         "Simulated by FloatChat",
		PlatformType:    "SIMULATED",
		Launched:        f.launched,
		LaunchLatitude:  track[0].Latitude,
		LaunchLongitude: track[0].Longitude,
		Parameters:      []argo.Parameter{argo.Pressure, argo.Temperature, argo.Salinity},
		Sensors:         []string{"SIMULATED_CTD"},
		FromMetadata:    true,
		Updated:         f.launched,
		FileName:        "simulated-" + f.wmo + "_meta",
	}
	if f.oxygen {
		facts.Parameters = append(facts.Parameters, argo.Oxygen)
		facts.Sensors = append(facts.Sensors, "SIMULATED_OPTODE")
	}
	return facts
}

// edition dates a copy by the day it reached its mode, so that it is the same on every day until the next mode.
func edition(wmo string, cycle int, taken, now time.Time) argo.Edition {
	e := argo.Edition{Mode: argo.RealTime, Updated: taken}
	if delayed := taken.Add(365 * day); !delayed.After(now) {
		e = argo.Edition{Mode: argo.Delayed, Updated: delayed}
	} else if adjusted := taken.Add(60 * day); !adjusted.After(now) {
		e = argo.Edition{Mode: argo.Adjusted, Updated: adjusted}
	}
	e.FileName = fmt.Sprintf("simulated-%s_%03d", wmo, cycle)
	return e
}
