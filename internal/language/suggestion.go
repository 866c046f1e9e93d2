package language

import (
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
)

const maxSuggestions = 4

// askBack gives an unclear result its readings. They are those that other words for the doubted stretches give,
// or else the question without its doubts, and the message then says what that leaves out.
func (p *Parser) askBack(result *Result, c Context, a *assembly) {
	text, language := []rune(result.Reading.Question), result.Reading.Language
	open := slices.DeleteFunc(slices.Clone(a.doubts), func(d doubt) bool { return d.at == nil || len(d.options) == 0 })
	if result.Suggestions = p.rewordings(text, open, c); len(result.Suggestions) > 0 {
		// The other doubts, such as the "since" before an ambiguous date, came from these alone.
		result.Message = doubtMessage(language, text, open)
		return
	}
	if a.eitherWay && len(a.doubts) == 1 {
		c.Previous = nil
		result.Suggestions = []answer.Suggestion{{Question: p.Print(a.in), Intent: new(a.in)}}
		if alone, _ := p.read(result.Reading.Question, c); alone.Outcome == Understood {
			result.Suggestions = append(result.Suggestions, answer.Suggestion{Question: p.Print(alone.Intent), Intent: &alone.Intent})
		}
		return
	}
	saysSomething := len(a.in.Variables)+len(a.in.Places)+len(a.in.Floats) > 0 || a.in.Subject != intent.Measurements
	if _, _, err := intent.Resolve(a.in, c.Now); err != nil && a.in.Gridded() {
		result.Suggestions = p.plainerGridded(a.in, c)
		return
	} else if err != nil || !saysSomething {
		result.Suggestions = suggest(starters[:3]...)
		return
	}
	result.Suggestions = []answer.Suggestion{{Question: p.Print(a.in), Intent: new(a.in)}}
	result.Message += leftOutMessage(language, text, a.doubts)
}

// rewordings puts each option in place of its stretch. Stretches take their options in step, so two dates keep one order.
func (p *Parser) rewordings(text []rune, open []doubt, c Context) []answer.Suggestion {
	const mostStretches = 3
	if len(open) == 0 || len(open) > mostStretches {
		return nil
	}
	open = slices.SortedFunc(slices.Values(open), func(x, y doubt) int { return x.at.start - y.at.start })
	var offered []answer.Suggestion
	for nth := 0; nth < maxSuggestions && slices.ContainsFunc(open, func(d doubt) bool { return nth < len(d.options) }); nth++ {
		reworded, at := "", 0
		for _, d := range open {
			reworded += string(text[at:max(at, d.at.start)]) + " " + d.options[min(nth, len(d.options)-1)] + " "
			at = max(at, d.at.end)
		}
		other, _ := p.read(reworded+string(text[at:]), c)
		if other.Outcome != Understood {
			continue
		}
		if printed := p.Print(other.Intent); !slices.ContainsFunc(offered, func(s answer.Suggestion) bool { return s.Question == printed }) {
			offered = append(offered, answer.Suggestion{Question: printed, Intent: &other.Intent})
		}
	}
	return offered
}

// nearestAnswerable keeps the question's place and period, and asks what floats do measure.
func (p *Parser) nearestAnswerable(a *assembly) []answer.Suggestion {
	instead, _ := p.read(a.refusal.instead, Context{Now: a.Now})
	in := instead.Intent
	in.Places, in.Periods, in.Months, in.Floats = a.in.Places, a.in.Periods, a.in.Months, a.in.Floats
	if len(a.values) > 0 && in.Subject == intent.Measurements {
		in.Variables, in.Depths = a.in.Variables, a.in.Depths
	} else if in.Subject == intent.Atlas {
		in.Depths, in.Periods, in.Floats = a.in.Depths, nil, nil
	}
	if _, _, err := intent.Resolve(in, a.Now); err != nil {
		in = instead.Intent
	}
	return []answer.Suggestion{{Question: p.Print(in), Intent: &in}}
}

// suggest offers questions as words alone, since some of them move with the clock.
func suggest(questions ...string) []answer.Suggestion {
	suggestions := make([]answer.Suggestion, len(questions))
	for i, question := range questions {
		suggestions[i].Question = question
	}
	return suggestions
}
