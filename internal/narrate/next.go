package narrate

import (
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
)

// mostSuggestions is how many next questions an answer offers.
const mostSuggestions = 4

// related names the variable that an oceanographer would look at next.
var related = map[catalog.Variable]catalog.Variable{
	catalog.MixedLayerDepth:       catalog.BarrierLayerThickness,
	catalog.IsothermalLayerDepth:  catalog.BarrierLayerThickness,
	catalog.BarrierLayerThickness: catalog.MixedLayerDepth,
	catalog.TemperatureGradient:   catalog.ThermoclineDepth,
	catalog.ThermoclineDepth:      catalog.ThermoclineStrength,
	catalog.ThermoclineStrength:   catalog.ThermoclineDepth,
	catalog.D20:                   catalog.ThermoclineDepth,
	catalog.D26:                   catalog.CycloneHeatPotential,
	catalog.CycloneHeatPotential:  catalog.D26,
	catalog.Oxygen:                catalog.OxyclineDepth,
	catalog.OxygenMinimum:         catalog.OxygenZoneThickness,
	catalog.OxyclineDepth:         catalog.OxygenZoneThickness,
	catalog.OxygenZoneThickness:   catalog.OxygenMinimum,
	catalog.Chlorophyll:           catalog.ChlorophyllMaximumDepth,
	catalog.ChlorophyllMaximum:    catalog.ChlorophyllMaximumDepth,
	catalog.DriftDistance:         catalog.DriftSpeed,
}

// suggest offers the Intent with a change, which must not write into its lists. Its chart is left to be chosen again.
func (s story) suggest(change func(*intent.Intent)) *answer.Suggestion {
	next := s.in
	if next.Chart != intent.Trajectory && next.Chart != intent.TSDiagram {
		next.Chart = ""
	}
	change(&next)
	if _, _, err := intent.Resolve(next, s.Now); err != nil {
		return nil
	}
	return &answer.Suggestion{Question: s.Ask(next), Intent: &next}
}

func suggestions(offers ...*answer.Suggestion) (kept []answer.Suggestion) {
	for _, offer := range offers {
		if offer != nil {
			kept = append(kept, *offer)
		}
	}
	return kept
}

// offers gathers next questions, best first.
type offers struct {
	story
	kept []answer.Suggestion
}

func (o *offers) add(when bool, change func(*intent.Intent)) {
	if when && len(o.kept) < mostSuggestions {
		o.kept = append(o.kept, suggestions(o.suggest(change))...)
	}
}

// anew offers another question about the same floats, place and time.
func (o *offers) anew(when bool, question intent.Intent) {
	o.add(when, func(next *intent.Intent) {
		question.Floats, question.Places, question.Periods, question.Months = next.Floats, next.Places, next.Periods, next.Months
		*next = question
	})
}

func by(grouping intent.Grouping) func(*intent.Intent) {
	return func(next *intent.Intent) { next.GroupBy, next.Chart = []intent.Grouping{grouping}, "" }
}

// spansMonths reports whether the profiles were taken over more than so many months.
func (s story) spansMonths(months int) bool {
	return s.Findings.Profiles > 0 && s.Findings.Last.After(s.Findings.First.AddDate(0, months, 0))
}

func (s story) nextQuestions() []answer.Suggestion {
	in, o := s.in, &offers{story: s}
	plain := in.OneRow() && in.Order == nil && in.Limit == nil
	switch {
	case in.Report != "":
		o.afterReport()
	case in.Statistic == intent.Count:
		o.add(plain, by(intent.ByYear))
		o.add(plain && in.Subject != intent.Measurements, func(next *intent.Intent) { next.Statistic = "" })
	case in.Subject == intent.Measurements && in.Order == nil && in.Limit == nil:
		o.afterValues()
	case in.Order != nil && len(s.Rows) > 0 && slices.Equal(operator.RowGroupings(in), []intent.Grouping{intent.ByFloat}):
		o.add(true, func(next *intent.Intent) {
			*next = intent.Intent{Subject: intent.Floats, Floats: []string{s.Rows[0].Float()}}
		})
	case plain && in.Subject == intent.Floats && len(in.Floats) > 0 && s.Findings.Profiles > 0:
		o.anew(true, intent.Intent{Subject: intent.Profiles, Variables: []catalog.Variable{catalog.Temperature}, Chart: intent.ProfileChart})
		o.anew(true, intent.Intent{Subject: intent.Measurements, Variables: []catalog.Variable{catalog.DriftDistance}})
		o.anew(len(in.Floats) == 1, intent.Intent{Subject: intent.Measurements, Report: intent.FloatCheck})
	}
	return o.kept
}

func (o *offers) afterValues() {
	in, variable := o.in, o.in.Variables[0]
	ungrouped, atSurface := len(in.GroupBy) == 0, len(in.Depths) == 1 && in.Depths[0].IsSurface()
	simple, ofPlace := in.Statistic != intent.Trend && in.Statistic != intent.Correlation, len(in.Floats) == 0
	series := in.Statistic == intent.Mean && in.Sequential() && len(in.GroupBy) == 1

	o.add(ungrouped && simple && atSurface && (variable.IsGradient() || !in.OneRow()), func(next *intent.Intent) { next.Depths = nil; by(intent.ByDepth)(next) })
	skewed := in.OneRow() && in.Statistic == intent.Mean && !in.Anomaly && variable.IsLength() && len(o.Rows) == 1 && o.Rows[0].Values[0].Stats.StdDev > o.Rows[0].Values[0].Number
	o.add(skewed, func(next *intent.Intent) { next.Statistic = intent.Median })
	o.add(in.OneRow() && simple && o.spansMonths(2), by(intent.ByMonth))
	o.add(series && o.spansMonths(36), func(next *intent.Intent) { next.GroupBy, next.Statistic = nil, intent.Trend })
	o.add((series || in.Statistic == intent.Trend && ungrouped) && o.spansMonths(24), func(next *intent.Intent) { next.Statistic = intent.Mean; by(intent.ByMonthOfYear)(next) })
	o.add(in.OneRow() && simple && ofPlace, by(intent.ByCell))
	o.add(atSurface, func(next *intent.Intent) { next.Depths = []intent.Depth{intent.Level(100)} })
	o.add(ungrouped && simple && !in.OneRow() && o.spansMonths(12), by(intent.ByMonthOfYear))
	o.anew(in.Anomaly && ofPlace, intent.Intent{Subject: intent.Measurements, Report: intent.Unusual, Variables: in.Variables, Depths: in.Depths})
	o.anew(in.GroupedBy(intent.ByDepth) && slices.Contains(in.Variables, catalog.Temperature),
		intent.Intent{Subject: intent.Measurements, Variables: []catalog.Variable{catalog.MixedLayerDepth, catalog.ThermoclineDepth}})
	o.anew(in.GroupedBy(intent.ByDepth) && slices.Contains(in.Variables, catalog.Salinity), intent.Intent{Subject: intent.Profiles, Report: intent.WaterMasses})
	if next, ok := related[variable]; ok && !slices.Contains(in.Variables, next) {
		o.anew(true, intent.Intent{Subject: intent.Measurements, Variables: []catalog.Variable{next}})
	}
}

func (o *offers) afterReport() {
	in, both := o.in, []catalog.Variable{catalog.Temperature, catalog.Salinity}
	switch in.Report {
	case intent.FloatCheck:
		o.anew(true, intent.Intent{Subject: intent.Profiles, Report: intent.QualityReport})
		o.anew(true, intent.Intent{Subject: intent.Floats})
		o.anew(in.Variables[0] != catalog.Temperature, intent.Intent{Subject: in.Subject, Report: intent.FloatCheck, Variables: both[:1]})
	case intent.Unusual:
		o.add(len(o.Unusual) > 0 && slices.Contains(o.Unusual[0].Variable.Entry().Needs, argo.Salinity), func(next *intent.Intent) {
			*next = intent.Intent{Subject: intent.Measurements, Report: intent.FloatCheck, Floats: []string{o.Unusual[0].ID.Key().Float}}
		})
		o.anew(true, intent.Intent{Subject: intent.Measurements, Variables: in.Variables, Depths: in.Depths, Anomaly: true, GroupBy: []intent.Grouping{intent.ByMonth}})
	case intent.Overview, intent.WaterMasses:
		o.anew(true, intent.Intent{Subject: intent.Measurements, Variables: both, GroupBy: []intent.Grouping{intent.ByDepth}})
		o.anew(o.spansMonths(12), intent.Intent{Subject: intent.Measurements, Variables: []catalog.Variable{catalog.MixedLayerDepth}, GroupBy: []intent.Grouping{intent.ByMonthOfYear}})
		o.anew(in.Report == intent.Overview, intent.Intent{Subject: intent.Profiles, Report: intent.WaterMasses})
	default:
		o.anew(len(in.Floats) == 1, intent.Intent{Subject: intent.Measurements, Report: intent.FloatCheck})
		o.anew(len(in.Places) > 0, intent.Intent{Subject: intent.Measurements, Report: intent.Overview})
		o.anew(in.Report == intent.Coverage, intent.Intent{Subject: intent.Profiles, Report: intent.QualityReport})
	}
}
