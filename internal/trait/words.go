package trait

import (
	"slices"
	"strings"
)

type part int

const (
	surface part = iota + 1
	thermocline
	mixedLayer
	barrierLayer
	oxygenMinimum
	chlorophyllMaximum
	heatPotential
)

// nouns name the parts, the longer of two that start alike first.
var nouns = []struct {
	words string
	part
}{
	{"surface water", surface}, {"surface layer", surface}, {"sea surface", surface}, {"upper layer", surface}, {"upper ocean", surface},
	{"surface", surface}, {"water", surface}, {"thermocline", thermocline}, {"mixed layer", mixedLayer}, {"mld", mixedLayer}, {"barrier layer", barrierLayer},
	{"oxygen minimum zone", oxygenMinimum}, {"oxygen minimum", oxygenMinimum}, {"omz", oxygenMinimum},
	{"chlorophyll maximum", chlorophyllMaximum}, {"chlorophyll peak", chlorophyllMaximum},
	{"cyclone heat potential", heatPotential}, {"heat potential", heatPotential},
}

// compounds are adjectives of two words.
var compounds = map[string]string{"low salinity": "fresh", "high salinity": "salty"}

// links join the traits of a description, and say nothing that a trait does not.
var links = strings.Fields(", and a an the with over above atop overlying on top of but very really fairly quite plus")

// Words returns all that a description is made of.
func Words() []string {
	words := slices.Clone(links)
	for _, e := range entries {
		words = append(words, strings.Fields(e.words)...)
	}
	for _, noun := range nouns {
		words = append(words, strings.Fields(noun.words)...)
	}
	return words
}

func nounAt(words []string) (of part, length int) {
	for _, noun := range nouns {
		length := strings.Count(noun.words, " ") + 1
		if said := strings.Join(words[:min(length, len(words))], " "); said == noun.words || said == noun.words+"s" {
			return noun.part, length
		}
	}
	return 0, 0
}

func adjectiveAt(words []string) (adjective string, length int) {
	if plain, found := compounds[strings.Join(words[:min(2, len(words))], " ")]; found {
		return plain, 2
	}
	if slices.ContainsFunc(entries, func(e *Entry) bool { return e.says(words[0]) }) {
		return words[0], 1
	}
	return "", 0
}

func (e *Entry) says(adjective string) bool {
	for word := range strings.FieldsSeq(e.words) {
		if word == adjective {
			return true
		}
	}
	return false
}

// Scan reads the description that some lower-case words start with: adjectives before their nouns, such as
// "warm , fresh surface water over a sharp thermocline". It returns the traits and how many words say them.
func Scan(words []string) (traits []Trait, length int) {
	var adjectives []string
	for at := 0; at < len(words); {
		adjective, adjectiveLength := adjectiveAt(words[at:])
		of, nounLength := nounAt(words[at:])
		switch {
		case adjectiveLength > 0:
			adjectives, at = append(adjectives, adjective), at+adjectiveLength
		case nounLength > 0 && len(adjectives) > 0:
			named, ok := bind(adjectives, of)
			if !ok {
				return traits, length
			}
			traits, adjectives, at = append(traits, named...), nil, at+nounLength
			length = at
		case at > 0 && slices.Contains(links, words[at]):
			at++
		default:
			return traits, length
		}
	}
	return traits, length
}

// bind returns the traits that adjectives give a part. A mixed layer is as warm and as salty as the surface.
func bind(adjectives []string, of part) (traits []Trait, ok bool) {
	for _, adjective := range adjectives {
		i := slices.IndexFunc(entries, func(e *Entry) bool { return e.says(adjective) && (e.of == of || e.of == surface && of == mixedLayer) })
		if i < 0 {
			return nil, false
		}
		traits = append(traits, entries[i].Trait)
	}
	return traits, true
}
