package inventory

import (
	"context"
	"path"
	"slices"
	"time"

	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/grid"
	"floatchat/internal/heatwave"
	"floatchat/internal/ocean"
	"floatchat/internal/slicex"
)

// GridStore holds daily SST and the atlas.
type GridStore interface {
	Grids(ctx context.Context) ([]grid.Holding, error)
	RemoveGrids(ctx context.Context, names []string) error
}

// LoadedGrid is what is loaded of one record of SST, or of one variable and period of the atlas.
type LoadedGrid struct {
	Name        string    `json:"name"`
	Kind        grid.Kind `json:"kind"`
	Title       string    `json:"title"`
	StepDegrees float64   `json:"stepDegrees"`
	Bounds      geo.Box   `json:"bounds"`
	// FirstDay and LastDay are set for SST, and Top and Bottom, in metres, for the atlas.
	FirstDay *time.Time `json:"firstDay"`
	LastDay  *time.Time `json:"lastDay"`
	Top      *float64   `json:"top"`
	Bottom   *float64   `json:"bottom"`
	Bytes    float64    `json:"bytes"`
}

// Grids lists the loaded grids by name.
func (i *Inventory) Grids(ctx context.Context) ([]LoadedGrid, error) {
	holdings, err := i.store.Grids(ctx)
	return slicex.Map(holdings, func(h grid.Holding) LoadedGrid {
		g := LoadedGrid{Name: h.Name, Kind: h.Kind, Title: h.Title, StepDegrees: h.Step, Bounds: h.Bounds, Bytes: float64(h.Bytes)}
		if h.Kind == grid.SST {
			g.FirstDay, g.LastDay = new(heatwave.Day(h.First).Time()), new(heatwave.Day(h.Last).Time())
		} else {
			g.Top, g.Bottom = new(ocean.StandardDepths[h.First]), new(ocean.StandardDepths[h.Last])
		}
		return g
	}), err
}

// RemoveGrids removes the grids that match some names, in which * stands for anything, and returns them.
// A name that matches none gives DATA_NOT_FOUND, and nothing is then removed.
func (i *Inventory) RemoveGrids(ctx context.Context, names []string) ([]LoadedGrid, error) {
	grids, err := i.Grids(ctx)
	if err != nil {
		return nil, err
	}
	matches := func(name string, g LoadedGrid) bool { matched, _ := path.Match(name, g.Name); return matched }
	for _, name := range names {
		if !slices.ContainsFunc(grids, func(g LoadedGrid) bool { return matches(name, g) }) {
			return nil, fault.New(fault.DataNotFound, "No loaded grid is named %.80q.", name).Suggest("“floatchat grids” lists them.")
		}
	}
	grids = slices.DeleteFunc(grids, func(g LoadedGrid) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return matches(name, g) })
	})
	if len(grids) == 0 {
		return nil, nil
	}
	return grids, i.store.RemoveGrids(ctx, slicex.Map(grids, func(g LoadedGrid) string { return g.Name }))
}
