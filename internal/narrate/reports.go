package narrate

import (
	"cmp"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/slicex"
)

func (s story) report() string {
	f, entries := s.Findings, slices.Clone(s.Entries)
	opening := s.Say("The loaded data has %[1]s %[2]s, from %[3]s, taken %[4]s.",
		s.Voice.Profiles(f.Profiles), cmp.Or(s.Scope(s.in), s.Say("in all")), s.Floats(f.Floats), s.Span(*f.First, *f.Last))
	list := func(describe func(operator.Entry) (name, detail string)) string {
		return s.And(phrase.Each(entries, func(e operator.Entry) string {
			name, detail := describe(e)
			return s.Say("%s (%s)", s.Narrowed(name, s.Branch(s.in, e.Branch)), detail)
		}))
	}
	switch {
	case s.in.Report == intent.WaterMasses && len(entries) == 0:
		return s.Join(opening, s.Say("Their water matches none of the water masses that FloatChat knows."))
	case len(entries) == 0:
		return opening
	case s.in.Report == intent.Overview:
		return s.Join(opening, s.Say("On average: %s.", s.Semicolons(phrase.Each(entries, s.overviewEntry))))
	case s.in.Report == intent.Coverage:
		return s.Join(opening, s.Say("There are good values of %s.", list(func(e operator.Entry) (string, string) {
			return s.Variable(e.Variable), s.Voice.Profiles(e.Good.Profiles)
		})))
	case s.in.Report == intent.QualityReport:
		return s.Join(opening, s.Say("The share of values that pass quality control is, by variable: %s.", list(func(e operator.Entry) (string, string) {
			return s.Variable(e.Variable), phrase.Number(100*float64(e.Passed)/float64(max(e.Values, 1)), 1) + "%"
		})))
	}
	slices.SortStableFunc(entries, func(a, b operator.Entry) int { return cmp.Compare(b.Profiles, a.Profiles) })
	return s.Join(opening, s.Say("Their water is consistent with %s.", list(func(e operator.Entry) (string, string) {
		return s.Word(e.WaterMass), s.Voice.Profiles(e.Profiles)
	})))
}

func (s story) overviewEntry(e operator.Entry) string {
	entry, name := e.Variable.Entry(), s.Variable(e.Variable)
	if e.Variable.HasDepth() && len(s.in.Depths) < 2 {
		name = s.Quantity(name, s.AtDepth(operator.OverviewOf(e.Branch).Depths[0]))
	}
	amount := phrase.Amount(e.Stats.Mean, entry.Decimals, entry.Unit)
	if 2*e.Profiles < s.Findings.Profiles {
		amount = s.Say("%s (%s)", amount, s.Voice.Profiles(e.Profiles))
	}
	return s.SayAs("value", "%s %s", s.Narrowed(name, s.Branch(s.in, e.Branch)), amount)
}

func (s story) unusual() string {
	judged, scope := s.Voice.Profiles(s.Findings.Profiles), s.Scope(s.in)
	if s.Total == 0 {
		return s.Say("Of %[1]s %[2]s that could be judged against other years, none has an unusual %[3]s.", judged, scope, s.Or(phrase.Each(s.in.Variables, s.Variable)))
	}
	most := s.Unusual[0]
	entry := most.Variable.Entry()
	return s.Join(
		s.Say("Unusual values among %[1]s %[2]s that could be judged against other years: %[3]s.", judged, scope, phrase.Whole(s.Total)),
		s.Say("The most unusual is that of %[1]s: %[2]s %[3]s, %[4]s from the mean for that place and month.", s.profile(most.Row), s.Variable(most.Variable),
			phrase.Amount(most.Value, entry.Decimals, entry.Unit), phrase.Signed(most.Anomaly, entry.Decimals, "")),
		s.Say("An unusual value may be a real event or a sensor's fault."))
}

const (
	// endCycles is how many of a checked float's first and last cycles are set against each other.
	endCycles = 5
	// fewNeighbours is the number of floats under which a difference may be theirs.
	fewNeighbours = 3
)

func (s story) floatCheck() string {
	c, entry, wmo := s.Check, s.in.Variables[0].Entry(), s.in.Floats[0]
	quantity, compared := s.Quantity(s.Variable(entry.Variable), s.AtDepth(c.Depth)), c.Compared()
	var broken string
	if s.Findings.BrokenProfiles > 0 {
		broken = s.Say("In %s it reads under 33 at 1000 m, which means a broken sensor; other answers leave that salinity out.", s.Voice.Profiles(s.Findings.BrokenProfiles))
	}
	switch {
	case len(c.Cycles) == 0:
		return s.Say("Float %[1]s has no value of %[2]s to check.", wmo, quantity)
	case len(compared) == 0:
		return s.Join(s.Say("Float %[1]s cannot be checked: no other float that is loaded has enough values of %[2]s within 300 km of it.", wmo, quantity), broken)
	}
	outside := slices.DeleteFunc(slices.Clone(compared), func(cycle operator.CheckedCycle) bool { return !cycle.Outside() })
	offset := func(cycles []operator.CheckedCycle) string {
		return phrase.Signed(ocean.Median(slicex.Map(cycles, operator.CheckedCycle.Offset)), entry.Decimals+1, entry.Unit)
	}
	ends := min(endCycles, (len(compared)+1)/2)
	latest := compared[len(compared)-ends:]
	verdict := s.Say("For %[1]s, float %[2]s agrees with its neighbours in all %[3]s that could be compared.", quantity, wmo, s.Voice.Profiles(len(compared)))
	if len(outside) > 0 {
		verdict = s.Say("For %[1]s, float %[2]s lies outside its neighbours' range in %[3]s of %[4]s that could be compared, first in cycle %[5]d on %[6]s.",
			quantity, wmo, phrase.Whole(len(outside)), s.Voice.Profiles(len(compared)), outside[0].ID.Key().Cycle, s.Day(outside[0].Time))
	}
	if len(compared) >= endCycles && !slices.ContainsFunc(latest, func(cycle operator.CheckedCycle) bool { return !cycle.Outside() }) {
		verdict = s.Join(verdict, s.Say("The latest are all among them, which suggests a fault in its sensor."))
	}
	return s.Join(verdict, broken,
		s.Say("Its median offset was %[1]s at first and %[2]s at last, against %[3]s from %[4]s within 300 km.",
			offset(compared[:ends]), offset(latest), s.Voice.Profiles(c.NeighbourProfiles), s.Floats(c.NeighbourFloats)))
}

func (s story) warnOfFewNeighbours(w *warnings) {
	if c := s.Check; c != nil && c.NeighbourFloats > 0 && c.NeighbourFloats < fewNeighbours {
		w.add(answer.WarnFewValues, s.Say("With so few floats around it, a difference may be theirs or the water's."), nil)
	}
}
