package language

import (
	"slices"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

// floatCheck asks whether a float's sensor agrees with its neighbours'.
type floatCheck struct{ variables []catalog.Variable }

const (
	oddWord   = "(unusual | anomalous | abnormal | odd | strange | weird | outlier | outlying | atypical)"
	neighbour = "(neighbour+s | neighbor+s | (neighbouring | neighboring | nearby | surrounding) (floats | buoys | profiles) | [other] (floats | buoys) (nearby | (near | around) it))"
)

var reportTerms = []term{
	{"(neighbour | neighbor | buddy) check", floatCheck{}},
	{"dashboard+s", overview{}},
}

var reportRules = []rule{
	{"against its neighbours", "(against | with | to | from | $versus | compared (with | to)) [(those | that) of] [its | the] " + neighbour, func(m *match) any {
		if !m.elsewhere(isFloatNumber) && (m.Previous == nil || len(m.Previous.Intent.Floats) != 1) || m.elsewhere(holds[ordering]) {
			return nil
		}
		return floatCheck{}
	}},
	{"a suspect float", "(suspect | suspicious | faulty | dodgy | miscalibrated | malfunctioning) &(END | [argo] float | <floatIDs>)", func(m *match) any {
		if !m.elsewhere(isFloatNumber) && m.Previous == nil || m.elsewhere(holds[negation]) || m.elsewhere(holds[counting]) || m.elsewhere(func(n *node) bool { return n.is("data", "values", "flags", "profiles") }) {
			return nil
		}
		return floatCheck{}
	}},
	{"unusual profiles", "[most] " + oddWord + " &([looking] {<variable> | and | argo} (profile+s | cast+s)) | outlier+s", func(m *match) any {
		if holds[negation](m.last()) || m.last().is("the") && holds[negation](nodeAt(m.before, len(m.before)-2)) {
			return puzzled("Values are left out by their quality flags, not for being unusual.")
		}
		return report(intent.Unusual)
	}},
	{"profiles that are unusual", "[most] " + oddWord + " | (stand+s | stood) out", func(m *match) any {
		if !slices.ContainsFunc(m.before, func(n *node) bool { return n.is("profiles", "casts", "profile") }) || m.elsewhere(holds[counting]) {
			return nil
		}
		return report(intent.Unusual)
	}},
}

// floatCheck reads a check of one float, with the words that only say that it is a comparison.
func (a *assembly) floatCheck() {
	for _, check := range peek[floatCheck](a) {
		if check.mean(report(intent.FloatCheck)); check.value.variables != nil {
			a.in.Variables = check.value.variables
		}
		take[comparison](a)
		for _, n := range a.nodes {
			n.used = n.used || n.is("agree", "agrees", "consistent", "sign", "signs", "evidence", "cycle by cycle")
			// The check is at depth already.
			if l, _ := valueOf[layers](n); len(n.notes) > 0 && len(l.depths) == 1 && l.depths[0].Max == nil {
				n.mean(padding{})
				n.notes = nil
			}
		}
	}
}

// overview makes a dashboard of a question that asks for one, and for nothing more particular.
func (a *assembly) overview() {
	in := &a.in
	dashboard := a.says("dashboard", "dashboards")
	if !dashboard && (!a.says("overview", "summary", "summarise", "summarize", "snapshot") || len(in.Variables) > 0) {
		return
	}
	plain := (in.Subject == intent.Measurements || dashboard && a.noun == nil) && in.Report == "" && in.Statistic == "" && in.Chart == "" && (in.OneRow() || dashboard && len(in.GroupBy) == 0) && !in.Anomaly && in.Order == nil && in.Limit == nil
	switch {
	case plain:
		in.Subject, in.Report = intent.Profiles, intent.Overview
	case dashboard && in.Report == "":
		a.doubt(nil, "A dashboard takes no statistic or grouping.")
	}
}
