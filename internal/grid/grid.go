// Package grid holds values on a map's cells along one further axis: days of sea surface temperature, or the atlas's depths.
// They are kept in compressed patches of a few hundred cells, so that a question reads only the patches around its place.
package grid

import (
	"context"
	"math"

	"floatchat/internal/geo"
)

// Kind is what a grid holds.
type Kind string

// The kinds. Along its axis an SST grid counts days from 1970, and the atlas counts its standard depths.
const (
	SST   Kind = "SST"
	Atlas Kind = "ATLAS"
)

// Grid is one product on one set of cells. Files that give the same Name add to it.
type Grid struct {
	Name  string
	Kind  Kind
	Title string
	// Step is a cell's side in degrees, and 0 for a series at a point.
	Step float64
}

// Holding is what is loaded of a grid.
type Holding struct {
	Grid
	// Bounds holds its cells' centres, and never crosses 180°.
	Bounds      geo.Box
	First, Last int
	Bytes       int64
}

// Patch is some cells of one tile over a run of the axis. Where patches overlap, the values loaded last stand.
type Patch struct {
	Tile int64
	// Key is the same for patches of a grid that cover the same cells and run, of which only the last is kept.
	Key    int64
	Bounds geo.Box
	// Filled of the Count steps from First have a value in any cell.
	First, Count, Filled int
	Data                 []byte
}

// Part is what one file gives to one grid.
type Part struct {
	Grid
	Patches []Patch
}

// Reader reads the loaded grids.
type Reader interface {
	// Grids come in the order of their names.
	Grids(ctx context.Context) ([]Holding, error)
	// Outlines returns the patches that reach into a box, without their data.
	Outlines(ctx context.Context, grid string, within geo.Box) ([]Patch, error)
	// Patches returns those of one tile, in the order that they were loaded.
	Patches(ctx context.Context, grid string, tile int64) ([]Patch, error)
}

// Cell is one position's values from First on, with NaN for none.
type Cell struct {
	geo.Point
	First  int
	Values []float64
}

// Weight is a cell's area beside that of one on the equator.
func Weight(centre geo.Point) float64 { return math.Cos(centre.Latitude * math.Pi / 180) }

// tileCells is the side of a tile.
const tileCells = 20

func (g Grid) band(degrees float64) int64 {
	if g.Step == 0 {
		return 0
	}
	return int64(math.Floor((degrees + 180) / (tileCells * g.Step)))
}

// TileAt returns the tile that holds a cell's centre.
func (g Grid) TileAt(centre geo.Point) int64 {
	return g.band(centre.Latitude)<<32 | g.band(centre.Longitude)
}

// Centre returns the centre of the cell that holds a position, on a grid whose cells have their edges at multiples of its step.
func Centre(p geo.Point, step float64) geo.Point {
	middle := func(degrees, most float64) float64 {
		return min((math.Floor(degrees/step)+0.5)*step, most-step/2)
	}
	return geo.Point{Latitude: middle(p.Latitude, 90), Longitude: middle(p.Longitude, 180)}
}

// OISST names the grid of NOAA's daily analysis.
const OISST = "oisst"
