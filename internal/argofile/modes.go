package argofile

import (
	"fmt"
	"slices"
	"strings"

	"floatchat/internal/argo"
)

// maxListings bounds STATION_PARAMETERS, which has a name for each parameter of each entry.
const maxListings = 1_000_000

// modeTable holds the parameters of a file, and the data mode of each in each entry.
type modeTable struct {
	parameters []argo.Parameter
	modes      map[argo.Parameter][]byte // by row
}

func (r *reader) modes(kind argo.Kind, rows int) modeTable {
	table := modeTable{[]argo.Parameter{argo.Pressure, argo.Temperature, argo.Salinity}, map[argo.Parameter][]byte{}}
	if kind == argo.Synthetic {
		r.addParameterModes(&table, rows)
		return table
	}
	r.require("DATA_MODE")
	modes := r.letters("DATA_MODE", rows)
	for _, parameter := range table.parameters {
		table.modes[parameter] = modes
	}
	return table
}

// addParameterModes pairs names with modes entry by entry, as their order may differ between entries.
func (r *reader) addParameterModes(table *modeTable, rows int) {
	if r.require("STATION_PARAMETERS", "PARAMETER_DATA_MODE"); r.err != nil {
		return
	}
	list := r.file.Variable("STATION_PARAMETERS")
	count := textCount(list)
	if count > maxListings {
		r.fail(fmt.Errorf("STATION_PARAMETERS lists %d items, and the limit is %d", count, maxListings))
		return
	}
	if count%rows != 0 {
		r.failShape(list)
		return
	}
	modes := r.letters("PARAMETER_DATA_MODE", count)
	for i, name := range r.texts("STATION_PARAMETERS", count) {
		if name == "" {
			continue
		}
		parameter := argo.Parameter(strings.ToUpper(name))
		if table.modes[parameter] == nil {
			if len(table.modes) == maxParameters {
				r.fail(fmt.Errorf("the file has more than the limit of %d parameters", maxParameters))
				return
			}
			table.modes[parameter] = slices.Repeat([]byte{' '}, rows)
			if r.file.Variable(string(parameter)) == nil {
				r.notice("the file lists the parameter %.64q but has no such variable", parameter)
			}
			if parameter.Biogeochemical() {
				table.parameters = append(table.parameters, parameter)
			}
		}
		table.modes[parameter][i/(count/rows)] = modes[i]
	}
}

func (t modeTable) of(parameter argo.Parameter, row int) argo.Mode {
	if modes := t.modes[parameter]; modes != nil {
		return argo.Mode(modes[row])
	}
	return ' '
}

// ofEntry returns the mode of temperature, or that of pressure for an entry with no temperature.
func (t modeTable) ofEntry(row int) argo.Mode {
	if mode := t.of(argo.Temperature, row); knownMode(mode) {
		return mode
	}
	return t.of(argo.Pressure, row)
}

func knownMode(mode argo.Mode) bool {
	return mode == argo.RealTime || mode == argo.Adjusted || mode == argo.Delayed
}
