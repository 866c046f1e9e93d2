package language

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var dictionary = flag.String("dictionary", "", "a list of English words, such as /usr/share/dict/american-english")

func TestRealWordsAreNotTakenForSlips(t *testing.T) {
	words := strings.Fields("sanity destiny flout medium tread salient moth toast blood")
	if *dictionary != "" {
		text, err := os.ReadFile(filepath.Clean(*dictionary))
		if err != nil {
			t.Fatal(err)
		}
		words = strings.Fields(strings.ToLower(string(text)))
	}
	slices.Sort(words)
	missing := slices.DeleteFunc(slices.Compact(words), func(word string) bool {
		return len(word) < shortestCorrected || !isLatin(word) || builtinWords()[word] || parser.placeWords()[word] || ordinaryWords()[word] ||
			len(parser.speller().nearest(word)) == 0
	})
	if len(missing) > 0 {
		t.Errorf("ordinary_words.txt lacks: %s", strings.Join(missing, " "))
	}
}
