package storage

import (
	"context"
	"database/sql/driver"
	"encoding/binary"
	"maps"
	"slices"
)

// TextDigests implements knowledge.Store.
func (s *Store) TextDigests(ctx context.Context, model string) (map[string]bool, error) {
	digests := map[string]bool{}
	var digest string
	return digests, s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, "SELECT digest FROM text_vectors WHERE model = $1", []any{model}, []any{&digest}, func() error {
			digests[digest] = true
			return nil
		})
	})
}

// TextVectors implements knowledge.Store.
func (s *Store) TextVectors(ctx context.Context, model string) (map[string][]float32, error) {
	vectors := map[string][]float32{}
	var digest string
	var packed []byte
	return vectors, s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, "SELECT digest, vector FROM text_vectors WHERE model = $1", []any{model}, []any{&digest, &packed}, func() error {
			vectors[digest] = unpackVector(packed)
			return nil
		})
	})
}

func unpackVector(packed []byte) []float32 {
	vector := make([]float32, len(packed)/4)
	_, _ = binary.Decode(packed, binary.LittleEndian, vector) // It is sized to fit.
	return vector
}

// ChangeTextVectors implements knowledge.Store.
func (s *Store) ChangeTextVectors(ctx context.Context, drop []string, model string, put map[string][]float32) error {
	digests := slices.Collect(maps.Keys(put))
	return s.write(ctx, func(tx *transaction) error {
		if len(drop) > 0 {
			if err := tx.exec(ctx, "DELETE FROM text_vectors WHERE "+tx.dialect.among("digest", "$1"), drop); err != nil {
				return err
			}
		}
		if len(put) > 0 {
			if err := tx.exec(ctx, "DELETE FROM text_vectors WHERE model = $1 AND "+tx.dialect.among("digest", "$2"), model, digests); err != nil {
				return err
			}
		}
		return tx.appendRows("text_vectors", rowsOf(digests, func(digest string, row []driver.Value) []driver.Value {
			packed, _ := binary.Append(nil, binary.LittleEndian, put[digest]) // A slice of numbers always fits.
			return append(row, model, digest, packed)
		}))
	})
}
