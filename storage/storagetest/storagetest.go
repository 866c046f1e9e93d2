// Package storagetest opens a real store for a test: in PostgreSQL when FLOATCHAT_TEST_DATABASE is set, and else embedded.
package storagetest

import (
	"errors"
	"math"
	"testing"

	"floatchat/internal/resident"
	"floatchat/internal/testenv"
	"floatchat/storage"
)

// Open returns an empty store, which is closed when the test ends.
// An embedded one answers from memory and one in PostgreSQL by SQL alone, so that the same tests hold both ways to the right values.
func Open(tb testing.TB) *storage.Store {
	tb.Helper()
	if server := testenv.DatabaseServer(); server != "" {
		return At(tb, testenv.NewDatabase(tb, server))
	}
	return InMemory(Embedded(tb))
}

// InMemory has a store hold its values in memory.
func InMemory(store *storage.Store) *storage.Store {
	store.HoldInMemory(resident.Limits{Budget: 1 << 30, Patience: math.MaxInt})
	return store
}

// Embedded is Open for a store that is never in PostgreSQL, and answers by SQL.
func Embedded(tb testing.TB) *storage.Store {
	tb.Helper()
	store, err := storage.Open(tb.Context(), tb.TempDir())
	return kept(tb, store, err)
}

// At opens the store in the database at a URL.
func At(tb testing.TB, url string) *storage.Store {
	tb.Helper()
	store, err := storage.OpenPostgres(tb.Context(), url)
	return kept(tb, store, err)
}

func kept(tb testing.TB, store *storage.Store, err error) *storage.Store {
	tb.Helper()
	if err != nil {
		tb.Fatalf("%v (cause: %v)", err, errors.Unwrap(err))
	}
	tb.Cleanup(func() { _ = store.Close() })
	return store
}
