// Package odbtest is a stand-in for the Ocean Data Bank, written from its specs and documents. Its values are made up.
// Like the service, it shortens a long request without a word, and reads longitudes of opposite sign as crossing 0°.
package odbtest

import (
	"cmp"
	"encoding/json"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"floatchat/internal/ocean"
)

// Bank serves /api/mhw and /api/woa23.
type Bank struct {
	// Newest is the last month that is published.
	Newest time.Time
	// Level gives a cell's heatwave level, and false on land. Its anomaly is half of that, and its SST 20 more.
	Level func(latitude, longitude float64, month time.Time) (int, bool)
	// Value gives the atlas's value, and NaN on land.
	Value    func(parameter string, period int, latitude, longitude, depth float64) float64
	Requests atomic.Int64
}

type row = map[string]any

func (b *Bank) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.Requests.Add(1)
	reply := func(status int, body any) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // The client may have left.
	}
	q := r.URL.Query()
	rows, allowed, none := b.heatwaves, "lon0 lat0 lon1 lat1 start end append", http.StatusBadRequest
	if r.URL.Path == "/api/woa23" {
		rows, allowed, none = b.atlas, "lon0 lat0 lon1 lat1 dep0 dep1 grid append parameter time_period", http.StatusNotFound
	} else if r.URL.Path != "/api/mhw" {
		reply(http.StatusNotFound, row{"detail": "Not Found"})
		return
	}
	valid := q.Has("lon0") && q.Has("lat0")
	for name := range q {
		valid = valid && slices.Contains(strings.Fields(allowed), name) && allows(name, q.Get(name))
	}
	if !valid {
		reply(http.StatusUnprocessableEntity, row{"detail": []row{{"msg": "invalid parameters"}}})
	} else if found := rows(q); len(found) == 0 {
		reply(none, row{"detail": "No data available for the given parameters."})
	} else {
		reply(http.StatusOK, found)
	}
}

// allows checks a parameter's type and range.
func allows(name, value string) bool {
	degrees, notNumber := strconv.ParseFloat(value, 64)
	switch name {
	case "lon0", "lon1":
		return notNumber == nil && math.Abs(degrees) <= 180
	case "lat0", "lat1":
		return notNumber == nil && math.Abs(degrees) <= 90
	case "dep0", "dep1":
		return notNumber == nil
	case "grid":
		return value == "1" || value == "0.25"
	case "start", "end":
		day, err := time.Parse(time.DateOnly, value)
		return err == nil && day.Year() >= 1982
	}
	return value != ""
}

func number(q url.Values, name string, fallback float64) float64 {
	if value, err := strconv.ParseFloat(q.Get(name), 64); err == nil {
		return value
	}
	return fallback
}

// edges returns the lower edges of the cells that hold two coordinates, in order.
func edges(q url.Values, axis string, step float64) (low, high float64) {
	a := number(q, axis+"0", 0)
	b := number(q, axis+"1", a)
	return math.Floor(min(a, b)/step) * step, math.Floor(max(a, b)/step) * step
}

func (b *Bank) heatwaves(q url.Values) (rows []row) {
	const step = 0.25
	west, east := edges(q, "lon", step)
	south, north := edges(q, "lat", step)
	start, _ := time.Parse(time.DateOnly, cmp.Or(q.Get("start"), "1982-01-01"))
	end, _ := time.Parse(time.DateOnly, cmp.Or(q.Get("end"), b.Newest.Format(time.DateOnly)))
	days := 3650
	switch area := (east - west) * (north - south); {
	case west == east && south == north:
		days = 1 << 16
	case area > 8100:
		days = 28
	case area > 100:
		days = 365
	}
	for month := start; !month.After(end) && !month.After(b.Newest) && month.Before(start.AddDate(0, 0, days)); month = month.AddDate(0, 1, 0) {
		for latitude := south + step/2; latitude < max(north, south+step); latitude += step {
			for longitude := west + step/2; longitude < max(east, west+step); longitude += step {
				fields, r := row{"level": 0}, row{"lon": longitude, "lat": latitude, "date": month.Format(time.DateOnly)}
				if level, sea := b.Level(latitude, longitude, month); sea {
					fields = row{"level": level, "sst_anomaly": float64(level) / 2, "sst": 20 + float64(level)/2}
				}
				for name := range strings.SplitSeq(cmp.Or(q.Get("append"), "level"), ",") {
					r[name] = fields[name]
				}
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func (b *Bank) atlas(q url.Values) (rows []row) {
	step, period, parameter := number(q, "grid", 1), int(number(q, "time_period", 0)), cmp.Or(q.Get("parameter"), "temperature")
	west, east := edges(q, "lon", step)
	south, north := edges(q, "lat", step)
	column := strings.TrimSuffix(parameter+"_"+cmp.Or(q.Get("append"), "mn"), "_mn")
	for _, depth := range ocean.StandardDepths {
		if depth < number(q, "dep0", 0) || depth > number(q, "dep1", 5500) {
			continue
		}
		for latitude := south + step/2; latitude < north+step; latitude += step {
			for longitude := west + step/2; longitude < east+step; longitude += step {
				r := row{"lon": longitude, "lat": latitude, "depth": depth, "time_period": strconv.Itoa(period), column: nil}
				if value := b.Value(parameter, period, latitude, longitude, depth); !math.IsNaN(value) {
					r[column] = value
				}
				rows = append(rows, r)
			}
		}
	}
	return rows
}
