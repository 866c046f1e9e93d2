package language

import (
	"slices"

	"floatchat/internal/intent"
)

// straddle is "before and after": the stretches on either side of the question's period.
type straddle struct {
	// lengths are in the order said. A zero one was not named.
	lengths    [2]step
	afterFirst bool
}

const (
	eventDays = 15
	eventSide = "[the] [[<number> | a] " + stepNoun + "] [just | immediately] (before | after | pre | post | prior to | following)"
)

var eventRules = []rule{
	{"before and after", "[between] " + eventSide + " (and | or | with | to | / | than | $versus | compared (with | to)) " + eventSide + " [it | that] | [<number> " + stepNoun + "] ~around [<number> " + stepNoun + "]", readStraddle},
}

func readStraddle(m *match) any {
	var s straddle
	var sides []bool
	count, chinese := 1, m.has("~around")
	for i, n := range m.nodes {
		switch {
		case holds[number](n):
			var ok bool
			if count, ok = the[number](&match{nodes: m.nodes[i:]}).whole(1, 1000); !ok {
				return nil
			}
		case isStep(n):
			one := (&match{nodes: m.nodes[i:]}).step()
			if count == 1 && n.word[len(n.word)-1] == 's' && !holds[number](nodeAt(m.nodes, i-1)) {
				return puzzled("Say how many.")
			}
			s.lengths[len(sides)], count = step{one.months * count, one.days * count}, 1
		case n.is("before", "pre", "prior"):
			sides = append(sides, false)
		case n.is("after", "post", "following"):
			sides = append(sides, true)
		}
	}
	if !chinese && sides[0] == sides[1] {
		return nil
	}
	if s.afterFirst = !chinese && sides[0]; s.lengths[1] == (step{}) {
		s.lengths[1] = s.lengths[0]
	} else if s.lengths[0] == (step{}) {
		s.lengths[0] = s.lengths[1]
	}
	return s
}

// straddled splits the one period that "before and after" is about. The period itself is on neither side.
func (a *assembly) straddled() {
	for _, s := range take[straddle](a) {
		in := &a.in
		if len(in.Periods) != 1 || in.Periods[0].Start == nil || in.Periods[0].End == nil || len(in.Months) > 0 {
			a.doubt(s.node, "Name the date, as in “before and after 12 October 2013”.")
			continue
		}
		event, lengths := in.Periods[0], s.value.lengths
		if s.value.afterFirst {
			slices.Reverse(lengths[:])
		}
		if wholeMonths := event.Start.Day() == 1 && event.End.Day() == 1; lengths[0] == (step{}) && !wholeMonths {
			lengths = [2]step{{days: eventDays}, {days: eventDays}}
			a.assume("periods", "Before and after are taken as %d days each, and the date itself is in neither.", eventDays)
		}
		in.Periods = []intent.Period{{End: event.Start}, {Start: event.End}}
		if lengths[0] != (step{}) {
			in.Periods[0].Start, in.Periods[1].End = intent.At(lengths[0].from(event.Start.Time, -1)), intent.At(lengths[1].from(event.End.Time, 1))
		}
		if s.value.afterFirst {
			slices.Reverse(in.Periods)
		}
	}
}
