package argofile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/netcdf"
)

var missing = float32(math.NaN())

// grid reads the variables that have a value for each level of each entry.
// It holds one parameter at a time, so a compressed file is never in memory whole.
type grid struct {
	*reader
	rows, levels int
	rowName      string
	scratch      []float32
}

func (r *reader) grid() *grid {
	pressure, cycles := r.file.Variable("PRES"), r.file.Variable("CYCLE_NUMBER")
	if len(pressure.Dimensions) != 2 || len(cycles.Dimensions) != 1 {
		r.fail(errors.New("PRES and CYCLE_NUMBER do not run along N_PROF and N_LEVELS, as they do in Argo files"))
		return nil
	}
	g := &grid{reader: r, rows: cycles.Len(), rowName: cycles.Dimensions[0].Name, levels: pressure.Dimensions[1].Length}
	switch {
	case g.rows == 0:
		r.fail(errors.New("the file holds no profiles"))
	case g.rows > maxEntries:
		r.fail(fmt.Errorf("the file has %d profiles, and the limit is %d", g.rows, maxEntries))
	case g.levels > maxLevels:
		r.fail(fmt.Errorf("the file has %d levels, and the limit is %d", g.levels, maxLevels))
	}
	return g
}

// addChannels gives the parameter to each entry that has a value of it.
func (g *grid) addChannels(entries []entry, parameter argo.Parameter, modes modeTable) {
	name := string(parameter)
	raw, rawFlags := g.numberColumn(name), g.flagColumn(name+"_QC")
	adjusted, adjustedFlags := g.numberColumn(name+"_ADJUSTED"), g.flagColumn(name+"_ADJUSTED_QC")
	adjustedError := g.numberColumn(name + "_ADJUSTED_ERROR")
	if g.err != nil {
		return
	}
	for _, e := range entries {
		channel := argo.Channel{
			Parameter: parameter,
			Mode:      modes.of(parameter, e.row),
			Raw:       g.numbersOf(raw, e),
			Adjusted:  g.numbersOf(adjusted, e),
		}
		if channel.Raw == nil && channel.Adjusted == nil {
			continue
		}
		if !knownMode(channel.Mode) {
			g.notice("%.64q of float %s, cycle %d is left out: its data mode is %q, not R, A or D", name, e.Float, e.Cycle, byte(channel.Mode))
			continue
		}
		channel.AdjustedError = g.numbersOf(adjustedError, e)
		channel.RawFlags, channel.AdjustedFlags = g.flagsOf(rawFlags, e), g.flagsOf(adjustedFlags, e)
		levels := &e.Levels
		if levels.Channels == nil {
			levels.Channels = make([]argo.Channel, 0, min(len(modes.parameters), 4))
		}
		levels.Channels = append(levels.Channels, channel)
		levels.Count = max(levels.Count, len(channel.Raw), len(channel.Adjusted), len(channel.AdjustedError),
			flagged(channel.RawFlags), flagged(channel.AdjustedFlags))
	}
}

// numberColumn is a numeric variable on the grid. It has no values when the file lacks it.
type numberColumn struct {
	values netcdf.Values
	fill   float32
}

func (g *grid) numberColumn(name string) numberColumn {
	g.checkRows(name)
	values, fill, _ := g.numeric(name, g.rows*g.levels)
	return numberColumn{values, float32(fill)}
}

func (g *grid) flagColumn(name string) []byte {
	g.checkRows(name)
	return g.chars(name, g.rows*g.levels)
}

// checkRows refuses a transposed variable, which has the right number of values in the wrong order.
func (g *grid) checkRows(name string) {
	v := g.file.Variable(name)
	if v != nil && (len(v.Dimensions) < 2 || !strings.EqualFold(v.Dimensions[0].Name, g.rowName)) {
		g.failShape(v)
	}
}

// numbersOf returns an entry's numbers up to the last that is present, with room for padChannels.
func (g *grid) numbersOf(column numberColumn, e entry) []float32 {
	if column.values.Len() == 0 {
		return nil
	}
	values := column.values.Slice(e.row*g.levels, (e.row+1)*g.levels)
	if !present(float32(values.Float64(g.levels-1)), column.fill) {
		values = values.TrimRepeats()
	}
	g.scratch = values.Float32s(g.scratch)
	row := g.scratch
	for len(row) > 0 && !present(row[len(row)-1], column.fill) {
		row = row[:len(row)-1]
	}
	if len(row) == 0 {
		return nil
	}
	numbers := make([]float32, len(row), max(len(row), e.Levels.Count))
	for i, number := range row {
		if !present(number, column.fill) {
			number = missing
		}
		numbers[i] = number
	}
	return numbers
}

// present is false too for NaN, infinity and NetCDF's default fill, which is near 1e37.
func present(number, fill float32) bool {
	return number != fill && number != argoFill && number < 1e36 && number > -1e36
}

// flagsOf returns an entry's flags up to the last that is not blank, with room for padChannels.
func (g *grid) flagsOf(column []byte, e entry) []argo.Flag {
	if column == nil {
		return nil
	}
	row := bytes.TrimRight(column[e.row*g.levels:(e.row+1)*g.levels], " ")
	if len(row) == 0 {
		return nil
	}
	flags := make([]argo.Flag, len(row), max(len(row), e.Levels.Count))
	for i, c := range row {
		flags[i] = flagOf(c)
	}
	return flags
}

// flagged returns how many levels come before the padding. The GDAC pads with blanks, and NCEI with 9, "missing".
func flagged(flags []argo.Flag) int { return len(bytes.TrimRight(flags, " 9")) }

// padChannels brings every slice to the length of the profile.
func padChannels(levels *argo.Levels) {
	for i := range levels.Channels {
		c := &levels.Channels[i]
		c.Raw = pad(c.Raw, levels.Count, missing)
		c.RawFlags = fitFlags(c.RawFlags, levels.Count)
		c.Adjusted = pad(c.Adjusted, levels.Count, missing)
		c.AdjustedFlags = fitFlags(c.AdjustedFlags, levels.Count)
		c.AdjustedError = pad(c.AdjustedError, levels.Count, missing)
	}
}

func fitFlags(flags []argo.Flag, length int) []argo.Flag {
	flags = flags[:min(len(flags), length)]
	if len(bytes.TrimLeft(flags, " ")) == 0 {
		return nil
	}
	return pad(flags, length, argo.NoFlag)
}

func pad[T any](values []T, length int, filler T) []T {
	for values != nil && len(values) < length {
		values = append(values, filler)
	}
	return values
}
