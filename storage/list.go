package storage

import (
	"context"
	"database/sql/driver"
	"fmt"
	"iter"
	"slices"
	"strings"

	"floatchat/internal/argo"
	"floatchat/internal/intent"
	"floatchat/internal/query"
)

func (t *transaction) List(ctx context.Context, sample query.Sample, listing query.Listing, each func(query.Row) error) error {
	c := &compiler{dialect: t.dialect}
	rows, err := c.sample(sample, nil)
	if err != nil {
		return err
	}
	row := query.Row{Values: make([]float64, len(sample.Measures))}
	var p projection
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
	text := p.over(rows) + "\nORDER BY " + c.order(listing) + "id"
	if listing.Limit > 0 {
		text += "\nLIMIT " + c.bind(listing.Limit)
	}
	return t.query(ctx, text, c.args, p.targets, func() error {
		own := row
		own.Values = slices.Clone(row.Values)
		return each(own)
	})
}

// order returns the sort key that comes before the ID, with its comma.
func (c *compiler) order(listing query.Listing) string {
	var key string
	switch {
	case listing.Scattered:
		// Multiplicative hashing, within what 64 bits hold.
		key = "(id % 1000003) * 618031 % 1000003"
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

func (t *transaction) NewScratch(ctx context.Context, measures []query.Measure) (query.Scratch, error) {
	t.scratches++
	scratch := query.Scratch{Table: fmt.Sprintf("computed_%d", t.scratches), Measures: measures}
	columns := []string{"id BIGINT"}
	for i := range measures {
		columns = append(columns, valueColumn(i)+" REAL")
	}
	text := "CREATE TEMPORARY TABLE " + scratch.Table + " (" + strings.Join(columns, ", ") + ")"
	t.record(text, nil)
	return scratch, t.exec(ctx, text)
}

func (t *transaction) Fill(ctx context.Context, scratch query.Scratch, rows iter.Seq2[argo.ID, []float32]) error {
	return interrupted(ctx, t.appendRows(scratch.Table, func(yield func([]driver.Value) bool) {
		var row []driver.Value
		for id, values := range rows {
			if row = appendNumbers(append(row[:0], int64(id)), values); !yield(row) {
				return
			}
		}
	}))
}
