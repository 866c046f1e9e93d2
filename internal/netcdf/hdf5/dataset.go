package hdf5

import (
	"sort"
	"sync"

	"floatchat/internal/netcdf/strided"
)

// Dataset is a stored array.
type Dataset struct {
	Path    string // with no leading slash
	Address int    // by which references name it
	Type    Datatype
	Dataspace
	Attributes []Attribute

	file *File
	// storage is worked out at the first read, so that an unsupported layout costs only its own dataset.
	storage func() (*storage, error)
}

// storage is where a dataset's elements lie. One that is not chunked has a single chunk, once it is written.
type storage struct {
	fill       []byte // nil when the file sets none
	filters    []filter
	chunkShape []int
	chunkSize  int
	grid       []int   // the number of chunks along each dimension
	chunks     []chunk // by position
}

type chunk struct {
	position int // in the grid, row by row
	data     []byte
	skipped  int // a bit for each filter that was not applied
}

func (f *File) dataset(path string, address int, header object) *Dataset {
	space := f.open(header, dataspaceMessage)
	datatype, found := header.find(datatypeMessage)
	if space == nil || !found {
		damaged("dataset %q has no shape or no type", path)
	}
	d := &Dataset{Path: path, Address: address, Dataspace: decodeDataspace(space), Attributes: f.attributes(header), file: f}
	d.Type = Datatype{Class: Opaque, Size: 1}
	if !datatype.shared && !d.null {
		d.Type = decodeDatatype(f.body(datatype))
	}
	size := d.bytes(d.Type)
	d.storage = sync.OnceValues(func() (_ *storage, err error) {
		defer catch(&err)
		return d.locate(header, size), nil
	})
	return d
}

func (d *Dataset) locate(header object, size int) *storage {
	const compact, contiguous, chunked = 0, 1, 2
	f := d.file
	if header.has(externalFilesMessage) {
		unsupported("data kept in other files")
	}
	s := &storage{fill: decodeFill(f.open(header, fillMessage))}
	if s.fill != nil && len(s.fill) != d.Type.Size {
		damaged("a fill value has the wrong size")
	}
	c := f.open(header, layoutMessage)
	version := c.version("data layout", 3, 5)
	var whole []byte
	switch class := c.number(1); {
	case size == 0:
	case class == compact:
		whole = f.over(c.take(c.number(2))).take(size)
	case class == contiguous:
		if address := c.address(); address != none {
			whole = f.slice(address, size)
		}
	case class == chunked:
		s.filters = decodeFilters(f.open(header, filtersMessage))
		d.indexChunks(s, c, version)
	default:
		unsupported("virtual datasets")
	}
	if whole != nil {
		s.divide(d, d.Shape)
		s.chunks = []chunk{{data: whole}}
	}
	return s
}

func (s *storage) divide(d *Dataset, chunkShape []int) {
	s.chunkShape, s.chunkSize = chunkShape, Dataspace{Shape: chunkShape}.bytes(d.Type)
	if s.chunkSize == 0 {
		damaged("a chunk has no size")
	}
	for i, length := range d.Shape {
		s.grid = append(s.grid, ceilDiv(length, chunkShape[i]))
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func decodeFill(c *cursor) []byte {
	if c == nil {
		return nil
	}
	var defined bool
	if c.version("fill value", 1, 3) == 3 {
		defined = c.number(1)&0x20 != 0
	} else {
		c.skip(2)
		defined = c.number(1) != 0
	}
	if !defined {
		return nil
	}
	if size := c.optional(4); size > 0 {
		return c.take(size)
	}
	return nil
}

// Read returns count[d] elements from start[d] along each dimension d; no count may be zero.
// Elements that were never written, or lie past the dataset's extent, get its fill value, or else defaultFill.
func (d *Dataset) Read(start, count []int, defaultFill []byte) (raw []byte, err error) {
	s, err := d.storage()
	if err != nil {
		return nil, err
	}
	defer catch(&err)
	size, ok := strided.Size(count, d.Type.Size, d.file.options.MaxReadBytes)
	if !ok {
		tooLarge("%v elements exceed the limit of %d MiB for one read", count, d.file.options.MaxReadBytes>>20)
	}
	raw = make([]byte, size)
	if s.fill != nil {
		defaultFill = s.fill
	}
	for filled := copy(raw, defaultFill); filled > 0 && filled < size; filled *= 2 {
		copy(raw[filled:], raw[:filled])
	}
	d.copyChunks(s, strided.Array{Data: raw, Strides: strided.Strides(count, d.Type.Size)}, start, count)
	return raw, nil
}

func (d *Dataset) copyChunks(s *storage, section strided.Array, start, count []int) {
	rank := len(d.Shape)
	chunkStrides := strided.Strides(s.chunkShape, d.Type.Size)
	inChunk, inSection, overlap := make([]int, rank), make([]int, rank), make([]int, rank)
	for _, c := range s.between(start, count) {
		touches := true
		for i, rest := rank-1, c.position; i >= 0; i, rest = i-1, rest/s.grid[i] {
			origin := rest % s.grid[i] * s.chunkShape[i]
			first, end := max(origin, start[i]), min(origin+s.chunkShape[i], start[i]+count[i], d.Shape[i])
			inChunk[i], inSection[i], overlap[i] = first-origin, first-start[i], end-first
			touches = touches && first < end
		}
		if touches {
			elements := strided.Array{Data: d.file.unfilter(s, c), Strides: chunkStrides}
			strided.Copy(section.From(inSection), elements.From(inChunk), overlap, d.Type.Size)
		}
	}
}

// between returns the chunks from that of a section's first element to that of its last.
func (s *storage) between(start, count []int) []chunk {
	first, last := 0, 0
	for i, across := range s.grid {
		first = first*across + min(start[i]/s.chunkShape[i], across-1)
		last = last*across + min((start[i]+count[i]-1)/s.chunkShape[i], across-1)
	}
	from := func(position int) int {
		return sort.Search(len(s.chunks), func(i int) bool { return s.chunks[i].position >= position })
	}
	return s.chunks[from(first):from(last+1)]
}
