package storage

import (
	"context"
	"fmt"

	"floatchat/internal/inventory"
)

// CountBySea implements inventory.Store.
func (s *Store) CountBySea(ctx context.Context) ([]inventory.Count, error) {
	return s.countBy(ctx, "sea")
}

// CountByCell implements inventory.Store.
func (s *Store) CountByCell(ctx context.Context, degrees int) ([]inventory.Count, error) {
	return s.countBy(ctx, quotient("cell", 360*degrees)+" * 360 + "+quotient("cell % 360", degrees))
}

// CountByMonths implements inventory.Store.
func (s *Store) CountByMonths(ctx context.Context, months int) ([]inventory.Count, error) {
	return s.countBy(ctx, quotient("month", months))
}

// quotient divides whole numbers alike in every engine.
func quotient(value string, divisor int) string {
	return fmt.Sprintf("CAST(floor(%s / %d) AS INTEGER)", double(value), divisor)
}

func (s *Store) countBy(ctx context.Context, key string) (counts []inventory.Count, err error) {
	text := "SELECT part, count(*), count(DISTINCT wmo), min(time), max(time) FROM (SELECT " + key +
		" AS part, wmo, time FROM profiles WHERE located) parts GROUP BY part ORDER BY part"
	var c inventory.Count
	err = s.read(ctx, func(tx *transaction) error {
		return tx.query(ctx, text, nil, []any{&c.Key, &c.Profiles, &c.Floats, (*instant)(&c.First), (*instant)(&c.Last)}, func() error {
			counts = append(counts, c)
			return nil
		})
	})
	return counts, err
}
