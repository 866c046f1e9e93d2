package hdf5

import (
	"cmp"
	"slices"
)

// link is a hard link from a group to a member. Soft and external links are not followed.
type link struct {
	name    string
	address int
	order   int
}

func (f *File) links(group object) (links []link) {
	if table := f.open(group, symbolTableMessage); table != nil {
		links = f.symbols(table.address(), table.address())
	}
	for _, m := range group {
		if m.kind == linkMessage {
			links = append(links, decodeLink(f.body(m)))
		}
	}
	if info := f.open(group, linkInfoMessage); info != nil {
		info.version("link info", 0, 0)
		info.skipIf(info.number(1)&1, 8)
		if heapAddress := info.address(); heapAddress != none {
			heap := f.fractalHeap(heapAddress)
			f.walkTree2(info.address(), func(record *cursor) {
				record.skip(4) // the hash of the name
				links = append(links, decodeLink(f.over(heap.object(record.take(record.left())))))
			})
		}
	}
	links = slices.DeleteFunc(links, func(l link) bool { return l.address == none })
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.order, b.order) })
	return links
}

func decodeLink(c *cursor) link {
	c.version("link", 1, 1)
	l, flags := link{address: none}, c.number(1)
	hard := flags&8 == 0 || c.number(1) == 0
	if flags&4 != 0 {
		l.order = c.number(8)
	}
	c.skipIf(flags&0x10, 1) // the character set
	l.name = string(c.take(c.number(1 << (flags & 3))))
	if hard {
		l.address = c.address()
	}
	return l
}

// symbols returns the members of an old-style group, whose names are in a local heap.
func (f *File) symbols(treeAddress, heapAddress int) (links []link) {
	heap := f.block(heapAddress, "HEAP")
	heap.skip(4)
	size := heap.length()
	heap.skip(f.lengthWidth)
	names := f.slice(heap.address(), size)
	f.walkTree1(treeAddress, f.lengthWidth, func(_ *cursor, child int) {
		node := f.block(child, "SNOD")
		node.skip(2)
		for range node.number(2) {
			text := f.over(names)
			text.skip(node.length())
			name := untilNUL(text.take(text.left()))
			f.spend(len(name))
			links = append(links, link{name: string(name), address: node.address()})
			node.skip(24) // cached facts
		}
	})
	return links
}
