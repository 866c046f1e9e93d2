package hdf5

import (
	"slices"
	"sort"
)

// fractalHeap holds the links or the attributes of an object that has many.
type fractalHeap struct {
	file          *File
	offsetWidth   int
	lengthWidth   int
	columns       int
	firstSize     int // of the blocks in the first two rows; it doubles with each further row
	largestDirect int
	checksummed   bool
	blocks        []heapBlock    // by offset
	huge          map[int][]byte // by ID
}

type heapBlock struct {
	offset int
	data   []byte
}

func (f *File) fractalHeap(address int) *fractalHeap {
	c := f.block(address, "FRHP")
	c.version("fractal heap", 0, 0)
	c.skip(2)
	if c.number(2) != 0 {
		unsupported("a compressed HDF5 heap")
	}
	h := &fractalHeap{file: f, checksummed: c.number(1)&2 != 0, huge: map[int][]byte{}}
	largestManaged := c.number(4)
	c.skip(f.lengthWidth)
	hugeTree := c.address()
	c.skip(9*f.lengthWidth + f.offsetWidth) // free space and statistics
	h.columns, h.firstSize, h.largestDirect = c.number(2), c.length(), c.length()
	h.offsetWidth = (c.number(2) + 7) / 8
	h.lengthWidth = min((log2(h.largestDirect)+7)/8, widthOf(largestManaged))
	c.skip(2)
	root, rows := c.address(), c.number(2)
	c.checksum()
	if h.columns < 2 || h.firstSize == 0 {
		damaged("an HDF5 heap has impossible sizes")
	}
	if root != none && rows == 0 {
		h.addDirect(root, h.firstSize)
	} else if root != none {
		h.addIndirect(root, rows)
	}
	if hugeTree != none {
		f.walkTree2(hugeTree, func(record *cursor) {
			object := f.slice(record.address(), record.length())
			h.huge[record.length()] = object
		})
	}
	return h
}

func (h *fractalHeap) addIndirect(address, rows int) {
	f := h.file
	c := f.block(address, "FHIB")
	c.skip(1 + f.offsetWidth + h.offsetWidth)
	children := f.over(c.takeEach(rows*h.columns, f.offsetWidth))
	c.checksum()
	for row, size := 0, h.firstSize; row < rows; row++ {
		if row > 1 {
			size *= 2
		}
		if size > maxNumber {
			damaged("an HDF5 heap has impossible sizes")
		}
		for range h.columns {
			if child := children.address(); child != none && size <= h.largestDirect {
				h.addDirect(child, size)
			} else if child != none {
				h.addIndirect(child, max(row-log2(h.columns), 0))
			}
		}
	}
}

func (h *fractalHeap) addDirect(address, size int) {
	f := h.file
	c := f.block(address, "FHDB")
	c.skip(1 + f.offsetWidth)
	block := heapBlock{offset: c.number(h.offsetWidth), data: f.slice(address, size)}
	if h.checksummed {
		// This checksum covers the whole block, with zeros in its own place.
		field := c.position
		stored := c.number(4)
		c.skip(size - c.position)
		covered := slices.Clone(block.data)
		clear(covered[field : field+4])
		f.verify(covered, stored)
	}
	h.blocks = append(h.blocks, block)
}

func (h *fractalHeap) object(id []byte) (object []byte) {
	const managed, huge, tiny = 0, 1, 2
	c := h.file.over(id)
	switch first := c.number(1); first >> 4 {
	case managed:
		offset, size := c.number(h.offsetWidth), c.number(h.lengthWidth)
		if i := sort.Search(len(h.blocks), func(i int) bool { return h.blocks[i].offset > offset }); i > 0 {
			block := h.file.over(h.blocks[i-1].data)
			block.skip(offset - h.blocks[i-1].offset)
			object = block.take(size)
		}
	case huge:
		object = h.huge[c.number(c.left())]
	case tiny:
		object = c.take(first&0x0f + 1)
	}
	if object == nil {
		damaged("an HDF5 heap lacks an object")
	}
	h.file.spend(len(object))
	return object
}

// variableLength returns the content of a variable-length value, whose items have the given size.
func (f *File) variableLength(c *cursor, itemSize int) string {
	size, collection, index := c.number(4)*itemSize, c.address(), c.number(4)
	if size == 0 {
		return ""
	}
	object := f.globalHeap(collection)[index]
	if size > len(object) {
		damaged("an HDF5 heap lacks an object")
	}
	return object[:size]
}

// globalHeap returns the objects of a collection by their index.
func (f *File) globalHeap(address int) map[int]string {
	if objects, found := f.globalHeaps[address]; found {
		return objects
	}
	const headerSize = 16 // of the collection, and of each object
	header := f.block(address, "GCOL")
	header.skip(4)
	size := header.length()
	header.skip(headerSize - header.position)
	objects := map[int]string{}
	for c := f.over(header.take(size - headerSize)); c.left() >= headerSize; {
		fields := f.over(c.take(headerSize))
		index := fields.number(2)
		if index == 0 { // the free space at the end
			break
		}
		fields.skip(6)
		size := fields.length()
		objects[index] = string(c.take(alignTo8(size))[:size])
	}
	f.globalHeaps[address] = objects
	return objects
}
