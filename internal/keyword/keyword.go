// Package keyword cuts text into the terms by which it is matched: the stems of words, pairs of Chinese characters in
// either script, and the glossary's concepts under any of their names.
package keyword

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"
)

// Token is a term, and the bytes of the text that gave it. Pairs of Chinese characters overlap.
type Token struct {
	Term       string
	Start, End int
}

// IsHan reports whether the term is Chinese.
func (t Token) IsHan() bool {
	first, _ := utf8.DecodeRuneInString(t.Term)
	return unicode.Is(unicode.Han, first)
}

//go:embed simplified.txt
var simplifiedTable string

var simplified = sync.OnceValue(func() map[rune]rune {
	pairs := []rune(strings.Join(strings.Fields(simplifiedTable), ""))
	forms := make(map[rune]rune, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		forms[pairs[i]] = pairs[i+1]
	}
	return forms
})

// Simplify writes Chinese in simplified characters. It keeps the text's length in bytes.
func Simplify(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x4E00 {
			if form, ok := simplified()[r]; ok && utf8.RuneLen(form) == utf8.RuneLen(r) {
				return form
			}
		}
		return r
	}, text)
}

// Tokens returns the terms of valid UTF-8 in order, without the words that carry no topic.
func Tokens(text string) (tokens []Token) {
	text = Simplify(text)
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		kind := kindOf(r)
		end := at + size
		for end < len(text) {
			if r, size = utf8.DecodeRuneInString(text[end:]); kindOf(r) != kind {
				break
			}
			end += size
		}
		switch kind {
		case han:
			tokens = appendPairs(tokens, text, at, end)
		case letters:
			clitic := (strings.HasSuffix(text[:at], "'") || strings.HasSuffix(text[:at], "’")) && slices.Contains([]string{"s", "t", "re", "ve", "ll"}, text[at:end])
			if word := fold(text[at:end]); !clitic && !stopWords()[word] {
				tokens = append(tokens, Token{stem(word), at, end})
			}
		default:
		}
		at = end
	}
	return tokens
}

type kind int

const (
	gap kind = iota
	letters
	han
)

func kindOf(r rune) kind {
	switch {
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
		return letters
	}
	return gap
}

// fold drops case, width and Latin accents. Devanagari's marks are vowels, and stay.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

func stem(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// appendPairs gives the neighbouring pairs of each stretch between stop words, or its one character.
func appendPairs(tokens []Token, text string, at, end int) []Token {
	previous, paired := -1, false
	closeStretch := func() {
		if previous >= 0 && !paired {
			tokens = append(tokens, Token{text[previous:at], previous, at})
		}
		previous, paired = -1, false
	}
	for at < end {
		if length := stopWordAt(text[at:end]); length > 0 {
			closeStretch()
			at += length
			continue
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		if previous >= 0 {
			tokens, paired = append(tokens, Token{text[previous : at+size], previous, at + size}), true
		}
		previous, at = at, at+size
	}
	closeStretch()
	return tokens
}

// stopWordAt returns the length of the longest Chinese stop word that starts the text.
func stopWordAt(text string) int {
	const characterBytes, longest = 3, 4
	for length := min(len(text), longest*characterBytes); length > 0; length-- {
		if stopWords()[text[:length]] {
			return length
		}
	}
	return 0
}

var stopWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`a an the of in on at to for from by with as into about and or but if so than then that this these those it its
		is are was were be been being am do does did done has have had can could should would may might must shall not no
		i me my we us our you your they them their he she there here what whats which who whom whose when where why how
		please tell explain explanation describe define meaning meant means stand stands exactly actually really just some any one
		的 了 是 吗 呢 吧 啊 和 与 及 或 在 有 我 你 它 请 把 被 从 会 要 这 那 个 些 哪 啥 都 也 就 还 又 之
		什么 甚么 怎么 怎样 怎么样 如何 为什么 为何 哪些 哪里 哪个 哪几 多少 是否 可以 能否 请问 一下 意思 有没有 解释 介绍 我们 何谓 什么叫 代表 告诉 出来
		क्या है हैं का की के को में से पर और या कैसे क्यों कौन यह वह होता होती होते एक मतलब अर्थ समझाओ समझाइए`) {
		words[fold(word)] = true
	}
	return words
})
