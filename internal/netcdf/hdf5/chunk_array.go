package hdf5

// entryArray is what the fixed and the extensible array share: numbered entries in blocks, large ones in pages.
type entryArray struct {
	file      *File
	entrySize int
	pageSize  int // in entries
	visit     func(number int, entry *cursor)
}

// maxArrayBits bounds the exponents in an array's header. The HDF5 library writes 10 and 32.
const maxArrayBits = 40

func (f *File) entryArray(header *cursor, visit func(int, *cursor)) *entryArray {
	header.version("chunk array", 0, 0)
	header.skip(1)
	a := &entryArray{file: f, entrySize: header.number(1), visit: visit}
	if a.entrySize < f.offsetWidth {
		damaged("an HDF5 chunk array has impossible sizes")
	}
	return a
}

func readExponent(c *cursor) int {
	bits := c.number(1)
	if bits > maxArrayBits {
		damaged("an HDF5 chunk array has impossible sizes")
	}
	return bits
}

// block returns a cursor past the version, client and header address with which an array's blocks begin.
func (a *entryArray) block(address int, signature string) *cursor {
	c := a.file.block(address, signature)
	c.skip(2 + a.file.offsetWidth)
	return c
}

// pages returns how many pages a block of entries has, or 0 if it holds them itself.
func (a *entryArray) pages(entries int) int {
	if entries <= a.pageSize {
		return 0
	}
	return ceilDiv(entries, a.pageSize)
}

func (a *entryArray) visitEach(first int, entries []byte) {
	for number := first; len(entries) > 0; number, entries = number+1, entries[a.entrySize:] {
		a.visit(number, a.file.over(entries[:a.entrySize]))
	}
}

// visitBlock visits the count entries that a checksum follows.
func (a *entryArray) visitBlock(c *cursor, first, count int) {
	entries := c.takeEach(count, a.entrySize)
	c.checksum()
	a.visitEach(first, entries)
}

// visitPages visits the pages that begin at an address. Bits of the bitmap, from firstBit on, mark those written.
func (a *entryArray) visitPages(address, first, count int, bitmap []byte, firstBit int) {
	a.file.spend(a.pages(count) / 8)
	for page := range a.pages(count) {
		if bit := firstBit + page; bitmap[bit/8]&(0x80>>(bit%8)) != 0 {
			before := page * a.pageSize
			a.visitBlock(a.file.at(address+before*a.entrySize+4*page), first+before, min(a.pageSize, count-before))
		}
	}
}

// walkFixedArray visits the entries of the index of a dataset that has no unlimited dimension.
func (f *File) walkFixedArray(address int, visit func(number int, entry *cursor)) {
	header := f.block(address, "FAHD")
	a := f.entryArray(header, visit)
	a.pageSize = 1 << readExponent(header)
	count, blockAddress := header.length(), header.address()
	header.checksum()
	if blockAddress == none {
		return
	}
	block := a.block(blockAddress, "FADB")
	if a.pages(count) == 0 {
		a.visitBlock(block, 0, count)
		return
	}
	bitmap := block.take(ceilDiv(a.pages(count), 8))
	block.checksum()
	a.visitPages(blockAddress+block.position, 0, count, bitmap, 0)
}

// tier is a run of equal data blocks in an extensible array. Their number and their size double by turns.
type tier struct {
	first, blocks, blockSize int
	offsetWidth              int
}

// walkExtensibleArray visits the entries of the index of a dataset that has one unlimited dimension.
func (f *File) walkExtensibleArray(address int, visit func(number int, entry *cursor)) {
	header := f.block(address, "EAHD")
	a := f.entryArray(header, visit)
	bits, inIndex, smallestBlock, fewestPointers := readExponent(header), header.number(1), header.number(1), header.number(1)
	a.pageSize = 1 << readExponent(header)
	header.skip(6 * f.lengthWidth) // statistics
	indexAddress := header.address()
	header.checksum()
	if indexAddress == none {
		return
	}
	// The index block points to the data blocks of the first tiers, and to a secondary block for each other tier.
	tiers, directTiers := 1+bits-log2(smallestBlock), 2*log2(fewestPointers)
	index := a.block(indexAddress, "EAIB")
	entries := index.takeEach(inIndex, a.entrySize)
	pointers := f.over(index.takeEach(2*(fewestPointers-1)+tiers-directTiers, f.offsetWidth))
	index.checksum()
	a.visitEach(0, entries)
	t := tier{first: inIndex, offsetWidth: ceilDiv(bits, 8)}
	for level := range tiers {
		t.blocks, t.blockSize = 1<<(level/2), smallestBlock<<((level+1)/2)
		if level < directTiers {
			a.visitTier(t, pointers, nil)
		} else if address := pointers.address(); address != none {
			secondary := a.block(address, "EASB")
			secondary.skip(t.offsetWidth)
			bitmap := secondary.takeEach(t.blocks, ceilDiv(a.pages(t.blockSize), 8))
			blocks := f.over(secondary.takeEach(t.blocks, f.offsetWidth))
			secondary.checksum()
			a.visitTier(t, blocks, bitmap)
		}
		t.first += t.blocks * t.blockSize
	}
}

func (a *entryArray) visitTier(t tier, pointers *cursor, bitmap []byte) {
	pages := a.pages(t.blockSize)
	if pages > 0 && bitmap == nil {
		unsupported("paged blocks at the start of an HDF5 extensible array")
	}
	for i := range t.blocks {
		address := pointers.address()
		if address == none {
			continue
		}
		block, first := a.block(address, "EADB"), t.first+i*t.blockSize
		block.skip(t.offsetWidth)
		if pages == 0 {
			a.visitBlock(block, first, t.blockSize)
			continue
		}
		block.checksum()
		a.visitPages(address+block.position, first, t.blockSize, bitmap, i*pages)
	}
}
