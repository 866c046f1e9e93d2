package netcdf

import (
	"slices"
	"strings"

	"floatchat/internal/netcdf/cause"
	"floatchat/internal/netcdf/hdf5"
	"floatchat/internal/netcdf/strided"
)

// bookkeeping lists the attributes with which NetCDF lays its model over HDF5.
var bookkeeping = []string{
	"CLASS", "NAME", "DIMENSION_LIST", "REFERENCE_LIST", "_Netcdf4Dimid", "_Netcdf4Coordinates", "_NCProperties", "_nc3_strict",
}

// dataset is an HDF5 dataset that is a variable, a dimension or both.
type dataset struct {
	*hdf5.Dataset
	attributes Attributes // bookkeeping included
	axes       []*Dimension
}

func openNetCDF4(data []byte, options hdf5.Options) (*File, error) {
	source, err := hdf5.Open(data, options)
	if err != nil {
		return nil, err
	}
	global, err := convertAttributes(source, source.Attributes)
	if err != nil {
		return nil, err
	}
	datasets := make([]*dataset, len(source.Datasets))
	for i, d := range source.Datasets {
		datasets[i] = &dataset{Dataset: d}
		if datasets[i].attributes, err = convertAttributes(source, d.Attributes); err != nil {
			return nil, err
		}
	}
	file := &File{Attributes: withoutBookkeeping(global)}
	if file.Dimensions, err = linkDimensions(source, datasets); err != nil {
		return nil, err
	}
	for _, d := range datasets {
		if d.isOnlyDimension() {
			continue
		}
		v := d.variable(source)
		if _, ok := strided.Size(v.Shape(), v.Type.Size(), maxVariableBytes); !ok {
			return nil, cause.Errorf(ErrTooLarge, "variable %q has the shape %v", v.Name, v.Shape())
		}
		file.Variables = append(file.Variables, v)
	}
	return file, nil
}

func (d *dataset) variable(source *hdf5.File) *Variable {
	// The prefix frees the name for a dimension that the variable does not describe.
	name := strings.Replace(d.Path, "_nc4_non_coord_", "", 1)
	v := &Variable{Name: name, Type: typeOf(d.Type), Attributes: withoutBookkeeping(d.attributes)}
	for i, axis := range d.axes {
		dimension := *axis
		if !dimension.Unlimited {
			dimension.Length = d.Shape[i]
		}
		v.Dimensions = append(v.Dimensions, dimension)
	}
	v.read = func(start, count []int) (Values, error) {
		if v.Type == Other {
			return Values{}, cause.Errorf(ErrUnsupported, "a user-defined or unusual type")
		}
		raw, err := d.Read(start, count, storedFill(v, d.Type.LittleEndian))
		if err != nil {
			return Values{}, err
		}
		return valuesOf(source, v.Type, d.Type, raw)
	}
	return v
}

// storedFill returns a variable's fill value in the given byte order, or nil for a string.
func storedFill(v *Variable, littleEndian bool) []byte {
	if v.Type == String {
		return nil
	}
	fill, _ := v.Attributes.Get("_FillValue")
	if fill.Type != v.Type || fill.Len() != 1 {
		fill = v.Type.defaultFill()
	}
	raw := slices.Clone(fill.raw)
	if fill.littleEndian != littleEndian {
		slices.Reverse(raw)
	}
	return raw
}

func convertAttributes(source *hdf5.File, stored []hdf5.Attribute) (Attributes, error) {
	attributes := make(Attributes, len(stored))
	for i, a := range stored {
		kind := typeOf(a.Type)
		// A text attribute is stored as one string of fixed length.
		if a.Type.Class == hdf5.FixedString && len(a.Shape) == 0 {
			kind = Char
		}
		values, err := valuesOf(source, kind, a.Type, a.Raw)
		if err != nil {
			return nil, err
		}
		attributes[i] = Attribute{a.Name, values}
	}
	return attributes, nil
}

func withoutBookkeeping(attributes Attributes) Attributes {
	return slices.DeleteFunc(slices.Clone(attributes), func(a Attribute) bool { return slices.Contains(bookkeeping, a.Name) })
}

func valuesOf(source *hdf5.File, kind Type, stored hdf5.Datatype, raw []byte) (Values, error) {
	switch kind {
	case Other:
		return Values{}, nil
	case String:
		texts, err := source.Strings(stored, raw)
		return Values{Type: String, strings: texts}, err
	}
	return Values{Type: kind, littleEndian: stored.LittleEndian, raw: raw}, nil
}

var numericTypes = map[hdf5.Class]map[int]Type{
	hdf5.Signed:   {1: Int8, 2: Int16, 4: Int32, 8: Int64},
	hdf5.Unsigned: {1: Uint8, 2: Uint16, 4: Uint32, 8: Uint64},
	hdf5.Float:    {4: Float32, 8: Float64},
}

func typeOf(t hdf5.Datatype) Type {
	switch {
	case t.Class == hdf5.FixedString && t.Size == 1:
		return Char
	case t.Class == hdf5.FixedString, t.Class == hdf5.VariableString:
		return String
	}
	return numericTypes[t.Class][t.Size]
}
