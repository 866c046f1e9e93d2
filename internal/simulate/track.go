package simulate

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
)

const kmPerDegree = geo.EarthRadiusKm * math.Pi / 180

// track holds a float's launch position, then its position at each cycle.
type track []geo.Point

// track lets the float wander with a slowly changing velocity, drawn back towards where it was launched.
func (f *drifter) track(cycles int) track {
	const (
		stepsPerCycle = 5
		stepKm        = 7    // typical, along each axis: 4 cm/s
		memory        = 0.93 // of the velocity from one step to the next: about a month
	)
	random, region, position := stream(f.seed, forTrack), f.region, f.at
	for range 50 {
		east, north := 2*f.roamKm*(2*random.Float64()-1), f.roamKm*(2*random.Float64()-1)
		if p := moved(f.at, east, north); offshore(p, region) {
			position = p
			break
		}
	}

	kick := stepKm * math.Sqrt(1-memory*memory)
	pull := kick / 2 / f.roamKm
	path := track{rounded(position)}
	var east, north float64
	for range cycles {
		for range stepsPerCycle {
			backEast, backNorth := offset(position, path[0])
			east = memory*east + kick*random.NormFloat64() + pull*backEast/3
			north = memory*north + kick*random.NormFloat64() + pull*backNorth/2
			if next := moved(position, east, north); offshore(next, region) {
				position = next
			} else {
				east, north = north/2, -east/2 // turn along the coast
			}
		}
		path = append(path, rounded(position))
	}
	return path
}

// offshore reports whether p is in the region and clear of land, as a float that dives to 2000 dbar must be.
func offshore(p geo.Point, region geo.Region) bool {
	const clearKm = 50
	if !geo.InSea(p.Latitude, p.Longitude) || !slices.Contains(region.Seas, geo.SeaAt(p.Latitude, p.Longitude)) {
		return false
	}
	for _, way := range [...][2]float64{{clearKm, 0}, {-clearKm, 0}, {0, clearKm}, {0, -clearKm}} {
		if q := moved(p, way[0], way[1]); !geo.InSea(q.Latitude, q.Longitude) {
			return false
		}
	}
	return true
}

func moved(p geo.Point, eastKm, northKm float64) geo.Point {
	return geo.Point{
		Latitude:  p.Latitude + northKm/kmPerDegree,
		Longitude: geo.WrapLongitude(p.Longitude + eastKm/kmPerDegreeEast(p)),
	}
}

func offset(from, to geo.Point) (eastKm, northKm float64) {
	return geo.WrapLongitude(to.Longitude-from.Longitude) * kmPerDegreeEast(from), (to.Latitude - from.Latitude) * kmPerDegree
}

func kmPerDegreeEast(p geo.Point) float64 {
	return kmPerDegree * math.Cos(p.Latitude*math.Pi/180)
}

func rounded(p geo.Point) geo.Point {
	return geo.Point{Latitude: math.Round(p.Latitude*1e4) / 1e4, Longitude: math.Round(p.Longitude*1e4) / 1e4}
}

// fix reports the float's position, which now and then is only estimated, or is missing.
func fix(p geo.Point, at time.Time, random *rand.Rand) argo.Fix {
	f := argo.Fix{
		Time: at, TimeFlag: good,
		Latitude: p.Latitude, Longitude: p.Longitude, PositionFlag: good,
	}
	switch chance := random.Float64(); {
	case chance < 0.003:
		f.Latitude, f.Longitude, f.PositionFlag = math.NaN(), math.NaN(), missing
	case chance < 0.013:
		f.PositionFlag = estimated
	}
	return f
}
