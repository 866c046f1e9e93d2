package language

import (
	"slices"
	"strings"

	"floatchat/internal/intent"
)

// silence picks the floats that have stopped, or that did not report in a period.
type silence struct {
	// during is zero for the last 30 days.
	during period
	// stopped is set by a verb, whose period is when the float last reported.
	stopped bool
}

const (
	reportVerb  = "(report | reported | reporting | transmit | transmitted | transmitting | surfaced | surfacing | checked in | phoned home | (send | sent | sending) [any] (data | profiles | a profile) | been heard from | profiling)"
	workingWord = "(active | operational | operating | alive | working | running | functioning | in (operation | service))"
)

var silenceTerms = []term{
	{"inactive | dead | retired | silent | defunct | (no longer | not) " + workingWord + " [any more | anymore] | non (active | operational | reporting) | (no longer | not) " + reportVerb + " [any more | anymore] | " +
		"(gone | went | fallen | fell) (silent | quiet | dark | offline | dead) | with no (report+s | profiles)", silence{}},
	{"(stopped | ceased | quit) [" + reportVerb + " | " + workingWord + "] | died", silence{stopped: true}},
}

var silenceRules = []rule{
	{"not reporting a variable", "<silence> &([any] (<variable> | <sensors>))", func(m *match) any {
		if m.has("not report", "not reporting", "not reported", "not transmit", "not transmitting") {
			return negation{}
		} else if strings.Contains(m.nodes[0].word, " ") || the[silence](m).stopped {
			return puzzled("Floats can be picked by having fallen silent, but not by one sensor having stopped.")
		}
		return nil
	}},
	{"silent for a time", "<silence> (for | in) [over | more than | at least] (<number> | a) " + stepNoun, func(m *match) any {
		count, ok := the[number](m).whole(1, 4000)
		if m.has("a") {
			count, ok = 1, true
		}
		if !ok {
			return nil
		}
		return silence{during: period{start: m.step().from(m.today(), -count), end: m.Now}}
	}},
	{"silent in a period", "<silence> [at all] [in | during | for | on | over | within | from] [the] <period>", func(m *match) any {
		when := the[period](m)
		switch {
		case m.nodes[0].word == "":
			return nil
		case !the[silence](m).stopped && !m.nodes[0].is("went silent", "went quiet", "went dark", "went offline", "fell silent"):
			return silence{during: when}
		case when.start.IsZero():
			return silence{during: period{start: when.end}}
		}
		return silence{during: when, stopped: true}
	}},
}

// silence settles which floats have fallen silent. Whether a named one has is among its facts.
func (a *assembly) silence() {
	in := &a.in
	for _, negated := range takeNegated[active](a) {
		negated.mean(silence{})
		negated.used, negated.negated = false, false
	}
	for i, s := range peek[silence](a) {
		when := s.value.during
		switch {
		case len(in.Floats) == 1 && a.at(0).is("is", "has", "was", "did", "when") && !said[variable](a):
			s.mean(facts{})
			continue
		case i > 0 || len(peek[active](a)) > 0:
			a.doubt(s.node, "Ask for the active floats and for the silent ones on their own.")
		case when == (period{}) && said[period](a) && (strings.HasPrefix(s.word, "no") || !a.says("were", "was", "reported")):
			a.doubt(s.node, "Say when they were silent, as in “not reported since 2020”. A float counts as silent only if it reported nowhere.")
		case strings.HasPrefix(s.word, "with no") && !slices.ContainsFunc(a.nodes, isFloatNoun):
			a.doubt(s.node, "Only floats can be picked by having no profiles.")
		case s.value.stopped && !when.start.IsZero():
			// A float that stopped in a period reported in it, and has not since.
			in.Periods = []intent.Period{when.forIntent()}
			a.assume("silentDuring", "These floats reported in that period, and have not since.")
			if when = (period{start: when.end}); when.start.IsZero() || when.start.After(a.today().AddDate(0, 0, -intent.RecentDays)) {
				when = period{}
			}
		}
		if when == (period{}) {
			when = period{start: a.today().AddDate(0, 0, -intent.RecentDays), end: a.Now}
			a.assume("silentDuring", "A float has stopped if it has not reported anywhere in the last %d days.", intent.RecentDays)
		}
		s.used, in.SilentDuring, in.Active = true, new(when.forIntent()), false
		take[recency](a)
	}
	if len(peek[active](a)) > 0 {
		in.SilentDuring = nil
	}
}
