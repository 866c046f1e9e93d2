package knowledge

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
	"floatchat/internal/glossary"
	"floatchat/internal/keyword"
)

// The defaults and limits of a search. The budget counts characters.
const (
	DefaultTopK     = 6
	MaxTopK         = 50
	DefaultMinScore = 0.2
	DefaultBudget   = 6000
	MinBudget       = 200
	maxQueryLength  = 2000
)

const (
	// meaningShare is the cosine's part in a score, and the words have the rest.
	meaningShare = 0.5
	// linkShare is how much of a term's score passes to the terms that it links to.
	linkShare = 0.6
	// aboutShare lowers a passage that only tells what its document is for.
	aboutShare = 0.9
	// repeatShare lowers each further passage of one document, so that a long one leaves room for others.
	repeatShare = 0.9
	// sameWords is the share of their terms that two passages have in common when one repeats the other.
	sameWords = 0.85
)

// Query is a search. What is nil or empty has its default.
type Query struct {
	Text        string   `json:"text"`
	Collections []string `json:"collections"`
	TopK        *int     `json:"topK"`
	MinScore    *float64 `json:"minScore"`
	Budget      *int     `json:"budget"`
	// Language picks the glossary's translation, by its BCP 47 tag.
	Language string `json:"language"`
	// Topic is the part of Text whose words are matched. The model always reads the whole.
	Topic string `json:"-"`
	// Substance leaves out the passages that only tell what their document is for, or how it should be used.
	Substance bool `json:"-"`
}

// Results are a search's passages, the best first.
type Results struct {
	Passages []answer.Passage `json:"passages"`
	// Note is empty unless the search by meaning was off, in whole or in part.
	Note string `json:"note"`
	// Matches go with Passages, and Terms are what was looked for.
	Matches []Match    `json:"-"`
	Terms   []Weighted `json:"-"`
}

// Match is how a passage met the query.
type Match struct {
	// Excerpt is the part that matched best, and Cosine its likeness in meaning, or 0 when that was not measured.
	Excerpt string
	Cosine  float64
	IsSpec  bool
}

type hit struct {
	*passage
	Match
	score      float64
	linkedFrom string
}

func (q *Query) fillIn() error {
	q.TopK, q.MinScore, q.Budget = cmp.Or(q.TopK, new(DefaultTopK)), cmp.Or(q.MinScore, new(DefaultMinScore)), cmp.Or(q.Budget, new(DefaultBudget))
	switch q.Text = strings.ToValidUTF8(q.Text, " "); {
	case strings.TrimSpace(q.Text) == "" || utf8.RuneCountInString(q.Text) > maxQueryLength:
		return fault.Invalid("A search is for text of 1 to %d characters.", maxQueryLength)
	case *q.TopK < 1 || *q.TopK > MaxTopK:
		return fault.Invalid("Top k is from 1 to %d.", MaxTopK)
	case !(*q.MinScore >= 0 && *q.MinScore <= 1):
		return fault.Invalid("The minimum score is from 0 to 1.")
	case *q.Budget < MinBudget:
		return fault.Invalid("The budget is at least %d characters.", MinBudget)
	}
	return nil
}

// Search finds passages by their words and, when there is a model, by their meaning.
func (b *Base) Search(ctx context.Context, q Query) (*Results, error) {
	if err := q.fillIn(); err != nil {
		return nil, err
	}
	x, err := b.index(ctx)
	if err != nil {
		return nil, err
	}
	within, err := x.within(q.Collections)
	if err != nil {
		return nil, err
	}
	tokens := keyword.Sought(cmp.Or(q.Topic, q.Text))
	terms := x.weigh(tokens)
	words := x.matchWords(terms)
	cosines, note, err := b.matchMeaning(ctx, x, q.Text, words)
	if err != nil {
		return nil, err
	}
	hits := x.score(words, cosines)
	x.followLinks(tokens, hits)

	var ranked []*hit
	for _, w := range x.windows { // in the documents' order, which settles ties
		if h := hits[w.passage]; w == w.passage.windows[0] && h != nil && within(h.document) && (!q.Substance || !h.aboutItself) {
			ranked = append(ranked, h)
		}
	}
	results := &Results{Passages: []answer.Passage{}, Note: note, Terms: terms}
	results.fill(q, spread(ranked))
	return results, nil
}

// score gives each passage that matches at all the score of its best window.
func (x *index) score(words, cosines []float64) map[*passage]*hit {
	hits := map[*passage]*hit{}
	for i, w := range x.windows {
		score, cosine := words[i], 0.0
		if cosines != nil && cosines[i] != unmeasured {
			score, cosine = meaningShare*cosines[i]+(1-meaningShare)*score, cosines[i]
		}
		if w.passage.aboutItself {
			score *= aboutShare
		}
		if best := hits[w.passage]; score > 0 && (best == nil || score > best.score) {
			hits[w.passage] = &hit{passage: w.passage, score: score, Match: Match{w.text, cosine, w.passage.isSpec}}
		}
	}
	return hits
}

// followLinks brings in the terms that those of the query link to.
func (x *index) followLinks(tokens []keyword.Token, hits map[*passage]*hit) {
	for _, token := range tokens {
		id, isTerm := token.Entry()
		from := hits[x.terms[id]]
		if !isTerm || from == nil {
			continue
		}
		for _, linked := range glossary.Find(id).See {
			if p, score := x.terms[linked], linkShare*from.score; hits[p] == nil || hits[p].score < score {
				hits[p] = &hit{passage: p, score: score, linkedFrom: from.document.Title, Match: Match{Excerpt: p.text}}
			}
		}
	}
}

func spread(hits []*hit) []*hit {
	byScore := func(a, b *hit) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(hits, byScore)
	earlier := map[*Document]float64{}
	for _, h := range hits {
		h.score *= math.Pow(repeatShare, earlier[h.document])
		earlier[h.document]++
	}
	slices.SortStableFunc(hits, byScore)
	return hits
}

// fill takes the best passages that repeat no other, within the budget. One that does not fit gives its best part.
func (r *Results) fill(q Query, hits []*hit) {
	var taken []map[string]bool
	room := *q.Budget
	for _, h := range hits {
		if len(r.Passages) == *q.TopK || h.score < *q.MinScore {
			return
		}
		terms := map[string]bool{}
		for _, token := range keyword.Tokens(h.text) {
			terms[token.Term] = true
		}
		if slices.ContainsFunc(taken, func(other map[string]bool) bool { return overlap(terms, other) >= sameWords }) {
			continue
		}
		found := h.in(q.Language)
		if h.translations != nil {
			h.Excerpt = found.Text
		}
		if utf8.RuneCountInString(found.Text) > room {
			found.Text = h.Excerpt
		}
		if utf8.RuneCountInString(found.Text) > room && len(r.Passages) > 0 {
			return
		}
		found.Text = shorten(found.Text, room)
		found.Number, found.Score, found.LinkedFrom = len(r.Passages)+1, h.score, h.linkedFrom
		room -= utf8.RuneCountInString(found.Text)
		taken, r.Passages, r.Matches = append(taken, terms), append(r.Passages, found), append(r.Matches, h.Match)
	}
}

func (p *passage) in(language string) answer.Passage {
	d := p.document
	return answer.Passage{
		Collection: d.Collection, DocumentID: d.ID, Title: d.Title, Heading: p.heading,
		Text: cmp.Or(p.translations[language], p.text), Source: d.Issuer, URL: d.URL,
	}
}

// Term returns an entry of the glossary as a passage.
func Term(id, language string) answer.Passage {
	entry := glossary.Find(id)
	return answer.Passage{Collection: Glossary, DocumentID: id, Title: entry.Title, Text: cmp.Or(entry.Translations[language], entry.Text), Source: entry.Source, Score: 1}
}

// overlap is Jaccard's index.
func overlap(a, b map[string]bool) float64 {
	shared := 0
	for term := range a {
		if b[term] {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}
