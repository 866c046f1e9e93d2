package language

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"floatchat/internal/gazetteer"
	"floatchat/internal/trait"
)

// term gives a meaning to each phrase that a pattern of plain words matches.
type term struct {
	phrases string
	value   any
}

// noted is a meaning that rests on an assumption.
type noted struct {
	value any
	note  note
}

func assuming(value any, field, text string) noted {
	return noted{value, newNote(field, false, "%s", text)}
}

// rewording is the English words to read in place of a phrase.
type rewording struct {
	words string
	notes []note
}

// builtinLexicon holds the phrases that need no rule.
var builtinLexicon = sync.OnceValue(func() phraseIndex {
	l := make(phraseIndex, 2048)
	for _, t := range slices.Concat(
		numberTerms(), unitTerms, variableTerms, catalogTerms(), statisticTerms, subjectTerms, floatTerms(), qualityTerms, placeTerms,
		calendarTerms(), timeTerms, depthTerms, boundTerms, groupingTerms, rankingTerms, chartTerms, negationTerms, scopeTerms, paddingTerms,
		shorthandTerms, idiomTerms, driftTerms, methodTerms, silenceTerms, reportTerms, gridTerms, likenessTerms,
	) {
		l.addPattern(compile(t.phrases), t.value)
	}
	return l
})

// builtinWords are all that the lexicon and the rules use.
var builtinWords = sync.OnceValue(func() map[string]bool {
	words := builtinLexicon().words()
	for _, r := range grammar().rules {
		r.compiled.collectWords(words)
	}
	maps.Copy(words, fillers)
	maps.Copy(words, gridWords())
	maps.Copy(words, wordSet(strings.Join(trait.Words(), " ")))
	for _, c := range companions {
		maps.Copy(words, c.words)
	}
	return words
})

// placeLexicon holds a gazetteer's names and definitions.
func placeLexicon(g *gazetteer.Gazetteer) phraseIndex {
	l := make(phraseIndex, len(g.Entries()))
	for _, entry := range g.Entries() {
		var value any = namedPlace(entry)
		for _, name := range entry.Names {
			// An ordinary word keeps its ordinary sense.
			if words := wordsIn(name); len(words) > 1 || len(words) == 1 && !fillers[words[0]] {
				l.add(words, value)
				if len(words) == 3 && words[1] == "of" {
					l.add([]string{words[0], words[2]}, value)
				}
				if last := len(words) - 1; last > 0 && sharedHeads[words[last]+"s"] {
					l.add(append(words[:last:last], words[last]+"s"), value)
				}
			}
		}
	}
	for name, candidates := range g.Ambiguous() {
		l.addText(strings.TrimPrefix(name, "the "), puzzle{reason: "It could be " + listOf(candidates, "or") + ".", options: candidates})
	}
	return l
}

// foreignLexicon holds the Chinese and Hindi words and names.
func foreignLexicon(g *gazetteer.Gazetteer) phraseIndex {
	t := phraseIndex{}
	for _, vocabulary := range []string{chineseVocabulary, hindiVocabulary} {
		for entry := range strings.FieldsFuncSeq(vocabulary, func(r rune) bool { return r == '\n' || r == ';' }) {
			phrases, english, _ := strings.Cut(entry, ":")
			for phrase := range strings.SplitSeq(phrases, ",") {
				if phrase = strings.TrimSpace(phrase); phrase != "" {
					t.addText(phrase, rewording{words: english})
				}
			}
		}
	}
	for _, entry := range g.Entries() {
		for _, name := range entry.Translations {
			t.addText(name, namedPlace(entry))
		}
	}
	return t
}

func definitionLexicon(g *gazetteer.Gazetteer) phraseIndex {
	t := phraseIndex{}
	for phrase, words := range g.Definitions() {
		t.addText(phrase, words)
	}
	return t
}

// lookUp returns the longest phrase of any lexicon at the start of the tokens.
func (p *Parser) lookUp(tokens []*node) (int, any) {
	length, value := builtinLexicon().longest(tokens)
	if placeLength, name := p.places().longest(tokens); placeLength > length {
		length, value = placeLength, name
	}
	// A phrase may open with a Latin word or two, as "T-S图" does.
	if slices.ContainsFunc(tokens[:min(len(tokens), 3)], func(n *node) bool { return n.word >= "\u0900" }) {
		if foreignLength, meaning := p.foreign().longest(tokens); foreignLength > length {
			length, value = foreignLength, meaning
		}
	}
	return length, value
}

// define puts the operator's words in place of the phrases that they define, once.
func (p *Parser) define(tokens []*node) []*node {
	var out []*node
	for len(tokens) > 0 {
		length, value := p.definitions().longest(tokens)
		// A longer name that starts alike is not the defined phrase.
		if known, _ := p.lookUp(tokens); length == 0 || known > length {
			length = max(known, 1)
			out, tokens = append(out, tokens[:length]...), tokens[length:]
			continue
		}
		words, _ := value.(string)
		said := newNote("", false, "“%s” is defined here as “%s”.", strings.Join(wordsOf(tokens[:length]), " "), words)
		out, tokens = append(out, inPlaceOf(tokens[:length], tokenise(words), []note{said})...), tokens[length:]
	}
	return out
}

// inPlaceOf gives the replacements the span and the notes of the tokens.
func inPlaceOf(tokens, replacements []*node, notes []note) []*node {
	for _, token := range tokens {
		notes = slices.Concat(notes, token.notes)
	}
	for _, replacement := range replacements {
		replacement.start, replacement.end, replacement.notes = tokens[0].start, tokens[len(tokens)-1].end, notes
	}
	return replacements
}

// reword turns other languages and shorthand into the English words that the rules read.
func (p *Parser) reword(tokens []*node) []*node {
	var out []*node
	for len(tokens) > 0 {
		length, value := p.lookUp(tokens)
		length = max(length, 1)
		if english, ok := value.(rewording); ok {
			var words []*node
			for word := range strings.FieldsSeq(english.words) {
				if isDigit(rune(word[0])) {
					words = append(words, tokenise(word)...)
				} else {
					words = append(words, &node{word: word})
				}
			}
			out = append(out, inPlaceOf(tokens[:length], words, english.notes)...)
		} else {
			out = append(out, tokens[:length]...)
		}
		tokens = tokens[length:]
	}
	return out
}

// lex joins the tokens of each known phrase into a node with its meaning. It leaves the tokens as they are.
func (p *Parser) lex(tokens []*node) []*node {
	var nodes []*node
	for len(tokens) > 0 {
		length, value := p.lookUp(tokens)
		if shared, ok := p.sharingName(tokens); ok && length <= 1 {
			length, value = 1, shared
		}
		if length == 2 && tokens[0].is("n") && tokens[1].is("2") && (tokens[0].end < tokens[1].start || nodeAt(tokens, 2).is("e", "w", "°")) {
			length = 0 // "15N 2E" holds no N2.
		}
		if length <= 1 && tokens[0].is("indian") && amongOceans(nodes, tokens[1:]) {
			length = 1
			_, value = p.lookUp([]*node{tokens[0], {word: "ocean"}})
		}
		n := new(*tokens[0])
		if _, reworded := value.(rewording); length == 0 || reworded {
			length = 1
		} else {
			n = inPlaceOf(tokens[:length], []*node{{word: strings.Join(wordsOf(tokens[:length]), " ")}}, nil)[0]
			if with, ok := value.(noted); ok {
				value, n.notes = with.value, append(n.notes, with.note)
			}
			n.mean(value)
		}
		nodes, tokens = append(nodes, n), tokens[length:]
	}
	return nodes
}

// amongOceans reports whether a word is listed with oceans, as in "the Indian, Atlantic and Pacific".
func amongOceans(before, after []*node) bool {
	neighbours := slices.Concat(before[max(len(before)-3, 0):], after[:min(len(after), 3)])
	return !nodeAt(after, 0).is("floats", "float", "argo") && slices.ContainsFunc(neighbours, func(n *node) bool { return n.is("atlantic", "pacific") })
}

var sharedHeads = wordSet("seas oceans hemispheres")

// sharingName reads a word whose name is finished by a later one: "Indian and Pacific Oceans", "north and south Atlantic".
func (p *Parser) sharingName(tokens []*node) (place, bool) {
	const reach, longestName = 7, 4
	if !nodeAt(tokens, 1).is("and", "or", "vs", "versus", ",") || p.places()[tokens[0].word] == nil {
		return place{}, false
	}
	_, ownSense := p.lookUp(tokens[:1])
	_, isCompass := ownSense.(compass)
	for at := 3; at < min(len(tokens), reach); at++ {
		_, sense := p.lookUp(tokens[at-1 : at])
		if _, afterCompass := sense.(compass); sharedHeads[tokens[at].word] || isCompass && afterCompass {
			length, value := p.lookUp(slices.Concat(tokens[:1], tokens[at:min(len(tokens), at+longestName)]))
			if named, ok := value.(place); ok && length > 1 {
				return named, true
			}
		}
	}
	return place{}, false
}

// listOf joins items as a sentence does.
func listOf(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
