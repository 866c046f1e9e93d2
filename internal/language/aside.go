package language

import (
	"slices"
	"strings"
)

// personalWords say who is asking, and what for. They are harmless only inside an aside:
// "I fish out of Mangalore, …" asks nothing about fish.
var personalWords = wordSet(`
	new not out up some little bit very pretty quite currently here no beginner layman amateur hobby enthusiast fan expert bored keen lazy confused unsure
	school college university uni high phd msc masters graduate grad undergrad undergraduate postdoc science geography biology oceanography physics climate grade
	wreck cave kite surfboard paddleboard
	together tonight soon own reference reefs corals turtles whales sharks seabirds birds plankton fishery industry shipping navy naval coastguard
	maths math chemistry english primary secondary elementary undergraduates youngsters retired former avid freelance independent junior senior
	total complete totally curious nerd geek person guy girl woman man folks people public television radio film museum exhibit exhibition aquarium game startup
	insurance energy tourism resort hotel charter race regatta ferry lifeguard triathlon wetsuit vacationing background context sanity
	before monitoring purposes validation preparedness fisheries cyclone hurricane shrimp prawn tuna oyster seaweed coral reef whale upwelling monsoons conservation
	fair homework coursework due tomorrow deadline local small short final policy modelling acoustics sonar aquaculture scuba family fun
	child children fisherman fishermen fisher fishing wife husband partner mum mom dad mother father grandma grandpa uncle aunt thesis class classes classroom
	today next week upcoming follow adopt adopted adopting use says said claims claim told mentioned try
	wrote writing taught sailing diving swimming surfing snorkelling snorkeling kayaking travelling traveling flying living heard argument bet
` + plurals(`
	student researcher teacher scientist oceanographer biologist ecologist journalist reporter writer editor professor lecturer supervisor advisor adviser
	boss manager colleague client engineer analyst modeller modeler sailor skipper captain diver surfer swimmer farmer tourist kid son daughter brother sister
	nephew niece neighbour neighbor parent pupil team lab group company newbie novice intern officer planner
	department office government council committee board minister ministry organisation organization charity ngo club community village cooperative firm employer reader audience
	note memo brief column feature grant ship vessel rig kayak catamaran crew
	project paper article essay report assignment presentation dissertation talk lecture lesson course seminar workshop poster slide blog post story piece book novel
	chapter proposal manuscript newsletter newspaper magazine podcast video documentary quiz exam meeting briefing demo app dashboard model survey
	textbook worksheet handout syllabus curriculum module unit activity exercise project tutorial webinar conference abstract review publication journal bulletin advisory infographic
	leaflet brochure website page thread tweet segment programme script notebook pipeline study analysis experiment simulation forecast source friend roommate cousin buddy tutor
	trip holiday vacation honeymoon cruise voyage expedition passage boat yacht trawler farm business job
`) + " " + inflected(`
	write research plan prepare draft finish start work live stay head move travel sail fish dive swim surf snorkel think argue debate validate calibrate test
	file pitch edit film guide coach volunteer consult learn revise prep pack book surf race paddle teach grow farm anchor moor dock cruise settle put need design organise organize
`) + " planning")

func plurals(nouns string) string { return nouns + strings.Join(strings.Fields(nouns), "s ") + "s" }

var (
	// An aside about oneself opens a clause, and one about a purpose may stand anywhere.
	speakerOpens = lazily("(i | we) !((need | want) !to) | my | our | (a | the) (friend | colleague | student | client | boss | minister) | as (a | an | part of) | (it | this | its) [is] for | before (i | we) | [just] (thinking | looking | researching | asking | planning | writing | doing | working | preparing | going | heading | sailing | diving | teaching)")
	purposeOpens = lazily("with (my | our) | in (my | our) | for (today | tomorrow) (lesson | class | lecture | talk | meeting | presentation | briefing | paper | story | article) | for (a | an | my | our | school | class | work | fun | homework | research) | for (cyclone | hurricane | fisheries | fishing | sonar | climate | model) (monitoring | research | work | planning | purposes | validation | preparedness)")
	asideCloses  = lazily("END | , | - | what | whats | which | how | where | when | show | tell | give | plot | list | find | please | (can | could | would) (you | i) | " +
		"(i | we) [would] (need | want | like) | (and | so | but) [i | we] [am | was | just | really | would] (need | want | like | wonder | wondering | curious) | (need+s | want+s | like) to (know | see | compare | find | plot | look) | (says | said | claims | told) | (asked | asks | wonders | wants | needs | wanted)")
	topicOpeners = wordSet("on about covering studying researching marine ocean climate")
	schoolYear   = lazily("(year | grade | class) (5 | 6 | 7 | 8 | 9 | 10 | 11 | 12)")
	clauseJoints = wordSet(", - hi hello hey so and because since as ok okay um well sorry please")
)

// setAside drops the clauses that tell of the asker and not of the sea. It keeps a place or a time that they name.
func (p *Parser) setAside(tokens []*node) []*node {
	for at := 0; at < len(tokens); at++ {
		opensClause := at == 0 || tokens[at].afterStop || clauseJoints[tokens[at-1].word]
		purpose := matches(purposeOpens, tokens, at) || tokens[at].is("my", "our") && nodeAt(tokens, at-1).is("show", "tell", "teach", "help")
		if !purpose && (!opensClause || !matches(speakerOpens, tokens, at)) {
			continue
		}
		if end, kept, ok := p.readAside(tokens, at, purpose); ok {
			tokens = slices.Concat(tokens[:at], kept, tokens[end:])
		}
	}
	return tokens
}

// readAside returns where the personal words of a clause end, and the tokens among them that still count.
func (p *Parser) readAside(tokens []*node, from int, purpose bool) (end int, kept []*node, ok bool) {
	const longest = 24
	var named []*node
	offTopic, onTopic, at := false, false, from
	for at == from || at < len(tokens) && !tokens[at].afterStop && !matches(asideCloses, tokens, at) {
		length, value := p.lookUp(tokens[at:])
		word, sense := tokens[at].word, &node{value: value}
		length = max(length, 1)
		switch {
		case at > from+longest, word == "before" && at > from, word == "not" && len(named) > 0:
			return 0, nil, false
		case holds[place](sense), holds[proximity](sense), holds[window](sense) && !personalWords[word], holds[compass](sense):
			if slices.ContainsFunc(tokens[from:at], func(n *node) bool { return n.is("not", "no") }) {
				return 0, nil, false
			}
			named = append(named, tokens[at:at+length]...)
		case tokens[at].is("area", "region", "box", "site", "domain", "zone") && purpose:
			return 0, nil, false
		case isYear(tokens[at]) && purpose && end == 0 && at+1 < len(tokens) && personalWords[tokens[at+1].word]:
		case matches(schoolYear, tokens, at):
			length, end = 2, at+2
		case personalWords[word] && (length == 1 || holds[padding](sense)):
			if length = 1; !tokens[at].is("not", "no", "before", "currently", "here") || word == "here" && end == at {
				end, kept, offTopic = at+1, slices.Clone(named), offTopic || holds[beyond](sense)
			}
		case holds[padding](sense), fillers[word] && length == 1:
		case end > 0 && !purpose && (topicOpeners[tokens[at-1].word] || onTopic) && len(named) == 0:
			// "A report on ocean warming" is what the asker is busy with, and not what is asked.
			if onTopic = holds[variable](sense) || holds[change](sense) || holds[beyond](sense) || holds[category](sense) || holds[heatwaves](sense); !onTopic {
				return 0, nil, false
			}
			end, kept, offTopic = at+length, slices.Clone(named), true
		case purpose && end > 0, end > 0 && holds[subject](sense) && tokens[at-1].is("adopted", "follow"), end > 0 && holds[number](tokens[at]) && (tokens[at-1].is("at") || len(named) > 0), end > 0 && len(named) > 0 && !offTopic:
			return end, kept, p.asideFits(tokens, from, at, named, offTopic)
		default:
			return 0, nil, false
		}
		at += length
	}
	return end, kept, end > 0 && p.asideFits(tokens, from, at, named, offTopic)
}

// asideFits reports whether a question is left, and one that the aside's place cannot be mistaken for a part of.
func (p *Parser) asideFits(tokens []*node, from, to int, named []*node, offTopic bool) bool {
	rest := p.lex(slices.Concat(tokens[:from], tokens[to:]))
	if slices.ContainsFunc(p.lex(named), holds[place]) && slices.ContainsFunc(rest, holds[place]) {
		return false
	}
	return len(rest) > 0 && (!offTopic || slices.ContainsFunc(rest, func(n *node) bool {
		return holds[variable](n) || holds[subject](n) || impliedVariable(n) != ""
	}))
}
