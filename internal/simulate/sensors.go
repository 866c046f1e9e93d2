package simulate

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"

	"floatchat/internal/argo"
)

// The quality flags in use.
const (
	good      argo.Flag = '1'
	bad       argo.Flag = '4'
	estimated argo.Flag = '8'
	missing   argo.Flag = '9'
)

// sensor turns true values into a channel. Its raw values are off by a gain and an offset, which adjustment removes.
type sensor struct {
	parameter    argo.Parameter
	gain, offset float64
	resolution   float64
	accuracy     float32 // the error that delayed mode states
	spike        float64 // the least size of a spike; 0 for none
}

// sensors are the instruments of one float.
type sensors struct{ pressure, temperature, salinity, oxygen sensor }

func newSensors(random *rand.Rand) *sensors {
	return &sensors{
		pressure:    sensor{parameter: argo.Pressure, gain: 1, offset: 0.4 * random.Float64(), resolution: 0.1, accuracy: 2.4},
		temperature: sensor{parameter: argo.Temperature, gain: 1, resolution: 0.001, accuracy: 0.002, spike: 3},
		salinity: sensor{
			parameter: argo.Salinity, gain: 1, offset: 0.004 * random.NormFloat64(), resolution: 0.001, accuracy: 0.01, spike: 1,
		},
		oxygen: sensor{parameter: argo.Oxygen, gain: 0.9 + 0.07*random.Float64(), resolution: 0.01, accuracy: 4, spike: 40},
	}
}

func (s *sensors) coreLevels(water column, mode argo.Mode, random *rand.Rand) argo.Levels {
	return argo.Levels{Count: len(water.pressure), Channels: []argo.Channel{
		s.pressure.measure(water.pressure, mode, random),
		s.temperature.measure(water.temperature, mode, random),
		s.salinity.measure(water.salinity, mode, random),
	}}
}

// withOxygen returns the synthetic copy of a core one, with which it shares its other channels' values.
func (s *sensors) withOxygen(core *argo.Copy, water column, random *rand.Rand) *argo.Copy {
	// Raw oxygen is unfit for use, so it is adjusted from the first day, or the latest profiles would show none.
	mode := core.Mode
	if mode == argo.RealTime {
		mode = argo.Adjusted
	}
	synthetic := *core
	synthetic.Kind = argo.Synthetic
	synthetic.FileName += "_S"
	synthetic.Levels.Channels = append(slices.Clip(core.Levels.Channels), s.oxygen.measure(water.oxygen, mode, random))
	return &synthetic
}

// measure draws the same chances in every mode, so that a profile keeps its values as it ages.
func (s *sensor) measure(truth []float64, mode argo.Mode, random *rand.Rand) argo.Channel {
	const spikeChance = 0.02 // for each profile
	c := argo.Channel{
		Parameter: s.parameter, Mode: mode,
		Raw: s.read(truth, s.gain, s.offset), RawFlags: bytes.Repeat([]byte{good}, len(truth)),
	}
	if mode != argo.RealTime {
		c.Adjusted = s.read(truth, 1, 0)
	}
	if mode == argo.Delayed {
		c.AdjustedError = slices.Repeat([]float32{s.accuracy}, len(truth))
	}
	if s.spike > 0 && random.Float64() < spikeChance {
		level := random.IntN(len(truth))
		c.Raw[level] += float32(s.spike * (1 + random.Float64()))
		c.RawFlags[level] = bad
		for _, values := range [][]float32{c.Adjusted, c.AdjustedError} {
			if values != nil {
				values[level] = float32(math.NaN())
			}
		}
	}
	if c.Adjusted != nil {
		c.AdjustedFlags = slices.Clone(c.RawFlags)
	}
	return c
}

func (s *sensor) read(truth []float64, gain, offset float64) []float32 {
	values := make([]float32, len(truth))
	for i, value := range truth {
		values[i] = float32(math.Round((value*gain+offset)/s.resolution) * s.resolution)
	}
	return values
}
