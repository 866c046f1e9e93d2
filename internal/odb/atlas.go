package odb

import (
	"context"
	"net/url"
	"slices"
	"strconv"

	"floatchat/internal/atlas"
	"floatchat/internal/geo"
	"floatchat/internal/ocean"
)

// Atlas returns a sheet's column in each sea cell that a box touches, from the standard depth at or above top to that at or below bottom.
// sheets is how many the caller will ask for, which share the limit on rows.
func (c *Client) Atlas(ctx context.Context, sheet atlas.Sheet, box geo.Box, top, bottom float64, sheets int) (map[geo.Point]atlas.Column, error) {
	depths := ocean.StandardDepths
	first, exact := slices.BinarySearch(depths, top)
	if !exact {
		first--
	}
	last, _ := slices.BinarySearch(depths, bottom)
	last = min(last, len(depths)-1)
	parameter, rows := sheet.Variable.Entry().Parameter, 0.0
	var requests []url.Values
	pieces := sides(box, sheet.Step)
	for _, piece := range pieces {
		rows += area(piece) / (sheet.Step * sheet.Step) * float64((last-first+1)*sheets)
		// The service takes the cells that hold the corners, so these are centres.
		half := sheet.Step / 2
		query := boxQuery(geo.Box{West: piece.West + half, South: piece.South + half, East: piece.East - half, North: piece.North - half})
		for name, value := range map[string]string{
			"dep0": decimal(depths[first]), "dep1": decimal(depths[last]), "grid": decimal(sheet.Step),
			"parameter": parameter, "append": sheet.Field.Code(), "time_period": strconv.Itoa(int(sheet.Period)),
		} {
			query.Set(name, value)
		}
		requests = append(requests, query)
	}
	if rows > MaxRows {
		return nil, tooMany(rows, "Can the place be smaller, or the depths fewer?")
	}
	if sheet.Field != atlas.Observed {
		parameter += "_" + sheet.Field.Code()
	}
	type reading struct {
		at    geo.Point
		level int
		value float64
	}
	readings, err := fetch(ctx, c, "api/woa23", requests, func(request int, row map[string]any) (reading, bool, error) {
		number := func(name string) float64 { value, _ := row[name].(float64); return value }
		p, level := geo.Point{Latitude: number("lat"), Longitude: number("lon")}, slices.Index(depths, number("depth"))
		value, given := row[parameter].(float64)
		return reading{p, level, value}, given && level >= 0 && level <= last && pieces[request].Contains(p.Latitude, p.Longitude), nil
	})
	columns := map[geo.Point]atlas.Column{}
	for _, r := range readings {
		if columns[r.at] == nil {
			columns[r.at] = slices.Clone(atlas.NewColumn()[:last+1])
		}
		columns[r.at][r.level] = r.value
	}
	return columns, err
}
