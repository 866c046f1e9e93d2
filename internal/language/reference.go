package language

import (
	"slices"

	"floatchat/internal/argo"
	"floatchat/internal/intent"
)

// reference points at the previous result: "the second float", "those profiles".
type reference struct {
	of intent.Subject
	// rows are the picked floats or the picked profile. With neither, it is the whole result.
	floats  []string
	profile *argo.Key
}

var referenceRules = []rule{
	{"row of the result", "(<ordinal> | <ordering> | <ranking> | last | top) (<subject> | one | row | result) [in the list | on the list | of those | of them]", readRow},
	{"that float", "(that | this | the same) (<subject> | one)", func(m *match) any {
		if holds[subject](m.last()) || the[subject](m).plural {
			return nil
		}
		if the[subject](m).of == intent.Profiles {
			return m.Previous.onlyProfile()
		}
		return m.Previous.onlyFloat()
	}},
	{"those floats", "(those | these | the same) (<subject> | ones)", func(m *match) any {
		if m.Previous == nil {
			return nil
		}
		return reference{of: the[subject](m).of}
	}},
	{"the float", "(the | my | our) <subject> !($data | <subject> | <variable> | with | that | which)", func(m *match) any {
		identifies := func(n *node) bool {
			return slices.Contains([]string{"floatIDs", "ordering", "superlative", "place", "bound", "counting", "grouping", "reference"}, n.kind)
		}
		if the[subject](m) != (subject{of: intent.Floats}) || m.elsewhere(identifies) {
			return nil
		}
		return m.Previous.onlyFloat()
	}},
	{"neighbouring cycle", "[the] (next | following | previous | preceding) (cycle | profile | one | dive) | the (cycle | profile | one) (after | before) [that | it] END", func(m *match) any {
		if m.Previous == nil || m.Previous.Intent.Cycles == nil || m.Previous.Intent.Cycles.Max == nil || slices.ContainsFunc(m.before, holds[comparison]) {
			return nil
		}
		cycle := m.Previous.Intent.Cycles.Min - 1
		if m.has("next", "following", "after") {
			cycle = *m.Previous.Intent.Cycles.Max + 1
		}
		return cycles{cycle, &cycle}
	}},
	{"another number of rows", "<number> [of them] &([instead | please] END)", func(m *match) any {
		count, ok := the[number](m).whole(1, intent.MaxLimit)
		if !ok || m.Previous == nil || m.Previous.Intent.Order == nil && m.Previous.Intent.Limit == nil && !m.Previous.Intent.Lists() || m.last().is("at") ||
			slices.ContainsFunc(m.before, func(n *node) bool { return n.value != nil && !holds[padding](n) }) {
			return nil
		}
		return limit{count: count}
	}},
	{"along a float's way", "along [the | its] [<track> [of]] &(<floatIDs> | END) | along &(<floatIDs> <track>)", func(m *match) any {
		if m.word = ownTrack; len(m.nodes) == 1 && m.next() == nil {
			return nil
		}
		return padding{}
	}},
	{"leading now", "START [ok | okay | and | so | great | good | cool | nice | thanks] [,] (now | next [up] &(, | cycle <number> | <cycles>) | next up) !END", constant(padding{})},
	{"no limit", "all [the] [available] (years | months | periods | dates) | any (year | month | date)", constant(unfiltered("periods"))},
	{"all but", "but &([the] (<floatIDs> | <place> | <period> | <window> | <institutions> | <model> | <modes>))", func(m *match) any {
		if m.last() == nil || slices.ContainsFunc(m.before, func(n *node) bool { return n.is("same", "again") || holds[negation](n) }) {
			return nil
		}
		return negation{}
	}},
	{"one less another", "minus [the]", func(m *match) any {
		whole, _ := valueOf[place](m.last())
		if part, ok := valueOf[place](m.next()); ok && m.encloses(whole, part) || holds[floatIDs](m.next()) && !m.elsewhere(holds[comparison]) && !holds[floatIDs](m.last()) || holds[modes](m.next()) {
			return negation{}
		}
		return comparison{difference: true}
	}},
	{"all save", "save &([the] (<floatIDs> | <place> | <period> | <window> | <institutions> | <model> | <modes>))", func(m *match) any {
		if m.last() == nil || m.last().is("and", "then", "please", "you", "i", "to", "just", "now") {
			return nil
		}
		return negation{}
	}},
	{"left out", "(leave | keep | take | throw | cut) &([the] (<floatIDs> | <place> | <period> | <window> | <institutions> | <model> | <modes> | <badData>) [$data] out)", func(m *match) any {
		m.word = leaving
		return padding{}
	}},
	{"out", "out [of it]", func(m *match) any {
		if slices.ContainsFunc(m.before[max(len(m.before)-4, 0):], func(n *node) bool { return n.is(leaving) }) {
			return negation{after: true}
		}
		return nil
	}},
	{"closing now", "now END", func(m *match) any {
		asks := func(n *node) bool {
			return holds[subject](n) || n.is("is", "are", "about", "and", "where", "it") || holds[comparison](n) || holds[comparative](n)
		}
		if m.Previous == nil || !m.elsewhere(holds[place]) && !m.elsewhere(holds[layers]) && !m.elsewhere(holds[grouping]) || m.elsewhere(asks) || m.elsewhere(holds[variable]) {
			return nil
		}
		return padding{}
	}},
	{"including", "(including | include | plus) &([the] (<variable> | <statistic>))", constant(padding{})},
}

// leaving is the word of the "leave" in "leave 2020 out".
const leaving = "~leave"

const nothingEarlier = "There is no earlier result with such a row to refer to."

func readRow(m *match) any {
	nth, counted := find[ordinal](m)
	noun := the[subject](m)
	head := m.nodes[0]
	// The rules before this one have read "first" and "last" as an order in time, which they are for profiles and in a new question.
	inTime := holds[ordering](head)
	if inTime && (head.word != "" || noun.of == intent.Profiles) || holds[ranking](head) && head.word != "" || noun.plural {
		return nil
	}
	ownTopic := slices.ContainsFunc(m.after, func(n *node) bool { return holds[place](n) || holds[floatIDs](n) })
	if m.Previous == nil || len(m.Previous.Floats)+len(m.Previous.Profiles) == 0 || ownTopic && nth < 2 {
		if nth > 1 || noun.of == "" {
			return puzzled(nothingEarlier)
		}
		return nil
	}
	byProfile := noun.of != intent.Floats && len(m.Previous.Profiles) > 0 && (noun.of != "" || m.Previous.Intent.Subject == intent.Profiles)
	rows := len(m.Previous.Floats)
	if byProfile {
		rows = len(m.Previous.Profiles)
	}
	row := max(int(nth), 1)
	if !counted && (m.has("last") || the[ordering](m).descending) {
		row = rows
	}
	switch {
	case row > rows || row == 0 || noun.of == intent.Profiles && !byProfile:
		return puzzled(nothingEarlier)
	case byProfile:
		return reference{of: intent.Profiles, profile: &m.Previous.Profiles[row-1]}
	}
	return reference{of: intent.Floats, floats: m.Previous.Floats[row-1 : row]}
}

// onlyFloat returns the one float that a turn was about, or a puzzle.
func (t *Turn) onlyFloat() any {
	switch {
	case t == nil:
		return puzzled("No float has been named yet. Give its number.")
	case len(t.Intent.Floats) == 1:
		return reference{of: intent.Floats, floats: t.Intent.Floats}
	case len(t.Floats) == 1 || len(t.Floats) > 1 && t.picksOne():
		return reference{of: intent.Floats, floats: t.Floats[:1]}
	}
	options := []string{}
	for _, wmo := range t.Floats[:min(len(t.Floats), maxSuggestions)] {
		options = append(options, "float "+wmo)
	}
	return puzzle{"Which float is meant?", options}
}

func (t *Turn) onlyProfile() any {
	if t == nil || len(t.Profiles) == 0 || len(t.Profiles) > 1 && !t.picksOne() {
		return puzzled("Which profile is meant? Give its float and cycle.")
	}
	return reference{of: intent.Profiles, profile: &t.Profiles[0]}
}

// picksOne reports whether the turn asked for a winner, which is then its first row.
func (t *Turn) picksOne() bool {
	return (t.Intent.Order != nil || t.Intent.Statistic.IsExtreme()) && t.Intent.Limit == nil
}

// readThreshold reads "raise that to 37" after a question with one threshold.
func readThreshold(m *match) any {
	if m.Previous == nil || len(m.Previous.Intent.Conditions) != 1 || slices.ContainsFunc(m.before, func(n *node) bool { return n.value != nil && !holds[padding](n) || n.is("top", "than", "at") }) {
		return nil
	}
	earlier, value := m.Previous.Intent.Conditions[0], m.amounts()[0]
	if len(m.nodes) == 1 && !slices.ContainsFunc(m.before, func(n *node) bool { return n.is("instead", "about", "try") }) || !value.fits(earlier.Variable) || !plausible(earlier.Variable, value.standard()) {
		return nil
	}
	m.word = "instead"
	return bound{comparator: comparator{operator: earlier.Operator}, variable: earlier.Variable, limit: value}
}
