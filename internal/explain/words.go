package explain

import (
	"cmp"
	"unicode"
)

// saying is a sentence by its language's tag. The translations are model-written.
type saying map[string]string

func (s saying) in(language string) string { return cmp.Or(s[language], s["en"]) }

var (
	quoting = saying{
		"en":      "From “%s”: “%s” [%d]",
		"zh-Hans": "摘自《%s》：“%s” [%d]",
		"zh-Hant": "摘自《%s》：「%s」 [%d]",
		"hi":      "“%s” से: “%s” [%d]",
	}
	nothingFound = saying{
		"en":      "I found nothing that answers this in the glossary, the manual or your documents.",
		"zh-Hans": "在术语表、手册和你的文档中，没有找到能回答这个问题的内容。",
		"zh-Hant": "在術語表、手冊和你的文件中，沒有找到能回答這個問題的內容。",
		"hi":      "शब्दावली, पुस्तिका और आपके दस्तावेज़ों में इसका उत्तर नहीं मिला।",
	}
	nothingSure = saying{
		"en":      "I found no passage that clearly answers this. The related ones may help.",
		"zh-Hans": "没有找到能明确回答这个问题的段落，相关段落也许有帮助。",
		"zh-Hant": "沒有找到能明確回答這個問題的段落，相關段落也許有幫助。",
		"hi":      "इसका स्पष्ट उत्तर देने वाला कोई अंश नहीं मिला। संबंधित अंश मदद कर सकते हैं।",
	}
)

// scriptOf gives the script of most of a text's words, since front matter is often wrong about its language.
func scriptOf(text string) *unicode.RangeTable {
	const lettersInAWord = 6 // A Chinese character is about a word.
	letters := map[*unicode.RangeTable]int{}
	for _, r := range text {
		for _, script := range []*unicode.RangeTable{unicode.Han, unicode.Devanagari, unicode.Latin} {
			if unicode.Is(script, r) {
				letters[script]++
			}
		}
	}
	switch {
	case letters[unicode.Han]*lettersInAWord > letters[unicode.Latin]:
		return unicode.Han
	case letters[unicode.Devanagari] > letters[unicode.Latin]:
		return unicode.Devanagari
	}
	return unicode.Latin
}
