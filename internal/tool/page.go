package tool

import "encoding/json"

// PageBytes is the size that a tool fills with rows or text before it gives a cursor: about 8,000 tokens.
const PageBytes = 24_000

// Fitting returns how many of the first items fill a page. It is at least one, if there is any.
func Fitting[T any](items []T) int {
	size := 0
	for i, item := range items {
		encoded, _ := json.Marshal(item) // What cannot be encoded fails with the whole result.
		if size += len(encoded) + 1; size > PageBytes && i > 0 {
			return i
		}
	}
	return len(items)
}

// FittingText returns how many bytes of a text, in whole characters, fill a page once they are escaped.
func FittingText(text string) int {
	size := 0
	for at, character := range text {
		encoded, _ := json.Marshal(string(character))
		if size += len(encoded) - len(`""`); size > PageBytes {
			return at
		}
	}
	return len(text)
}
