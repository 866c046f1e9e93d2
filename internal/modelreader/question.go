package modelreader

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"floatchat/internal/catalog"
	"floatchat/internal/gazetteer"
)

// question is a request with what its words could be naming.
type question struct {
	Request
	// text is the question, followed by the meanings of the operator's phrases in it.
	text        string
	words       []string
	definitions map[string]string
	named       []gazetteer.Entry
}

func study(request Request) *question {
	q := &question{Request: request, text: request.Question, words: wordsOf(request.Question), definitions: map[string]string{}}
	for phrase, meaning := range request.Places.Definitions() {
		if holds(q.words, phrase, exactly) {
			q.definitions[phrase] = meaning
			q.text += "\n" + meaning
		}
	}
	q.words = wordsOf(q.text)
	// Names that are spelt right come first, since the prompt has room for few.
	var misspelt []gazetteer.Entry
	for _, entry := range request.Places.Entries() {
		switch {
		case q.names(entry.Names, exactly) || q.names(entry.Translations, exactly):
			q.named = append(q.named, entry)
		case q.names(entry.Names, nearly):
			misspelt = append(misspelt, entry)
		}
	}
	q.named = append(q.named, misspelt...)
	return q
}

func (q *question) names(phrases []string, same func(a, b string) bool) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return holds(q.words, phrase, same) })
}

// variables returns the catalog's entries whose names share most with the question.
func (q *question) variables() []*catalog.Entry {
	var relevant []*catalog.Entry
	scores := map[*catalog.Entry]float64{}
	for _, entry := range catalog.Entries() {
		for _, name := range append([]string{entry.Label}, entry.Synonyms...) {
			parts, shared := wordsOf(name), 0
			for _, part := range parts {
				if (len(part) > 3 || len(parts) == 1) && holds(q.words, part, nearly) {
					shared++
				}
			}
			scores[entry] = max(scores[entry], float64(shared*shared)/float64(len(parts)))
		}
		if scores[entry] > 0 {
			relevant = append(relevant, entry)
		}
	}
	slices.SortStableFunc(relevant, func(a, b *catalog.Entry) int { return cmp.Compare(scores[b], scores[a]) })
	return relevant
}

// wordsOf splits text into lower-case words. Chinese has no spaces, so each of its characters is a word.
func wordsOf(text string) []string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		switch {
		case unicode.Is(unicode.Han, r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}

// holds reports whether a phrase's words occur together among the words.
func holds(words []string, phrase string, same func(a, b string) bool) bool {
	wanted := wordsOf(phrase)
	for start := 0; len(wanted) > 0 && start+len(wanted) <= len(words); start++ {
		if slices.EqualFunc(words[start:start+len(wanted)], wanted, same) {
			return true
		}
	}
	return false
}

func exactly(a, b string) bool { return a == b }

// nearly allows a slip in a word of five letters, and two in one of eight.
func nearly(a, b string) bool {
	lengths := [2]int{utf8.RuneCountInString(a), utf8.RuneCountInString(b)}
	shorter, longer := slices.Min(lengths[:]), slices.Max(lengths[:])
	slips := min((shorter-2)/3, 2)
	return a == b || slips > 0 && longer-shorter <= slips && levenshtein.ComputeDistance(a, b) <= slips
}
