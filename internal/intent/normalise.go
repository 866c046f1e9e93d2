package intent

import (
	"cmp"
	"slices"
	"strings"

	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/ocean"
)

// normalise returns a copy of a valid Intent that shares no memory that Resolve writes to,
// with one spelling for each thing and no repeats.
func normalise(in Intent) Intent {
	in.Variables, in.OtherStatistics = distinct(in.Variables), distinct(in.OtherStatistics)
	if in.Order != nil {
		order := *in.Order
		if order.By != OrderByValue && order.By != OrderByChange { // Only these rank by a value.
			order.Variable, order.Statistic = "", ""
		}
		in.Order, in.Statistic = &order, cmp.Or(in.Statistic, order.Statistic)
	}
	if in.Statistic == "" && len(in.OtherStatistics) > 0 {
		in.Statistic = Mean
	}
	in.OtherStatistics = slices.DeleteFunc(in.OtherStatistics, func(s Statistic) bool { return s == in.Statistic })
	in.Places, in.Periods, in.Depths = mapped(in.Places, normalPlace), slices.Clone(in.Periods), mapped(in.Depths, normalDepth)
	in.Months, in.Floats, in.Sensors = distinct(in.Months), distinct(in.Floats), distinct(in.Sensors)
	in.DataModes, in.Flags, in.GroupBy = distinct(in.DataModes), distinct(in.Flags), distinct(in.GroupBy)
	if i := slices.Index(in.GroupBy, ByOcean); i >= 0 && !in.GroupedBy(ByRegion) && len(in.GroupBy) < MaxGroupings {
		in.GroupBy = slices.Insert(in.GroupBy, i, ByRegion) // An ocean is a region.
	}
	in.Institutions = distinct(mapped(in.Institutions, catalog.DataCentreName))
	in.PlatformTypes = distinct(mapped(in.PlatformTypes, strings.ToUpper))
	in.Conditions = mapped(in.Conditions, func(c Condition) Condition {
		if c.Depth != nil {
			c.Depth = new(normalDepth(*c.Depth))
		}
		return c
	})
	if in.Exclude != nil {
		exclude := *in.Exclude
		exclude.Places = mapped(exclude.Places, normalPlace)
		exclude.Institutions = mapped(exclude.Institutions, catalog.DataCentreName)
		exclude.PlatformTypes = mapped(exclude.PlatformTypes, strings.ToUpper)
		in.Exclude = &exclude
	}
	return in
}

func normalPlace(place Place) Place {
	if place.Box != nil {
		box := *place.Box
		if box.East-box.West >= 360 {
			box.West, box.East = -180, 180
		}
		box.West, box.East = geo.WrapLongitude(box.West), geo.WrapLongitude(box.East)
		place.Box = &box
	}
	if place.Near != nil {
		near := *place.Near
		near.Longitude = geo.WrapLongitude(near.Longitude)
		place.Near = &near
	}
	return place
}

func normalDepth(depth Depth) Depth {
	depth.Unit = cmp.Or(depth.Unit, ocean.Metres)
	return depth
}

func mapped[T any](items []T, change func(T) T) []T {
	var changed []T
	for _, item := range items {
		changed = append(changed, change(item))
	}
	return changed
}

// distinct returns the first of each item, in order.
func distinct[T comparable](items []T) []T {
	var kept []T
	seen := make(map[T]bool, len(items))
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}
