package keyword

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"floatchat/internal/glossary"
)

// conceptMark starts the term of a concept, which no word can spell.
const conceptMark = "§"

// Concept returns the term that stands for an entry of the glossary.
func Concept(id string) string { return conceptMark + id }

// Entry returns the ID of the glossary's entry that a token stands for, if it does.
func (t Token) Entry() (id string, ok bool) { return strings.CutPrefix(t.Term, conceptMark) }

type name struct {
	terms []string
	id    string
}

// names are listed under their first term.
var names = sync.OnceValue(func() map[string][]name {
	index := map[string][]name{}
	for _, entry := range glossary.Entries() {
		for _, text := range entry.AllNames() {
			terms := Terms(Tokens(text))
			if len(terms) > 0 && !slices.ContainsFunc(index[terms[0]], func(n name) bool { return n.id == entry.ID && slices.Equal(n.terms, terms) }) {
				index[terms[0]] = append(index[terms[0]], name{terms, entry.ID})
			}
		}
	}
	return index
})

// Terms returns the tokens' terms.
func Terms(tokens []Token) []string {
	terms := make([]string, len(tokens))
	for i, token := range tokens {
		terms[i] = token.Term
	}
	return terms
}

// StartsWith reports whether the tokens begin with the terms.
func StartsWith(tokens []Token, terms []string) bool {
	return len(terms) > 0 && len(tokens) >= len(terms) && slices.EqualFunc(tokens[:len(terms)], terms, func(t Token, term string) bool { return t.Term == term })
}

// Concepts returns a token for each name of a concept among the tokens, even one within another.
func Concepts(tokens []Token) (concepts []Token) {
	for i, token := range tokens {
		for _, n := range names()[token.Term] {
			if StartsWith(tokens[i:], n.terms) {
				concepts = append(concepts, Token{Concept(n.id), token.Start, tokens[i+len(n.terms)-1].End})
			}
		}
	}
	return concepts
}

// Everything returns a text's words and its concepts, for a text that is to be found.
func Everything(text string) []Token {
	tokens := Tokens(text)
	return append(tokens, Concepts(tokens)...)
}

// Meanings returns the tokens of a text that is looked for, in order. The longest names are replaced by their concepts.
func Meanings(text string) []Token {
	tokens := Tokens(text)
	concepts := Concepts(tokens)
	slices.SortStableFunc(concepts, func(a, b Token) int { return (b.End - b.Start) - (a.End - a.Start) })
	var chosen []Token
	free := func(t Token) bool {
		return !slices.ContainsFunc(chosen, func(c Token) bool { return t.Start < c.End && c.Start < t.End })
	}
	for _, concept := range concepts {
		if free(concept) {
			chosen = append(chosen, concept)
		}
	}
	tokens = append(slices.DeleteFunc(tokens, func(t Token) bool { return !free(t) }), chosen...)
	slices.SortStableFunc(tokens, func(a, b Token) int { return a.Start - b.Start })
	return tokens
}

// Sought is Meanings, but keeps the pair that joins a concept to a lone Chinese character before it.
// That character may reverse it: 反聖嬰 is not 聖嬰.
func Sought(text string) []Token {
	meanings, tokens := Meanings(text), []Token(nil)
	pairs := map[int]Token{} // by where their second character starts
	for _, token := range Tokens(text) {
		if _, size := utf8.DecodeRuneInString(token.Term); token.IsHan() && size < len(token.Term) {
			pairs[token.Start+size] = token
		}
	}
	for i, token := range meanings {
		_, isConcept := token.Entry()
		if pair, joined := pairs[token.Start]; isConcept && joined && (i == 0 || meanings[i-1].End <= pair.Start) {
			tokens = append(tokens, pair)
		}
		tokens = append(tokens, token)
	}
	return tokens
}
