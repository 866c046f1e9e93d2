package language

import (
	"slices"
	"strings"
)

// pattern matches a run of nodes. Its notation:
//
//	metre+s      a word, with or without an ending
//	how_fast     a phrase that the lexicon has joined
//	<quantity>   a node of that kind
//	$to          one of the classes below
//	(a | b c)    either
//	[a]  {a}     once at most; any number of times
//	&a  !a       a follows, or does not, and is left where it is
//	START  END   the ends of the question
type pattern struct {
	form  form
	text  string
	parts []*pattern
}

type form int

const (
	wordForm form = iota
	kindForm
	sequenceForm
	choiceForm
	optionForm
	repeatForm
	followedForm
	notFollowedForm
	startForm
	endForm
)

// classes are the sets of words that many rules share. A word with ~ stands after what it governs, as in Chinese and Hindi.
var classes = map[string]string{
	"$to":      "(to | - | through | thru | till | until | up to | upto | down to | ~from)",
	"$and":     "(, [and | or] | and | or)",
	"$versus":  "(vs | versus | v | against)",
	"$degrees": "(° | degree+s | deg | degs)",
	"$about":   "(about | around | approximately | approx | roughly | exactly | just)",
	"$number":  "(<number> | <quantity>)",
	"$each":    "(by | per | each | every | for each | for every | in each | at each | across | among | amongst)",
	"$data":    "(data | value+s | measurement+s | reading+s | observation+s | record+s)",
}

var brackets = map[string]form{"[": optionForm, "{": repeatForm}

var spaceSigns = strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ", "{", " { ", "}", " } ", "|", " | ", "!", " ! ", "&", " & ")

// compile panics on bad notation, which is a fault in the program.
func compile(notation string) *pattern {
	tokens := strings.Fields(spaceSigns.Replace(notation))
	compiled := compileChoice(&tokens)
	if len(tokens) > 0 {
		panic("language: unbalanced pattern " + notation)
	}
	return compiled
}

func compileChoice(tokens *[]string) *pattern {
	choice := &pattern{form: choiceForm}
	for {
		parts := make([]*pattern, 0, 8)
		for len(*tokens) > 0 && strings.IndexByte("|)]}", (*tokens)[0][0]) < 0 {
			parts = append(parts, compileTerm(tokens))
		}
		if len(parts) == 1 {
			choice.parts = append(choice.parts, parts[0])
		} else {
			choice.parts = append(choice.parts, &pattern{form: sequenceForm, parts: slices.Clone(parts)})
		}
		if len(*tokens) == 0 || (*tokens)[0] != "|" {
			return choice
		}
		*tokens = (*tokens)[1:]
	}
}

func compileTerm(tokens *[]string) *pattern {
	token := (*tokens)[0]
	*tokens = (*tokens)[1:]
	switch token {
	case "(", "[", "{":
		inner := compileChoice(tokens)
		*tokens = (*tokens)[1:]
		if token == "(" {
			return inner
		}
		return &pattern{form: brackets[token], parts: []*pattern{inner}}
	case "&":
		return &pattern{form: followedForm, parts: []*pattern{compileTerm(tokens)}}
	case "!":
		return &pattern{form: notFollowedForm, parts: []*pattern{compileTerm(tokens)}}
	case "START":
		return &pattern{form: startForm}
	case "END":
		return &pattern{form: endForm}
	}
	if token[0] == '$' {
		return compile(classes[token])
	}
	if len(token) > 2 && token[0] == '<' {
		kind := strings.Trim(token, "<>")
		if roles[kind] == "" {
			panic("language: no such kind " + token)
		}
		return &pattern{form: kindForm, text: kind}
	}
	if stem, ending, found := strings.Cut(token, "+"); found && stem != "" {
		return &pattern{form: choiceForm, parts: []*pattern{{text: stem}, {text: stem + ending}}}
	}
	return &pattern{text: strings.ReplaceAll(token, "_", " ")}
}

// match calls accept with each place where a match from at can end, the longest first, until it returns true.
func (p *pattern) match(nodes []*node, at int, accept func(end int) bool) bool {
	switch p.form {
	case wordForm:
		return at < len(nodes) && nodes[at].word == p.text && accept(at+1)
	case kindForm:
		return at < len(nodes) && nodes[at].kind == p.text && accept(at+1)
	case sequenceForm:
		return matchSequence(p.parts, nodes, at, accept)
	case choiceForm:
		return slices.ContainsFunc(p.parts, func(part *pattern) bool { return part.match(nodes, at, accept) })
	case optionForm:
		return p.parts[0].match(nodes, at, accept) || accept(at)
	case repeatForm:
		return p.repeat(nodes, at, maxRepeats, accept)
	case followedForm, notFollowedForm:
		return p.parts[0].match(nodes, at, func(int) bool { return true }) == (p.form == followedForm) && accept(at)
	case startForm:
		return at == 0 && accept(at)
	default:
		return at == len(nodes) && accept(at)
	}
}

// maxRepeats keeps a rule's work at each word bounded. Longer lists are read as several.
const maxRepeats = 12

func (p *pattern) repeat(nodes []*node, at, left int, accept func(int) bool) bool {
	return left > 0 && p.parts[0].match(nodes, at, func(end int) bool { return end > at && p.repeat(nodes, end, left-1, accept) }) || accept(at)
}

func matchSequence(parts []*pattern, nodes []*node, at int, accept func(int) bool) bool {
	if len(parts) == 1 {
		return parts[0].match(nodes, at, accept)
	}
	return parts[0].match(nodes, at, func(end int) bool { return matchSequence(parts[1:], nodes, end, accept) })
}

// openers appends the words and the kinds that a match can start with, and reports whether it can be empty.
func (p *pattern) openers(first []*pattern) (_ []*pattern, empty bool) {
	switch p.form {
	case wordForm, kindForm:
		return append(first, p), false
	case sequenceForm:
		for _, part := range p.parts {
			if first, empty = part.openers(first); !empty {
				return first, false
			}
		}
	case choiceForm, optionForm, repeatForm:
		empty = p.form != choiceForm
		for _, part := range p.parts {
			var skips bool
			first, skips = part.openers(first)
			empty = empty || skips
		}
		return first, empty
	}
	return first, true
}

func (p *pattern) collectWords(into map[string]bool) {
	if p.form == wordForm {
		into[p.text] = true
	}
	for _, part := range p.parts {
		part.collectWords(into)
	}
}
