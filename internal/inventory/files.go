package inventory

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"math"
	"time"

	"floatchat/internal/browse"
	"floatchat/internal/catalog"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/ocean/teos10"
)

// File is the record of the last reading of one source.
type File struct {
	Source   string         `json:"source"`
	Checksum string         `json:"checksum,omitempty"`
	Bytes    int64          `json:"bytes"`
	Outcome  ingest.Outcome `json:"outcome"`
	Reason   string         `json:"reason,omitempty"`
	Profiles int            `json:"profiles"`
	LoadedAt time.Time      `json:"loadedAt"`
	Extents  []FileExtent   `json:"extents"`
}

// FileExtent bounds what a file holds of one float. A bound that the file does not give is nil.
type FileExtent struct {
	Float       string     `json:"float"`
	Institution string     `json:"institution,omitempty"`
	Profiles    int        `json:"profiles"`
	First       *time.Time `json:"first"`
	Last        *time.Time `json:"last"`
	Box         *geo.Box   `json:"box"`
	MinPressure *float64   `json:"minPressure"`
	MaxPressure *float64   `json:"maxPressure"`
}

// FileFilter is a search as a user gives it. The fields that are set all apply.
type FileFilter struct {
	Source       string         `json:"source,omitempty"`
	Checksum     string         `json:"checksum,omitempty"`
	Outcome      ingest.Outcome `json:"outcome,omitempty"`
	Floats       []string       `json:"floats,omitempty"`
	Institutions []string       `json:"institutions,omitempty"`
	Region       string         `json:"region,omitempty"`
	Box          *geo.Box       `json:"box,omitempty"`
	Period       *intent.Period `json:"period,omitempty"`
	Depth        *intent.Depth  `json:"depth,omitempty"`
}

// Search is a checked filter. A file passes when one of its extents meets every bound.
type Search struct {
	// Source and Checksum are parts of the file's, in any case.
	Source, Checksum string
	Outcome          ingest.Outcome
	// Floats also finds a file without extents, such as a damaged one, whose source holds the number.
	Floats      []string
	DataCentres []string
	Boxes       []geo.Box
	Period      intent.Period
	// Pressures is the least and the greatest, or nil.
	Pressures *[2]float64
}

// Position is a file's place in the order: the latest read first, and then by source.
type Position struct {
	LoadedAt time.Time
	Source   string
}

// FileConnection is a page of files.
type FileConnection struct {
	Nodes      []File
	PageInfo   browse.PageInfo
	TotalCount int
}

func (f File) cursor() string {
	encoded, _ := json.Marshal(Position{f.LoadedAt, f.Source}) // A stored time is within JSON's years.
	return base64.RawURLEncoding.EncodeToString(encoded)
}

func positionOf(cursor string) (after *Position, err error) {
	if cursor == "" {
		return nil, nil
	}
	encoded, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || json.Unmarshal(encoded, &after) != nil || after == nil {
		return nil, fault.Invalid("%.40q is not a cursor from a list of files.", cursor)
	}
	return after, nil
}

// Files searches the file index.
func (v *Inventory) Files(ctx context.Context, filter FileFilter, window browse.Window) (*FileConnection, error) {
	if window.First < 0 || window.First > browse.MaxPage {
		return nil, fault.Invalid("A page holds 0 to %d files, not %d.", browse.MaxPage, window.First)
	}
	after, err := positionOf(window.After)
	if err != nil {
		return nil, err
	}
	search, err := v.search(filter)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	files, total, err := v.store.SearchFiles(ctx, search, after, window.First+1)
	page := &FileConnection{
		Nodes: files[:min(len(files), window.First)], TotalCount: total,
		PageInfo: browse.PageInfo{HasNextPage: len(files) > window.First, HasPreviousPage: after != nil, EndCursor: window.After},
	}
	if n := len(page.Nodes); n > 0 {
		page.PageInfo.StartCursor, page.PageInfo.EndCursor = page.Nodes[0].cursor(), page.Nodes[n-1].cursor()
	}
	return page, err
}

func (v *Inventory) search(f FileFilter) (Search, error) {
	s := Search{Source: f.Source, Checksum: f.Checksum, Outcome: f.Outcome, Floats: f.Floats}
	asIntent := intent.Intent{Subject: intent.Profiles, Floats: f.Floats, Institutions: f.Institutions}
	if f.Box != nil {
		asIntent.Places, s.Boxes = []intent.Place{{Box: f.Box}}, []geo.Box{*f.Box}
	}
	if f.Period != nil {
		asIntent.Periods, s.Period = []intent.Period{*f.Period}, *f.Period
	}
	if f.Depth != nil {
		asIntent.Depths, s.Pressures = []intent.Depth{*f.Depth}, pressures(*f.Depth)
	}
	if err := intent.Validate(asIntent); err != nil {
		return s, err
	}
	if len(s.Period.Months) > 0 {
		return s, fault.Invalid("Files are searched by their first and last times, so the period cannot name months.")
	}
	for _, name := range f.Institutions {
		centre, _ := catalog.FindDataCentre(name) // Validate has found it.
		s.DataCentres = append(s.DataCentres, centre.Code)
	}
	if f.Region != "" {
		region, found := v.places.Region(f.Region)
		if !found {
			return s, fault.Invalid("There is no region named %.100q.", f.Region).Suggest(`Name a sea or ocean, such as "Arabian Sea", or give a box.`)
		}
		s.Boxes = append(s.Boxes, region.Bounds)
	}
	return s, nil
}

// pressures widens a depth in metres to the pressures that it has anywhere from the equator to the poles.
func pressures(depth intent.Depth) *[2]float64 {
	bounds := [2]float64{depth.Min, math.MaxFloat32}
	if depth.Unit != ocean.Decibars {
		bounds[0] = teos10.Pressure(depth.Min, 0)
	}
	if depth.Max != nil {
		if bounds[1] = *depth.Max; depth.Unit != ocean.Decibars {
			bounds[1] = teos10.Pressure(*depth.Max, 90)
		}
	}
	return &bounds
}
