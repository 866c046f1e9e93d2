package datasync

import "testing"

// UseSpansOf has listings split after so many entries. It is not for parallel tests.
func UseSpansOf(t *testing.T, entries int) {
	usual := entriesInSpan
	t.Cleanup(func() { entriesInSpan = usual })
	entriesInSpan = entries
}
