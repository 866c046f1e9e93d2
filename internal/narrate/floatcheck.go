package narrate

import (
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/ocean"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/slicex"
)

const (
	// endCycles is how many of a checked float's first and last cycles are set against each other.
	endCycles = 5
	// fewNeighbours is the number of floats under which a difference may be theirs.
	fewNeighbours = 3
	// steadyDepth is that, in metres, from which the water changes little with the seasons.
	steadyDepth = 500
)

type cycles = []operator.CheckedCycle

func countWhere(all cycles, test func(operator.CheckedCycle) bool) int {
	return len(all) - len(slices.DeleteFunc(slices.Clone(all), test))
}

func medianOf(all cycles, value func(operator.CheckedCycle) float64) float64 {
	return ocean.Median(slicex.Map(all, value))
}

// fewAround reports whether most of the cycles had too few floats around them to settle which is at fault.
func fewAround(all cycles) bool {
	return medianOf(all, func(c operator.CheckedCycle) float64 { return float64(c.NeighbourFloats) }) < fewNeighbours
}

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
	offset := func(some cycles) string {
		return phrase.Signed(medianOf(some, operator.CheckedCycle.Offset), entry.Decimals+1, entry.Unit)
	}
	ends := min(endCycles, (len(compared)+1)/2)
	return s.Join(s.verdict(quantity, compared), broken,
		s.Say("Its median offset was %[1]s at first and %[2]s at last, against %[3]s from %[4]s within 300 km.",
			offset(compared[:ends]), offset(compared[len(compared)-ends:]), s.Voice.Profiles(c.NeighbourProfiles), s.Floats(c.NeighbourFloats)))
}

// verdict blames the sensor only for a departure that lasts, and that several floats bear witness to.
func (s story) verdict(quantity string, compared cycles) string {
	entry, wmo, all := s.in.Variables[0].Entry(), s.in.Floats[0], s.Voice.Profiles(len(compared))
	departure, outside := s.Check.Departure(), countWhere(compared, operator.CheckedCycle.Outside)
	switch {
	case outside == 0:
		margin := medianOf(compared, func(c operator.CheckedCycle) float64 { return c.High - c.Median })
		return s.Join(s.Say("For %[1]s, float %[2]s agrees with its neighbours in all %[3]s that could be compared.", quantity, wmo, all),
			s.Say("An error under about %s would not show.", phrase.Amount(margin, entry.Decimals, entry.Unit)))
	case len(departure) == 0:
		doubt := s.Say("That is no lasting drift, and may be the water's own change.")
		if slices.ContainsFunc(compared[max(0, len(compared)-endCycles):], operator.CheckedCycle.Outside) {
			doubt = s.Say("Some of the latest are among them, but too few to tell a drift.")
		}
		return s.Join(s.Say("For %[1]s, float %[2]s lies outside its neighbours' range in %[3]s of %[4]s that could be compared.", quantity, wmo, phrase.Whole(outside), all), doubt)
	}
	var blame string
	if !fewAround(departure) {
		blame = s.Say(", which suggests a fault in its sensor")
	}
	passed := s.Say("Quality control already rejects all of those values.")
	if good := countWhere(departure, func(c operator.CheckedCycle) bool { return c.Good }); good > 0 {
		passed = s.Say("Quality control lets %s of those values into other answers.", phrase.Whole(good))
	}
	return s.Join(s.Say("For %[1]s, float %[2]s has lain outside its neighbours' range since cycle %[3]d on %[4]s, in %[5]s%[6]s.",
		quantity, wmo, departure[0].ID.Key().Cycle, s.Day(departure[0].Time), s.Voice.Profiles(len(departure)), blame), passed)
}

func (s story) warnOfCheck(w *warnings) {
	if s.Check == nil {
		return
	}
	compared := s.Check.Compared()
	if len(compared) == 0 {
		return
	}
	if s.Check.Depth.Min < steadyDepth {
		w.add(answer.WarnUnevenSample, s.Say("The neighbours are of every season, so a check this shallow tells little of the sensor."),
			s.suggest(func(next *intent.Intent) { next.Depths = nil }))
	}
	telling := compared
	if departure := s.Check.Departure(); len(departure) > 0 {
		telling = departure
	}
	if fewAround(telling) {
		w.add(answer.WarnFewValues, s.Say("With so few floats around it, a difference may be theirs or the water's."), nil)
	}
	last := compared[len(compared)-1]
	if later := countWhere(s.Check.Cycles, func(c operator.CheckedCycle) bool { return c.Time.After(last.Time) }); later >= endCycles {
		w.add(answer.WarnFewValues, s.Say("Its last %[1]s, after cycle %[2]d, had too few neighbours to be checked.", s.Voice.Profiles(later), last.ID.Key().Cycle), nil)
	}
}
