// Package glossary explains the words of Argo and of FloatChat's methods, each with its source. A variable's entry
// is made from the catalog. The parser, the knowledge base and the planner of API requests all draw on it.
package glossary

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"floatchat/internal/catalog"
	"floatchat/internal/phrase"
)

// Help is the ID of the entry that says what FloatChat does.
const Help = "floatchat"

// Entry explains one term. Callers must not change it.
type Entry struct {
	ID, Title, Text, Source string
	// Names are the term's other names.
	Names []string
	// Translations of the text are by BCP 47 tag, and may be missing.
	Translations map[string]string
	// See holds the IDs of linked entries, such as what a variable is computed from.
	See []string
	// Try holds questions to ask next.
	Try []string

	variable catalog.Variable
}

//go:embed entries.yaml
var table []byte

// Entries returns them all.
var Entries = sync.OnceValue(func() (entries []*Entry) {
	if err := yaml.Unmarshal(table, &entries); err != nil {
		panic(err)
	}
	for _, v := range catalog.Entries() {
		id := IDOf(v.Variable, false)
		i := slices.IndexFunc(entries, func(e *Entry) bool { return e.ID == id })
		if i < 0 {
			i, entries = len(entries), append(entries, &Entry{ID: id, Source: "FloatChat's manual, Science"})
		}
		entries[i].describe(v)
	}
	return entries
})

func (e *Entry) describe(v *catalog.Entry) {
	e.variable, e.Title, e.Names = v.Variable, phrase.Capital(v.Label), append(e.Names, v.Synonyms...)
	heading := e.Title
	if v.Unit != "" {
		heading += " (" + v.Unit + ")"
	}
	e.Text, e.Try = phrase.Join(e.Text, heading+":", v.Definition), []string{"Mean " + v.Label + " in the Arabian Sea"}
	for _, parameter := range v.Needs {
		if id := IDOf(catalog.Sensor(parameter), false); id != "" && id != e.ID && !slices.Contains(e.See, id) {
			e.See = append(e.See, id)
		}
	}
}

// Find returns nil for an ID that no entry has.
func Find(id string) *Entry {
	if i := slices.IndexFunc(Entries(), func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return Entries()[i]
	}
	return nil
}

// IDOf returns the ID of a variable's entry, or of the one for its value at the surface where there is one.
func IDOf(v catalog.Variable, atSurface bool) string {
	switch {
	case atSurface && v == catalog.Temperature:
		return "sst"
	case atSurface && v == catalog.Salinity:
		return "sss"
	}
	return strings.ReplaceAll(v.Column(), "_", "-")
}

// AllNames returns the title, the other names and, for a variable, what answers call it in other languages.
func (e *Entry) AllNames() []string {
	names := append([]string{e.Title}, e.Names...)
	if e.variable != "" {
		for _, tag := range []string{"zh-Hans", "zh-Hant", "hi"} {
			names = append(names, phrase.For(tag).Word(e.variable.Entry().Label))
		}
	}
	return names
}
