package language

import "slices"

// timeRangeRules make parts, ranges and open stretches of the periods that timeRules found.
var timeRangeRules = []rule{
	{"part of a period", "((first | last | final) [<number>] | <ordinal>) " + stepNoun + " of <period>", func(m *match) any {
		whole := the[period](m)
		if nth := int(the[ordinal](m)); nth > 1 {
			if start := m.step().from(whole.start, nth-1); start.Before(whole.end) {
				return period{start: start, end: m.step().from(start, 1)}
			}
			return nil
		}
		count, _ := the[number](m).whole(1, 400)
		if m.has("first") || the[ordinal](m) == 1 {
			return period{start: whole.start, end: m.step().from(whole.start, max(count, 1))}
		}
		return period{start: m.step().from(whole.end, -max(count, 1)), end: whole.end}
	}},
	{"steps beside a period", "[the] [<number>] " + stepNoun + " (before | prior to | leading up to | after | following | from | starting [on | in | from] | to | up to | ending [on | in]) <period> !($to | onward+s)", func(m *match) any {
		anchor := the[period](m)
		count, counted := the[number](m).whole(1, 4000)
		switch {
		case !counted && (!m.nodes[0].is("the") || len(all[number](m)) > 0 || m.has("from", "to", "years", "months", "weeks", "days")), m.last().is("by", "per", "each", "every", "top", "which"), holds[superlative](m.last()):
			return nil
		case m.has("before", "prior", "leading"):
			return period{start: m.step().from(anchor.start, -max(count, 1)), end: anchor.start}
		case m.has("after", "following"):
			return period{start: anchor.end, end: m.step().from(anchor.end, max(count, 1))}
		case m.has("from", "starting"):
			return period{start: anchor.start, end: m.step().from(anchor.start, max(count, 1))}
		}
		return period{start: m.step().from(anchor.end, -max(count, 1)), end: anchor.end}
	}},
	{"week of", "week (of | starting | beginning) <period>", func(m *match) any {
		if start := the[period](m).start; the[period](m).end.Equal(start.AddDate(0, 0, 1)) {
			if m.has("of") {
				return steps["week"].holding(start)
			}
			return period{start: start, end: start.AddDate(0, 0, 7)}
		}
		return nil
	}},
	{"start of a period", "(since | from) [the] (start | beginning) of (<period> | the year)", func(m *match) any {
		if p, ok := find[period](m); ok {
			if m.has("from") && m.next().is("to", "until", "through") {
				return p
			}
			return period{start: p.start}
		}
		return m.upToNow(steps["year"].holding(m.today()))
	}},
	{"end of a period", "[the] end of <period>", func(m *match) any {
		if m.last().is("to", "until", "through", "till", "by") {
			return the[period](m)
		}
		return nil
	}},
	{"early, mid or late", "[the] (early | mid | late | (start | beginning | end | (early | latter | later) part) of | <compass>) <period>", readThird},
	{"range of periods", "[between | from] <period> ($to | and) [the] <period> [~until | ~between]", func(m *match) any {
		ends := all[period](m)
		switch {
		case !m.isRange():
			return nil
		case ends[0].of.length > 0 && ends[1].of.length == 0 && ends[1].end.Equal(yearPeriod(ends[1].start.Year()).end) && ends[1].start.YearDay() == 1:
			return everyYear(m, ends[0], ends[1])
		case m.has("between") && ends[1].end.Before(ends[0].start):
			return joinPeriods(ends[1], ends[0])
		}
		return joinPeriods(ends[0], ends[1])
	}},
	{"from a period to a month", "[between | from] <period> ($to | and) <window>", func(m *match) any {
		from, to := the[period](m), the[window](m)
		if !m.isRange() || from.of.length == 0 {
			return nil
		}
		last := to.in(from.start.Year())
		if !last.end.After(from.start) {
			last = to.in(from.start.Year() + 1)
		}
		return joinPeriods(from, last)
	}},
	{"since", "(since | starting [in | from] | beginning [in]) [the] <period> [($to | and) [the] (now | present | date)] | " +
		"[from | between] <period> ([and] (onward+s | forward) | and beyond | (and | or) (later | after) !<period> | ($to | and) [the] (now | present [day] | date) | ~since) | from <period> on END | <period> ~from", func(m *match) any {
		if m.has("and") && m.has("now") && !m.isRange() || m.has("~from") && holds[comparative](m.next()) {
			return nil
		}
		return period{start: the[period](m).start}
	}},
	{"change from a time", "from <period>", func(m *match) any {
		recurs := holds[window](m.last()) && nodeAt(m.before, len(m.before)-2).is("each", "every")
		if (recurs || slices.ContainsFunc(m.before, holds[change])) && !slices.ContainsFunc(m.after, holds[period]) && !m.next().is("to") {
			return period{start: the[period](m).start}
		}
		return nil
	}},
	{"since a month", "since [the] <window>", func(m *match) any {
		p := the[window](m).in(m.Now.Year() + 1)
		for p.start.After(m.Now) {
			p.start = p.start.AddDate(-1, 0, 0)
		}
		return period{start: p.start}
	}},
	{"before, in the first of two", "before &(($and | $versus) after <period>)", func(m *match) any {
		p, _ := valueOf[period](m.after[2])
		return period{end: p.start}
	}},
	{"after", "(after | post | later than) [the] <period> | <period> ~after", func(m *match) any { return period{start: the[period](m).end} }},
	{"before", "(before | pre | prior to | earlier than) [the] <period> | <period> ~before", func(m *match) any { return period{end: the[period](m).start} }},
	{"until", "(until | till | up (to | until) | through | by | to) [the] <period> | <period> ((and | or) (earlier | before) !<period> | ~until)", func(m *match) any {
		// "Change through 2023" is during it, and "compared to 2023" is beside it.
		relates := func(n *node) bool {
			return holds[change](n) || holds[comparison](n) || holds[period](n) || holds[window](n) || holds[grouping](n) || n.is("switch", "back", "go")
		}
		if m.has("through", "to") && !m.has("up") && (slices.ContainsFunc(m.before, relates) || holds[padding](m.last())) {
			return nil
		}
		return period{end: the[period](m).end}
	}},
	{"unit of a trend", "per (decade | year | annum)", func(m *match) any {
		if slices.ContainsFunc(m.before, func(n *node) bool { c, _ := valueOf[change](n); return c.trend }) {
			return padding{}
		}
		return nil
	}},
	{"so far", "up to &(<recency> | END) | so far | thus far | to date | (until | till | up to) now", constant(padding{})},
}

// everyYear reads "monsoon 2019 to 2021" as each of those monsoons, and "March 2019 to 2021" as one stretch.
func everyYear(m *match, first, last period) any {
	whole, ok := joinPeriods(first, last).(period)
	switch {
	case !ok:
		return joinPeriods(first, last)
	case m.has("from", "between") && first.of.label == "":
		return whole
	}
	whole.end, whole.of = first.of.in(last.start.Year()).end, first.of
	return whole
}

// readThird reads "early 2023" and "late March 2023" as a third of the decade, the year or the month.
func readThird(m *match) any {
	whole, third := the[period](m), step{days: 10}
	if _, isCompass := find[compass](m); isCompass && !m.has("middle of") {
		return nil
	}
	switch {
	case whole.end.Equal(whole.start.AddDate(1, 0, 0)):
		third = step{months: 4}
	case whole.end.Equal(whole.start.AddDate(10, 0, 0)):
		third = step{months: 40}
	case whole.of.length != 1:
		return nil
	}
	part := period{start: third.from(whole.start, 2), end: whole.end}
	if m.has("early", "start", "beginning") {
		part = period{start: whole.start, end: third.from(whole.start, 1)}
	} else if m.has("mid", "middle of") {
		part = period{start: third.from(whole.start, 1), end: part.start}
	}
	m.guess("periods", "That is taken as %s to %s.", printDay(part.start), printDay(part.end.AddDate(0, 0, -1)))
	return part
}
