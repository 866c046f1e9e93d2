package geo

import (
	"slices"
	"strings"
	"sync"
)

// Region is a named sea or ocean with all the seas that it takes in.
type Region struct {
	Name string
	Seas []SeaID // ascending; shared, so not to be changed
	// Bounds frames a map. It is no filter: SeaAt also gives a sea the positions just outside its polygon.
	Bounds Box
	Centre Point // in the region's water, for a label
}

// extent is what is known of a sea's polygons without decoding them.
type extent struct {
	bounds Box
	centre Point
}

// wholes are the regions that have no polygon of their own.
var wholes = [...]Region{
	{Name: atlantic, Centre: Point{Latitude: 0, Longitude: -25}},
	{Name: pacific, Centre: Point{Latitude: 0, Longitude: -160}},
	{Name: mediterranean, Centre: Point{Latitude: 35, Longitude: 18}},
}

// Regions returns every named sea and ocean, in order of name.
func Regions() []Region {
	var all []Region
	for key, region := range regionsByName() {
		if key == strings.ToLower(region.Name) {
			all = append(all, *region)
		}
	}
	slices.SortFunc(all, func(a, b Region) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// LookupRegion finds a region by its usual name or its IHO name, in any letter case.
func LookupRegion(name string) (Region, bool) {
	region, found := regionsByName()[strings.ToLower(strings.Join(strings.Fields(name), " "))]
	if !found {
		return Region{}, false
	}
	return *region, true
}

var regionsByName = sync.OnceValue(func() map[string]*Region {
	regions := map[string]*Region{}
	partOf := map[string]string{}
	for _, whole := range wholes {
		regions[whole.Name] = &whole
	}
	for id := NoSea + 1; int(id) < len(seas); id++ {
		regions[id.Name()] = &Region{Name: id.Name(), Centre: extents[id].centre}
		partOf[id.Name()] = seas[id].partOf
	}
	for id := NoSea + 1; int(id) < len(seas); id++ {
		for name := id.Name(); name != ""; name = partOf[name] {
			regions[name].Seas = append(regions[name].Seas, id)
		}
	}

	byName := map[string]*Region{}
	for name, region := range regions {
		region.Seas = slices.Clip(region.Seas)
		boxes := make([]Box, len(region.Seas))
		for i, id := range region.Seas {
			boxes[i] = extents[id].bounds
			byName[strings.ToLower(id.IHOName())] = regions[id.Name()]
		}
		region.Bounds = enclose(boxes)
		byName[strings.ToLower(name)] = region
	}
	return byName
})
