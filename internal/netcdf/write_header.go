package netcdf

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// header is the start of a classic file that is being written.
type header struct {
	bytes []byte
	// wide is set for 64-bit offsets.
	wide bool
	// begins says where each variable's offset goes.
	begins []int
	err    error
}

func newHeader(notes []Note, definitions []Definition, wide bool) *header {
	var dimensions []Dimension
	for _, d := range definitions {
		for _, dimension := range d.Dimensions {
			if !slices.Contains(dimensions, dimension) {
				dimensions = append(dimensions, dimension)
			}
		}
	}
	version, offsetWidth := "\x01", 4
	if wide {
		version, offsetWidth = "\x02", 8
	}
	h := &header{bytes: []byte(classicMagic + version), wide: wide}
	h.numbers(0) // records
	h.list(dimensionTag, len(dimensions))
	for _, dimension := range dimensions {
		h.name(dimension.Name)
		h.numbers(dimension.Length)
	}
	h.notes(notes)
	h.list(variableTag, len(definitions))
	for _, d := range definitions {
		h.name(d.Name)
		h.numbers(len(d.Dimensions))
		for _, dimension := range d.Dimensions {
			h.numbers(slices.Index(dimensions, dimension))
		}
		h.notes(d.Notes)
		h.numbers(int(d.Type), int(padded(d.size())))
		h.begins = append(h.begins, len(h.bytes))
		h.bytes = append(h.bytes, make([]byte, offsetWidth)...)
	}
	return h
}

func (h *header) setBegin(variable int, offset int64) {
	if field := h.bytes[h.begins[variable]:]; h.wide {
		binary.BigEndian.PutUint64(field, uint64(offset))
	} else {
		binary.BigEndian.PutUint32(field, uint32(offset))
	}
}

func (h *header) notes(notes []Note) {
	h.list(attributeTag, len(notes))
	for _, note := range notes {
		kind, content, err := Encode(note.Value)
		h.err = cmp.Or(h.err, err)
		h.name(note.Name)
		h.numbers(int(kind), len(content)/kind.Size())
		h.content(content)
	}
}

func (h *header) list(tag, length int) {
	if length == 0 {
		tag = 0
	}
	h.numbers(tag, length)
}

func (h *header) name(name string) {
	h.numbers(len(name))
	h.content([]byte(name))
}

func (h *header) numbers(numbers ...int) {
	for _, number := range numbers {
		h.bytes = binary.BigEndian.AppendUint32(h.bytes, uint32(number))
	}
}

func (h *header) content(content []byte) {
	h.bytes = append(append(h.bytes, content...), make([]byte, -len(content)&3)...)
}
