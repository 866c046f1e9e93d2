package simulate

import (
	"math"
	"math/rand/v2"
	"time"

	"floatchat/internal/geo"
	"floatchat/internal/ocean/teos10"
)

// column is the true water of one profile, level by level from the top.
type column struct {
	pressure, temperature, salinity, oxygen []float64
}

// climate is the usual water at one place and time of year.
type climate struct {
	temperature, salinity, oxygen curve
	warming, freshening           float64 // of the mixed layer, from the curves' first values
	mixedLayer                    float64 // dbar
}

// climateAt blends the open ocean's stations by nearness. An enclosed sea has only its own water.
func climateAt(home *station, p geo.Point, t time.Time) climate {
	var weights [len(stations)]float64
	total := 0.0
	for i := range stations {
		if s := &stations[i]; s == home || !s.enclosed && !home.enclosed {
			// Water changes more slowly along a parallel than across it.
			east, north := offset(p, s.at)
			squared := east*east/4 + north*north + 200*200
			weights[i] = 1 / (squared * squared * squared)
			total += weights[i]
		}
	}
	var c climate
	for i, weight := range weights {
		if weight /= total; weight > 1e-6 {
			s := &stations[i]
			c.temperature.add(&s.temperature, weight)
			c.salinity.add(&s.salinity, weight)
			c.oxygen.add(&s.oxygen, weight)
			c.warming += weight * s.warming * s.seasons.warm.at(t)
			c.freshening += weight * s.freshening * s.seasons.fresh.at(t)
			c.mixedLayer += weight * (s.mixedLayer[0] + (s.mixedLayer[1]-s.mixedLayer[0])*s.seasons.mixed.at(t))
		}
	}
	return c
}

// eddies is a smooth field of about unit spread that drifts west, so that floats near each other agree.
func eddies(p geo.Point, t time.Time) float64 {
	days := float64(t.Unix()) / day.Seconds()
	x, y := p.Longitude*math.Pi/180, p.Latitude*math.Pi/180
	return math.Sin(70*x+days/17)*math.Sin(61*y+days/71) + math.Sin(31*x+43*y+days/29) +
		0.7*math.Sin(3*x+5*y+days/190)
}

// sample returns the water that a float finds at so many levels, or for 0 at the demo's.
func sample(home *station, count int, p geo.Point, t time.Time, random *rand.Rand) column {
	const freezing = -1.85 // °C
	c, eddy := climateAt(home, p, t), eddies(p, t)
	mixedLayer := c.mixedLayer * math.Exp(0.08*eddy+0.18*random.NormFloat64())
	heave := 0.09*eddy + 0.03*random.NormFloat64()
	ripple := 2 * math.Pi * random.Float64()

	// Eddies and internal waves lift and lower whole layers, which leaves the column stable.
	origin := func(pressure float64) float64 {
		return pressure * (1 - heave/(1+pressure/400) + 0.012*math.Sin(math.Sqrt(pressure)+ripple)/(1+pressure/1000))
	}
	var levels column
	if count == 0 {
		levels.pressure = pressures(home.bottom(), random)
	} else {
		levels.pressure = evenPressures(count, home.bottom(), 3*random.Float64())
	}
	origins, fades := make([]float64, len(levels.pressure)), make([]float64, len(levels.pressure))
	for i, pressure := range levels.pressure {
		pressure = max(pressure, mixedLayer)
		origins[i], fades[i] = origin(pressure), math.Exp((mixedLayer-pressure)/(25+mixedLayer/4))
	}
	// Below the mixed layer, its difference from the water beneath fades away.
	profile := func(values curve, change float64) []float64 {
		deep := newSpline(values)
		excess := values[0] + change - deep.at(origin(mixedLayer))
		out := make([]float64, len(origins))
		for i := range out {
			out[i] = deep.at(origins[i]) + excess*fades[i]
		}
		return out
	}

	// Deep mixing evens out the weather.
	weather := 1 / (1 + mixedLayer*mixedLayer/1e4)
	warming := max(c.warming+weather*(0.3*eddy+0.2*random.NormFloat64()), freezing-c.temperature[0])
	patchiness := 0.06 + 0.15*max(c.salinity[1]-c.salinity[0]+c.freshening, 0) // greatest in a fresh surface layer
	freshening := c.freshening + weather*patchiness*(0.7*eddy+0.4*random.NormFloat64())
	levels.temperature = profile(c.temperature, warming)
	levels.salinity = profile(c.salinity, -freshening)
	levels.oxygen = profile(c.oxygen, -0.017*c.oxygen[0]*warming) // warm water holds less
	levels.stabilise()
	return levels
}

// pressures returns the levels of one ascent, which lie closest near the surface.
func pressures(bottom float64, random *rand.Rand) []float64 {
	levels := make([]float64, 0, 90)
	shift := 3 * random.Float64() // or derived depths would cluster at the same few values
	for nominal := 5.0; nominal <= bottom; {
		levels = append(levels, nominal-shift-0.5*random.Float64())
		switch {
		case nominal < 100:
			nominal += 5
		case nominal < 300:
			nominal += 10
		case nominal < 700:
			nominal += 25
		default:
			nominal += 50
		}
	}
	return levels
}

// stabilise adds salt wherever water would be lighter than that above it.
func (c column) stabilise() {
	const densityPerSalinity = 0.78 // kg/m³
	above := math.Inf(-1)
	for i, pressure := range c.pressure {
		sa := teos10.ReferenceSalinity(c.salinity[i])
		density := teos10.Sigma0(sa, teos10.ConservativeTemperature(sa, c.temperature[i], pressure))
		above = max(above, density)
		c.salinity[i] += (above - density) / densityPerSalinity
	}
}
