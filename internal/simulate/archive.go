package simulate

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
	"floatchat/internal/parallel"
)

const (
	// MaxProfiles is as many as the archive's float numbers allow.
	MaxProfiles   = 100_000 * lifeCycles
	archivePrefix = "98"
	// oxygenShare of the archive's floats have an oxygen sensor.
	oxygenShare = 0.06
)

// ArchiveStart and ArchiveEnd bound its profiles. They are fixed, so that it is the same on any day.
var (
	ArchiveStart = time.Date(2004, 1, 1, 0, 0, 0, 0, time.UTC)
	ArchiveEnd   = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
)

// levelCounts are the 5th, 15th, … 95th percentiles of 15,413 real profiles' numbers of levels.
var levelCounts = []int{51, 65, 71, 90, 102, 144, 496, 598, 996, 1009}

// Archive yields so many profiles, from floats that are spread over the oceans and the years as Argo's are.
// A smaller archive is the start of a larger one. Each float gives its files as in Demo.
func Archive(profiles int) iter.Seq[*argo.File] {
	const floatsAtOnce = 8
	return func(yield func(*argo.File) bool) {
		for first := 0; first*lifeCycles < profiles; first += floatsAtOnce {
			var numbers []int
			for number := first; number < first+floatsAtOnce && number*lifeCycles < profiles; number++ {
				numbers = append(numbers, number)
			}
			for _, file := range slices.Concat(parallel.Each(numbers, func(number int) []*argo.File {
				return archiveFloat(number, min(lifeCycles, profiles-number*lifeCycles)).files(ArchiveStart, ArchiveEnd)
			})...) {
				if !yield(file) {
					return
				}
			}
		}
	}
}

// archiveFloat is launched anywhere at sea between 64°S and 70°N, and takes its water from the nearest station.
func archiveFloat(number, cycles int) *drifter {
	const seedsOfDemo = 100_000
	f := &drifter{wmo: fmt.Sprintf("%s%05d", archivePrefix, number), seed: uint64(seedsOfDemo + number), cycles: cycles} //nolint:gosec // not negative
	random := stream(f.seed, forLaunch)
	// The root makes later years fuller, as the array has grown.
	f.launched = ArchiveStart.Add(time.Duration(math.Pow(random.Float64(), 0.8) * float64(ArchiveEnd.Sub(ArchiveStart)-lifetime))).Truncate(time.Second)
	f.levels, f.oxygen = levelCounts[random.IntN(len(levelCounts))], random.Float64() < oxygenShare
	south, north := math.Sin(-64*math.Pi/180), math.Sin(70*math.Pi/180)
	for f.home == nil {
		f.at = geo.Point{Latitude: math.Asin(south+(north-south)*random.Float64()) * 180 / math.Pi, Longitude: 360*random.Float64() - 180}
		f.home, f.region = stationFor(f.at)
	}
	f.roamKm = min(f.home.roamKm, 300)
	return f
}

// stationFor returns the nearest station whose ocean or enclosed sea a point is in, with that region. It may find none.
func stationFor(p geo.Point) (home *station, region geo.Region) {
	for i := range stations {
		s := &stations[i]
		if home != nil && geo.DistanceKm(p, s.at) >= geo.DistanceKm(p, home.at) {
			continue
		}
		if its, _ := geo.LookupRegion(s.region); offshore(p, its) {
			home, region = s, its
		}
	}
	return home, region
}

// evenPressures returns so many levels. A float that has few keeps them closest near the surface.
func evenPressures(count int, bottom, shift float64) []float64 {
	const continuous, top = 400, 4.5
	levels := make([]float64, count)
	for i := range levels {
		share := float64(i) / float64(count-1)
		if count < continuous {
			share *= 0.25 + 0.75*share
		}
		levels[i] = top - shift + (bottom-top)*share
	}
	return levels
}
