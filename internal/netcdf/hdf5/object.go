package hdf5

// The types of header message that are read.
const (
	dataspaceMessage     = 0x01
	linkInfoMessage      = 0x02
	datatypeMessage      = 0x03
	fillMessage          = 0x05
	linkMessage          = 0x06
	externalFilesMessage = 0x07
	layoutMessage        = 0x08
	filtersMessage       = 0x0b
	attributeMessage     = 0x0c
	continuationMessage  = 0x10
	symbolTableMessage   = 0x11
	attributeInfoMessage = 0x15
)

type message struct {
	kind   int
	shared bool // the body only points to the real message
	order  int  // of creation, for an attribute
	body   []byte
}

// object is the messages in the header of a group or dataset.
type object []message

// headerFormat is what the prefix of an object header says of its messages.
type headerFormat struct {
	version int
	ordered bool
}

func (f *File) object(address int) object {
	format, block := f.firstHeaderBlock(address)
	messages := f.appendMessages(nil, block, format)
	for i := 0; i < len(messages); i++ {
		if messages[i].kind != continuationMessage {
			continue
		}
		pointer := f.over(messages[i].body)
		address, size := pointer.address(), pointer.length()
		if format.version == 1 {
			block = f.at(address).take(size)
		} else {
			c := f.block(address, "OCHK")
			block = c.take(size - 8)
			c.checksum()
		}
		messages = f.appendMessages(messages, block, format)
	}
	return messages
}

func (f *File) firstHeaderBlock(address int) (headerFormat, []byte) {
	if c := f.at(address); c.number(1) == 1 {
		c.skip(7)
		size := c.number(4)
		c.skip(4)
		return headerFormat{version: 1}, c.take(size)
	}
	c := f.block(address, "OHDR")
	c.version("object header", 2, 2)
	flags := c.number(1)
	c.skipIf(flags&0x20, 16) // times
	c.skipIf(flags&0x10, 4)  // when attributes turn dense
	block := c.take(c.number(1 << (flags & 3)))
	c.checksum()
	return headerFormat{version: 2, ordered: flags&4 != 0}, block
}

func (f *File) appendMessages(messages object, block []byte, format headerFormat) object {
	kindWidth, orderWidth, reserved := 1, 0, 0
	if format.version == 1 {
		kindWidth, reserved = 2, 3
	} else if format.ordered {
		orderWidth = 2
	}
	for c := f.over(block); c.left() >= kindWidth+3+orderWidth+reserved; {
		kind, size, flags, order := c.number(kindWidth), c.number(2), c.number(1), c.number(orderWidth)
		c.skip(reserved)
		if body := c.take(size); kind != 0 {
			messages = append(messages, message{kind: kind, shared: flags&2 != 0, order: order, body: body})
		}
	}
	return messages
}

func (o object) find(kind int) (message, bool) {
	for _, m := range o {
		if m.kind == kind {
			return m, true
		}
	}
	return message{}, false
}

func (o object) has(kind int) bool {
	_, found := o.find(kind)
	return found
}

// open returns a cursor on the object's first message of a kind, or nil.
func (f *File) open(o object, kind int) *cursor {
	m, found := o.find(kind)
	if !found {
		return nil
	}
	return f.body(m)
}

func (f *File) body(m message) *cursor {
	if m.shared {
		unsupported("shared HDF5 header messages")
	}
	return f.over(m.body)
}
