package argo

// Item is one thing that the GDAC lists and revises as a whole: a profile's core or synthetic copy, or a float's metadata.
// Items sort by float, then as IDs do. They are stored, so the packing must not change.
type Item int64

// Metadata is the kind of a float's metadata file. No Copy has it.
const Metadata Kind = "METADATA"

var itemKinds = [...]Kind{Metadata, Core, Synthetic, ""}

// Item returns the item of one kind of copy.
func (id ID) Item(kind Kind) Item {
	if kind == Synthetic {
		return Item(id<<2 | 2)
	}
	return Item(id<<2 | 1)
}

// MetadataItem returns the item of a float's metadata.
func MetadataItem(wmo string) Item { return Item(Key{Float: wmo, Direction: Descending}.ID() << 2) }

// ID returns the profile. Of a metadata item's, only the float means anything.
func (i Item) ID() ID { return ID(i >> 2) }

// Kind returns Core, Synthetic or Metadata.
func (i Item) Kind() Kind { return itemKinds[i&3] }

// WMO returns the float's number.
func (id ID) WMO() int64 { return int64(id >> 21) }

// PackID is Key.ID for a float's number that is already parsed.
func PackID(wmo int64, cycle int, direction Direction) ID {
	id := ID(wmo<<21 | int64(cycle)<<1)
	if direction != Descending {
		id |= 1
	}
	return id
}
