package gazetteer

import (
	"slices"
	"strings"
)

// languages are the tags of the tables' lists of translations, in order.
var languages = [...]string{"zh-Hans", "zh-Hant", "hi"}

func readTranslations(cell string) (all []string, spoken [len(languages)]string) {
	if cell == "" {
		return nil, spoken
	}
	lists := strings.Split(cell, " / ")
	if len(lists) != len(languages) {
		panic("gazetteer: cannot read " + cell)
	}
	for i, names := range lists {
		if names == "-" {
			continue
		}
		spoken[i] = list(names)[0]
		for _, name := range list(names) {
			if !slices.Contains(all, name) { // Many names are spelt alike in both Chinese scripts.
				all = append(all, name)
			}
		}
	}
	return all, spoken
}

// NamesIn maps the built-in places' display names and labels, with no leading "the", to their names in a language.
// A label such as "the waters off Oman" is left to the caller, who has the words for its first part.
func NamesIn(languageTag string) map[string]string {
	language := slices.Index(languages[:], languageTag)
	if language < 0 {
		return nil
	}
	names := map[string]string{}
	for _, entry := range Builtin().entries {
		name := entry.spoken[language]
		if name == "" {
			continue
		}
		names[entry.Names[0]] = name
		if label := entry.Place.Label; label != "" && !strings.HasPrefix(label, watersOff) {
			names[strings.TrimPrefix(label, "the ")] = name
		}
	}
	return names
}
