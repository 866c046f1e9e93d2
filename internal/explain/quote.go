package explain

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"floatchat/internal/answer"
	"floatchat/internal/keyword"
	"floatchat/internal/knowledge"
	"floatchat/internal/slicex"
)

// Shares are of the question's terms, weighted by their rarity. A sentence model finds any two texts on one subject
// alike, so a cosine only ever backs up shared words.
const (
	allWords, mostWords, halfTheWords, someWords = 0.85, 0.6, 0.5, 0.2
	unlike, akin, alike, veryAlike               = 0.3, 0.5, 0.62, 0.76
	// fewWords is the breadth under which a sentence can have a question's words by chance.
	fewWords = 2.5
	// neighbourShare is how much a word counts in the next sentence, or the one before.
	neighbourShare = 0.75
	// quoteBytes is about how long a quotation grows.
	quoteBytes = 500
)

var (
	// example is how the manual shows a question. It has a question's words, and answers nothing.
	example = lazily(`"[^"]*"|“[^”]*”|[^.:;]*\?`)
	// A term is being defined when one of these follows it.
	defining = lazily(`^['’”"」]?(?:\s*[(（][^)）]*[)）])?(?:\s+(?:is|are|means?|refers?|stands?|denotes?|describes?)\b|\s*[:：]|\s*[，,]?\s*(?:就是|是|为|指|代表))`)
	opening  = lazily(`(?i)(?:^\W*(?:(?:an?|the)\s+)?|[,，'‘“"「]\s*)$`)
)

// candidate is a passage, judged by the one sentence that has the most of the question.
type candidate struct {
	answer.Passage
	knowledge.Match
	// share counts the headings with the sentence, and headed counts them alone.
	share, headed float64
	quotation     string
	// answers is set when it can be quoted as the answer.
	answers bool
}

func shareOf(terms []knowledge.Weighted, texts ...[]keyword.Token) (share float64) {
	tokens := slices.Concat(texts...)
	for _, t := range terms {
		if slices.ContainsFunc(tokens, func(token keyword.Token) bool { return token.Term == t.Term }) {
			share += t.Weight
		}
	}
	return share
}

// sentencesOf keeps every byte, and ends a sentence at each line.
func sentencesOf(text string) (sentences []string) {
	for state := -1; text != ""; {
		var sentence string
		sentence, text, state = uniseg.FirstSentenceInString(text, state)
		sentences = append(sentences, sentence)
	}
	return sentences
}

func endsLine(sentence string) bool { return strings.HasSuffix(sentence, "\n") }

// defines reports whether a sentence says what the terms are: "An Intent is…", "…the Oceanic Niño Index (ONI)…".
func defines(sentence string, terms []knowledge.Weighted) bool {
	tokens := keyword.Sought(sentence)
	for at := range max(len(tokens)-len(terms)+1, 0) {
		if run := tokens[at : at+len(terms)]; shareOf(terms, run) >= allWords {
			before, after := sentence[:run[0].Start], keyword.Simplify(sentence[run[len(run)-1].End:])
			bracketed := strings.HasSuffix(before, "(") || strings.HasSuffix(before, "（")
			if bracketed && len(keyword.Tokens(before)) > 0 && strings.IndexAny(after, ")）") == 0 || opening().MatchString(before) && defining().MatchString(after) {
				return true
			}
		}
	}
	return false
}

// judge finds the sentence of a passage that best answers the question. leads is set for the search's best.
func (q question) judge(p answer.Passage, match knowledge.Match, terms []knowledge.Weighted, leads bool) candidate {
	heading := keyword.Everything(p.Title + "\n" + p.Heading)
	whole := candidate{Passage: p, Match: match, headed: shareOf(terms, heading)}
	sentences := sentencesOf(p.Text)
	if p.Collection == knowledge.Glossary || match.IsSpec {
		sentences = []string{match.Excerpt}
	}
	said := sentences
	if p.Collection == knowledge.Manual {
		said = slicex.Map(sentences, func(sentence string) string { return example().ReplaceAllString(sentence, " ") })
	}
	tokens := slicex.Map(said, keyword.Everything)
	best, most := whole, -1.0
	for i, sentence := range said {
		c, inExcerpt := whole, strings.Contains(match.Excerpt, strings.TrimSpace(sentences[i]))
		c.share = shareOf(terms, heading, tokens[i])
		if c.share >= halfTheWords { // A sentence often leaves its subject to a neighbour.
			from, to := i, i+1
			if i > 0 && !endsLine(sentences[i-1]) {
				from--
			}
			if to < len(sentences) && !endsLine(sentences[i]) {
				to++
			}
			c.share += (shareOf(terms, heading, slices.Concat(tokens[from:to]...)) - c.share) * neighbourShare
		}
		c.answers = q.isAnswered(c, sentence, terms, leads, inExcerpt)
		// A section whose heading is the question is quoted from its start.
		if merit := c.share + worth(c.answers, 2) + worth(inExcerpt && whole.headed < allWords, 0.05) + worth(q.meaning && definesAny(sentence, terms), 0.1); merit > most {
			best, most = c, merit
			best.quotation = quoteFrom(sentences, i)
		}
	}
	return best
}

func worth(holds bool, points float64) float64 {
	if holds {
		return points
	}
	return 0
}

func definesAny(sentence string, terms []knowledge.Weighted) bool {
	return slices.ContainsFunc(terms, func(t knowledge.Weighted) bool {
		return defines(sentence, []knowledge.Weighted{{Term: t.Term, Weight: 1}})
	})
}

func (q question) isAnswered(c candidate, sentence string, terms []knowledge.Weighted, leads, inExcerpt bool) bool {
	short := breadth(slicex.Map(terms, func(t knowledge.Weighted) string { return t.Term })) < fewWords
	// The cosine is the excerpt's. The manual has every everyday word in a sense of its own, which the model misses.
	// And a question that is nearly one about data is alike in meaning to the terms that it uses.
	backed := inExcerpt && c.Collection != knowledge.Manual && (q.plain || !q.measured || q.unknown >= 2)
	switch {
	case q.defining && c.Collection == knowledge.Glossary && c.headed >= allWords:
		return true
	case q.cue != nil && !q.cue.MatchString(keyword.Simplify(c.Heading+"\n"+sentence)):
		return false
	case q.causes && isEffect(sentence, terms):
		return false
	case c.IsSpec && q.api:
		return leads && c.share >= halfTheWords
	case short && q.meaning:
		return !c.IsSpec && defines(sentence, terms)
	case c.share >= allWords:
		return !short || (c.headed > 0 || q.steps && leads) && (c.Cosine == 0 || c.Cosine >= unlike)
	default:
		return backed && (!short && c.share >= mostWords && c.Cosine >= alike || leads && c.share >= someWords && c.Cosine >= veryAlike)
	}
}

var causedBy = lazily(`(?i)\b(?:caused by|due to|driven by|results? from)\b`)

// isEffect reports whether a sentence tells of something that the terms cause, and not of what causes them.
func isEffect(sentence string, terms []knowledge.Weighted) bool {
	at := causedBy().FindStringIndex(sentence)
	return at != nil && shareOf(terms, keyword.Everything(sentence[at[1]:])) >= max(someWords, shareOf(terms, keyword.Everything(sentence[:at[0]])))
}

// quoteFrom gives a sentence with what fits of its line, and of the next lines while it is short.
func quoteFrom(sentences []string, at int) string {
	from, to, size := at, at+1, len(sentences[at])
	for from > 0 && !endsLine(sentences[from-1]) && size+len(sentences[from-1]) <= quoteBytes/2+len(sentences[at]) {
		from, size = from-1, size+len(sentences[from-1])
	}
	for to < len(sentences) && size+len(sentences[to]) <= quoteBytes && (size < quoteBytes/2 || !endsLine(sentences[to-1])) {
		to, size = to+1, size+len(sentences[to])
	}
	return strings.TrimSpace(strings.Join(sentences[from:to], ""))
}

// isNear reports whether a passage is worth a reader's look.
func (c candidate) isNear() bool {
	if c.Collection == knowledge.Manual && !c.answers && c.headed == 0 && c.share < mostWords {
		return false
	}
	return c.answers || c.LinkedFrom != "" || c.share >= mostWords && (c.Cosine == 0 || c.Cosine >= unlike) ||
		c.share >= someWords && c.Cosine >= akin || c.share > 0 && c.Cosine >= alike
}

// pick returns the candidate to quote, or -1. One in the question's script comes first, and then the fuller match.
func pick(candidates []candidate, asked string) int {
	rank := func(c candidate) float64 {
		if scriptOf(c.quotation) == scriptOf(asked) {
			return 1 + c.Score + c.share/2
		}
		return c.Score + c.share/2
	}
	chosen := -1
	for i, c := range candidates {
		if c.answers && (chosen < 0 || rank(c) > rank(candidates[chosen])) {
			chosen = i
		}
	}
	return chosen
}
