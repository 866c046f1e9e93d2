package language

import "floatchat/internal/intent"

// comparisons checks that "compare" and "warmer" have two things to work on.
func (a *assembly) comparisons() {
	in := &a.in
	if len(in.Floats) > 1 && a.compares() && in.Report == "" && in.Chart != intent.Trajectory && !in.GroupedBy(intent.ByFloat) && !a.othersCompared() {
		a.compareBy(intent.ByFloat)
	}
	if a.compares() && !a.othersCompared() && len(in.GroupBy) == 0 {
		switch {
		case a.countOf("modes") > 1:
			a.compareBy(intent.ByDataMode)
		case len(in.Institutions) > 1:
			a.compareBy(intent.ByInstitution)
		case len(in.PlatformTypes) > 1:
			a.compareBy(intent.ByPlatformType)
		}
	}
	compared := a.othersCompared() || len(in.GroupBy) > 0 || in.Anomaly || len(in.Floats) > 1
	for _, c := range take[comparative](a) {
		overTime := len(in.Periods) == 1 && in.Periods[0].End == nil && !a.says("than")
		switch {
		case overTime && !compared && in.Statistic == "":
			in.Statistic = intent.Trend
		case !compared && in.Chart != intent.ProfileChart && in.Statistic != intent.Trend:
			a.lonely = true
			a.doubt(c.node, "Say what to compare it with.")
		}
	}
	for _, c := range take[comparison](a) {
		several := len(in.Variables) > 1 || len(in.OtherStatistics) > 0 || in.Chart == intent.ProfileChart || in.Chart == intent.TSDiagram || in.Lists() && a.noun != nil
		a.lonely = a.lonely || !compared && (c.value.difference || !several)
		if !compared && !several {
			a.doubt(c.node, "Name two places, periods, depths, floats or variables to compare.")
		}
	}
	for _, n := range a.nodes {
		if n.is("than", "between", "~between", "~from") && (compared || len(in.Variables) > 1) && (a.compares() || said[change](a) || in.Statistic == intent.Correlation || in.Chart == intent.Scatter) {
			n.used = true
		}
		n.used = n.used || n.is("~from", "~about")
	}
}

func (a *assembly) othersCompared() bool {
	return max(len(a.in.Places), len(a.in.Periods), len(a.in.Depths)) > 1 || a.in.ComparePrevious
}

func (a *assembly) countOf(kind string) int {
	count := 0
	for _, n := range a.nodes {
		if n.kind == kind && !n.negated {
			count++
		}
	}
	return count
}

func (a *assembly) compareBy(by intent.Grouping) {
	in := &a.in
	in.GroupBy = append(in.GroupBy, by)
	if in.Statistic != intent.Count && (a.noun == nil || len(in.Variables) > 0 || by == intent.ByFloat) {
		in.Subject = intent.Measurements
	}
}
