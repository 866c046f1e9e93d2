package storage

import (
	"context"
	"database/sql/driver"
	"slices"

	"floatchat/internal/memory"
)

// Memories implements memory.Store.
func (s *Store) Memories(ctx context.Context, owner string, kind memory.Kind, key string) (entries []memory.Entry, err error) {
	const text = "SELECT kind, key, summary, value_json, utility, uses, used FROM memories WHERE owner = $1 AND $2 IN ('', kind) AND $3 IN ('', key)"
	var e memory.Entry
	targets := []any{&e.Kind, &e.Key, &e.Summary, (*[]byte)(&e.Value), &e.Utility, &e.Uses, &e.LastUsedAt}
	err = s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, text, []any{owner, string(kind), validText(key)}, targets, func() error {
			entries = append(entries, e)
			return nil
		})
	})
	return entries, err
}

// ChangeMemories implements memory.Store.
func (s *Store) ChangeMemories(ctx context.Context, owner string, remove, put []memory.Entry) error {
	keysByKind := map[memory.Kind][]string{}
	for _, e := range slices.Concat(remove, put) {
		keysByKind[e.Kind] = append(keysByKind[e.Kind], validText(e.Key))
	}
	return s.write(ctx, func(tx *transaction) error {
		for kind, keys := range keysByKind {
			if err := tx.exec(ctx, "DELETE FROM memories WHERE owner = $1 AND kind = $2 AND "+tx.dialect.among("key", "$3"), owner, string(kind), keys); err != nil {
				return err
			}
		}
		return tx.appendRows("memories", rowsOf(put, func(e memory.Entry, row []driver.Value) []driver.Value {
			return append(row, owner, string(e.Kind), validText(e.Key), validText(e.Summary), string(e.Value), e.Utility, e.Uses, e.LastUsedAt)
		}))
	})
}
