package knowledge

import (
	"math"
	"slices"

	"floatchat/internal/apispec"
	"floatchat/internal/keyword"
)

// API is a spec, with the document that holds it.
type API struct {
	Document *Document
	*apispec.Spec
}

// index is the documents as they stood at one time, cut up for searching. It is not changed once it is made.
type index struct {
	documents []*Document
	apis      []API
	windows   []*window
	terms     map[string]*passage // the glossary's, by ID
	postings  map[string][]posting
	meanTerms float64
}

type posting struct{ window, count int32 }

func newIndex(documents []*Document) *index {
	x := &index{documents: documents, terms: map[string]*passage{}, postings: map[string][]posting{}}
	contexts := map[string][]keyword.Token{}
	for _, d := range documents {
		var spec *apispec.Spec
		if d.Spec != "" {
			if spec, _ = apispec.Parse([]byte(d.Spec)); spec != nil { // It was checked at its ingest.
				x.apis = append(x.apis, API{d, spec})
			}
		}
		for _, p := range passagesOf(d, spec) {
			if d.Collection == Glossary {
				x.terms[d.ID] = p
			}
			for _, w := range p.windows {
				if contexts[w.context] == nil {
					contexts[w.context] = keyword.Everything(w.context)
				}
				x.add(w, contexts[w.context])
			}
		}
	}
	x.meanTerms /= float64(len(x.windows))
	return x
}

func (x *index) add(w *window, context []keyword.Token) {
	tokens, counts := keyword.Everything(w.text), map[string]int32{}
	for _, token := range slices.Concat(tokens, context) {
		counts[token.Term]++
	}
	for term, count := range counts {
		x.postings[term] = append(x.postings[term], posting{int32(len(x.windows)), count})
	}
	w.terms = len(tokens)
	x.windows, x.meanTerms = append(x.windows, w), x.meanTerms+float64(w.terms)
}

// Weighted is a term of a query. The weights of all its terms add up to 1.
type Weighted struct {
	Term   string
	Weight float64
}

// weigh gives each term its share of the query's information. A term that no document has still counts,
// so that a question about something else scores low.
func (x *index) weigh(tokens []keyword.Token) (terms []Weighted) {
	known := func(i int) bool { return i >= 0 && i < len(tokens) && len(x.postings[tokens[i].Term]) > 0 }
	total, seen := 0.0, map[string]bool{}
	for i, token := range tokens {
		found := float64(len(x.postings[token.Term]))
		weight := math.Log(1 + (float64(len(x.windows))-found+0.5)/(max(found, 2)+0.5))
		if token.IsHan() {
			// Each character is in two pairs. An unknown pair beside a known one most likely straddles two words.
			weight *= 0.75
			if !known(i) && (known(i-1) && tokens[i-1].End > token.Start || known(i+1) && tokens[i+1].Start < token.End) {
				continue
			}
		}
		if !seen[token.Term] {
			seen[token.Term], terms, total = true, append(terms, Weighted{token.Term, weight}), total+weight
		}
	}
	for i := range terms {
		terms[i].Weight /= total
	}
	return terms
}

// matchWords scores each window by BM25, as a share of the most that the terms could give.
func (x *index) matchWords(terms []Weighted) []float64 {
	const saturation, lengthEffect = 0.6, 0.5
	scores := make([]float64, len(x.windows))
	for _, t := range terms {
		for _, p := range x.postings[t.Term] {
			w, count := x.windows[p.window], float64(p.count)
			scores[p.window] += t.Weight * count / (count + saturation*(1-lengthEffect+lengthEffect*float64(w.terms)/x.meanTerms))
		}
	}
	return scores
}
