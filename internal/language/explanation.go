package language

import (
	"sync"

	"floatchat/internal/glossary"
)

const (
	courtesy = "{please | hi | hello | hey | so | ok | okay | um | sorry | but | and | just | quickly | briefly | , | - | (can | could | would) you | " +
		"(quick | dumb | silly | stupid | basic | noob) question | i (want | need | would like) to (know | understand) | (tell | remind | teach) me | help me understand | " +
		"[i am] new (here | to this) | i do not (know | understand | get) | i am not sure | " + plainly + "}"
	plainly = "in (simple | plain | easy | layman+s | basic) (terms | words | english | language) | simply | in (a nutshell | short | brief | one (line | sentence))"
	// manner may follow any request for an explanation.
	manner = "{, | please | exactly | actually | really | anyway | again | even | briefly | thanks | (to | for) me | for [a | an] [argo] float+s | on (a | an | the) [argo] float | of [a | an] [argo] float | " + plainly + " | like i am [a] (five | ten | twelve | <number> | kid | child) [year+s old] | " +
		"(to | for) [a] (kid+s | child | beginner+s | dummies | layman) | in [the] (argo [data | files | terms | speak | jargon | context] | ocean+s terms | context of argo | oceanography | ocean | sea | data | this context) | in (a | an | my | our) (paper | essay | thesis | report | article | publication) | (used | good | useful) for | all about | " +
		"and (why (does it matter | is it (important | useful | used)) | how (is it (calculated | computed | defined | measured | used) | does it work | do they work) | what (does it | do they) (do | measure | mean | show))} END"
	derive = "(calculate | compute | define | measure | determine | derive | work out)"
)

var (
	termIndex = sync.OnceValue(func() phraseIndex {
		t := phraseIndex{}
		for _, entry := range glossaryTerms {
			t.addPattern(compile(entry.phrases), entry.value)
		}
		return t
	})

	helpAsked = lazily("START " + courtesy + " ([i need] help [me] [[to] (get started | start | begin)] | getting started | hi | hello | hey | thanks | thank you | good (morning | afternoon | evening) | (who | what) are you | who (made | built) you | how are you | " +
		"[(give | show) me] [some | a few] (examples | (example | sample) (questions | queries)) [to (try | ask) | i can (try | ask)] | " +
		"what [else | all] (can | do) you (do | answer | know | tell me | show me | help [me] with) [for me] | what (are you able to | can (this [tool | app | thing] | floatchat)) (do | answer | tell me | help [me] with) | what are you (good (at | for) | for | capable of) | " +
		"what (can | do) i do [with (this | you)] | where do i (start | begin) | how (do | should) i ask [a question | questions] | " +
		"what [kind+s of | sort+s of | type+s of] [questions | things | stuff] ((can | should | could) i ask [you] [about] | (can | do) you (answer | do | understand | handle)) | " +
		"how (do | can) i (use (this [tool | app | thing] | you | it | floatchat) | start | get started) | how (can you help [me] | does (this | it) work | do you work) | " +
		"(can | do) you (make | draw | do | plot | show | create | produce | generate | support | export) (chart+s | plot+s | graph+s | map+s | picture+s | things | data | csv) | " +
		"(what | which) (kind+s of | sort+s of | type+s of) (charts | plots | graphs) (can | do) you (make | draw | do | have) | (what | which) (charts | plots | graphs | languages) (can | do) you (make | draw | do | have | speak | support) | " +
		"(can | do) you (speak | understand) (hindi | chinese | mandarin | english) | " +
		"(show | tell) me what (you can do | i can ask) | [list] [your] capabilities | list your features | what do you know [about] | (can | do) you export [to] (csv | excel) | " +
		"[how] (can | do) i (export | download | save) [the | my] (results | answers | tables) | i am new [here | to this] | " +
		"can you compare [two] (seas | places | regions | floats | years) | what are your (capabilities | features)) [there | here] " + manner)
	// Each frame is the words before a term and those after it.
	definitionFrames = [][2]func() *pattern{
		{lazily(courtesy + " (what [exactly | even | on earth | the heck] [is | are] | whats) [exactly | meant by | the (meaning | definition | purpose | point) of | the difference between]"), lazily(manner)},
		{lazily(courtesy + " (define | explain | eli 5 | [the] (meaning | definition) of | [the] difference between | what do (you | they | people | oceanographers) mean by) [to me] [what | the difference between | the term]"),
			lazily("[is | are | means] " + manner)},
		{lazily(courtesy + " what (does | do) [the (term | word | abbreviation)]"), lazily("[actually | really] (mean | stand for | measure | do | show | tell (me | you | us) | indicate | refer to) " + manner)},
		{lazily(courtesy + " what"), lazily("(is | are | mean+s | stand+s for | show+s | (tell+s | indicate+s) [me | you | us]) " + manner)},
		{lazily(courtesy + " [explain] how [is | are]"), lazily("[is | are] (calculated | computed | defined | measured | derived | determined) [here] " + manner)},
		{lazily(courtesy + " [explain] how [do | does] (you | floats | argo [floats] | a float) " + derive), lazily(manner)},
		{lazily(courtesy + " [explain] how [do | does]"), lazily("[actually] work+s " + manner)},
		{lazily(courtesy + " (what | which) unit+s (is | are | do you use for | for)"), lazily("[measured | given] [in] " + manner)},
		{lazily(courtesy + " how (do | should) (i | you) (read | interpret)"), lazily(manner)},
		{lazily(courtesy + " why (is | are | does | do)"), lazily("(matter | [so] important | useful) " + manner)},
		{lazily("[explain] ~what | explain"), lazily("END")},
		{lazily(courtesy), lazily("[, | -] (what [exactly] (is | are) (it | that | this | they | those) | whats that | what does (it | that) mean) " + manner)},
		{lazily("START"), lazily("(~what | meaning | definition | explained | explain | means [what]) END")},
	}
	secondTerm = lazily("(and | vs | versus) [a | an | the]")
)

func lazily(notation string) func() *pattern {
	return sync.OnceValue(func() *pattern { return compile(notation) })
}

func matches(p func() *pattern, tokens []*node, at int) bool {
	return p().match(tokens, at, func(int) bool { return true })
}

// explanation finds the topic of a question that asks what a word means or how Argo works, and nothing else.
func (p *Parser) explanation(tokens []*node) (found topic, ok bool) {
	const longest = 24
	switch {
	case len(tokens) > longest:
		return found, false
	case matches(helpAsked, tokens, 0):
		return topic{help}, true
	}
	for _, question := range commonQuestions {
		if matches(question.asked, tokens, 0) {
			return question.topic, true
		}
	}
	for i, frame := range definitionFrames {
		if frame[0]().match(tokens, 0, func(at int) bool {
			// "What is the salinity?" asks for a value.
			valueAsked := i == 0 && nodeAt(tokens, at).is("the") && !nodeAt(tokens, at-1).is("of", "by", "between")
			if nodeAt(tokens, at).is("a", "an", "the") {
				at++
			}
			found, ok = p.terms(tokens, at, valueAsked, frame[1])
			return ok
		}) {
			return found, true
		}
	}
	return p.termWithCue(tokens)
}

var (
	definitionCue = lazily("explain | explained | explanation | define | defined | definition | meaning | intro | introduction | primer | word | term | jargon | " +
		"acronym | abbreviation | never heard | not (understand | get | know what) | confused | worked out | same as | describe what | mean here | different from")
	explanatoryWords = wordSet("explain is not what who why matter matters mean means work works used here keep out up simple simply plain english exactly bit little short vs new lost")
)

// termWithCue reads any wording made of a cue such as "define", one or two terms, and words that add nothing.
func (p *Parser) termWithCue(tokens []*node) (found topic, ok bool) {
	cued, terms := false, 0
	for at := 0; at < len(tokens); {
		if definitionCue().match(tokens, at, func(end int) bool { at = end; return true }) {
			cued = true
			continue
		}
		// "The MLD criterion" asks for one, where "a temperature criterion" sets it.
		if tokens[at].is("criterion", "criteria") && !nodeAt(tokens, at-1).is("temperature", "density") {
			cued, at = true, at+1
			continue
		}
		term, end := p.term(tokens, at, false)
		switch word := tokens[at].word; {
		case end > at && !term.is(help) && (terms == 0 || !term.is(aboutArgo)):
			if terms++; terms > 1 && !found.is(aboutArgo) {
				term = found.with(term)
			}
			found, at = term, end
		case fillers[word] || explanatoryWords[word] || terms > 0 && tokens[at].is("depth", "metres", "meters"):
			at++
		default:
			return topic{}, false
		}
	}
	return found, cued && terms > 0 && terms <= 2
}

// terms explains the term at a token, or the two that "and" joins there, if the ending follows.
func (p *Parser) terms(tokens []*node, at int, valueAsked bool, ending func() *pattern) (topic, bool) {
	first, end := p.term(tokens, at, valueAsked)
	if end == at || matches(ending, tokens, end) {
		return first, end > at
	}
	ok := !valueAsked && secondTerm().match(tokens, end, func(next int) bool {
		second, last := p.term(tokens, next, false)
		if last == next || !matches(ending, tokens, last) {
			return false
		}
		first = first.with(second)
		return true
	})
	return first, ok
}

// term returns the topic of the longest term at a token, and where it ends.
func (p *Parser) term(tokens []*node, at int, valueAsked bool) (topic, int) {
	length, value := termIndex().longest(tokens[at:])
	found, _ := value.(topic)
	// "What are the active floats?" asks for a list.
	if valueAsked && length > 1 && tokens[at+length-1].is("floats") && !tokens[at].is("argo") {
		length = 0
	}
	nameLength, value := p.lookUp(tokens[at:])
	v, isVariable := value.(variable)
	if !isVariable || nameLength <= length || v.weak || valueAsked && v.names[0].HasDepth() {
		return found, at + length
	}
	return topic{glossary.IDOf(v.names[0], v.surface)}, at + nameLength
}
