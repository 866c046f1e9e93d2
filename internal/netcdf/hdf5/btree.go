package hdf5

import "math/bits"

// maxTreeDepth is far more than a tree that fits in a file can have.
const maxTreeDepth = 32

// walkTree1 visits each child of the leaves of a version 1 B-tree, with the key on its left.
func (f *File) walkTree1(root, keySize int, visit func(key *cursor, child int)) {
	var walk func(address, parentLevel int)
	walk = func(address, parentLevel int) {
		node := f.block(address, "TREE")
		node.skip(1)
		level, entries := node.number(1), node.number(2)
		if level >= parentLevel {
			damaged("an HDF5 B-tree has its levels out of order")
		}
		node.skip(2 * f.offsetWidth) // siblings
		for range entries {
			if key, child := node.take(keySize), node.address(); level > 0 {
				walk(child, level)
			} else {
				visit(f.over(key), child)
			}
		}
	}
	walk(root, maxTreeDepth)
}

// tree2 is a version 2 B-tree. The widths of the counts in its nodes are not stored, but follow from its sizes.
type tree2 struct {
	file        *File
	recordSize  int
	countWidth  int
	totalWidths []int // by the depth of the child
	visit       func(record *cursor)
}

// walkTree2 visits each record of a version 2 B-tree, in no particular order.
func (f *File) walkTree2(address int, visit func(record *cursor)) {
	c := f.block(address, "BTHD")
	c.version("B-tree", 0, 0)
	c.skip(1)
	nodeSize, recordSize, depth := c.number(4), c.number(2), c.number(2)
	c.skip(2)
	root, records := c.address(), c.number(2)
	c.skip(f.lengthWidth)
	c.checksum()
	const nodeOverhead = 10
	room := nodeSize - nodeOverhead
	if recordSize == 0 || room < recordSize || depth > maxTreeDepth {
		damaged("an HDF5 B-tree has impossible sizes")
	}
	capacity := room / recordSize
	tree := tree2{file: f, recordSize: recordSize, countWidth: widthOf(capacity), totalWidths: []int{0}, visit: visit}
	for below := 0; below < depth-1; below++ {
		pointerSize := f.offsetWidth + tree.countWidth + tree.totalWidths[below]
		own := (room - pointerSize) / (recordSize + pointerSize)
		if own < 1 || capacity > maxNumber/own {
			damaged("an HDF5 B-tree has impossible sizes")
		}
		capacity = (own+1)*capacity + own
		tree.totalWidths = append(tree.totalWidths, widthOf(capacity))
	}
	if root != none {
		tree.walk(root, records, depth)
	}
}

func (t *tree2) walk(address, records, depth int) {
	signature, pointerSize := "BTLF", 0
	if depth > 0 {
		signature, pointerSize = "BTIN", t.file.offsetWidth+t.countWidth+t.totalWidths[depth-1]
	}
	node := t.file.block(address, signature)
	node.skip(2)
	own, pointers := node.takeEach(records, t.recordSize), t.file.over(node.takeEach(records+1, pointerSize))
	node.checksum()
	for ; len(own) > 0; own = own[t.recordSize:] {
		t.visit(t.file.over(own[:t.recordSize]))
	}
	for pointers.left() > 0 {
		child, count := pointers.address(), pointers.number(t.countWidth)
		pointers.skip(t.totalWidths[depth-1])
		t.walk(child, count, depth-1)
	}
}

// log2 rounds down, and is 0 for 0.
func log2(n int) int { return bits.Len(uint(max(n, 1))) - 1 }

// widthOf returns the bytes needed for numbers up to n.
func widthOf(n int) int { return log2(n)/8 + 1 }
