package storage

import (
	"context"
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"

	"floatchat/internal/knowledge"
)

// Documents implements knowledge.Store.
func (s *Store) Documents(ctx context.Context) (documents []*knowledge.Document, err error) {
	var encoded []byte
	err = s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, "SELECT document_json FROM documents ORDER BY collection, id", nil, []any{&encoded}, func() error {
			documents = append(documents, new(knowledge.Document))
			return json.Unmarshal(encoded, documents[len(documents)-1])
		})
	})
	return documents, err
}

// ChangeDocuments implements knowledge.Store.
func (s *Store) ChangeDocuments(ctx context.Context, remove []knowledge.Key, put []*knowledge.Document) error {
	ids := map[string][]string{}
	for _, key := range remove {
		ids[key.Collection] = append(ids[key.Collection], key.ID)
	}
	var rows [][]driver.Value
	for _, d := range put {
		encoded, err := json.Marshal(d)
		if err != nil {
			return err
		}
		ids[d.Collection], rows = append(ids[d.Collection], d.ID), append(rows, []driver.Value{d.Collection, d.ID, string(encoded)})
	}
	return s.write(ctx, func(tx *transaction) error {
		for collection, ids := range ids {
			if err := tx.exec(ctx, "DELETE FROM documents WHERE collection = $1 AND "+tx.dialect.among("id", "$2"), collection, ids); err != nil {
				return err
			}
		}
		return tx.appendRows("documents", slices.Values(rows))
	})
}

// TextVectors implements knowledge.Store.
func (s *Store) TextVectors(ctx context.Context, model string) (map[string][]float32, error) {
	vectors := map[string][]float32{}
	var digest string
	var packed []byte
	return vectors, s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, "SELECT digest, vector FROM text_vectors WHERE model = $1", []any{model}, []any{&digest, &packed}, func() error {
			vectors[digest] = make([]float32, len(packed)/4)
			_, err := binary.Decode(packed, binary.LittleEndian, vectors[digest])
			return err
		})
	})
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
