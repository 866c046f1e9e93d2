package leveltable

import (
	"cmp"
	"math"
	"slices"

	"floatchat/internal/argo"
)

func (c *cast) column(at int) []float32 {
	if at < 0 || c.values == nil {
		return nil
	}
	return c.values[at]
}

func valueAt(values []float32, i int) float32 {
	if i < len(values) {
		return values[i]
	}
	return missing
}

// fillLevels moves a cast's values into levels, and returns the mode of temperature, or else of pressure.
func (t *table) fillLevels(levels *argo.Levels, c *cast, seen *assumptions) argo.Mode {
	order, mode := t.order(c), argo.RealTime
	numbers := func(at int) (values []float32) {
		if column := c.column(at); column != nil {
			values = make([]float32, len(order))
			for i, row := range order {
				values[i] = valueAt(column, row)
			}
		}
		return values
	}
	flags := func(at int) (flags []argo.Flag) {
		for _, number := range numbers(at) {
			flags = append(slices.Grow(flags, len(order)-len(flags)), flagOf(float64(number)))
		}
		return flags
	}
	levels.Count = len(order)
	for i, p := range t.parameters {
		if c.column(p.at[raw]) == nil && c.column(p.at[adjusted]) == nil {
			continue
		}
		if p.Biogeochemical() && c.kind == argo.Core {
			seen.unread.add(p.name)
			continue
		}
		channel := argo.Channel{
			Parameter: p.Parameter, Mode: argo.Mode(c.modes[i]), Raw: numbers(p.at[raw]), RawFlags: flags(p.at[rawFlags]),
			Adjusted: numbers(p.at[adjusted]), AdjustedFlags: flags(p.at[adjustedFlags]), AdjustedError: numbers(p.at[adjustedError]),
		}
		if channel.Mode == ' ' {
			channel.Mode = t.inferMode(c, p)
			seen.inferred(p, channel.Mode)
		}
		seen.needs(t.layout, p, channel.Mode)
		if levels.Channels = append(levels.Channels, channel); p.Parameter == argo.Pressure || p.Parameter == argo.Temperature {
			mode = channel.Mode
		}
	}
	c.values = nil
	return mode
}

// order sorts a cast's rows as its first file had them, or else by pressure. Rows that tie keep their order.
func (t *table) order(c *cast) []int {
	key := c.column(t.levelAt)
	for _, part := range []part{raw, adjusted} {
		if key == nil {
			key = c.column(t.parameters[0].at[part])
		}
	}
	order := make([]int, c.levels)
	for i := range order {
		order[i] = i
	}
	// Negated, so that NaN, which compares lowest, comes last.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(-valueAt(key, b), -valueAt(key, a)) })
	return order
}

// inferMode gives A wherever something was adjusted or rejected, so that raw values never come back, and never claims D.
// Pressure, temperature and salinity share one mode.
func (t *table) inferMode(c *cast, of parameter) argo.Mode {
	judged := func(flag float32) bool { return !math.IsNaN(float64(flag)) && flag != 0 && flag != 9 }
	for _, p := range t.parameters {
		related := p.Parameter == of.Parameter || !p.Biogeochemical() && !of.Biogeochemical()
		if related && (c.column(p.at[adjusted]) != nil || slices.ContainsFunc(c.column(p.at[adjustedFlags]), judged)) {
			return argo.Adjusted
		}
	}
	return argo.RealTime
}
