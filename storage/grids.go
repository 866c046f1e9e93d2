package storage

import (
	"context"
	"database/sql/driver"
	"slices"

	"floatchat/internal/geo"
	"floatchat/internal/grid"
)

// PutGrids implements ingest.Transaction.
func (t *transaction) PutGrids(ctx context.Context, parts []grid.Part) error {
	if len(parts) == 0 {
		return nil
	}
	t.change.Grids = true // An anomaly anywhere may have a new baseline.
	type placed struct {
		name  string
		order int64
		grid.Patch
	}
	orders, err := numbersOf[int64](ctx, t, "SELECT coalesce(max(load_order), 0) FROM grid_patches")
	if err != nil {
		return err
	}
	var patches []placed
	var keys []int64
	grids, latest := map[string]grid.Grid{}, map[int64]int64{}
	for i, part := range parts {
		grids[part.Name] = part.Grid
		for _, patch := range part.Patches {
			order := orders[0] + 1 + int64(i)
			patches, keys, latest[patch.Key] = append(patches, placed{part.Name, order, patch}), append(keys, patch.Key), order
		}
	}
	for _, g := range grids {
		const add = "INSERT INTO grids SELECT CAST($1 AS VARCHAR), CAST($2 AS VARCHAR), CAST($3 AS VARCHAR), CAST($4 AS DOUBLE PRECISION) WHERE NOT EXISTS (SELECT 1 FROM grids WHERE name = $1)"
		if err := t.exec(ctx, add, g.Name, string(g.Kind), g.Title, g.Step); err != nil {
			return err
		}
	}
	if err := t.exec(ctx, "DELETE FROM grid_patches WHERE "+t.dialect.among("patch_key", "$1"), keys); err != nil {
		return err
	}
	patches = slices.DeleteFunc(patches, func(p placed) bool { return latest[p.Key] != p.order })
	return t.appendRows("grid_patches", rowsOf(patches, func(p placed, row []driver.Value) []driver.Value {
		b := p.Bounds
		return append(row, p.name, p.Tile, p.Key, p.order, b.West, b.South, b.East, b.North, int32(p.First), int32(p.Count), int32(p.Filled), int32(len(p.Data)), p.Data)
	}))
}

// Grids returns what is loaded of each grid.
func (s *Store) Grids(ctx context.Context) (holdings []grid.Holding, err error) {
	err = s.read(ctx, func(tx *transaction) error {
		holdings, err = tx.Grids(ctx)
		return err
	})
	return holdings, err
}

// RemoveGrids removes the grids of those names.
func (s *Store) RemoveGrids(ctx context.Context, names []string) error {
	return s.writeData(ctx, func(tx *transaction) error {
		tx.change.Grids = true
		if err := tx.exec(ctx, "DELETE FROM grid_patches WHERE "+tx.dialect.among("grid", "$1"), names); err != nil {
			return err
		}
		return tx.exec(ctx, "DELETE FROM grids WHERE "+tx.dialect.among("name", "$1"), names)
	})
}

func (t *transaction) Grids(ctx context.Context) (holdings []grid.Holding, err error) {
	const text = `SELECT g.name, g.kind, g.title, g.step, min(p.west), min(p.south), max(p.east), max(p.north),
  min(p.first_step), max(p.first_step + p.steps - 1), CAST(sum(p.bytes) AS BIGINT)
FROM grid_patches p JOIN grids g ON g.name = p.grid
GROUP BY g.name, g.kind, g.title, g.step ORDER BY g.name`
	var h grid.Holding
	b := &h.Bounds
	err = t.query(ctx, text, nil, []any{&h.Name, &h.Kind, &h.Title, &h.Step, &b.West, &b.South, &b.East, &b.North, &h.First, &h.Last, &h.Bytes}, func() error {
		holdings = append(holdings, h)
		return nil
	})
	return holdings, err
}

func (t *transaction) Outlines(ctx context.Context, name string, within geo.Box) (patches []grid.Patch, err error) {
	longitudes := "east >= $4 AND west <= $5"
	if within.West > within.East {
		longitudes = "(east >= $4 OR west <= $5)"
	}
	text := "SELECT tile, west, south, east, north, first_step, steps, filled FROM grid_patches WHERE grid = $1 AND north >= $2 AND south <= $3 AND " + longitudes
	var p grid.Patch
	b := &p.Bounds
	args := []any{name, within.South, within.North, within.West, within.East}
	err = t.query(ctx, text, args, []any{&p.Tile, &b.West, &b.South, &b.East, &b.North, &p.First, &p.Count, &p.Filled}, func() error {
		patches = append(patches, p)
		return nil
	})
	return patches, err
}

func (t *transaction) Patches(ctx context.Context, name string, tile int64) (patches []grid.Patch, err error) {
	const text = "SELECT first_step, steps, data FROM grid_patches WHERE grid = $1 AND tile = $2 ORDER BY load_order"
	p := grid.Patch{Tile: tile}
	err = t.query(ctx, text, []any{name, tile}, []any{&p.First, &p.Count, &p.Data}, func() error {
		patches = append(patches, p)
		return nil
	})
	return patches, err
}

func (v *view) Grids(ctx context.Context) ([]grid.Holding, error) {
	return inLane(ctx, v, func(t *transaction) ([]grid.Holding, error) { return t.Grids(ctx) })
}

func (v *view) Outlines(ctx context.Context, name string, within geo.Box) ([]grid.Patch, error) {
	return inLane(ctx, v, func(t *transaction) ([]grid.Patch, error) { return t.Outlines(ctx, name, within) })
}

func (v *view) Patches(ctx context.Context, name string, tile int64) ([]grid.Patch, error) {
	return inLane(ctx, v, func(t *transaction) ([]grid.Patch, error) { return t.Patches(ctx, name, tile) })
}
