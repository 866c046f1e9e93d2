// Package draft holds a small classic NetCDF file in memory, where it can be changed before it is encoded.
package draft

import (
	"slices"

	"floatchat/internal/netcdf"
)

// File describes a classic file that has no record dimension.
type File struct {
	Attributes []Attribute
	Variables  []Variable
}

// Dimension is an axis. The file gets those that its variables name.
type Dimension = netcdf.Dimension

// Attribute is a named value, of the same types as Variable.Values or a single number of one.
type Attribute = netcdf.Note

// Variable is an array. Values is a string, for characters, or a slice of int8, int16, int32, float32 or float64.
type Variable struct {
	Name       string
	Dimensions []Dimension
	Attributes []Attribute
	Values     any
}

// Variable returns the named variable. It panics if there is none.
func (f *File) Variable(name string) *Variable {
	return &f.Variables[slices.IndexFunc(f.Variables, func(v Variable) bool { return v.Name == name })]
}

// Remove takes out the named variables.
func (f *File) Remove(names ...string) {
	f.Variables = slices.DeleteFunc(f.Variables, func(v Variable) bool { return slices.Contains(names, v.Name) })
}

// Encode returns the bytes of the file. It panics on values that do not fit their dimensions.
func (f *File) Encode() []byte {
	definitions, contents := make([]netcdf.Definition, len(f.Variables)), make([][]byte, len(f.Variables))
	for i, v := range f.Variables {
		kind, content, err := netcdf.Encode(v.Values)
		must(err)
		definitions[i], contents[i] = netcdf.Definition{Name: v.Name, Type: kind, Dimensions: v.Dimensions, Notes: v.Attributes}, content
	}
	var file memory
	w, err := netcdf.NewWriter(&file, f.Attributes, definitions)
	must(err)
	for i, content := range contents {
		w.Append(i, content)
	}
	must(w.Close())
	return file
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

type memory []byte

func (m *memory) WriteAt(content []byte, offset int64) (int, error) {
	*m = append(*m, make([]byte, max(0, int(offset)+len(content)-len(*m)))...)
	return copy((*m)[offset:], content), nil
}
