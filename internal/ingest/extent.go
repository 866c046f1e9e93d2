package ingest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
)

// Extent is what a file holds of one float.
type Extent struct {
	Float, DataCentre string
	Profiles          int
	// First and Last are zero when no profile has a time.
	First, Last time.Time
	// Box is the narrowest round the located profiles, or nil.
	Box *geo.Box
	// MinPressure and MaxPressure bound the good pressures, and are NaN when there are none.
	MinPressure, MaxPressure float64
}

func extentsOf(file *argo.File) (extents []Extent) {
	copies := map[string][]*argo.Copy{}
	for _, c := range file.Copies {
		copies[c.Float] = append(copies[c.Float], c)
	}
	for _, float := range file.Floats {
		own := copies[float.WMO]
		e := Extent{Float: float.WMO, DataCentre: float.DataCentre, Profiles: len(own), Box: boxOf(own), MinPressure: math.NaN(), MaxPressure: math.NaN()}
		for _, c := range own {
			if !c.Time.IsZero() && (e.First.IsZero() || c.Time.Before(e.First)) {
				e.First = c.Time
			}
			if c.Time.After(e.Last) {
				e.Last = c.Time
			}
			for _, pressure := range argo.DefaultPolicy.Good(c, argo.Pressure) {
				if pressure < e.MinPressure || math.IsNaN(e.MinPressure) {
					e.MinPressure = pressure
				}
				if pressure > e.MaxPressure || math.IsNaN(e.MaxPressure) {
					e.MaxPressure = pressure
				}
			}
		}
		extents = append(extents, e)
	}
	return extents
}

// boxOf leaves out the widest gap between longitudes, so a track across 180° gets a box across it.
func boxOf(copies []*argo.Copy) *geo.Box {
	located := slices.DeleteFunc(slices.Clone(copies), func(c *argo.Copy) bool { return !c.Located() })
	if len(located) == 0 {
		return nil
	}
	slices.SortFunc(located, func(a, b *argo.Copy) int { return cmp.Compare(a.Longitude, b.Longitude) })
	box := &geo.Box{West: located[0].Longitude, East: located[len(located)-1].Longitude, South: 90, North: -90}
	widest := 360 - (box.East - box.West)
	for i, c := range located {
		box.South, box.North = min(box.South, c.Latitude), max(box.North, c.Latitude)
		if i > 0 && c.Longitude-located[i-1].Longitude > widest {
			widest, box.West, box.East = c.Longitude-located[i-1].Longitude, c.Longitude, located[i-1].Longitude
		}
	}
	return box
}
