package storage

import (
	"context"
	"database/sql/driver"
	"slices"
	"strconv"

	"floatchat/internal/argo"
	"floatchat/internal/datasync"
	"floatchat/internal/ingest"
	"floatchat/internal/slicex"
)

// These unpack an argo.Item and an argo.ID. An item's kind is 0 for metadata, 1 for core and 2 for synthetic.
const (
	itemProfile = "(item >> 2)"
	itemKind    = "(item & 3)"
	itemFloat   = "(item >> 23)"
	idFloat     = "(id >> 21)"
)

func itemKeys(items []argo.Item) []int64 {
	return slicex.Map(items, func(item argo.Item) int64 { return int64(item) })
}

// SyncedItems implements datasync.Store.
func (s *Store) SyncedItems(ctx context.Context, selection string, span datasync.Span, each func(datasync.Synced, bool)) error {
	const text = `SELECT s.item, s.updated, s.delayed, s.listed, h.item IS NOT NULL
FROM synced_items s LEFT JOIN selection_items h ON h.item = s.item AND h.selection = $1 AND h.item >= $2 AND h.item < $3
WHERE s.item >= $2 AND s.item < $3`
	firstItem := func(wmo int64) int64 { return int64(argo.MetadataItem(strconv.FormatInt(wmo, 10))) }
	var synced datasync.Synced
	var held bool
	targets := []any{(*int64)(&synced.Item), (*instant)(&synced.Updated), &synced.Delayed, (*instant)(&synced.Listed), &held}
	return s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, text, []any{selection, firstItem(span.First), firstItem(span.Last + 1)}, targets, func() error {
			each(synced, held)
			return nil
		})
	})
}

// PresentProfiles implements datasync.Store.
func (s *Store) PresentProfiles(ctx context.Context, wmos []int64, synthetic bool) (ids []argo.ID, err error) {
	stored, fetched := "TRUE", itemKind+" <> 0"
	if synthetic {
		stored, fetched = "kind = '"+string(argo.Synthetic)+"'", itemKind+" = 2"
	}
	text := "SELECT id FROM copies WHERE " + stored + " AND " + s.dialect.among(idFloat, "$1") +
		" UNION SELECT " + itemProfile + " FROM synced_items WHERE " + fetched + " AND " + s.dialect.among(itemFloat, "$1")
	err = s.read(ctx, func(tx *transaction) error {
		ids, err = numbersOf[argo.ID](ctx, tx, text, wmos)
		return err
	})
	return ids, err
}

// numbersOf runs a query of one whole-number column.
func numbersOf[T ~int64](ctx context.Context, t *transaction, text string, args ...any) (numbers []T, err error) {
	var number int64
	err = t.query(ctx, text, args, []any{&number}, func() error {
		numbers = append(numbers, T(number))
		return nil
	})
	return numbers, err
}

func (t *transaction) PutSynced(ctx context.Context, synced []datasync.Synced) (notOwn []argo.Item, err error) {
	if len(synced) == 0 {
		return nil, nil
	}
	items := slicex.Map(synced, func(s datasync.Synced) argo.Item { return s.Item })
	own, err := t.stored(ctx, items)
	if err != nil {
		return nil, err
	}
	var item argo.Item
	var wasOwn bool
	among, args := " FROM synced_items WHERE "+t.dialect.among("item", "$1"), []any{itemKeys(items)}
	err = t.query(ctx, "SELECT item, own"+among, args, []any{&item, &wasOwn}, func() error {
		own[item] = wasOwn
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := t.exec(ctx, "DELETE"+among, args...); err != nil {
		return nil, err
	}
	err = t.appendRows("synced_items", rowsOf(synced, func(s datasync.Synced, row []driver.Value) []driver.Value {
		return append(row, int64(s.Item), nullIfZero(s.Updated), s.Delayed, nullIfZero(s.Listed), own[s.Item])
	}))
	return slices.DeleteFunc(items, func(item argo.Item) bool { return own[item] }), err
}

// stored reports which of the items the store has, wherever they came from.
func (t *transaction) stored(ctx context.Context, items []argo.Item) (map[argo.Item]bool, error) {
	editions, err := t.Editions(ctx, slicex.Map(items, argo.Item.ID))
	if err != nil {
		return nil, err
	}
	described, err := numbersOf[int64](ctx, t, "SELECT wmo FROM floats WHERE from_metadata AND "+t.dialect.among("wmo", "$1"),
		slicex.Map(items, func(item argo.Item) int64 { return item.ID().WMO() }))
	stored := map[argo.Item]bool{}
	for _, item := range items {
		_, hasCopy := editions[ingest.Slot{ID: item.ID(), Kind: item.Kind()}]
		stored[item] = hasCopy || item.Kind() == argo.Metadata && slices.Contains(described, item.ID().WMO())
	}
	return stored, err
}

func (t *transaction) ForgetFailures(ctx context.Context, sources []string) error {
	if len(sources) == 0 {
		return nil
	}
	return t.exec(ctx, "DELETE FROM files WHERE outcome = $1 AND "+t.dialect.among("source", "$2"), string(ingest.Failed), slicex.Map(sources, validText))
}

func (t *transaction) Hold(ctx context.Context, selection string, items []argo.Item) error {
	if len(items) == 0 {
		return nil
	}
	return t.exec(ctx, "INSERT INTO selection_items SELECT CAST($1 AS VARCHAR), item FROM synced_items WHERE "+t.dialect.among("item", "$2")+
		" AND item NOT IN (SELECT item FROM selection_items WHERE selection = $1 AND "+t.dialect.among("item", "$2")+")", selection, itemKeys(items))
}

func (t *transaction) Release(ctx context.Context, selections []string, items []argo.Item) ([]argo.Item, error) {
	if len(items) == 0 {
		return nil, nil
	}
	among, numbers := t.dialect.among("item", "$1"), itemKeys(items)
	if err := t.exec(ctx, "DELETE FROM selection_items WHERE "+among+" AND "+t.dialect.among("selection", "$2"), numbers, selections); err != nil {
		return nil, err
	}
	unheld := " FROM synced_items WHERE " + among + " AND item NOT IN (SELECT item FROM selection_items WHERE " + among + ")"
	loose, err := numbersOf[argo.Item](ctx, t, "SELECT item"+unheld+" AND NOT own ORDER BY item", numbers)
	if err != nil {
		return nil, err
	}
	return loose, t.exec(ctx, "DELETE"+unheld, numbers)
}

func (t *transaction) Adopt(ctx context.Context, items []argo.Item) error {
	if len(items) == 0 {
		return nil
	}
	return t.exec(ctx, "UPDATE synced_items SET own = TRUE WHERE NOT own AND "+t.dialect.among("item", "$1"), itemKeys(items))
}

func (t *transaction) Claim(ctx context.Context, files []*argo.File) error {
	var items []argo.Item
	for _, file := range files {
		for _, c := range file.Copies {
			items = append(items, c.ID().Item(c.Kind))
		}
		for _, float := range file.Floats {
			if float.FromMetadata {
				items = append(items, argo.MetadataItem(float.WMO))
			}
		}
	}
	return t.Adopt(ctx, items)
}
