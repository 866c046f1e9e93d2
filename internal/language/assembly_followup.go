package language

import (
	"encoding/json"
	"reflect"
	"slices"

	"floatchat/internal/intent"
)

// followUp starts from the previous Intent when the question leans on it.
func (a *assembly) followUp() {
	stance := standsAlone
	if a.Previous != nil {
		stance = a.leaning()
	}
	if take[restart](a); stance == standsAlone {
		if a.says("its") && !said[floatIDs](a) && !said[place](a) && !said[subject](a) {
			a.doubt(a.nodes[slices.IndexFunc(a.nodes, func(n *node) bool { return n.is("its") })], "There is no earlier question for it to refer to.")
		}
		if at := slices.IndexFunc(a.nodes, a.pointsToPlace); at >= 0 && !said[place](a) && !said[floatIDs](a) && !said[puzzle](a) && a.Previous == nil {
			a.doubt(a.nodes[at], "Name the place, since there is no earlier question to take it from.")
		}
		leans := a.says("instead") || a.at(0).is("same")
		if a.Previous == nil && leans && !said[variable](a) && !said[subject](a) && !said[floatIDs](a) && !slices.ContainsFunc(a.nodes, func(n *node) bool { return impliedVariable(n) != "" }) {
			a.doubt(nil, "There is no earlier question for this to change. Ask it in full.")
		}
		return
	}
	a.prior, a.in = &a.Previous.Intent, cloned(a.Previous.Intent)
	if a.eitherWay = stance == eitherWay; a.eitherWay {
		a.doubt(nil, "Is that about the same water as before, or about everything that is loaded?")
	}
	a.liftFilters()
	a.dropListed()
	if a.asksWhichHadIt() {
		return
	}
	if a.reshapes() {
		a.clearShape()
	}
	if said[change](a) && !said[chart](a) || a.says("overall", "altogether") && len(a.meaningful()) == 0 {
		if a.in.Chart = ""; !said[change](a) {
			a.in.GroupBy, a.in.Order, a.in.Limit = nil, nil, nil
		}
	}
	if len(a.meaningful()) == 0 && a.says("all", "full", "whole", "complete", "different", "any") && !a.says("list", "show", "them") {
		a.doubt(nil, "Say which part of the last question to change.")
	}
	for _, ref := range take[reference](a) {
		a.refer(ref)
	}
	if said[reference](a) || said[floatIDs](a) {
		return
	}
	aboutFloat := said[track](a) || said[facts](a) || said[deployment](a) || said[floatCheck](a) || a.says(drifts)
	switch {
	case a.says("its") && len(a.Previous.Floats) > 0 && a.prior.Subject != intent.Measurements, a.says("its", "it") && aboutFloat:
		switch float := a.Previous.onlyFloat().(type) {
		case reference:
			a.refer(piece[reference]{value: float})
		case puzzle:
			a.doubt(nil, float.reason)
		}
	case a.says("their", "them", "they"):
		a.refer(piece[reference]{value: reference{}})
	}
}

// dropListed takes out of a comparison the place, period or float that a follow-up removes from it.
func (a *assembly) dropListed() {
	in := &a.in
	for _, out := range pieces[place](a, true, false) {
		in.Places = dropFrom(in.Places, out.value.Place, out.node)
	}
	for _, out := range pieces[period](a, true, false) {
		in.Periods = dropFrom(in.Periods, out.value.forIntent(), out.node)
	}
	for _, out := range pieces[floatIDs](a, true, false) {
		if len(out.value.numbers) == 1 {
			in.Floats = dropFrom(in.Floats, out.value.numbers[0], out.node)
		}
	}
}

func dropFrom[T any](listed []T, item T, n *node) []T {
	at := slices.IndexFunc(listed, func(other T) bool { return reflect.DeepEqual(other, item) })
	if n.used = at >= 0; !n.used {
		return listed
	}
	if listed = slices.Delete(listed, at, at+1); len(listed) == 0 {
		return nil
	}
	return listed
}

// asksWhichHadIt reads "which float measured that?" after an extreme, whose answer names the float already.
func (a *assembly) asksWhichHadIt() bool {
	nouns := peek[subject](a)
	asks := a.prior.Subject == intent.Measurements && a.prior.Statistic.IsExtreme() && a.says("which", "what") && len(nouns) == 1 && !nouns[0].value.plural && len(a.meaningful()) == 1
	if asks {
		nouns[0].mean(padding{})
	}
	return asks
}

// liftsFilter reports whether the question takes away a filter that only an earlier question can have set.
func (a *assembly) liftsFilter() bool {
	return slices.ContainsFunc([]string{"depths", "sensors", "conditions", "floats", "institutions"}, a.lifts)
}

func (a *assembly) liftFilters() {
	in := &a.in
	for _, lifted := range peek[unfiltered](a) {
		switch lifted.value {
		case "depths":
			in.Depths = nil
		case "floats":
			in.Floats, in.Cycles = nil, nil
		case "institutions":
			in.Institutions = nil
		case "sensors", "conditions":
			// "The oxygen filter" is a threshold, if there was one.
			if lifted.value == "sensors" || len(in.Conditions) == 0 {
				in.Sensors, in.Biogeochemical = nil, false
			} else if in.Conditions = in.Conditions[1:]; len(in.Conditions) > 0 {
				a.doubt(lifted.node, "Ask again with the thresholds that are to stay.")
			}
		}
	}
}

// cloned returns an Intent that shares no memory with the original.
func cloned(in intent.Intent) intent.Intent {
	var copied intent.Intent
	data, _ := json.Marshal(in) // An Intent is plain data.
	_ = json.Unmarshal(data, &copied)
	return copied
}

// things returns the most places, periods or floats that the question names of one kind.
func (a *assembly) things() int {
	floats := 0
	for _, ids := range peek[floatIDs](a) {
		floats += len(ids.value.numbers)
	}
	return max(len(peek[place](a)), len(peek[period](a))+len(peek[window](a)), floats)
}

// pointsBack reports whether a pronoun stands for something earlier.
func (a *assembly) pointsBack() bool {
	return slices.ContainsFunc(a.nodes, func(n *node) bool {
		before, after := a.at(n.index-1), a.at(n.index+1)
		switch n.word {
		case "it", "break it down", "break that down", "split it", "split that", "group it", "group them", "narrow it down":
			return true
		case "its", "their", "them", "they", "those", "these":
			return !slices.ContainsFunc(a.nodes[:n.index], holds[subject]) || before.is("of") || after == nil && before.is("are", "were") && len(a.nodes) <= 5
		case "that", "this":
			return before == nil || before.value == nil || holds[comparison](before) || after == nil
		}
		return a.pointsToPlace(n)
	})
}

// pointsToPlace tells the "there" of "how warm is it there" from that of "is there".
func (a *assembly) pointsToPlace(n *node) bool {
	verbs := []string{"is", "are", "was", "were", "been", "be", "any", "a"}
	return n.is("there") && !a.at(n.index-1).is(verbs...) && !a.at(n.index+1).is(verbs...) && (a.at(n.index+1) == nil || a.Previous != nil)
}

// adds reports whether a follow-up's place, period, depth or float joins the earlier ones rather than replacing them.
func (a *assembly) adds(named int) bool {
	return a.prior != nil && (a.says("add", "also", "too", "as well") || (said[comparison](a) || a.says("than")) && named == 1 && !a.says("instead"))
}

// reshapes reports whether a follow-up asks for another kind of answer about the same water.
func (a *assembly) reshapes() bool {
	if said[counting](a) || said[report](a) || said[floatCheck](a) || said[track](a) || said[facts](a) || said[deployment](a) || len(peek[reference](a)) > 0 {
		return true
	}
	if a.prior.Report != "" && (said[statistic](a) || said[change](a)) {
		return true
	}
	if said[ordering](a) && !a.prior.Lists() && len(a.prior.GroupBy) == 0 {
		return true
	}
	// In "only BGC floats" the noun is part of a filter.
	if nouns := peek[subject](a); len(nouns) > 0 && !a.filtersOnly() {
		return nouns[0].value.of != a.prior.Subject && (a.prior.Statistic != intent.Count || a.says("list", "which", "show")) ||
			a.prior.Statistic == intent.Count && a.says("list", "which", "show")
	}
	if a.says("list", "which") && a.prior.Statistic == intent.Count && a.says("them", "they", "ones", "those", "these") {
		return true
	}
	if a.prior.Report == intent.Overview && (said[variable](a) || said[statistic](a) || said[change](a) || said[grouping](a) || said[chart](a) || said[superlative](a) || a.compares()) {
		return true
	}
	valueless := a.prior.Subject == intent.Floats && len(a.prior.Sensors) == 0 || a.prior.Chart == intent.Trajectory || a.prior.Report == intent.Coverage ||
		a.prior.Subject == intent.Profiles && len(a.prior.Variables)+len(a.prior.Sensors) == 0
	return valueless && said[variable](a) && !said[bound](a) && !a.says("with", "only", "which")
}

func (a *assembly) filtersOnly() bool {
	return a.prior != nil && (said[negation](a) || a.says("only", "just") && !a.says("list", "which", "show"))
}

func (a *assembly) clearShape() {
	in := &a.in
	in.Statistic, in.OtherStatistics, in.GroupBy, in.Report, in.Chart = "", nil, nil, "", ""
	in.Anomaly, in.ComparePrevious, in.ShowAtlas = false, false, false
	// The first few rows of a list are what "those profiles" are, so their order and number stay.
	if a.prior.Subject != intent.Profiles || in.Limit == nil {
		in.Order, in.Limit = nil, nil
	}
	listsProfiles := slices.ContainsFunc(a.nodes, func(n *node) bool {
		ref, _ := valueOf[reference](n)
		noun, _ := valueOf[subject](n)
		return ref.of == intent.Profiles || noun.of == intent.Profiles
	})
	valueless := said[counting](a) || said[track](a) || said[facts](a) || said[deployment](a) || said[report](a) || !listsProfiles && !said[variable](a)
	if valueless {
		in.Variables = nil
		if len(in.Conditions) == 0 {
			in.Depths = nil
		}
	}
	if said[variable](a) && !said[counting](a) && !a.says("which") || a.prior.Report == intent.Overview || a.prior.Report != "" && (said[statistic](a) || said[change](a)) {
		in.Subject = intent.Measurements
	}
}

// refer narrows the Intent to the rows that a reference picks.
func (a *assembly) refer(ref piece[reference]) {
	in, picked := &a.in, ref.value
	if picked.floats == nil && picked.profile == nil {
		// The same filters give the same rows, unless only the first few were shown.
		ranked := a.prior.Limit != nil || a.prior.Order != nil && a.prior.Order.By == intent.OrderByDistance
		if picked.of != "" && !said[variable](a) {
			in.Subject = picked.of
		}
		if !ranked || len(a.Previous.Floats) == 0 || a.prior.Subject == intent.Profiles && picked.of != intent.Floats {
			return
		}
		picked.floats = a.Previous.Floats
	}
	if !slices.Equal(picked.floats, a.prior.Floats) || picked.profile != nil {
		in.Places, in.Conditions, in.Sensors, in.Biogeochemical, in.Institutions, in.PlatformTypes = nil, nil, nil, false, nil, nil
		in.Active, in.Recent, in.SilentDuring, in.Order, in.Limit = false, false, nil, nil, nil
	}
	in.Floats = slices.Clone(picked.floats)
	if key := picked.profile; key != nil {
		in.Subject, in.Floats, in.Direction = intent.Profiles, []string{key.Float}, key.Direction
		in.Cycles, in.Periods, in.Months = &intent.Cycles{Min: key.Cycle, Max: &key.Cycle}, nil, nil
	} else if picked.of == intent.Floats && !said[variable](a) {
		in.Subject = intent.Floats
	}
}
