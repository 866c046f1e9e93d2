package hdf5

import (
	"cmp"
	"slices"
)

// Attribute is a small named array on a group or dataset.
type Attribute struct {
	Name string
	Type Datatype
	Dataspace
	Raw []byte // nil for the class Opaque

	order int
}

// attributes returns an object's attributes in the order of their creation.
func (f *File) attributes(o object) (attributes []Attribute) {
	for _, m := range o {
		if m.kind == attributeMessage {
			attributes = append(attributes, f.attribute(m))
		}
	}
	if info := f.open(o, attributeInfoMessage); info != nil {
		info.version("attribute info", 0, 0)
		info.skipIf(info.number(1)&1, 2)
		if heapAddress := info.address(); heapAddress != none {
			heap := f.fractalHeap(heapAddress)
			f.walkTree2(info.address(), func(record *cursor) {
				id, m := record.take(8), message{shared: record.number(1)&2 != 0, order: record.number(4)}
				if !m.shared {
					m.body = heap.object(id)
				}
				attributes = append(attributes, f.attribute(m))
			})
		}
	}
	slices.SortStableFunc(attributes, func(a, b Attribute) int { return cmp.Compare(a.order, b.order) })
	return attributes
}

func (f *File) attribute(m message) Attribute {
	c := f.body(m)
	version, flags := c.version("attribute", 1, 3), c.number(1)
	nameSize, typeSize, spaceSize := c.number(2), c.number(2), c.number(2)
	switch version {
	case 1:
		flags, nameSize, typeSize, spaceSize = 0, alignTo8(nameSize), alignTo8(typeSize), alignTo8(spaceSize)
	case 3:
		c.skip(1) // the character set
	}
	a := Attribute{Name: string(untilNUL(c.take(nameSize))), order: m.order}
	if flags != 0 { // its type is shared, as user-defined types are
		return a
	}
	a.Type, a.Dataspace = decodeDatatype(f.over(c.take(typeSize))), decodeDataspace(f.over(c.take(spaceSize)))
	if a.Type.Class != Opaque {
		a.Raw = c.take(a.bytes(a.Type))
	}
	return a
}
