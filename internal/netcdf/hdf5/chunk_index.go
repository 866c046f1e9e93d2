package hdf5

import (
	"cmp"
	"slices"
)

// The ways in which a version 4 layout finds its chunks. Version 3 has only the version 1 B-tree.
const (
	singleChunk     = 1
	implicitIndex   = 2
	fixedArray      = 3
	extensibleArray = 4
	tree2Index      = 5
)

// indexer lists the chunks of one dataset.
type indexer struct {
	*Dataset
	*storage
	cell            []int // the place in the grid of the chunk at hand
	unfilteredEdges bool
}

// indexChunks reads the rest of a chunked layout message, and the index that it points to.
func (d *Dataset) indexChunks(s *storage, layout *cursor, version int) {
	x := &indexer{Dataset: d, storage: s, cell: make([]int, len(d.Shape))}
	if version == 3 {
		x.readLayout3(layout)
	} else {
		x.readLayout4(layout)
	}
	slices.SortFunc(s.chunks, func(a, b chunk) int { return cmp.Compare(a.position, b.position) })
}

// readChunkShape reads a chunk's lengths, the last of which is the size of an element.
func (x *indexer) readChunkShape(layout *cursor, lengths, width int) {
	if lengths != len(x.Shape)+1 || len(x.Shape) == 0 {
		damaged("a chunk has the wrong number of dimensions")
	}
	shape := make([]int, len(x.Shape))
	for i := range shape {
		shape[i] = layout.number(width)
	}
	if layout.number(width) != x.Type.Size {
		damaged("a chunk has elements of the wrong size")
	}
	x.divide(x.Dataset, shape)
}

func (x *indexer) readLayout3(layout *cursor) {
	lengths, address := layout.number(1), layout.address()
	x.readChunkShape(layout, lengths, 4)
	if address == none {
		return
	}
	x.file.walkTree1(address, 8+8*lengths, func(key *cursor, child int) {
		size, skipped := key.number(4), key.number(4)
		for i := range x.cell {
			offset := key.number(8)
			if offset%x.chunkShape[i] != 0 {
				damaged("a chunk lies off the grid")
			}
			x.cell[i] = offset / x.chunkShape[i]
		}
		x.add(child, size, skipped)
	})
}

func (x *indexer) readLayout4(layout *cursor) {
	flags, lengths, width := layout.number(1), layout.number(1), layout.number(1)
	x.unfilteredEdges = flags&1 != 0
	x.readChunkShape(layout, lengths, width)
	kind, size, skipped := layout.number(1), x.chunkSize, 0
	if kind == singleChunk && flags&2 != 0 {
		size, skipped = layout.length(), layout.number(4)
	}
	// The index repeats these settings in its own header.
	layout.skip(map[int]int{fixedArray: 1, extensibleArray: 5, tree2Index: 6}[kind])
	address := layout.address()
	if address == none {
		return
	}
	addNumbered := func(number int, entry *cursor) {
		x.moveTo(number)
		x.add(x.decodeEntry(entry, 0))
	}
	switch kind {
	case singleChunk:
		x.add(address, size, skipped)
	case implicitIndex:
		for number := 0; x.moveTo(number); number++ {
			x.add(address+number*size, size, 0)
		}
	case fixedArray:
		x.file.walkFixedArray(address, addNumbered)
	case extensibleArray:
		x.file.walkExtensibleArray(address, addNumbered)
	case tree2Index:
		x.file.walkTree2(address, func(record *cursor) {
			address, size, skipped := x.decodeEntry(record, 8*len(x.cell))
			for i := range x.cell {
				x.cell[i] = record.number(8)
			}
			x.add(address, size, skipped)
		})
	default:
		unsupported("HDF5 chunk index type %d", kind)
	}
}

// decodeEntry reads where a chunk lies from an entry that has trailing bytes after that.
func (x *indexer) decodeEntry(entry *cursor, trailing int) (address, size, skipped int) {
	address = entry.address()
	if entry.left() == trailing {
		return address, x.chunkSize, 0
	}
	return address, entry.number(entry.left() - trailing - 4), entry.number(4)
}

// moveTo goes to the chunk with a number in an array index, and reports whether the slowest dimension reaches it.
// The numbers run over the largest extent that the dataset may have, with an unlimited dimension as the slowest.
func (x *indexer) moveTo(number int) bool {
	slowest := max(slices.Index(x.maxShape, none), 0)
	for i := len(x.cell) - 1; i >= 0; i-- {
		if i == slowest {
			continue
		}
		if x.maxShape[i] < x.Shape[i] {
			damaged("a dataset is larger than its own limit")
		}
		across := ceilDiv(x.maxShape[i], x.chunkShape[i])
		x.cell[i], number = number%across, number/across
	}
	x.cell[slowest] = number
	return number < x.grid[slowest]
}

// add lists the chunk at hand, unless it was never written or lies past the dataset's extent.
func (x *indexer) add(address, size, skipped int) {
	if address == none {
		return
	}
	c := chunk{data: x.file.slice(address, size), skipped: skipped}
	x.file.spend(max(size, 8)) // the floor keeps the list in proportion to the file
	for i, place := range x.cell {
		if place >= x.grid[i] {
			return
		}
		if x.unfilteredEdges && (place+1)*x.chunkShape[i] > x.Shape[i] {
			c.skipped = ^0
		}
		c.position = c.position*x.grid[i] + place
	}
	x.chunks = append(x.chunks, c)
}
