package netcdf

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
)

// Type is the type of a variable's or attribute's values.
type Type uint8

// The types, by their NetCDF numbers. Other stands for those that cannot be read, such as compounds.
const (
	Other Type = iota
	Int8
	Char
	Int16
	Int32
	Float32
	Float64
	Uint8
	Uint16
	Uint32
	Int64
	Uint64
	String
)

var types = [...]struct {
	name string
	size int
	fill string // big-endian
}{
	Other:   {"user-defined", 1, ""},
	Int8:    {"byte", 1, "\x81"},
	Char:    {"char", 1, "\x00"},
	Int16:   {"short", 2, "\x80\x01"},
	Int32:   {"int", 4, "\x80\x00\x00\x01"},
	Float32: {"float", 4, "\x7c\xf0\x00\x00"},
	Float64: {"double", 8, "\x47\x9e\x00\x00\x00\x00\x00\x00"},
	Uint8:   {"ubyte", 1, "\xff"},
	Uint16:  {"ushort", 2, "\xff\xff"},
	Uint32:  {"uint", 4, "\xff\xff\xff\xff"},
	Int64:   {"int64", 8, "\x80\x00\x00\x00\x00\x00\x00\x02"},
	Uint64:  {"uint64", 8, "\xff\xff\xff\xff\xff\xff\xff\xfe"},
	String:  {"string", 16, ""},
}

func (t Type) defaultFill() Values { return Values{Type: t, raw: []byte(types[t].fill)} }

// String returns the type's name in CDL.
func (t Type) String() string { return types[t].name }

// Size returns the bytes that one value takes. A String counts as its header alone.
func (t Type) Size() int { return types[t].size }

// Numeric reports whether the type's values are numbers.
func (t Type) Numeric() bool { return t != Other && t != Char && t != String }

// Values is a flat run of values of one type. They are converted on demand.
type Values struct {
	Type         Type
	littleEndian bool
	raw          []byte
	strings      []string
}

// Len returns the number of values.
func (v Values) Len() int {
	if v.Type == String {
		return len(v.strings)
	}
	return len(v.raw) / v.Type.Size()
}

// Slice returns the values from index start up to end, without copying them.
func (v Values) Slice(start, end int) Values {
	if v.Type == String {
		v.strings = v.strings[start:end]
	} else {
		v.raw = v.raw[start*v.Type.Size() : end*v.Type.Size()]
	}
	return v
}

// TrimRepeats shortens the final run of equal numbers or characters to one, without converting any.
// It is the quick way past the fill values that pad a row.
func (v Values) TrimRepeats() Values {
	size, end := v.Type.Size(), len(v.raw)
	for _, step := range [...]int{64 * size, 8 * size, size} {
		for end >= step+size && bytes.Equal(v.raw[end-step:end], v.raw[end-step-size:end-size]) {
			end -= step
		}
	}
	v.raw = v.raw[:end]
	return v
}

// bits returns the value at an index as an unsigned number of its own width.
func (v *Values) bits(i int) uint64 {
	size := v.Type.Size()
	var bits uint64
	for place, b := range v.raw[i*size : (i+1)*size] {
		if v.littleEndian {
			bits |= uint64(b) << (8 * place)
		} else {
			bits = bits<<8 | uint64(b)
		}
	}
	return bits
}

// Int64 returns the value at an index, less any fraction. Text gives 0.
func (v Values) Int64(i int) int64 {
	switch v.Type {
	case Int8, Int16, Int32, Int64:
		unused := 64 - 8*v.Type.Size()
		return int64(v.bits(i)) << unused >> unused
	case Uint8, Uint16, Uint32, Uint64:
		return int64(min(v.bits(i), math.MaxInt64))
	case Float32, Float64:
		return int64(v.Float64(i))
	}
	return 0
}

// Float64 returns the value at an index. Text gives NaN.
func (v Values) Float64(i int) float64 {
	switch v.Type {
	case Float32:
		return float64(math.Float32frombits(uint32(v.bits(i))))
	case Float64:
		return math.Float64frombits(v.bits(i))
	case Uint64:
		return float64(v.bits(i))
	case Other, Char, String:
		return math.NaN()
	}
	return float64(v.Int64(i))
}

// Float64s returns the values in a new slice.
func (v Values) Float64s() []float64 {
	numbers := make([]float64, v.Len())
	for i := range numbers {
		numbers[i] = v.Float64(i)
	}
	return numbers
}

// Float32s returns the values, in buffer if it has room for them.
func (v Values) Float32s(buffer []float32) []float32 {
	if cap(buffer) < v.Len() {
		buffer = make([]float32, v.Len())
	}
	numbers := buffer[:v.Len()]
	switch raw := v.raw; {
	case v.Type == Float32 && v.littleEndian:
		for i := range numbers {
			numbers[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i : 4*i+4]))
		}
	case v.Type == Float32:
		for i := range numbers {
			numbers[i] = math.Float32frombits(binary.BigEndian.Uint32(raw[4*i : 4*i+4]))
		}
	default:
		for i := range numbers {
			numbers[i] = float32(v.Float64(i))
		}
	}
	return numbers
}

// Chars returns Char values, which must not be changed, and nil for any other type.
func (v Values) Chars() []byte {
	if v.Type != Char {
		return nil
	}
	return v.raw
}

// Strings returns String values, and nil for any other type.
func (v Values) Strings() []string { return v.strings }

// Text returns Char values less trailing NULs, or String values a line each. Numbers give "".
func (v Values) Text() string {
	if v.Type == String {
		return strings.Join(v.strings, "\n")
	}
	return strings.TrimRight(string(v.Chars()), "\x00")
}
