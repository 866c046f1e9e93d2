package ocean

import "slices"

// WaterMass is a named water, as a box in potential temperature and salinity within a layer and some seas.
// The boxes overlap, so a match means only "consistent with".
type WaterMass struct {
	Name               string
	Top, Bottom        float64 // m
	Coldest, Warmest   float64 // °C
	Freshest, Saltiest float64
	// It is looked for in these seas and oceans, between these latitudes. Those ranges are ours.
	Regions      []string
	South, North float64
}

// Holds reports whether water at a depth lies in the box.
func (w WaterMass) Holds(depth, temperature, salinity float64) bool {
	return depth >= w.Top && depth <= w.Bottom && temperature >= w.Coldest && temperature <= w.Warmest &&
		salinity >= w.Freshest && salinity <= w.Saltiest
}

var (
	indian   = []string{"Indian Ocean"}
	atlantic = []string{"Atlantic Ocean"}
	southern = []string{"Southern Ocean", "Indian Ocean", "South Pacific Ocean", "South Atlantic Ocean"}
)

// WaterMasses are those of Emery (2001), doi:10.1006/rwos.2001.0108: upper, intermediate, then deep.
var WaterMasses = []WaterMass{
	{"Bay of Bengal Water", 0, 500, 25, 29, 28, 35, []string{"Bay of Bengal", "Andaman Sea", "Laccadive Sea"}, -90, 90},
	{"Arabian Sea Water", 0, 500, 24, 30, 35.5, 36.8, []string{"Arabian Sea", "Laccadive Sea", "Gulf of Oman", "Gulf of Aden"}, -90, 90},
	{"Indian Equatorial Water", 0, 500, 8, 23, 34.6, 35, indian, -15, 30},
	{"Indonesian Upper Water", 0, 500, 8, 23, 34.4, 35, indian, -20, -5},
	{"South Indian Central Water", 0, 500, 8, 25, 34.6, 35.8, indian, -50, -10},
	{"Indonesian Intermediate Water", 500, 1500, 3.5, 5.5, 34.6, 34.7, indian, -20, -5},
	{"Red Sea-Persian Gulf Intermediate Water", 500, 1500, 5, 14, 34.8, 35.4, indian, -30, 30},
	{"Antarctic Intermediate Water", 500, 1500, 2, 10, 33.8, 34.5, []string{"Indian Ocean", "South Pacific Ocean"}, -60, 0},
	{"Antarctic Intermediate Water (Atlantic)", 500, 1500, 2, 6, 33.8, 34.8, atlantic, -60, 25},
	{"Mediterranean Water", 500, 1500, 2.6, 11, 35, 36.2, []string{"North Atlantic Ocean"}, 15, 60},
	{"Pacific Subarctic Intermediate Water", 500, 1500, 5, 12, 33.8, 34.3, []string{"North Pacific Ocean"}, 15, 60},
	{"North Atlantic Deep Water", 1500, 11000, 1.5, 4, 34.8, 35, atlantic, -90, 90},
	{"Circumpolar Deep Water", 1500, 11000, 0.1, 2, 34.62, 34.73, slices.Concat(southern, []string{"North Pacific Ocean"}), -90, 90},
	{"Antarctic Bottom Water", 1500, 11000, -0.9, 1.7, 34.64, 34.72, southern, -90, 90},
}
