package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"floatchat/internal/netcdf"
)

// located reports whether each row has a time and a place, which makes the file one of CF's discrete sampling geometries.
func (d *Dataset) located() bool {
	return d.index("time") >= 0 && d.index("latitude") >= 0 && d.index("longitude") >= 0
}

func (d *Dataset) globalNotes() ([]netcdf.Note, error) {
	notes := []netcdf.Note{{Name: "Conventions", Value: "CF-1.8"}}
	add := func(name, text string) { notes = append(notes, netcdf.Note{Name: name, Value: text}) }
	if d.ragged {
		add("featureType", "profile")
	} else if d.located() {
		add("featureType", "point")
	}
	about, err := d.about.notes()
	for _, n := range about {
		add(n.name, n.text)
	}
	if d.about.Simulated {
		add("source", simulatedNotice)
	} else if d.about.Intent == nil || !d.about.Intent.Gridded() { // Otherwise the answer names its source.
		add("source", "Argo floats")
	}
	add("history", "Exported by FloatChat")
	return notes, err
}

// definitions gives a variable for each field. Levels are a contiguous ragged array, whose counts come last.
func (d *Dataset) definitions(e extent) []netcdf.Definition {
	features := netcdf.Dimension{Name: "row", Length: e.features}
	if d.located() {
		features.Name = "profile"
	}
	definitions := make([]netcdf.Definition, len(d.fields))
	for i, f := range d.fields {
		dimensions := []netcdf.Dimension{features}
		if d.ragged && !f.perProfile {
			dimensions[0] = netcdf.Dimension{Name: "obs", Length: e.rows}
		}
		if f.kind == textKind {
			dimensions = append(dimensions, netcdf.Dimension{Name: "string" + strconv.Itoa(e.widths[i]), Length: e.widths[i]})
		}
		definitions[i] = netcdf.Definition{Name: f.Name, Type: storage[f.kind].Type, Dimensions: dimensions, Notes: d.variableNotes(f, e.gaps[i])}
	}
	if d.ragged {
		definitions[0].Notes = append(definitions[0].Notes, netcdf.Note{Name: "cf_role", Value: "profile_id"})
		definitions = append(definitions, netcdf.Definition{Name: "row_size", Type: netcdf.Int32, Dimensions: []netcdf.Dimension{features}, Notes: []netcdf.Note{
			{Name: "long_name", Value: "number of levels in the profile"}, {Name: "sample_dimension", Value: "obs"},
		}})
	}
	return definitions
}

var axes = map[string]string{"time": "T", "latitude": "Y", "longitude": "X", "depth": "Z"}

// coordinates names the fields that place a field's values.
func (d *Dataset) coordinates(of field) string {
	if axes[of.standardName] != "" || d.ragged && of.perProfile {
		return ""
	}
	var names []string
	for _, f := range d.fields {
		if axes[f.standardName] != "" {
			names = append(names, f.Name)
		}
	}
	return strings.Join(names, " ")
}

func (d *Dataset) variableNotes(f field, hasGaps bool) []netcdf.Note {
	notes := []netcdf.Note{
		{Name: "long_name", Value: cmp.Or(f.Description, strings.ReplaceAll(f.Name, "_", " "))},
		{Name: "standard_name", Value: f.standardName},
		{Name: "units", Value: udunits(f)},
		{Name: "axis", Value: axes[f.standardName]},
		{Name: "coordinates", Value: d.coordinates(f)},
		{Name: "ancillary_variables", Value: strings.Join(f.ancillaries, " ")},
	}
	add := func(name string, value any) { notes = append(notes, netcdf.Note{Name: name, Value: value}) }
	switch {
	case f.kind == textKind:
		add("_Encoding", "utf-8")
	case f.kind == timeKind:
		add("calendar", "standard")
	case f.kind == flagKind:
		add("flag_values", []int8{0, 1, 2, 3, 4, 5, 8, 9})
		add("flag_meanings", "not_checked good probably_good probably_bad bad changed estimated missing")
	case f.standardName == "depth":
		add("positive", "down")
	}
	// Readers turn whole numbers that can be missing into fractions, so only a variable with a gap says that it can.
	if hasGaps && f.kind != textKind {
		add("_FillValue", storage[f.kind].fill)
	}
	return slices.DeleteFunc(notes, func(n netcdf.Note) bool { return n.Value == "" })
}

var (
	wholeUnits = map[string]string{
		"°N": "degrees_north", "°E": "degrees_east", "°": "degree", "%": "percent", "profiles": "1", "per year": "1/year",
	}
	unitParts = strings.NewReplacer("°C", "degree_Celsius", "°", "degree", "µ", "u", "²", "2", "³", "3", "⁴", "4", " per ", "/")
)

// udunits spells a field's unit as CF asks.
func udunits(f field) string {
	switch {
	case f.kind == timeKind:
		return "seconds since 1970-01-01 00:00:00"
	case f.Unit == "" && (f.kind == singleKind || f.kind == doubleKind):
		return "1"
	}
	return cmp.Or(wholeUnits[f.Unit], unitParts.Replace(f.Unit))
}
