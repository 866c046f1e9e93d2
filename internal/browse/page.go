package browse

import (
	"context"
	"encoding/base64"
	"fmt"
	"strconv"

	"floatchat/internal/fault"
)

// The largest pages.
const (
	MaxPage            = 1000
	MaxMeasurementPage = 10_000
)

// Window asks for the First items that follow the cursor After. An empty After is the start of the list.
type Window struct {
	First int
	After string
}

// Node is an item of a list.
type Node interface{ Cursor() string }

// Page is a part of a list.
type Page[T Node] struct {
	Nodes    []T
	PageInfo PageInfo
	count    func(context.Context) (int, error)
}

// PageInfo says where a page lies in its list. A cursor is empty when there is none.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       string
}

// Edge is an item with its cursor.
type Edge[T Node] struct {
	Node   T
	Cursor string
}

// newPage takes the items that follow the window's cursor. One more than it asks for shows that a next page exists.
func newPage[T Node](items []T, window Window, count func(context.Context) (int, error)) *Page[T] {
	page := &Page[T]{
		Nodes:    items[:min(len(items), window.First)],
		PageInfo: PageInfo{HasNextPage: len(items) > window.First, HasPreviousPage: window.After != "", EndCursor: window.After},
		count:    count,
	}
	if n := len(page.Nodes); n > 0 {
		page.PageInfo.StartCursor, page.PageInfo.EndCursor = page.Nodes[0].Cursor(), page.Nodes[n-1].Cursor()
	}
	return page
}

func counted(total int) func(context.Context) (int, error) {
	return func(context.Context) (int, error) { return total, nil }
}

// TotalCount returns the length of the whole list, which may take a call to storage.
func (p *Page[T]) TotalCount(ctx context.Context) (int, error) { return p.count(ctx) }

// MapPage returns the same page with each item wrapped.
func MapPage[T, U Node](page *Page[T], wrap func(T) U) *Page[U] {
	nodes := make([]U, len(page.Nodes))
	for i, node := range page.Nodes {
		nodes[i] = wrap(node)
	}
	return &Page[U]{Nodes: nodes, PageInfo: page.PageInfo, count: page.count}
}

// list is a kind of item, which a cursor names so that it cannot be used with another.
type list string

const (
	floatList       list = "floats"
	profileList     list = "profiles"
	measurementList list = "measurements"
)

// position is an item's sort key rather than its offset, so an ingest between two pages loses and repeats nothing.
// The zero position comes before every item.
type position struct {
	key int64 // a float's number or a profile's ID
	// sensor and level place a measurement in its profile, whatever the filter.
	sensor, level int
}

func (l list) cursor(p position) string {
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%s %d %d %d", l, p.key, p.sensor, p.level))
}

// start checks a window, and returns the position after which its page starts.
func (l list) start(window Window) (position, error) {
	largest := MaxPage
	if l == measurementList {
		largest = MaxMeasurementPage
	}
	if window.First < 0 || window.First > largest {
		return position{}, fault.Invalid("A page holds 0 to %d %s, not %d.", largest, l, window.First).
			Suggest("Ask for the next page by passing pageInfo.endCursor as after.")
	}
	var p position
	if window.After == "" {
		return p, nil
	}
	text, err := base64.RawURLEncoding.DecodeString(window.After)
	if err == nil {
		_, err = fmt.Sscanf(string(text), string(l)+" %d %d %d", &p.key, &p.sensor, &p.level)
	}
	if err != nil || p.key <= 0 {
		return p, fault.Invalid("%.40q is not a cursor from a list of %s.", window.After, l)
	}
	return p, nil
}

// Cursor returns the float's place in any list of floats.
func (f Float) Cursor() string {
	number, _ := strconv.ParseInt(f.WMO, 10, 64) // a stored number is valid
	return floatList.cursor(position{key: number})
}

// Cursor returns the profile's place in any list of profiles.
func (p Profile) Cursor() string { return profileList.cursor(position{key: int64(p.Key.ID())}) }

// Cursor returns the measurement's place in any list of measurements.
func (m Measurement) Cursor() string { return measurementList.cursor(m.position) }
