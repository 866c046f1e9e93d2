package language

import (
	"cmp"
	"slices"
	"strings"

	"floatchat/internal/atlas"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/slicex"
)

// gridSubject settles whether the question is about heatwaves or the atlas, and not about floats.
// A follow-up that crosses between the two keeps only its water and its time.
func (a *assembly) gridSubject() intent.Subject {
	var subject intent.Subject
	a.climatological()
	against := a.againstAtlas()
	switch {
	case len(peek[heatwaves](a)) > 0:
		subject = intent.Heatwaves
	case len(peek[theAtlas](a)) > 0:
		subject = intent.Atlas
	case a.prior != nil && a.prior.Gridded() && !against && !a.leavesGrids():
		subject = a.prior.Subject
	}
	if was := a.in; a.prior != nil && was.Subject != subject && (was.Gridded() || subject != "") {
		a.in = intent.Intent{Places: was.Places, Periods: was.Periods, Months: was.Months, Recent: was.Recent}
		if subject == intent.Atlas && !said[period](a) && len(was.Periods) == 1 {
			a.in.Months, a.in.Periods, a.in.Recent = monthsIn(was.Periods[0]), nil, false
			a.assume("months", "The atlas has no years, so this is for the same months.")
		}
		if subject != intent.Heatwaves && was.Subject != intent.Heatwaves {
			a.in.Variables, a.in.Depths = was.Variables, was.Depths
		}
	}
	return subject
}

// climatological takes that word for the atlas, unless floats, a date or an anomaly show that it is about their values.
func (a *assembly) climatological() {
	i := slices.IndexFunc(a.nodes, func(n *node) bool { return n.is("climatological") && n.value == nil })
	if i >= 0 && !slices.ContainsFunc(a.nodes, isGridded) && !a.namesFloats() && !said[period](a) && !said[anomaly](a) {
		a.nodes[i].mean(theAtlas{})
		a.assume("subject", "“Climatological” is taken as the World Ocean Atlas.")
	}
}

func (a *assembly) namesFloats() bool {
	// The word may be part of a phrase that is otherwise padding, as in "what do the floats say".
	return said[floatIDs](a) || slices.ContainsFunc(a.nodes, func(n *node) bool {
		return slices.ContainsFunc(strings.Fields(n.word), func(word string) bool { return floatWords[word] })
	})
}

// monthsIn returns the calendar months of a period, or none when that is all of them.
func monthsIn(p intent.Period) (months []int) {
	if len(p.Months) > 0 || p.Start == nil || p.End == nil {
		return p.Months
	}
	for day := p.Start.Time; day.Before(p.End.Time); day = day.AddDate(0, 0, 1) {
		if months = union(months, int(day.Month())); len(months) == 12 {
			return nil
		}
	}
	return months
}

func (a *assembly) leavesGrids() bool {
	ofFloats := a.namesFloats() || slices.ContainsFunc(peek[subject](a), func(s piece[subject]) bool {
		return s.value.of == intent.Floats || s.value.plural || a.prior.Subject == intent.Heatwaves
	})
	return ofFloats || a.prior.Subject == intent.Heatwaves && said[variable](a)
}

// againstAtlas reads the atlas as what floats are set against: an anomaly's baseline, or a line behind their profiles.
func (a *assembly) againstAtlas() (found bool) {
	if said[heatwaves](a) {
		return false
	}
	for _, p := range peek[theAtlas](a) {
		before := a.at(a.skip(p.index-1, -1, func(n *node) bool { return n.is("the") }))
		behind := slices.ContainsFunc(a.nodes, func(n *node) bool { return behindWords[n.word] })
		// In "compare atlas temperature in two seas" the atlas is what is compared, and not what something is compared with.
		compared := holds[comparison](before) && !before.is("compare", "contrast")
		set := before.is("with", "to", "than", "over", "plus", "add") && !a.at(before.index-1).is("according") || compared || holds[anomaly](before)
		if !behind && !set && !said[anomaly](a) && !a.namesFloats() {
			continue
		}
		p.used, found = true, true
		departs := said[anomaly](a) || before.is("than") || slices.ContainsFunc(peek[comparison](a), func(c piece[comparison]) bool { return c.value.difference }) ||
			a.in.Anomaly && !behind
		if departs {
			a.in.Anomaly, a.in.AnomalyBaseline = true, intent.AtlasBaseline
		} else {
			a.in.ShowAtlas = true
		}
		for _, n := range a.nodes {
			if holds[comparison](n) && a.things() < 2 || n == before && n.value == nil || behindWords[n.word] || baselineWords[n.word] && n.index > p.index {
				n.mean(padding{})
			}
		}
	}
	return found
}

// anomalyBaseline reads the choice of other years' floats over the atlas. An atlas that was drawn behind becomes the baseline.
func (a *assembly) anomalyBaseline() {
	if a.in.ShowAtlas && a.in.Anomaly && !said[theAtlas](a) {
		a.in.ShowAtlas, a.in.AnomalyBaseline = false, intent.AtlasBaseline
	}
	for _, c := range peek[gridChoice](a) {
		if c.value.baseline != "" {
			a.in.Anomaly, a.in.AnomalyBaseline, c.used = true, c.value.baseline, true
		}
	}
	if !a.in.Anomaly {
		a.in.AnomalyBaseline = ""
	}
}

// gridSteps takes the place of the assembly's later steps. What only floats can be picked by is left over, and so asked about.
func (a *assembly) gridSteps(subject intent.Subject) []func() {
	a.in.Subject = subject
	own := a.heatwaveShape
	if subject == intent.Atlas {
		own = a.atlasShape
	}
	return []func(){
		a.heatwaveBaseline, a.places, a.periods, a.straddled, a.gridLayers, a.depths, a.gridChoices, own, a.gridChart, a.comparisons, a.givenPlace,
		a.alternatives, a.checkSeasons, a.gridLeftovers, a.scope, a.accompany, a.leftovers,
	}
}

func (a *assembly) heatwaveOptions() *intent.HeatwaveOptions {
	a.in.Heatwave = cmp.Or(a.in.Heatwave, &intent.HeatwaveOptions{})
	return a.in.Heatwave
}

func (a *assembly) atlasOptions() *intent.AtlasOptions {
	a.in.Atlas = cmp.Or(a.in.Atlas, &intent.AtlasOptions{})
	return a.in.Atlas
}

// heatwaveBaseline reads "baseline 1991-2020", "a 1991 to 2020 climatology" and "relative to 1991-2020".
func (a *assembly) heatwaveBaseline() {
	if a.in.Subject != intent.Heatwaves {
		return
	}
	for _, p := range peek[period](a) {
		before := a.at(a.skip(p.index-1, -1, func(n *node) bool { return n.is("of", "from", "the", "a", "period", "years", "is", "=") }))
		after := a.at(a.skip(p.index+1, 1, func(n *node) bool { return n.is("as", "the", "a") }))
		word := cmp.Or(slices.DeleteFunc([]*node{after, before}, func(n *node) bool {
			return n == nil || n.used || !baselineWords[n.word] && (n != before || !n.is("relative to", "based on", "with respect to"))
		})...)
		// In "2015 baseline 1991-2020" the word goes with the longer period.
		if word == nil || word == after && p.value.end.Year()-p.value.start.Year() < heatwave.ShortestBaseline {
			continue
		}
		start, end := p.value.start, p.value.end
		if word.mean(padding{}); start.YearDay() != 1 || end.YearDay() != 1 || start.IsZero() || end.IsZero() {
			a.doubt(p.node, "A baseline is a run of whole years, such as 1991 to 2020.")
		}
		a.heatwaveOptions().Baseline = &heatwave.Years{First: start.Year(), Last: end.Year() - 1}
		p.mean(gridChoice{})
	}
}

// gridLayers reads each limit that is a length as a layer.
func (a *assembly) gridLayers() {
	for _, b := range peek[bound](a) {
		if b.value.limit.vertical() || b.value.vertical {
			a.boundAsLayer(b)
		}
	}
}

func (a *assembly) gridChoices() {
	for _, c := range peek[gridChoice](a) {
		choice := c.value
		if choice.levels != 0 {
			continue
		}
		c.used = choice.baseline == "" && (a.in.Subject == intent.Atlas || choice.field == "" && choice.step == 0)
		if a.in.Source = cmp.Or(choice.source, a.in.Source); choice.field != "" {
			a.atlasOptions().Field = choice.field
		} else if choice.step != 0 {
			a.atlasOptions().GridDegrees = &choice.step
		}
	}
}

// gridGroupings is groupings without its guesses about floats.
func (a *assembly) gridGroupings() (ranked bool) {
	in, found := &a.in, take[grouping](a)
	if len(found) > 0 && a.prior != nil {
		in.GroupBy, in.Chart, in.Order, in.Limit = nil, "", nil, nil
	}
	for _, g := range found {
		switch ranked = ranked || g.value.ranked; {
		case in.Subject == intent.Atlas && g.is("climatology"): // The atlas is one.
		case in.Subject == intent.Atlas && g.is(degreeGrid):
			a.atlasOptions().GridDegrees = new(1.0)
		case g.value.loose:
			in.Chart = intent.TimeSeries
		default:
			in.GroupBy = union(in.GroupBy, g.value.by)
		}
	}
	return ranked
}

// gridRanking reads an order and a limit. It returns a superlative that it leaves to the caller.
func (a *assembly) gridRanking() (top *superlative) {
	in := &a.in
	sign := 0
	if size, ok := one(a, take[limit](a)); ok {
		in.Limit, sign = &size.count, size.sign
	}
	ranks := take[ranking](a)
	for _, r := range ranks {
		sign = cmp.Or(r.value.sign, sign)
	}
	if order, ok := one(a, take[ordering](a)); ok {
		in.Order = &intent.Order{By: order.by, Descending: order.descending}
	} else if len(ranks) > 0 || sign != 0 {
		in.Order = &intent.Order{By: intent.OrderByValue, Descending: sign >= 0}
	}
	if s, ok := one(a, take[superlative](a)); ok {
		return &s
	}
	return nil
}

func (a *assembly) heatwaveShape() {
	in, single := &a.in, false
	measure := func(m intent.HeatwaveMeasure) {
		if m != "" {
			a.heatwaveOptions().Measure = m
		}
	}
	for _, h := range take[heatwaves](a) {
		single = single || !h.value.plural
		measure(h.value.measure)
	}
	for _, v := range take[variable](a) {
		in.Variables = union(in.Variables, v.value.names...)
		if v.is("how hot", "how warm") {
			measure(intent.Intensity)
		}
	}
	take[anomaly](a)
	rankedGroups := a.gridGroupings()
	a.heatwaveSeasonality()
	a.heatwaveTimes(single)
	top := a.gridRanking()
	a.heatwaveCategories(top != nil)
	if a.heatwaveEnds(); a.heatwaveLimits() {
		return
	}
	if a.says("frequent", "frequently", "common", "often") {
		measure(intent.EventCount)
	}
	for _, n := range a.nodes {
		if rank, ok := rankWords[n.word]; ok && !n.used && !n.negated {
			n.used, top = true, &superlative{greatest: rank.greatest}
			measure(rank.measure)
		} else if m, ok := measureWords[n.word]; ok && !n.used && !n.negated {
			if n.used = true; m != intent.Intensity || !a.says("cumulative") {
				measure(m)
			}
		}
	}
	switch stat, _ := one(a, take[statistic](a)); {
	case len(take[counting](a)) > 0:
		in.Statistic, in.Order, in.Limit = intent.Count, nil, nil
		if options := in.HeatwaveChoices(); options.Measure != "" && !a.says("days") && !slices.ContainsFunc(a.nodes, meaning(heatwaves{true, intent.HeatwaveDays})) {
			in.Heatwave.Measure = ""
		}
	case stat != "":
		in.Statistic = intent.Statistic(stat)
	case in.HeatwaveChoices().Measure == intent.HeatwaveDays && len(in.GroupBy) == 0 && top == nil && in.Order == nil && !said[chart](a) && !said[change](a) && in.Chart == "":
		in.Statistic = intent.Count
	}
	if top != nil {
		if a.says("where") && len(in.GroupBy) == 0 {
			in.GroupBy = []intent.Grouping{intent.ByCell}
		}
		if !said[counting](a) {
			in.Statistic = ""
		}
		if in.Order = (&intent.Order{By: intent.OrderByValue, Descending: top.greatest}); in.HeatwaveChoices().Measure == "" {
			measure(map[bool]intent.HeatwaveMeasure{true: intent.EventCount, false: intent.Intensity}[top.amount])
		}
		if single && !rankedGroups && len(in.GroupBy) == 0 && in.Limit == nil {
			in.Limit = new(1)
		}
	}
	if len(take[change](a))+len(take[comparative](a)) > 0 && !a.othersCompared() && len(in.GroupBy) == 0 && !a.says("than") {
		in.GroupBy, in.Statistic = []intent.Grouping{intent.ByYear}, ""
		a.assume("groupBy", "No trend is fitted to heatwaves, so they are shown year by year.")
	}
}

// heatwaveSeasonality reads "in which months do they usually occur" as being about the calendar, and not about one year's months.
func (a *assembly) heatwaveSeasonality() {
	habit := slices.IndexFunc(a.nodes, func(n *node) bool {
		return n.is("usually", "typically", "normally", "generally", "tend", "common", "often")
	})
	month := slices.Index(a.in.GroupBy, intent.ByMonth)
	if habit < 0 || month < 0 && !a.in.GroupedBy(intent.BySeason) && !a.in.GroupedBy(intent.ByMonthOfYear) {
		return
	}
	if a.nodes[habit].mean(padding{}); month >= 0 {
		a.in.GroupBy[month] = intent.ByMonthOfYear
	}
}

// heatwaveLimits asks back about "longer than 30 days" or "over 3 °C", and offers the ranking by that figure.
func (a *assembly) heatwaveLimits() (found bool) {
	for _, b := range peek[bound](a) {
		measure := intent.Duration
		if b.value.limit.unit.standard == celsius || b.value.variable != "" {
			measure = intent.Intensity
		}
		found, a.heatwaveOptions().Measure, a.in.Order = true, measure, &intent.Order{By: intent.OrderByValue, Descending: b.value.operator.Above()}
		a.doubt(b.node, "Heatwaves are picked by their category, and can be ranked by their duration or intensity.")
	}
	for _, n := range a.nodes {
		if _, measures := measureWords[n.word]; found && (measures || holds[counting](n)) {
			n.used = true
		}
	}
	return found
}

// heatwaveEnds asks back about "that started in 2011". "When did it start" only asks for the date, which is always told.
func (a *assembly) heatwaveEnds() {
	for _, n := range a.nodes {
		if endWords[n.word] && !n.used && !a.says("when", "date", "dates") {
			a.doubt(n, "Heatwaves are picked by being under way, not by their start or end. The table gives each one's dates.", "")
		}
	}
}

// qualifiesHeatwave reports whether a node can stand between "the last" and "heatwave".
func qualifiesHeatwave(n *node) bool {
	return len(categoriesIn(n)) > 0 || holds[place](n) || holds[padding](n) || n.value == nil && fillers[n.word] || n.is("recorded", "known")
}

func categoriesIn(n *node) (named []heatwave.Category) {
	choice, _ := valueOf[gridChoice](n)
	for _, category := range heatwave.Categories {
		if categoryWords[n.word] == category || choice.levels&(1<<category.Level()) != 0 {
			named = append(named, category)
		}
	}
	return named
}

// heatwaveTimes reads "the latest heatwave" as an order, and "now" as the newest days.
func (a *assembly) heatwaveTimes(single bool) {
	in := &a.in
	for _, n := range a.nodes {
		r, isRecency := valueOf[recency](n)
		switch first := n.is("first"); {
		case n.used || n.negated:
		case isRecency && !r.present && (single || said[limit](a)), (first || n.is("last")) && holds[heatwaves](a.at(a.skip(n.index+1, 1, qualifiesHeatwave))):
			n.mean(ordering{intent.OrderByTime, !first})
			if single {
				in.Limit = new(1)
			}
		case isRecency && !said[period](a):
			in.Recent, in.Periods, n.used = true, nil, true
		}
	}
}

// heatwaveCategories reads "severe heatwaves" as those that were severe or worse, and "the most severe" as a ranking.
func (a *assembly) heatwaveCategories(ranks bool) {
	var named []heatwave.Category
	upward := a.says("worse")
	for _, n := range a.nodes {
		categories := categoriesIn(n)
		switch before := a.at(n.index - 1); {
		case len(categories) == 0 || n.used || n.negated:
			continue
		case ranks && holds[superlative](before), before.is("how"):
			a.heatwaveOptions().Measure = intent.Category
		default:
			named = union(named, categories...)
		}
		n.used = true
		next := a.skip(n.index+1, 1, holds[heatwaves])
		if word := a.at(next + 1); a.at(next).is("or", "and") && word != nil && upwardWords[word.word] {
			a.at(next).mean(padding{})
			word.mean(padding{})
			a.at(next).word, upward = "", true
		}
		for _, sign := range []*node{a.at(n.index - 1), a.at(n.index + 1)} {
			if sign.is("at least", "+") {
				sign.mean(padding{})
				upward = true
			}
		}
	}
	if len(named) == 1 && (upward || !a.says("only", "exactly") && named[0] != heatwave.Moderate) {
		if named = slices.Clone(heatwave.Categories[named[0].Level()-1:]); len(named) > 1 && !upward {
			a.assume("heatwave", "A category takes in those above it. Say “only” for that one alone.")
		}
	}
	if len(named) > 0 {
		a.heatwaveOptions().Categories = named
	}
}

func (a *assembly) atlasShape() {
	in := &a.in
	take[theAtlas](a)
	var names intent.Intent
	var own []atlas.Variable
	for _, n := range a.nodes {
		if v, ok := valueOf[variable](n); ok && !n.negated && v.test == nil {
			names.Variables, n.used = union(names.Variables, v.names...), true
		} else if v, ok := atlasWords[n.word]; ok && !n.negated {
			n.mean(variable{})
			own, n.used = union(own, v), true
		} else if v := impliedVariable(n); v != "" && !holds[bound](n) {
			names.Variables = union(names.Variables, v)
		}
	}
	if len(names.Variables)+len(own) > 0 {
		if in.Variables = names.Variables; len(own) > 0 || in.Atlas != nil {
			a.atlasOptions().Variables = own
		}
	}
	for _, noun := range peek[subject](a) {
		if noun.value.of == intent.Profiles {
			noun.mean(chart(intent.ProfileChart))
		}
	}
	if stat, ok := one(a, take[statistic](a)); ok {
		in.Statistic = intent.Statistic(stat)
	}
	a.gridGroupings()
	if a.says("annual", "annually", "yearly") && in.GroupedBy(intent.ByYear) { // The annual mean is the default.
		in.GroupBy = without(in.GroupBy, intent.ByYear)
	}
	if a.says("table") && len(in.GroupBy) == 0 && !said[statistic](a) && !said[superlative](a) && !slices.ContainsFunc(in.Depths, intent.Depth.IsLevel) {
		in.GroupBy = []intent.Grouping{intent.ByDepth}
	}
	switch top := a.gridRanking(); {
	case top != nil && len(in.GroupBy) > 0:
		in.Order = &intent.Order{By: intent.OrderByValue, Descending: top.greatest}
	case top != nil:
		in.Statistic = extreme(top.greatest)
	}
	for _, c := range peek[change](a) {
		c.used = c.value.loose && (len(in.GroupBy) > 0 || said[chart](a))
	}
	a.atlasSeasons()
}

// atlasSeasons moves the four seasons on by a month, to those that the atlas has.
func (a *assembly) atlasSeasons() {
	if !slices.ContainsFunc(a.nodes, func(n *node) bool { w, _ := valueOf[window](n); return w.swaps }) {
		return
	}
	shifted := func(months []int) []int {
		if len(months) != 3 || months[0]%3 != 0 {
			return months
		}
		a.notes = union(a.notes, newNote("months", false, "The atlas's seasons start in January, April, July and October."))
		return slicex.Map(months, func(month int) int { return month%12 + 1 })
	}
	a.in.Months = shifted(a.in.Months)
	for i, p := range a.in.Periods {
		a.in.Periods[i].Months = shifted(p.Months)
	}
}

func (a *assembly) gridChart() {
	in := &a.in
	asked, ok := one(a, take[chart](a))
	if a.says("~vertical") {
		asked, ok = chart(intent.ProfileChart), true
	}
	if !ok {
		return
	}
	if in.Chart = intent.ChartKind(asked); asked == anyMap {
		in.Chart = intent.Heatmap
	}
	if a.prior != nil && !said[grouping](a) && in.Chart != intent.Bars {
		in.GroupBy, in.Order, in.Limit = nil, nil, nil
	}
	if a.prior != nil && in.Chart == intent.ProfileChart && !said[layers](a) {
		in.Depths = nil
	}
}

// gridLeftovers takes the words that add nothing here, and says why those about floats cannot be used.
func (a *assembly) gridLeftovers() {
	for _, n := range a.nodes {
		switch n.value.(type) {
		case floatIDs, cycles, sensors, institutions, model, direction, quality, modes, flags, badData, active, silence, subject, bound:
			if !n.used && !n.is("noaa") {
				a.doubt(n, "That picks among floats' profiles, and this question is answered from maps.", "")
			}
		}
		if (gridFillers[n.word] || n.is("climatology", "climatological", "annual") && a.in.Subject == intent.Atlas) && !n.negated && !n.used {
			n.mean(padding{})
		}
	}
}
