package language

import (
	"slices"
	"strings"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

// charts settles the picture that was asked for, and what it implies.
func (a *assembly) charts() {
	in := &a.in
	asked := a.impliedChart()
	for _, c := range take[chart](a) {
		kind := a.chartFor(c)
		switch pair := []intent.ChartKind{asked, kind}; {
		case asked == intent.TSDiagram && kind == intent.Scatter && a.countOf("chart") > 1:
		case asked == "" || asked == kind || asked == intent.Scatter && kind == intent.TSDiagram || asked == intent.TSDiagram && kind == intent.Scatter:
			asked = kind
		case slices.Contains(pair, intent.ProfileChart) && slices.ContainsFunc(a.nodes, func(n *node) bool { return holds[chart](n) && strings.HasPrefix(n.word, "line ") }):
			asked = intent.ProfileChart
		case slices.Contains(pair, intent.Hovmoller), slices.Contains(pair, intent.ProfileChart) && (slices.Contains(pair, intent.TimeSeries) || slices.Contains(pair, intent.Heatmap) && a.inTime()):
			asked = intent.Hovmoller
		case c.is("distribution", "distributed") || asked == intent.Trajectory && c.value == anyMap:
		case asked == intent.ProfileChart && a.noun != nil && !said[track](a) && a.countOf("chart") == 1, asked == intent.Histogram && a.says("distribution", "distributed"):
			asked = kind
		default:
			a.doubt(c.node, "An answer has one main chart. Ask for each on its own.")
		}
	}
	overTime := slices.ContainsFunc(a.nodes, func(n *node) bool { g, _ := valueOf[grouping](n); return g.loose })
	if asked == intent.ProfileChart && overTime {
		asked = intent.Hovmoller
	}
	if asked == "" {
		return
	}
	if a.prior != nil && !said[grouping](a) && asked != intent.Bars && asked != intent.TimeSeries && in.Statistic != intent.Count {
		in.GroupBy = nil
	}
	in.Chart = asked
	switch {
	case asked == intent.Section && in.Statistic == "" && len(in.GroupBy) == 0:
		in.Subject = intent.Profiles
	case asked == intent.Trajectory && slices.ContainsFunc(in.Variables, isDrift):
	case asked == intent.Trajectory:
		if in.Order == nil && in.Limit == nil || a.noun == nil {
			in.Subject = intent.Profiles
		}
	case asked == intent.TimeSeries && !a.inTime() && a.timeStep() == intent.ByDay && in.Statistic != intent.Trend:
		in.GroupBy = append(in.GroupBy, intent.ByDay)
	case in.Report != "" || in.Statistic == intent.Count || asked == intent.PositionMap:
	case asked == intent.Heatmap && len(in.Variables) == 0 && a.noun != nil:
		in.Statistic = intent.Count
	case in.Subject == intent.Floats && a.noun == nil:
		in.Subject = map[bool]intent.Subject{true: intent.Profiles, false: intent.Measurements}[asked == intent.TSDiagram || asked == intent.ProfileChart]
	case asked == intent.Hovmoller || asked == intent.Heatmap:
		in.Subject = intent.Measurements
	case asked == intent.ProfileChart && a.noun != nil && a.mayBeSingular() && len(in.Floats) == 0 && in.Order == nil && in.Limit == nil:
		// "The temperature profile of a sea" is its mean profile.
		in.Subject = intent.Measurements
	}
	if asked == intent.ProfileChart && !said[layers](a) && a.prior != nil && !slices.ContainsFunc(a.values, func(v piece[variable]) bool { return v.value.surface }) {
		in.Depths = nil
	}
}

// mayBeSingular reports whether the question's noun can mean one thing. The vocabularies give a plural that is spelt out as "casts".
func (a *assembly) mayBeSingular() bool {
	return !a.noun.value.plural || a.numberless && a.noun.is("profiles") && len(a.in.Conditions) == 0 && !a.says("list", "which")
}

// impliedChart returns the chart that words other than a chart's name ask for.
func (a *assembly) impliedChart() intent.ChartKind {
	in := &a.in
	if a.says("~vertical") {
		return intent.ProfileChart
	}
	// Stratification is a matter of the whole column.
	if a.says("stratification", "density stratification", "how stratified", "how strongly stratified") && len(in.Depths) == 0 && in.Statistic == "" && len(in.GroupBy) == 0 && in.Order == nil &&
		!said[chart](a) && !said[change](a) && !in.Anomaly && a.noun == nil {
		return intent.ProfileChart
	}
	// "Salinity along the track of a float" is not one mean.
	if a.says(ownTrack) && len(in.Floats) == 1 && len(in.Variables) == 1 && in.Variables[0].HasDepth() && len(in.Depths) == 0 && in.Statistic == "" &&
		len(in.GroupBy) == 0 && len(in.Conditions) == 0 && in.Order == nil && !in.Anomaly && !said[chart](a) && !said[change](a) {
		return intent.Section
	}
	named := len(in.Floats) > 0 && len(in.Variables) == 0 && in.Report == "" && in.Statistic == "" && in.Order == nil
	roams := a.says("where") && len(in.Conditions) == 0 && (a.says("been", "go", "gone", "went") || len(in.Periods) > 0) || a.says("positions", "locations")
	if tracks := peek[track](a); len(tracks) > 0 && in.Statistic == "" || named && roams {
		if take[track](a); slices.ContainsFunc(a.nodes, isSection) {
			return intent.Section
		}
		return intent.Trajectory
	}
	for _, c := range peek[comparison](a) {
		// "Temperature vs salinity" names a plot's axes.
		if c.is("vs", "versus", "against", "v") && len(in.Variables) == 2 && holds[variable](a.at(c.index-1)) && holds[variable](a.beside(c.node, 1)) && len(in.GroupBy) == 0 {
			if !slices.ContainsFunc(in.Variables, func(v catalog.Variable) bool { return !slices.Contains(temperatureAndSalinity, v) }) && in.Statistic == "" {
				return intent.TSDiagram
			}
			return intent.Scatter
		}
	}
	for _, noun := range a.nodes {
		profiles, _ := valueOf[subject](noun)
		describes := slices.ContainsFunc(a.values, func(v piece[variable]) bool { return v.index == noun.index-1 }) || a.at(noun.index+1).is("of", "for") && holds[variable](a.at(noun.index+2)) || a.at(noun.index-1) != nil && a.at(noun.index-1).value == statistic(intent.Mean)
		// "Show the profile" follows a question about a variable.
		describes = describes || a.prior != nil && !profiles.plural && len(in.Variables) > 0 && in.Order == nil
		if profiles.of == intent.Profiles && describes && in.Statistic != intent.Count && in.Report == "" && (len(in.Variables) == 0 || slices.ContainsFunc(in.Variables, catalog.Variable.HasDepth)) {
			return intent.ProfileChart
		}
	}
	return ""
}

// chartFor settles the words whose chart depends on the subject.
func (a *assembly) chartFor(c piece[chart]) intent.ChartKind {
	in := &a.in
	positions := in.Subject != intent.Measurements && (len(in.Variables) == 0 || in.Subject == intent.Floats || a.noun != nil && c.value == anyMap)
	switch {
	case c.value == anyMap && in.Statistic == intent.Count && len(in.GroupBy) == 0:
		return intent.Heatmap
	case c.value == anyMap && positions && len(in.Floats) > 0:
		return intent.Trajectory
	case positions && (c.value == anyMap || c.is("distribution", "distributed") && len(in.GroupBy) == 0):
		return intent.PositionMap
	case c.is("distribution", "distributed") && len(in.GroupBy) > 0 && !in.GroupedBy(intent.ByDepth):
		return intent.Bars
	case c.value == anyMap:
		return intent.Heatmap
	case c.value == chart(intent.Heatmap) && (in.GroupedBy(intent.ByDepth) || len(in.Floats) == 1 && len(in.Depths) == 0 && !c.is("heatmap")):
		return intent.Hovmoller
	}
	return intent.ChartKind(c.value)
}
