package storage

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"floatchat/internal/datasync"
)

// Sync implements datasync.Store.
func (s *Store) Sync(ctx context.Context, change func(datasync.Transaction) error) error {
	return s.writeData(ctx, func(tx *transaction) error { return change(tx) })
}

// Selections implements datasync.Store.
func (s *Store) Selections(ctx context.Context) (records []datasync.Record, err error) {
	const text = `SELECT s.id, s.source, s.selection_json, s.indexes_json, s.created, s.synced, coalesce(held.profiles, 0)
FROM selections s LEFT JOIN (
  SELECT selection, count(DISTINCT ` + itemProfile + `) AS profiles FROM selection_items WHERE ` + itemKind + ` <> 0 GROUP BY selection
) held ON held.selection = s.id ORDER BY s.created, s.id`
	var row datasync.Remembered
	var selection, indexes []byte
	var synced time.Time
	targets := []any{&row.ID, &row.Source, &selection, &indexes, (*instant)(&row.Created), (*instant)(&synced), &row.Profiles}
	err = s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, text, nil, targets, func() error {
			record := datasync.Record{Remembered: row}
			if !synced.IsZero() {
				record.Synced = new(synced)
			}
			err := errors.Join(json.Unmarshal(selection, &record.Selection), json.Unmarshal(indexes, &record.Trusted))
			records = append(records, record)
			return err
		})
	})
	return records, err
}

func (t *transaction) PutSelection(ctx context.Context, record datasync.Record) error {
	selection, selectionErr := json.Marshal(record.Selection)
	indexes, indexesErr := json.Marshal(record.Trusted)
	if err := errors.Join(selectionErr, indexesErr, t.RemoveSelection(ctx, record.ID)); err != nil {
		return err
	}
	var synced any
	if record.Synced != nil {
		synced = *record.Synced
	}
	return t.exec(ctx, "INSERT INTO selections VALUES ($1, $2, $3, $4, $5, $6)",
		record.ID, validText(record.Source), string(selection), string(indexes), record.Created, synced)
}

func (t *transaction) RemoveSelection(ctx context.Context, id string) error {
	return t.exec(ctx, "DELETE FROM selections WHERE id = $1", id)
}
