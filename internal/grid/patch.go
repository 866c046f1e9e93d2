package grid

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"floatchat/internal/geo"
)

// A patch's data is a byte for its format, 1, and then a zstd frame of signed varints: the number of cells, and for each
// its latitude, its longitude and Count values. All are in ten-thousandths, so that a file's decimals come back exactly.
// A value is 0 when it is missing, and otherwise twice its change from the cell's last, plus one.
const (
	patchFormat = 1
	precision   = 1e4
	missing     = math.MinInt32
	// MaxValue is the greatest size of a value that a patch can hold.
	MaxValue = 100_000
)

var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest)) // It fails only for a bad option.
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

func whole(value float64) int64 { return int64(math.Round(value * precision)) }

// Pack returns the patches for count steps of some cells, less the cells that have no value.
func (g Grid) Pack(centres []geo.Point, first, count int, value func(cell, step int) float64) (patches []Patch) {
	tiles := map[int64][]int{}
	for cell, centre := range centres {
		tile := g.TileAt(geo.Point{Latitude: float64(whole(centre.Latitude)) / precision, Longitude: float64(whole(centre.Longitude)) / precision})
		tiles[tile] = append(tiles[tile], cell)
	}
	var body []byte
	for _, tile := range slices.Sorted(maps.Keys(tiles)) {
		patch := Patch{Tile: tile, First: first, Count: count, Bounds: geo.Box{West: 180, South: 90, East: -180, North: -90}}
		key, filled, kept := fmt.Append(nil, g.Name, first, count), make([]bool, count), 0
		body = body[:0]
		for _, cell := range tiles[tile] {
			p, before, last, valued := centres[cell], len(body), int64(0), false
			body = binary.AppendVarint(binary.AppendVarint(body, whole(p.Latitude)), whole(p.Longitude))
			key = append(key, body[before:]...)
			for step := range count {
				code := int64(0)
				if v := value(cell, step); !math.IsNaN(v) {
					code, last, valued, filled[step] = 2*(whole(v)-last)+1, whole(v), true, true
				}
				body = binary.AppendVarint(body, code)
			}
			if !valued {
				body = body[:before]
				continue
			}
			b := patch.Bounds
			kept, patch.Bounds = kept+1, geo.Box{West: min(b.West, p.Longitude), South: min(b.South, p.Latitude), East: max(b.East, p.Longitude), North: max(b.North, p.Latitude)}
		}
		if kept > 0 {
			patch.Key, patch.Filled = int64(xxh3.Hash(key)), len(slices.DeleteFunc(filled, func(is bool) bool { return !is }))
			patch.Data = slices.Clone(packer().EncodeAll(append(binary.AppendVarint(nil, int64(kept)), body...), []byte{patchFormat}))
			patches = append(patches, patch)
		}
	}
	return patches
}

// Tile is the cells of some patches, laid over each other.
type Tile struct {
	first int
	cells map[geo.Point][]int32
}

var errDamaged = errors.New("a stored patch of a grid is damaged")

// Unpack returns the cells that keep accepts. Later patches cover earlier ones where they have a value.
func Unpack(patches []Patch, keep func(geo.Point) bool) (*Tile, error) {
	t, end := &Tile{first: math.MaxInt32, cells: map[geo.Point][]int32{}}, math.MinInt32
	for _, patch := range patches {
		t.first, end = min(t.first, patch.First), max(end, patch.First+patch.Count)
	}
	var buffer []byte
	for _, patch := range patches {
		if len(patch.Data) == 0 || patch.Data[0] != patchFormat {
			return nil, errDamaged
		}
		var err error
		if buffer, err = unpacker().DecodeAll(patch.Data[1:], buffer[:0]); err != nil {
			return nil, errors.Join(errDamaged, err)
		}
		rest := buffer
		next := func() int64 {
			number, size := binary.Varint(rest)
			if rest = rest[max(size, 0):]; size <= 0 {
				err = errDamaged
			}
			return number
		}
		for cells := next(); cells > 0 && err == nil; cells-- {
			p := geo.Point{Latitude: float64(next()) / precision, Longitude: float64(next()) / precision}
			values, seen := t.cells[p]
			if !seen {
				if keep(p) {
					values = slices.Repeat([]int32{missing}, end-t.first)
				}
				t.cells[p] = values
			}
			last := int64(0)
			for step := range patch.Count {
				if code := next(); code != 0 && values != nil {
					last += (code - 1) / 2
					values[patch.First-t.first+step] = int32(last)
				}
			}
		}
		if err != nil {
			return nil, err
		}
	}
	maps.DeleteFunc(t.cells, func(_ geo.Point, values []int32) bool { return values == nil })
	return t, nil
}

// Centres returns the tile's cells from south to north, then from west to east.
func (t *Tile) Centres() []geo.Point { return slices.SortedFunc(maps.Keys(t.cells), Compare) }

// Compare orders positions from south to north, then from west to east.
func Compare(a, b geo.Point) int {
	return cmp.Or(cmp.Compare(a.Latitude, b.Latitude), cmp.Compare(a.Longitude, b.Longitude))
}

// Cell returns the values at a centre, from its first to its last. There are none where the tile has no such cell.
func (t *Tile) Cell(centre geo.Point) Cell {
	packed, cell := t.cells[centre], Cell{Point: centre, First: t.first}
	for len(packed) > 0 && packed[0] == missing {
		packed, cell.First = packed[1:], cell.First+1
	}
	for len(packed) > 0 && packed[len(packed)-1] == missing {
		packed = packed[:len(packed)-1]
	}
	cell.Values = make([]float64, len(packed))
	for i, value := range packed {
		if cell.Values[i] = float64(value) / precision; value == missing {
			cell.Values[i] = math.NaN()
		}
	}
	return cell
}

// Cells yields every cell, in the order of Centres.
func (t *Tile) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for _, centre := range t.Centres() {
			if !yield(t.Cell(centre)) {
				return
			}
		}
	}
}
