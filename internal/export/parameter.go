package export

import (
	"math"

	"floatchat/internal/argo"
	"floatchat/internal/intent"
)

// parameter is a measured quantity, as an export of levels names it.
type parameter struct {
	argo.Parameter
	name, label, unit string
}

// standardNames are CF's.
var standardNames = map[argo.Parameter]string{
	argo.Pressure:    "sea_water_pressure",
	argo.Temperature: "sea_water_temperature",
	argo.Salinity:    "sea_water_practical_salinity",
	argo.Oxygen:      "moles_of_oxygen_per_unit_mass_in_sea_water",
	argo.Chlorophyll: "mass_concentration_of_chlorophyll_a_in_sea_water",
	argo.Nitrate:     "moles_of_nitrate_per_unit_mass_in_sea_water",
	argo.PH:          "sea_water_ph_reported_on_total_scale",
	argo.Light:       "downwelling_photosynthetic_photon_flux_in_sea_water",
}

// fields describes what reading.appendCells gives.
func (p parameter) fields() []field {
	value := func(suffix, description string, ancillaries ...string) field {
		f := field{Name: p.name + suffix, Unit: p.unit, Description: description, kind: singleKind}
		for _, ancillary := range ancillaries {
			f.ancillaries = append(f.ancillaries, f.Name+ancillary)
		}
		return f
	}
	flag := func(suffix, of string) field {
		return field{Name: p.name + suffix, Description: "Argo quality flag of " + of, kind: flagKind}
	}
	accepted := value("", p.label+", where the answer accepted it", "_qc")
	accepted.standardName = standardNames[p.Parameter]
	raw, adjusted := string(p.Parameter), string(p.Parameter)+"_ADJUSTED"
	return []field{
		accepted, flag("_qc", "the "+p.label+" that the data mode says to read"),
		{Name: p.name + "_data_mode", Description: "data mode of " + raw, perProfile: true},
		value("_raw", raw+" as in the file, good or not", "_qc"), flag("_raw_qc", raw),
		value("_adjusted", adjusted+" as in the file, good or not", "_qc", "_error"), flag("_adjusted_qc", adjusted),
		value("_adjusted_error", adjusted+"_ERROR as in the file"),
	}
}

// reading is one parameter of one copy.
type reading struct {
	*argo.Channel
	mode intent.DataMode
	// supplies is set when answers take the parameter from this copy.
	supplies bool
	// accepted is NaN at each level that the answer left out, or nil when it left out all.
	accepted []float64
}

func (r reading) acceptedAt(level int) float64 {
	if r.accepted == nil {
		return math.NaN()
	}
	return r.accepted[level]
}

func (r reading) appendCells(row []cell, level int, quality argo.Quality) []cell {
	values, flags := r.Values()
	if quality == argo.All && valueAt(values, level).missing() && !valueAt(r.Raw, level).missing() {
		flags = r.RawFlags
	}
	return append(row, numberCell(r.acceptedAt(level)), flagAt(flags, level), textCell(string(r.mode)),
		valueAt(r.Raw, level), flagAt(r.RawFlags, level),
		valueAt(r.Adjusted, level), flagAt(r.AdjustedFlags, level), valueAt(r.AdjustedError, level))
}

func valueAt(values []float32, level int) cell {
	if values == nil {
		return blank
	}
	return numberCell(values[level])
}

func flagAt(flags []argo.Flag, level int) cell {
	if flags == nil || flags[level] < '0' || flags[level] > '9' {
		return blank
	}
	return numberCell(int(flags[level] - '0'))
}
