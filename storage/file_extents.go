package storage

import (
	"context"
	"database/sql/driver"
	"maps"
	"math"
	"slices"

	"floatchat/internal/ingest"
)

// putExtents adds those of the files whose content is new. Rebuild drops those whose files are gone.
func (t *transaction) putExtents(ctx context.Context, files []ingest.FileResult) error {
	fresh := map[string][]ingest.Extent{}
	for _, file := range files {
		if len(file.Extents) > 0 {
			fresh[file.Checksum] = file.Extents
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	var checksum string
	text := "SELECT DISTINCT checksum FROM file_extents WHERE " + t.dialect.among("checksum", "$1")
	err := t.query(ctx, text, []any{slices.Collect(maps.Keys(fresh))}, []any{&checksum}, func() error {
		delete(fresh, checksum)
		return nil
	})
	if err != nil {
		return err
	}
	return t.appendRows("file_extents", func(yield func([]driver.Value) bool) {
		for checksum, extents := range fresh {
			for _, e := range extents {
				var west, south, east, north driver.Value
				if e.Box != nil {
					west, south, east, north = e.Box.West, e.Box.South, e.Box.East, e.Box.North
				}
				if !yield([]driver.Value{
					checksum, wmoNumber(e.Float), validText(e.DataCentre), e.Profiles, nullIfZero(e.First), nullIfZero(e.Last),
					west, south, east, north, pressureBound(e.MinPressure), pressureBound(e.MaxPressure),
				}) {
					return
				}
			}
		}
	})
}

// pressureBound drops the digits that a file's 32-bit value gains in 64 bits.
func pressureBound(decibars float64) driver.Value { return nullIfNaN(math.Round(decibars*1000) / 1000) }
