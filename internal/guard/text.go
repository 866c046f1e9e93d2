package guard

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// Fewer words than proseWords are a name, a date or a cursor. A sentence is read apart from its text from sentenceWords on.
const proseWords, sentenceWords = 3, 5

// visible folds full-width and styled letters, and drops the invisible ones that could split a word.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(text))
}

func isProse(text string) bool { return wordCount(text) >= proseWords }

// wordCount takes two Chinese characters for a word.
func wordCount(text string) int {
	han := 0
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			han++
		}
	}
	return len(strings.Fields(text)) + han/2
}

func sentences(text string) (all []string) {
	for state, sentence := -1, ""; text != ""; {
		sentence, text, state = uniseg.FirstSentenceInString(text, state)
		all = append(all, strings.TrimSpace(sentence))
	}
	return all
}
