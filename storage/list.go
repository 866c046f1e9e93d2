package storage

import (
	"cmp"
	"context"
	"database/sql/driver"
	"slices"
	"strings"

	"floatchat/internal/intent"
	"floatchat/internal/query"
)

func (q questions) List(ctx context.Context, sample query.Sample, listing query.Listing, each func(query.Row) error) error {
	c := &compiler{dialect: q.dialect}
	row := query.Row{Values: make([]float64, len(sample.Measures))}
	var p projection
	var rows, scored string
	var err error
	if rank := listing.Rank; rank == nil {
		rows, err = c.sample(sample, nil)
	} else {
		rows, err = c.ranked(sample, *rank)
		scored = "\nWHERE score IS NOT NULL AND id <> " + c.bind(int64(rank.Except))
		p.add("score", &row.Score)
	}
	if err != nil {
		return err
	}
	p.add("id", &row.ID)
	p.add("time", &row.Time)
	p.add("latitude", &row.Latitude)
	p.add("longitude", &row.Longitude)
	p.add("estimated", &row.Estimated)
	p.add("sea", &row.Sea)
	p.add("data_mode", (*letter)(&row.Mode))
	for i := range row.Values {
		p.addNumber(valueColumn(i), &row.Values[i])
	}
	text := p.over(rows) + scored + "\nORDER BY " + c.order(listing) + "id"
	if listing.Limit > 0 {
		text += "\nLIMIT " + c.bind(listing.Limit)
	}
	return q.run(ctx, c, text, p.targets, func() error {
		own := row
		own.Values = slices.Clone(row.Values)
		return each(own)
	})
}

// order returns the sort key that comes before the ID, with its comma.
func (c *compiler) order(listing query.Listing) string {
	var key string
	switch {
	case listing.Rank != nil:
		key, listing.Descending = "score", !listing.Rank.Nearest
	case listing.Scattered:
		key = scrambled("id")
	case listing.By == intent.OrderByValue:
		key = valueColumn(listing.Measure)
	case listing.By == intent.OrderByDistance:
		key = c.distanceKm("", listing.From)
	case listing.By == intent.OrderByTime:
		key = "time"
	case listing.By == intent.OrderByLatitude:
		key = "latitude"
	case listing.By == intent.OrderByLongitude:
		key = "longitude"
	default:
		return ""
	}
	if listing.Descending {
		key += " DESC"
	}
	return key + " NULLS LAST, "
}

// runCompiled is query for a compiled statement, whose computed tables it loads first.
func (t *transaction) runCompiled(ctx context.Context, c *compiler, text string, targets []any, each func() error) error {
	for _, scratch := range c.scratches {
		if err := t.load(ctx, scratch); err != nil {
			return err
		}
	}
	return t.query(ctx, text, c.args, targets, each)
}

func (t *transaction) load(ctx context.Context, scratch query.Scratch) error {
	if slices.Contains(t.scratches, scratch.Table) {
		return nil
	}
	width, columns := len(scratch.Measures), []string{"id BIGINT"}
	for i := range width {
		columns = append(columns, valueColumn(i)+" REAL")
	}
	text := "CREATE TEMPORARY TABLE " + scratch.Table + " (" + strings.Join(columns, ", ") + ")"
	t.record(text, nil)
	if err := t.exec(ctx, text); err != nil {
		return err
	}
	err := t.appendRows(scratch.Table, func(yield func([]driver.Value) bool) {
		var row []driver.Value
		for i, id := range scratch.IDs {
			if row = appendNumbers(append(row[:0], int64(id)), scratch.Values[i*width:(i+1)*width]); ctx.Err() != nil || !yield(row) {
				return
			}
		}
	})
	if err = cmp.Or(ctx.Err(), err); err == nil {
		err = t.engine.loaded(ctx, t, scratch.Table)
	}
	if err == nil {
		t.scratches = append(t.scratches, scratch.Table)
	}
	return err
}
