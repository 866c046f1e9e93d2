package language

import (
	"slices"
	"strings"
	"time"
)

type (
	// period includes its start and excludes its end. A zero time is an open end.
	period struct {
		start, end time.Time
		// of is the month or season that the period is one of, if any.
		of window
		// yearApart is set when "in" joins that to its year, so that a negation governs it alone.
		yearApart bool
	}
	// previous is the period before the question's own: one step back, or as long as itself when the step is zero.
	previous struct {
		step
		// same keeps the period's length: "the same month last year".
		same bool
	}
	// recency is "recent", "latest" or "now".
	recency struct{ newest, present bool }
	active  struct{}
	// step is a length of calendar time.
	step struct{ months, days int }
)

var steps = map[string]step{
	"day": {0, 1}, "week": {0, 7}, "fortnight": {0, 14}, "month": {1, 0}, "quarter": {3, 0}, "year": {12, 0}, "yr": {12, 0}, "decade": {120, 0},
}

const (
	stepNoun  = "(day+s | week+s | fortnight | month+s | quarter+s | year+s | yr+s | decade+s | ~year)"
	backwards = "(last | past | previous | preceding | prior | recent | latest)"
)

var timeTerms = []term{
	{"recent | recently | lately | these days | nowadays", recency{}},
	{"latest | newest | most recent | most recently", recency{newest: true}},
	{"current | currently | now | right now | presently | at present | at the moment | as of (now | today) | just now | live", recency{present: true}},
	{"[still | currently] (active | operational | operating | alive | working | running | functioning | in (operation | service) | reporting | transmitting)", active{}},
	{"ever | on record | [of] all time | any time | historical | historically | in history | all along | (full | whole | entire) (record | period)", unfiltered("periods")},
	{"(no | not) later than", rewording{words: "until"}},
	{"(no | not) earlier than", rewording{words: "since"}},
	{"ytd | year to date | earlier this year", rewording{words: "this year"}},
}

func (m *match) step() step {
	for _, n := range m.nodes {
		if s, ok := steps[strings.Trim(n.word, "~s")]; ok {
			return s
		}
	}
	return step{}
}

// from moves t by a number of steps. A month after 31 January is the end of February.
func (s step) from(t time.Time, count int) time.Time {
	moved := t.AddDate(0, s.months*count, 0)
	if moved.Day() != t.Day() {
		moved = moved.AddDate(0, 0, -moved.Day())
	}
	return moved.AddDate(0, 0, s.days*count)
}

// holding returns the calendar's day, week, month, quarter, year or decade that holds a midnight.
func (s step) holding(t time.Time) period {
	start := t
	switch {
	case s.months > 0:
		months := (t.Year()*12 + int(t.Month()) - 1) / s.months * s.months
		start = midnight(months/12, months%12+1, 1)
	case s.days > 1:
		start = t.AddDate(0, 0, -(int(t.Weekday())+6)%7)
	}
	return period{start: start, end: s.from(start, 1)}
}

func yearPeriod(year int) period { return steps["year"].holding(midnight(year, 1, 1)) }

// year returns the calendar year that the period is, or is so far.
func (p period) year(now time.Time) (int, bool) {
	whole := yearPeriod(p.start.Year())
	return p.start.Year(), p.start.Equal(whole.start) && (p.end.Equal(whole.end) || p.end.Equal(now) && now.Before(whole.end))
}

// upToNow stops a period that is under way at the present, since relative words never look past it.
func (m *match) upToNow(p period) period {
	if p.end.After(m.Now) && p.start.Before(m.Now) {
		p.end = m.Now
	}
	return p
}

func joinPeriods(from, to any) any {
	first, ok := from.(period)
	if !ok {
		return from
	}
	last, ok := to.(period)
	if !ok {
		return to
	}
	if !first.start.Before(last.end) {
		return puzzled("The period ends before it starts.")
	}
	return period{start: first.start, end: last.end}
}

var timeRules = []rule{
	{"may as a verb", "may &(i | we | you | be | have)", constant(padding{})},
	{"season", "[austral | boreal] <window>", readSeason},
	{"month of", "[the] months of <window> | [the] month of <window> | <window> month", func(m *match) any { return the[window](m) }},
	{"half of a month", "(<ordinal> | last | latter) half of <window> [<number>]", func(m *match) any {
		const middle = 15
		month := the[window](m)
		year, dated := the[number](m).year()
		switch {
		case month.length != 1 || !dated:
			return puzzled("Give the days, as in “1 to 15 May 2020”.")
		case the[ordinal](m) == 1:
			return day{month.first, 1, middle}.in(year)
		}
		return period{start: midnight(year, month.first, middle+1), end: month.in(year).end}
	}},
	{"quarter or half", "<ordinal> (quarter | half) | (last | final | latter) (quarter | half) &(of | <number>)", readPart},
	{"decade", "<number> s", func(m *match) any {
		if year, ok := the[number](m).year(); ok && year%10 == 0 {
			return steps["decade"].holding(midnight(year, 1, 1))
		}
		return nil
	}},
	{"yesterday", "[day before] yesterday | today", func(m *match) any {
		back := 1
		if m.has("today") {
			back = 0
		} else if m.has("before") {
			back = 2
		}
		return m.upToNow(steps["day"].holding(m.today().AddDate(0, 0, -back)))
	}},
	{"this time last year", "this time last year", func(m *match) any {
		if m.elsewhere(holds[comparison]) || m.elsewhere(holds[comparative]) {
			return previous{steps["year"], true}
		}
		p := steps["month"].holding(m.today().AddDate(-1, 0, 0))
		m.guess("periods", "That is taken as %s %d.", p.start.Month(), p.start.Year())
		return p
	}},
	{"a month so far", "so far (in | this) <window> | <window> so far", func(m *match) any {
		if p := the[window](m).in(m.Now.Year()); p.start.Before(m.Now) && p.end.After(m.Now) {
			return m.upToNow(p)
		}
		return nil
	}},
	{"the same time earlier", "[the] same (period | time | " + stepNoun + " | season) [of | in] [the] (last year | (previous | prior) year | year (before | earlier) | a year (ago | earlier | before))",
		constant(previous{steps["year"], true})},
	{"the period before", "[the] (previous | preceding | prior) (period | " + stepNoun + ") | the (period | " + stepNoun + ") (before | earlier | prior) [that | it] !(<number> | <period> | <window>) | " +
		"a " + stepNoun + " (earlier | before) !(<number> | <period> | <window>)", func(m *match) any { return previous{step: m.step()} }},
	{"as many steps before", "[the] <number> " + stepNoun + " (before | prior [to] | preceding | earlier) [that | it | then | those | them] !(<number> | <period> | <window>) | " +
		"[the] (previous | preceding | prior) <number> " + stepNoun, func(m *match) any {
		count, ok := the[number](m).whole(1, 4000)
		if !ok || m.has("previous", "preceding", "prior") && !slices.ContainsFunc(m.before, holds[comparison]) && !slices.ContainsFunc(m.before, holds[comparative]) {
			return nil
		}
		return previous{step: step{m.step().months * count, m.step().days * count}}
	}},
	{"past hours", backwards + " <number> (hour+s | hrs | h)", func(m *match) any {
		if hours, ok := the[number](m).whole(1, 100_000); ok {
			return period{start: m.Now.Add(-time.Duration(hours) * time.Hour), end: m.Now}
		}
		return nil
	}},
	{"vague past", backwards + " ([couple [of] | few | several] (days | weeks | months | years | decades))", func(m *match) any {
		count := 3
		if m.has("couple") {
			count = 2
		}
		m.guess("periods", "That is taken as the past %d %s.", count, m.nodes[len(m.nodes)-1].word)
		return period{start: m.step().from(m.today(), -count), end: m.Now}
	}},
	{"past steps", backwards + " <number> " + stepNoun + " | past " + stepNoun + " | last (decade | fortnight)", func(m *match) any {
		count, ok := the[number](m).whole(1, 40_000)
		if _, counted := find[number](m); !counted {
			count, ok = 1, true
		}
		if start := m.step().from(m.today(), -count); ok && start.Year() > 1800 {
			return period{start: start, end: m.Now}
		}
		return nil
	}},
	{"over the last year", "(over | within) the last (day | week | month | year)", func(m *match) any {
		m.assume("periods", "“Over the last %[1]s” is counted back from today; “last %[1]s” alone is the previous calendar one.", m.nodes[3].word)
		return period{start: m.step().from(m.today(), -1), end: m.Now}
	}},
	{"last or this step", "(last | this | current | present) (day | week | month | quarter | year | decade) !(of <number> | of <window>)", func(m *match) any {
		now := m.step().holding(m.today())
		if m.has("last") {
			return period{start: m.step().from(now.start, -1), end: now.start}
		}
		return m.upToNow(now)
	}},
	{"steps ago", "(<number> | a) " + stepNoun + " (ago | back)", func(m *match) any {
		count, ok := the[number](m).whole(1, 200)
		if m.has("a") {
			count, ok = 1, true
		}
		if !ok {
			return nil
		}
		p := m.step().holding(m.step().from(m.today(), -count))
		m.assume("periods", "That is taken as the whole calendar %s, from %s.", strings.TrimSuffix(m.nodes[1].word, "s"), printDay(p.start))
		return p
	}},
	{"year", "[[the] year+s] <number> [~year | year !(by | to | on | over | wise)]", func(m *match) any {
		if year, ok := the[number](m).year(); ok && !m.last().is("per", "by", "each", "every") || ok && len(m.nodes) == 1 {
			return yearPeriod(year)
		}
		return nil
	}},
	{"run of months", "[between | from] <window> ($to | and) <window> [~until | ~between]", func(m *match) any {
		// In "2022 November to February 2023" and "March to June of the next", each end has its own year.
		if ends := all[window](m); m.isRange() && (!holds[period](m.last()) || !holds[period](m.next())) {
			return window{first: ends[0].first, length: wrapMonth(ends[1].last() - ends[0].first + 1)}
		}
		return nil
	}},
	{"season across New Year", "<window> [of] <period> (- | / | to) <period>", func(m *match) any {
		w, years := the[window](m), all[period](m)
		if first, ok := years[0].year(m.Now); ok && w.first > w.last() && years[1].start.Equal(years[0].end) {
			return w.in(first + 1)
		}
		return nil
	}},
	{"month and year", "<window> [, | - | of | in] <period> | <period> <window> !([of] <period>)", func(m *match) any {
		w, p := the[window](m), the[period](m)
		if year, ok := p.year(m.Now); ok {
			if m.has("in", ",") && m.next().is("to", "-", "through") || m.endsRunOfYears(w) {
				return nil
			}
			within := w.in(year)
			within.yearApart = m.has("in", ",")
			return within
		}
		// "winter 2022-23" is the one that spans those years.
		if w.first > w.last() && p.start.YearDay() == 1 && p.end.Equal(p.start.AddDate(2, 0, 0)) {
			return w.in(p.start.Year() + 1)
		}
		return nil
	}},
	{"last or this season", "(last | past | previous | latest | recent | this [past]) <window>", func(m *match) any {
		w := the[window](m)
		if !m.has("this") || m.has("past") {
			// Beside "this March", "last March" is the year before.
			latest := w.endedBy(m.Now)
			if m.elsewhere(func(n *node) bool { p, _ := valueOf[period](n); return p == latest }) ||
				slices.ContainsFunc(m.after, func(n *node) bool { return n.is("this") }) && latest.end.Year() == m.Now.Year() && m.elsewhere(func(n *node) bool { other, _ := valueOf[window](n); return other == w }) {
				return w.in(latest.end.Add(-time.Second).Year() - 1)
			}
			return latest
		}
		if next := w.in(m.Now.Year() + 1); !next.start.After(m.Now) {
			return m.upToNow(next)
		}
		if p := w.in(m.Now.Year()); p.start.Before(m.Now) {
			return m.upToNow(p)
		}
		return puzzle{"This year's has not begun.", []string{"last " + strings.TrimPrefix(w.name(), "the ")}}
	}},
	{"the last few seasons", "(last | past | previous) <number> <window>", func(m *match) any {
		w := the[window](m)
		count, ok := the[number](m).whole(2, 100)
		if latest := w.endedBy(m.Now); ok {
			return period{start: latest.start.AddDate(1-count, 0, 0), end: latest.end, of: w}
		}
		return nil
	}},
	{"seasons ago", "<number> <window> ago", func(m *match) any {
		if count, ok := the[number](m).whole(1, 50); ok {
			return the[window](m).endedBy(m.Now.AddDate(1-count, 0, 0))
		}
		return nil
	}},
}
