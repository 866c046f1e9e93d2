package hdf5

import (
	"bytes"

	"floatchat/internal/netcdf/strided"
)

// Class is the sort of a datatype.
type Class int

// The classes that are read. All others are Opaque.
const (
	Opaque Class = iota
	Signed
	Unsigned
	Float
	FixedString
	VariableString
	References // a variable-length list of objects, as in DIMENSION_LIST
)

// Datatype describes one stored element.
type Datatype struct {
	Class        Class
	Size         int
	LittleEndian bool
}

func decodeDatatype(c *cursor) Datatype {
	const integer, float, text, reference, variableLength = 0, 1, 3, 7, 9
	class, flags, size := c.number(1)&0x0f, c.number(3), c.number(4)
	if size == 0 {
		damaged("an HDF5 datatype has no size")
	}
	t := Datatype{Size: size, LittleEndian: flags&1 == 0}
	usesAllBits := func() bool {
		offset, precision := c.number(2), c.number(2)
		return offset == 0 && precision == 8*size
	}
	switch {
	case class == integer && usesAllBits():
		t.Class = Unsigned
		if flags&8 != 0 {
			t.Class = Signed
		}
	case class == float && flags&0x40 == 0 && usesAllBits():
		// The places and widths of the exponent and mantissa, and the bias, of IEEE 754.
		if layout := string(c.take(8)); size == 4 && layout == "\x17\x08\x00\x17\x7f\x00\x00\x00" ||
			size == 8 && layout == "\x34\x0b\x00\x34\xff\x03\x00\x00" {
			t.Class = Float
		}
	case class == text:
		t.Class = FixedString
	case class != variableLength || size != 8+c.file.offsetWidth:
	case flags&0x0f == 1:
		t.Class = VariableString
	case c.number(1)&0x0f == reference:
		t.Class = References
	}
	return t
}

// Dataspace is the extent of a dataset or attribute. A scalar has no dimensions.
type Dataspace struct {
	Shape    []int
	maxShape []int
	null     bool // it has no elements at all
}

// Unlimited reports whether dimension d can grow without bound.
func (s Dataspace) Unlimited(d int) bool { return s.maxShape[d] == none }

func decodeDataspace(c *cursor) (s Dataspace) {
	version, rank, flags := c.version("dataspace", 1, 2), c.number(1), c.number(1)
	if version == 1 {
		c.skip(5)
	} else {
		s.null = c.number(1) == 2
	}
	if rank > 32 {
		damaged("an HDF5 dataspace has %d dimensions", rank)
	}
	for range rank {
		s.Shape = append(s.Shape, c.length())
	}
	s.maxShape = s.Shape
	if flags&1 != 0 {
		s.maxShape = make([]int, rank)
		for d := range rank {
			s.maxShape[d] = c.optional(c.file.lengthWidth)
		}
	}
	return s
}

// bytes returns the room that all elements take.
func (s Dataspace) bytes(t Datatype) int {
	size, ok := strided.Size(s.Shape, t.Size, maxNumber)
	if !ok {
		tooLarge("an array has the shape %v", s.Shape)
	}
	if s.null {
		return 0
	}
	return size
}

// Strings decodes elements of the class FixedString or VariableString.
func (f *File) Strings(t Datatype, raw []byte) (texts []string, err error) {
	defer catch(&err)
	texts = make([]string, len(raw)/t.Size)
	// Elements may share their text, so their total is not bounded by the size of the file.
	room := len(f.data) + 16*len(raw)
	c := f.over(raw)
	for i := range texts {
		if t.Class == FixedString {
			texts[i] = string(bytes.TrimRight(c.take(t.Size), "\x00"))
			continue
		}
		texts[i] = f.variableLength(c, 1)
		if room -= len(texts[i]); room < 0 {
			tooLarge("its strings add up to far more than the file holds")
		}
	}
	return texts, nil
}

// FirstReferences decodes elements of the class References to the first Address in each, or -1 if it is empty.
func (f *File) FirstReferences(raw []byte) (addresses []int, err error) {
	defer catch(&err)
	for c := f.over(raw); c.left() > 0; {
		address := none
		if list := f.variableLength(c, f.offsetWidth); list != "" {
			address = f.over([]byte(list[:f.offsetWidth])).address()
		}
		addresses = append(addresses, address)
	}
	return addresses, nil
}
