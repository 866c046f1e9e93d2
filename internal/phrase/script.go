package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// script decides a language's spacing and punctuation.
type script int

const (
	latin script = iota
	han
	devanagari
)

// Join joins the phrases that are not empty. Chinese keeps a space only inside such things as "28.5 °C".
func (v Voice) Join(phrases ...string) string {
	if v.script != han {
		return Join(phrases...)
	}
	var text strings.Builder
	for word := range strings.FieldsSeq(strings.Join(phrases, " ")) {
		before, _ := utf8.DecodeLastRuneInString(text.String())
		after, _ := utf8.DecodeRuneInString(word)
		if text.Len() > 0 && !isFullWidth(before) && !isFullWidth(after) && after != '/' {
			text.WriteByte(' ')
		}
		text.WriteString(word)
	}
	return text.String()
}

func isFullWidth(r rune) bool {
	return unicode.Is(unicode.Han, r) || strings.ContainsRune("，。、；：（）「」", r)
}

// Commas joins names with commas.
func (v Voice) Commas(items []string) string {
	if v.script == han {
		return strings.Join(items, "、")
	}
	return strings.Join(items, ", ")
}

// Semicolons joins remarks with semicolons.
func (v Voice) Semicolons(items []string) string {
	if v.script == han {
		return strings.Join(items, "；")
	}
	return strings.Join(items, "; ")
}

// splitOwner splits a Hindi name such as "mixed layer's depth", whose adjective goes before the last noun.
func (v Voice) splitOwner(name string) (owner, noun string) {
	const genitive = " की "
	if at := strings.LastIndex(name, genitive); v.script == devanagari && at >= 0 {
		return name[:at+len(genitive)], name[at+len(genitive):]
	}
	return "", name
}
