package browse

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/ocean/teos10"
)

// measurements yields those of a profile's measurements that pass, by sensor and then from the top down.
func (s Sieve) measurements(profile argo.Profile) iter.Seq[Measurement] {
	return func(yield func(Measurement) bool) {
		for sensor, entry := range catalog.Sensors() {
			if !s.wants(sensor) || profile.Channel(entry.Needs[0]) == nil {
				continue
			}
			for m := range readSensor(profile, sensor, argo.Policy{Quality: s.quality}) {
				if s.passes(m) && !yield(m) {
					return
				}
			}
		}
	}
}

// readSensor yields every level at which a sensor that the profile carries has a raw or an adjusted value.
func readSensor(profile argo.Profile, sensor int, policy argo.Policy) iter.Seq[Measurement] {
	entry := catalog.Sensors()[sensor]
	parameter := entry.Needs[0]
	source, channel := profile.Source(parameter), profile.Channel(parameter)
	pressures := cmp.Or(source.Levels.Channel(argo.Pressure), &argo.Channel{})
	goodValues, goodPressures := policy.Good(source, parameter), policy.Good(source, argo.Pressure)
	usable := goodValues != nil && goodPressures != nil && (parameter != argo.Salinity || !brokenSalinity(profile, policy))
	main := profile.Main()
	id, located, column := int64(main.ID()), main.Located(), teos10.NewColumn(main.Latitude)

	return func(yield func(Measurement) bool) {
		for rank, i := range topDown(pressures, source.Levels.Count) {
			m := Measurement{
				Variable: entry.Variable, DataMode: intent.ModeOf(channel.Mode), Depth: math.NaN(),
				Good: usable && !math.IsNaN(goodValues[i]) && !math.IsNaN(goodPressures[i]),
				Raw:  valueAt(channel.Raw, i), RawFlag: flagAt(channel.RawFlags, i),
				Adjusted: valueAt(channel.Adjusted, i), AdjustedFlag: flagAt(channel.AdjustedFlags, i),
				AdjustedError: valueAt(channel.AdjustedError, i),
				position:      position{key: id, sensor: sensor, level: rank},
			}
			if missing(m.Raw) && missing(m.Adjusted) {
				continue
			}
			m.Value, m.Flag = read(channel, i, policy.Quality)
			m.Pressure, _ = read(pressures, i, policy.Quality)
			if located {
				m.Depth = column.Depth(float64(m.Pressure))
			}
			if !yield(m) {
				return
			}
		}
	}
}

// brokenSalinity applies the rule that answers do. It needs a position only for the depth of 1000 m
// and to spare the Black Sea, so a profile with none is judged as if in the open sea at the equator.
func brokenSalinity(profile argo.Profile, policy argo.Policy) bool {
	if main := *profile.Main(); math.IsNaN(main.Latitude) {
		main.Latitude, main.Longitude = 0, 0
		profile = profile.With(&main)
	}
	return ocean.NewCast(profile, policy).BrokenSalinity()
}

// topDown orders the levels by pressure, with those that have none last. No quality preset changes the order.
func topDown(pressures *argo.Channel, count int) []int {
	order, keys := make([]int, count), make([]float32, count)
	for i := range order {
		order[i] = i
		if keys[i], _ = read(pressures, i, argo.All); missing(keys[i]) {
			keys[i] = math.MaxFloat32
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}

// read returns the value and flag that argo.Policy judges at a level.
func read(channel *argo.Channel, i int, quality argo.Quality) (float32, *int) {
	values, flags := channel.Values()
	if quality == argo.All && missing(valueAt(values, i)) {
		values, flags = channel.Raw, channel.RawFlags
	}
	return valueAt(values, i), flagAt(flags, i)
}

func missing(value float32) bool { return math.IsNaN(float64(value)) }

func valueAt(values []float32, i int) float32 {
	if values == nil {
		return float32(math.NaN())
	}
	return values[i]
}

// flagNumbers is pointed into, which spares each level three allocations.
var flagNumbers = [...]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}

func flagAt(flags []argo.Flag, i int) *int {
	if flags == nil || flags[i] < '0' || flags[i] > '9' {
		return nil
	}
	return &flagNumbers[flags[i]-'0']
}
