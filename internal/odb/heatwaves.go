package odb

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"floatchat/internal/geo"
)

const (
	// HeatwaveStep is the side of the heatwave API's cells, in degrees.
	HeatwaveStep = 0.25
	// Ice is the level of a month under sea ice.
	Ice = -1
	// The service shortens a request to ten years of 365 days, to one year over smallArea square degrees, and to one
	// month over largeArea. Areas here stay just under those, since it measures them between corners of its own.
	smallArea, largeArea = 95, 8000
	smallMonths          = 120
	mediumMonths         = 12
)

// FirstMonth opens the heatwave record.
var FirstMonth = time.Date(1982, 1, 1, 0, 0, 0, 0, time.UTC)

// Month is one cell in one month.
type Month struct {
	geo.Point
	Month time.Time
	// Level is 0 for no heatwave, 1 to 4 for the categories, or Ice.
	Level        int
	SST, Anomaly float64
}

// Heatwaves returns the sea cells that a box touches, in each month from first to last that is published.
func (c *Client) Heatwaves(ctx context.Context, box geo.Box, first, last time.Time) ([]Month, error) {
	months := 12*(last.Year()-first.Year()) + int(last.Month()-first.Month()) + 1
	var requests []url.Values
	var pieces []geo.Box
	var rows float64
	for _, side := range sides(box, HeatwaveStep) {
		rows += area(side) / (HeatwaveStep * HeatwaveStep) * float64(months)
		for _, piece := range halved(side) {
			length := smallMonths
			if area(piece) > smallArea {
				length = mediumMonths
			}
			for from := 0; from < months; from += length {
				query := boxQuery(piece)
				query.Set("start", first.AddDate(0, from, 0).Format(time.DateOnly))
				query.Set("end", first.AddDate(0, min(from+length, months)-1, 0).Format(time.DateOnly))
				query.Set("append", "level,sst,sst_anomaly")
				requests, pieces = append(requests, query), append(pieces, piece)
			}
		}
	}
	if rows > MaxRows {
		return nil, tooMany(rows, "Can the place be smaller, or the period shorter?")
	}
	type row struct {
		Lon, Lat   float64
		Date       string
		Level, SST *float64
		Anomaly    *float64 `json:"sst_anomaly"`
	}
	return fetch(ctx, c, "api/mhw", requests, func(request int, r row) (Month, bool, error) {
		month, err := time.Parse(time.DateOnly, r.Date)
		if err != nil {
			return Month{}, false, fmt.Errorf("it gave %.40q as a date", r.Date)
		}
		// Land has a level too, but no temperature.
		if r.Level == nil || r.SST == nil || r.Anomaly == nil || !pieces[request].Contains(r.Lat, r.Lon) || month.Before(first) || month.After(last) {
			return Month{}, false, nil
		}
		return Month{geo.Point{Latitude: r.Lat, Longitude: r.Lon}, month, int(*r.Level), *r.SST, *r.Anomaly}, true, nil
	})
}

// halved cuts a box of whole cells until no piece is large. A piece that ends at 0° reads as crossing it, which is harmless.
func halved(box geo.Box) []geo.Box {
	if area(box) <= largeArea {
		return []geo.Box{box}
	}
	south, north := box, box
	south.North = float64(int((box.South + box.North) / 2))
	north.South = south.North
	return append(halved(south), halved(north)...)
}
