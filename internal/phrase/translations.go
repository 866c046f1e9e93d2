package phrase

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"floatchat/internal/gazetteer"
)

// table holds every translation. Its header gives the format.
//
//go:embed translations.txt
var table string

// voices are each read when first asked for.
var voices = map[string]func() Voice{
	"zh-Hans": lazyVoice("zh-Hans", han),
	"zh-Hant": lazyVoice("zh-Hant", han),
	"hi":      lazyVoice("hi", devanagari),
}

// For returns the voice of a Reading's language: zh-Hans, zh-Hant or hi, and English for any other tag.
func For(languageTag string) Voice {
	if voice, ok := voices[languageTag]; ok {
		return voice()
	}
	return English
}

func lazyVoice(tag string, script script) func() Voice {
	return sync.OnceValue(func() Voice {
		return Voice{translations: readTranslations(tag), places: gazetteer.NamesIn(tag), script: script}
	})
}

func readTranslations(tag string) map[string]string {
	translations := map[string]string{}
	var key string
	for line := range strings.Lines(table) {
		text := strings.TrimSpace(line)
		if translated, ok := strings.CutPrefix(text, tag+": "); ok {
			translations[key] = translated
		} else if text != "" && line[0] != '#' && line[0] != '\t' {
			key = text
		}
	}
	return translations
}

func keyOf(sense, format string) string { return "[" + sense + "] " + format }

// optionalPart matches a part in braces, and gives its text and the number of its one argument.
var optionalPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{([^%}]*%\[([1-9])\]s[^%}]*)\}`) })

// dropEmptyParts leaves out each part in braces whose argument is empty, such as a particle with nothing to follow.
func dropEmptyParts(format string, args []any) string {
	return optionalPart().ReplaceAllStringFunc(format, func(part string) string {
		match := optionalPart().FindStringSubmatch(part)
		if number := match[2]; args[number[0]-'1'] == "" {
			return "%[" + number + "]s" // Sprintf objects to an argument that is not used.
		}
		return match[1]
	})
}
