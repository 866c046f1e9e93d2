package storage

import (
	"context"
	"database/sql/driver"
	"encoding/json"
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
		if _, err := tx.raise(ctx, documentsSetting); err != nil {
			return err
		}
		return tx.appendRows("documents", slices.Values(rows))
	})
}

// DocumentsRevision implements knowledge.Store.
func (s *Store) DocumentsRevision(ctx context.Context) (revision int, err error) {
	err = s.read(ctx, func(tx *transaction) error {
		revision, err = tx.setting(ctx, documentsSetting)
		return err
	})
	return revision, err
}
