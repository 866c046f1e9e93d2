package language

import (
	"math/big"
	"slices"
	"sync"
	"time"

	"floatchat/internal/gazetteer"
)

// rule replaces a run of nodes with one that means more.
type rule struct {
	name    string
	pattern string
	// produce returns the new node's value, or nil to refuse the match.
	produce func(m *match) any
}

// constant is the production of a rule that always means one thing.
func constant(value any) func(*match) any { return func(*match) any { return value } }

// stages lists the rules in running order. Numbers go first to the rules that are surest of them:
// coordinates, floats and units come before years, and a bare number is guessed at last.
func stages() []rule {
	return slices.Concat(
		numberRules, gridRules, particleRules, driftRules, reportRules, idiomRules, variableRules, coordinateRules, floatRules, likenessRules, qualityRules, quantityRules, methodRules,
		dateRules, quantityListRules, lineRules, placeRules, depthRules, eventRules, timeRules, timeRangeRules, silenceRules, idiomTailRules, boundRules, groupingRules, rankingRules, referenceRules, guessRules,
	)
}

type compiledRule struct {
	rule
	compiled *pattern
}

// ruleBook holds the rules, and for each word and each kind the numbers of those that can start with it.
type ruleBook struct {
	rules          []compiledRule
	byWord, byKind map[string]*big.Int
}

var grammar = sync.OnceValue(func() *ruleBook {
	book := &ruleBook{byWord: map[string]*big.Int{}, byKind: map[string]*big.Int{}}
	for number, r := range stages() {
		compiled := compile(r.pattern)
		book.rules = append(book.rules, compiledRule{r, compiled})
		openers, _ := compiled.openers(nil)
		for _, opener := range openers {
			index := book.byWord
			if opener.form == kindForm {
				index = book.byKind
			}
			if index[opener.text] == nil {
				index[opener.text] = new(big.Int)
			}
			index[opener.text].SetBit(index[opener.text], number, 1)
		}
	}
	return book
})

// admit notes on a node the rules that can start with it.
func (b *ruleBook) admit(n *node) {
	for _, rules := range []*big.Int{b.byWord[n.word], b.byKind[n.kind]} {
		if rules != nil {
			n.opens.Or(&n.opens, rules)
		}
	}
}

// setting is what the rules know beyond the words.
type setting struct {
	Context
	gazetteer *gazetteer.Gazetteer
	// southern swaps the seasons.
	southern bool
	// pairs reads "between A and B" and "A to B" as two things to compare, rather than as a range.
	pairs bool
	// numberless is set in a language whose nouns need not show their number.
	numberless bool
	// dayFirst and monthFirst are what any date such as 25/12/2023 shows of how the question writes dates.
	dayFirst, monthFirst bool
}

func (s *setting) today() time.Time { return s.Now.UTC().Truncate(24 * time.Hour) }

// applyRules runs each rule once over the nodes, from left to right. A rule may build on what it has just made.
func applyRules(nodes []*node, s *setting) []*node {
	book := grammar()
	for _, n := range nodes {
		book.admit(n)
	}
	for number, r := range book.rules {
		for at := 0; at < len(nodes); {
			if nodes[at].opens.Bit(number) == 0 {
				at++
				continue
			}
			built, end := r.apply(nodes, at, s)
			if built != nil {
				book.admit(built)
				nodes = slices.Replace(nodes, at, end, built)
			}
			if built == nil || end == at+1 {
				at++
			}
		}
	}
	return nodes
}

func (r *compiledRule) apply(nodes []*node, at int, s *setting) (built *node, end int) {
	r.compiled.match(nodes, at, func(to int) bool {
		m := &match{setting: s, nodes: nodes[at:to], before: nodes[:at], after: nodes[to:]}
		value := r.produce(m)
		if value == nil {
			return false
		}
		built, end = &node{word: m.word, start: nodes[at].start, end: nodes[to-1].end}, to
		built.mean(value)
		for _, part := range m.nodes {
			built.notes = append(built.notes, part.notes...)
		}
		built.notes = append(built.notes, m.notes...)
		return true
	})
	return built, end
}

// match is a run of nodes that fits a rule's pattern.
type match struct {
	*setting
	nodes, before, after []*node
	notes                []note
	// word lets the new node be matched as that word.
	word string
}

func (m *match) has(words ...string) bool {
	return slices.ContainsFunc(m.nodes, func(n *node) bool { return n.is(words...) })
}

// elsewhere reports whether a node outside the match passes a test.
func (m *match) elsewhere(test func(*node) bool) bool {
	return slices.ContainsFunc(m.before, test) || slices.ContainsFunc(m.after, test)
}

// last and next return the nodes on either side of the match, or nil.
func (m *match) last() *node { return nodeAt(m.before, len(m.before)-1) }
func (m *match) next() *node { return nodeAt(m.after, 0) }

func nodeAt(nodes []*node, i int) *node {
	if i < 0 || i >= len(nodes) {
		return nil
	}
	return nodes[i]
}

func (m *match) assume(field, format string, args ...any) {
	m.notes = append(m.notes, newNote(field, false, format, args...))
}

func (m *match) guess(field, format string, args ...any) {
	m.notes = append(m.notes, newNote(field, true, format, args...))
}

// isRange reports whether two ends joined by "to" or "between … and" are a range.
func (m *match) isRange() bool {
	if m.has("and") {
		return m.has("between", "~between") && !m.pairs
	}
	return !m.pairs || m.has("from", "-", "~from", "through", "until")
}

// all returns the matched values of a kind, in order.
func all[T any](m *match) []T {
	var values []T
	for _, n := range m.nodes {
		if value, ok := n.value.(T); ok {
			values = append(values, value)
		}
	}
	return values
}

// find returns the first matched value of a kind.
func find[T any](m *match) (value T, found bool) {
	for _, n := range m.nodes {
		if value, found = n.value.(T); found {
			break
		}
	}
	return value, found
}

// the returns the first matched value of a kind, or its zero.
func the[T any](m *match) T {
	value, _ := find[T](m)
	return value
}
