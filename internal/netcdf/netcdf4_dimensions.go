package netcdf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"floatchat/internal/netcdf/hdf5"
)

// dimensionTable holds the dimensions of a NetCDF-4 file, which HDF5 stores as datasets called scales.
type dimensionTable struct {
	all       []*Dimension
	byAddress map[int]*Dimension
	byID      map[int64]*Dimension
	unnamed   map[Dimension]*Dimension // by length and whether unlimited
}

func (d *dataset) isScale() bool {
	return len(d.Shape) > 0 && d.attributes.Text("CLASS") == "DIMENSION_SCALE"
}

func (d *dataset) isOnlyDimension() bool {
	return d.isScale() && strings.HasPrefix(d.attributes.Text("NAME"), "This is a netCDF dimension but not a netCDF variable")
}

// linkDimensions sets the axes of each dataset and returns the file's dimensions.
// An unlimited dimension is as long as the longest variable along it.
func linkDimensions(source *hdf5.File, datasets []*dataset) ([]Dimension, error) {
	table := newDimensionTable(datasets)
	for _, d := range datasets {
		scales, err := d.attachedScales(source)
		if err != nil {
			return nil, err
		}
		for i, length := range d.Shape {
			axis := table.find(d, i, scales)
			if axis.Unlimited && !d.isOnlyDimension() {
				axis.Length = max(axis.Length, length)
			}
			d.axes = append(d.axes, axis)
		}
	}
	dimensions := make([]Dimension, len(table.all))
	for i, dimension := range table.all {
		dimensions[i] = *dimension
	}
	return dimensions, nil
}

func newDimensionTable(datasets []*dataset) *dimensionTable {
	table := &dimensionTable{byAddress: map[int]*Dimension{}, byID: map[int64]*Dimension{}, unnamed: map[Dimension]*Dimension{}}
	ids := map[*Dimension]int64{}
	for _, d := range datasets {
		if !d.isScale() {
			continue
		}
		dimension := &Dimension{Name: d.Path, Unlimited: d.Unlimited(0)}
		if !dimension.Unlimited {
			dimension.Length = d.Shape[0]
		}
		ids[dimension] = int64(len(table.all))
		if id, _ := d.attributes.Get("_Netcdf4Dimid"); id.Len() == 1 {
			ids[dimension] = id.Int64(0)
		}
		table.all = append(table.all, dimension)
		table.byAddress[d.Address], table.byID[ids[dimension]] = dimension, dimension
	}
	slices.SortStableFunc(table.all, func(a, b *Dimension) int { return cmp.Compare(ids[a], ids[b]) })
	return table
}

// attachedScales returns the address of the scale of each dimension. A scale has none attached.
func (d *dataset) attachedScales(source *hdf5.File) ([]int, error) {
	for _, a := range d.Attributes {
		if a.Name == "DIMENSION_LIST" && a.Type.Class == hdf5.References {
			return source.FirstReferences(a.Raw)
		}
	}
	return nil, nil
}

// find returns dimension i of a dataset. One that has no name gets the kind of name that ncdump gives it.
func (t *dimensionTable) find(d *dataset, i int, scales []int) *Dimension {
	if i == 0 && d.isScale() {
		return t.byAddress[d.Address]
	}
	if i < len(scales) && t.byAddress[scales[i]] != nil {
		return t.byAddress[scales[i]]
	}
	if ids, _ := d.attributes.Get("_Netcdf4Coordinates"); i < ids.Len() && t.byID[ids.Int64(i)] != nil {
		return t.byID[ids.Int64(i)]
	}
	key := Dimension{Length: d.Shape[i], Unlimited: d.Unlimited(i)}
	if t.unnamed[key] == nil {
		t.unnamed[key] = &Dimension{Name: fmt.Sprintf("phony_dim_%d", len(t.all)), Length: key.Length, Unlimited: key.Unlimited}
		t.all = append(t.all, t.unnamed[key])
	}
	return t.unnamed[key]
}
