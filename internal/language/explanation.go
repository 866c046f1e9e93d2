package language

import (
	"strings"
	"sync"
)

const courtesy = "{please | hi | hello | hey | so | ok | , | (can | could) you | i (want | would like) to know | tell me}"

var (
	glossary = sync.OnceValue(func() *trie {
		t := &trie{}
		for _, entry := range glossaryTerms {
			for _, phrase := range compile(entry.phrases).phrases() {
				t.add(phrase, entry.value)
			}
		}
		return t
	})

	helpAsked = lazily("START " + courtesy + " (help [me] | hi | hello | hey | thanks | thank you | good (morning | afternoon | evening) | (who | what) are you | how are you | examples | " +
		"what [else] (can | do) you (do | answer | know | tell me | help [me] with) [for me] | what [kind+s of | sort of | type+s of] [questions | things] (can | should) i ask [you] [about] | " +
		"how (do | can) i (use (this | you | it | floatchat) | start) | how (can you help [me] | does (this | it) work | do you work) | what are your (capabilities | features)) [please | there] END")
	// Each frame is the words before a term and those after it.
	definitionFrames = [][2]func() *pattern{
		{lazily(courtesy + " (what [exactly] [is | are] | whats) [meant by | the (meaning | definition) of | the difference between]"), lazily("[exactly] [in argo [data] | in oceanography | in simple (terms | words)] [please] END")},
		{lazily(courtesy + " (define | explain | (meaning | definition) of | difference between) [to me] [what]"), lazily("[is | are | means] [to me] [in simple (terms | words)] [please] END")},
		{lazily(courtesy + " what (does | do)"), lazily("(mean | stand for | measure | do) END")},
		{lazily(courtesy + " what"), lazily("(is | are | means) END")},
		{lazily(courtesy + " how (is | are | do you (calculate | compute | define | measure))"), lazily("(calculated | computed | defined | measured | derived | determined) END")},
		{lazily(courtesy + " how do you (calculate | compute | define | measure)"), lazily("END")},
		{lazily(courtesy + " [explain] how [do | does]"), lazily("work+s END")},
		{lazily("~what"), lazily("END")},
		{lazily("START"), lazily("(~what | meaning | definition) END")},
	}
	aboutArgo = lazily("START " + courtesy + " about [the] argo [floats | program | programme] END")
)

func lazily(notation string) func() *pattern {
	return sync.OnceValue(func() *pattern { return compile(notation) })
}

func matches(p func() *pattern, tokens []*node, at int) bool {
	return p().match(tokens, at, func(int) bool { return true })
}

// explanation finds the topic of a question that asks what a word means, and nothing else.
func (p *Parser) explanation(tokens []*node) (found topic, ok bool) {
	const longest = 24
	switch {
	case len(tokens) > longest:
		return found, false
	case matches(helpAsked, tokens, 0):
		return help, true
	case matches(aboutArgo, tokens, 0):
		_, value := glossary().longest([]*node{{word: "argo"}})
		found, ok = value.(topic)
		return found, ok
	}
	for i, frame := range definitionFrames {
		if frame[0]().match(tokens, 0, func(at int) bool {
			definite := nodeAt(tokens, at).is("the")
			if nodeAt(tokens, at).is("a", "an", "the") {
				at++
			}
			length, value := glossary().longest(tokens[at:])
			if found, ok = value.(topic); ok && matches(frame[1], tokens, at+length) {
				return true
			}
			length, value = p.lookUp(tokens[at:])
			v, isVariable := value.(variable)
			// "What is the salinity?" asks for a value.
			if !isVariable || v.weak || i == 0 && definite && v.names[0].HasDepth() || !matches(frame[1], tokens, at+length) {
				return false
			}
			if found = variableTopic(v.names[0]); v.surface {
				found.text = strings.ToUpper(tokens[at].word) + " is the " + v.names[0].Entry().Label + " at the sea surface: each profile's shallowest good value in the top 10 m."
			}
			return true
		}) {
			return found, true
		}
	}
	return topic{}, false
}
