// Package netcdftest writes classic NetCDF files for tests.
package netcdftest

import (
	"encoding/binary"
	"fmt"
	"slices"

	"floatchat/internal/netcdf"
)

// File describes a classic file that has no record dimension.
type File struct {
	Attributes []Attribute
	Variables  []Variable
}

// Dimension is an axis. The file gets those that its variables name.
type Dimension struct {
	Name   string
	Length int
}

// Attribute is a named value, of the same types as Variable.Values or a single number of one.
type Attribute struct {
	Name  string
	Value any
}

// Variable is an array. Values is a string, for characters, or a slice of int8, int16, int32, float32 or float64.
type Variable struct {
	Name       string
	Dimensions []Dimension
	Attributes []Attribute
	Values     any
}

// Variable returns the named variable, for a test to change. It panics if there is none.
func (f *File) Variable(name string) *Variable {
	return &f.Variables[slices.IndexFunc(f.Variables, func(v Variable) bool { return v.Name == name })]
}

// Remove takes out the named variables.
func (f *File) Remove(names ...string) {
	f.Variables = slices.DeleteFunc(f.Variables, func(v Variable) bool { return slices.Contains(names, v.Name) })
}

// Encode returns the bytes of the file. It panics on values that do not fit their dimensions.
func (f *File) Encode() []byte {
	var dimensions []Dimension
	for _, v := range f.Variables {
		for _, dimension := range v.Dimensions {
			if !slices.Contains(dimensions, dimension) {
				dimensions = append(dimensions, dimension)
			}
		}
	}
	out := &buffer{bytes: []byte("CDF\x01")}
	out.numbers(0)
	out.list(10, len(dimensions))
	for _, dimension := range dimensions {
		out.name(dimension.Name)
		out.numbers(dimension.Length)
	}
	out.attributes(f.Attributes)
	out.list(11, len(f.Variables))
	contents, beginFields := make([][]byte, len(f.Variables)), make([]int, len(f.Variables))
	for i, v := range f.Variables {
		contents[i] = out.variable(v, dimensions)
		beginFields[i] = len(out.bytes) - 4
	}
	for i, content := range contents {
		binary.BigEndian.PutUint32(out.bytes[beginFields[i]:], uint32(len(out.bytes)))
		out.padded(content)
	}
	return out.bytes
}

type buffer struct{ bytes []byte }

// variable writes a variable's header, which ends with room for its offset, and returns its content.
func (b *buffer) variable(v Variable, dimensions []Dimension) []byte {
	b.name(v.Name)
	b.numbers(len(v.Dimensions))
	count := 1
	for _, dimension := range v.Dimensions {
		b.numbers(slices.Index(dimensions, dimension))
		count *= dimension.Length
	}
	b.attributes(v.Attributes)
	kind, content := encode(v.Values)
	if len(content) != count*kind.Size() {
		panic(fmt.Sprintf("variable %s has %d values for %d places", v.Name, len(content)/kind.Size(), count))
	}
	b.numbers(int(kind), (len(content)+3)&^3, 0)
	return content
}

func (b *buffer) attributes(attributes []Attribute) {
	b.list(12, len(attributes))
	for _, attribute := range attributes {
		kind, content := encode(attribute.Value)
		b.name(attribute.Name)
		b.numbers(int(kind), len(content)/kind.Size())
		b.padded(content)
	}
}

func (b *buffer) list(tag, length int) {
	if length == 0 {
		tag = 0
	}
	b.numbers(tag, length)
}

func (b *buffer) name(name string) {
	b.numbers(len(name))
	b.padded([]byte(name))
}

func (b *buffer) numbers(numbers ...int) {
	for _, number := range numbers {
		b.bytes = binary.BigEndian.AppendUint32(b.bytes, uint32(number))
	}
}

func (b *buffer) padded(content []byte) {
	b.bytes = append(append(b.bytes, content...), make([]byte, -len(content)&3)...)
}

func encode(values any) (netcdf.Type, []byte) {
	var kind netcdf.Type
	switch values := values.(type) {
	case string:
		return netcdf.Char, []byte(values)
	case int8, []int8:
		kind = netcdf.Int8
	case int16, []int16:
		kind = netcdf.Int16
	case int32, []int32:
		kind = netcdf.Int32
	case float32, []float32:
		kind = netcdf.Float32
	case float64, []float64:
		kind = netcdf.Float64
	}
	content, err := binary.Append(nil, binary.BigEndian, values)
	if err != nil || kind == netcdf.Other {
		panic(fmt.Sprintf("a classic file cannot hold %T", values))
	}
	return kind, content
}
