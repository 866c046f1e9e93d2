package language

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
)

// ordinaryText lists English words that lie within a slip of the vocabulary but mean something else.
//
//go:embed ordinary_words.txt
var ordinaryText string

var ordinaryWords = sync.OnceValue(func() map[string]bool {
	_, words, _ := strings.Cut(ordinaryText, "\n\n")
	return wordSet(words)
})

const (
	shortestCorrected = 4
	// longWord is the length from which two slips are forgiven.
	longWord = 8
	// maxCorrections bounds the work on a text that is mostly not in the vocabulary.
	maxCorrections = 12
)

// speller holds the words that a slip may be corrected to, by their first letter.
type speller map[byte][]string

func newSpeller(vocabularies ...map[string]bool) speller {
	s := speller{}
	for _, words := range vocabularies {
		for word := range words {
			if len(word) >= shortestCorrected && isLatin(word) {
				s[word[0]] = append(s[word[0]], word)
			}
		}
	}
	for letter, words := range s {
		slices.Sort(words)
		s[letter] = slices.Compact(words)
	}
	return s
}

func isLatin(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// slips counts the edits between two words. A swap of neighbours is one.
func slips(a, b string) int {
	if swapped(a, b) {
		return 1
	}
	return levenshtein.ComputeDistance(a, b)
}

func swapped(a, b string) bool {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	return len(a) == len(b) && i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
}

// undoubled reports whether two words differ only in doubled letters.
func undoubled(a, b string) bool {
	return slices.Equal(slices.Compact([]byte(a)), slices.Compact([]byte(b)))
}

// nearest returns the known words that are fewest slips from a word, if that is few enough for its length.
func (s speller) nearest(word string) []string {
	allowed := 1
	if len(word) >= longWord {
		allowed = 2
	}
	var best []string
	for _, known := range s[word[0]] {
		if gap := len(known) - len(word); max(gap, -gap) > allowed {
			continue
		}
		// Too many short words lie one letter apart for any slip but a swap or a lost letter to be told from another word.
		switch distance := slips(word, known); {
		case distance > allowed, min(len(word), len(known)) < 6 && !swapped(word, known) && !undoubled(word, known) && len(known) <= len(word):
		case distance < allowed:
			best, allowed = []string{known}, distance
		default:
			best = append(best, known)
		}
	}
	return best
}

// correct mends the slips in the tokens. It only offers a change to a real word, or to the name of a town or of land,
// since an unknown place may well be spelt nearly like a known one.
func (p *Parser) correct(tokens []*node) {
	tried, known := 0, 0
	for i, token := range tokens {
		p.mendName(tokens, i)
		word := token.word
		length, _ := p.lookUp(tokens[i:])
		// The full lists of words are slow to build, and most questions have no need of them.
		if known = max(known, i+length); i < known || len(word) < shortestCorrected || !isLatin(word) || fillers[word] || grammar().byWord[word] != nil ||
			builtinWords()[word] || p.placeWords()[word] {
			continue
		}
		if tried++; tried > maxCorrections {
			return
		}
		candidates := p.speller().nearest(word)
		switch chosen, sure := p.choose(tokens, i, candidates); {
		case sure && !ordinaryWords()[word]:
			token.word = chosen
			token.notes = append(token.notes, newNote("", true, "“%s” is read as “%s”.", word, chosen))
		case len(candidates) > 0:
			token.mean(puzzle{options: candidates})
		}
	}
}

// unglue parts the words of a place's name that were typed as one: "arabiansea", "bayofbengal".
func (p *Parser) unglue(tokens []*node) []*node {
	const shortest, longest = 6, 30
	var out []*node
	for _, token := range tokens {
		parts := []*node{token}
		for at := 3; at < len(token.word) && len(token.word) >= shortest && len(token.word) <= longest && p.places()[token.word] == nil; at++ {
			for _, name := range p.places()[token.word[:at]] {
				if len(name.words) > 1 && strings.Join(name.words, "") == token.word && !builtinWords()[token.word] {
					parts = inPlaceOf([]*node{token}, tokenise(strings.Join(name.words, " ")), nil)
				}
			}
		}
		out = append(out, parts...)
	}
	return out
}

// shortSlips are too short, or too like real words, to be mended anywhere but in a name.
var shortSlips = map[string]string{"see": "sea", "sae": "sea", "se": "sea", "sez": "sea", "if": "of", "off": "of", "o": "of", "ov": "of", "fo": "of"}

// mendName reads "Arabian see" and "bay if Bengal".
func (p *Parser) mendName(tokens []*node, from int) {
	for at := from + 1; at < min(len(tokens), from+3); at++ {
		typed := tokens[at].word
		if shortSlips[typed] == "" {
			continue
		}
		tokens[at].word = shortSlips[typed]
		if length, _ := p.places().longest(tokens[from:]); from+length > at {
			tokens[at].notes = append(tokens[at].notes, newNote("", true, "“%s” is read as “%s”.", typed, shortSlips[typed]))
		} else {
			tokens[at].word = typed
		}
	}
}

// choose picks the candidate that makes the longest known phrase with the words round it.
func (p *Parser) choose(tokens []*node, at int, candidates []string) (chosen string, sure bool) {
	const reach = 3
	typed := tokens[at].word
	defer func() { tokens[at].word = typed }()
	best := 0
	for _, candidate := range candidates {
		tokens[at].word = candidate
		score := 0
		// A name that is nearly a filler word must not vanish.
		if builtinWords()[candidate] && (!fillers[candidate] || !nodeAt(tokens, at-1).is("in", "near", "off", "around", "at", "by", "from", "to")) {
			score = 1
		}
		for from := max(at-reach, 0); from <= at; from++ {
			length, value := p.lookUp(tokens[from:])
			land, isPlace := value.(place)
			_, refused := value.(beyond)
			// "The Quillon Sea" is no slip for the town of Quilon.
			if isPlace && land.ashore && from == at && (nodeAt(tokens, at+length).is("sea", "gulf", "bay", "strait", "ocean") || nodeAt(tokens, at-1).is("of") && nodeAt(tokens, at-2).is("sea", "gulf", "bay", "strait")) {
				score = 0
				break
			}
			risky := refused || isPlace && (land.ashore && length == 1 || length == 1 && len(typed) < 6)
			if from+length > at && (!risky || swapped(typed, candidate) || undoubled(typed, candidate)) {
				// Where nothing else decides, a variable is the likeliest word.
				if _, isVariable := value.(variable); isVariable {
					score = max(score, 2*length+1)
				}
				score = max(score, 2*length)
			} else if from == at && risky {
				score = min(score, 2*length-2)
			}
		}
		switch {
		case score > best:
			chosen, best, sure = candidate, score, true
		case score == best && !sameStem(chosen, candidate):
			sure = false
		case score == best && strings.HasSuffix(typed, "s") && strings.HasSuffix(candidate, "s"):
			chosen = candidate
		}
	}
	return chosen, sure
}

// sameStem reports whether two words are forms of one, so that either will do.
func sameStem(a, b string) bool {
	stem := func(word string) string { return strings.TrimRight(word, "sde") }
	return stem(a) == stem(b) || undoubled(a, b) || swapped(a, b)
}
