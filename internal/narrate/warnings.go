package narrate

import (
	"cmp"
	"math"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

const (
	// driftKm is how far the sampled area may move before a trend may be one of place.
	driftKm = 300
	// fewProfiles is the size under which any sample is uneven.
	fewProfiles = 6
	// oldAfter is the age at which "recent" data deserves a warning.
	oldAfter = 60 * 24 * time.Hour
)

// importance ranks the warnings, so that the first is the caveat that matters most.
var importance = []answer.WarningCode{
	answer.WarnUncheckedValues, answer.WarnPartlyMissing, answer.WarnOldData, answer.WarnFewValues,
	answer.WarnOutlier, answer.WarnFloatLeftOut, answer.WarnUnevenSample, answer.WarnRealTimeData, answer.WarnCoarseLevels,
}

type warnings []answer.Warning

func (w *warnings) add(code answer.WarningCode, text string, remedy *answer.Suggestion) {
	*w = append(*w, answer.Warning{Code: code, Text: text, Remedy: remedy})
}

func (s story) warnings() []answer.Warning {
	var w warnings
	f := s.Findings
	if len(f.BrokenFloats) > 0 && s.Check == nil {
		floats := s.Say("float %s", f.BrokenFloats[0])
		if len(f.BrokenFloats) > 1 {
			floats = s.Say("floats %s", s.And(f.BrokenFloats))
		}
		w.add(answer.WarnFloatLeftOut, s.Say("Salinity from %[1]s was left out (%[2]s): a reading under 33 at 1000 m means a broken sensor.",
			floats, s.Voice.Profiles(f.BrokenProfiles)), nil)
	}
	if f.Profiles == 0 {
		return w
	}
	if s.in.Quality == argo.All || slices.ContainsFunc(s.in.Flags, func(flag int) bool { return flag == 0 || flag == 3 || flag == 4 }) {
		w.add(answer.WarnUncheckedValues, s.Say("Values flagged bad or unchecked are included."),
			s.suggest(func(next *intent.Intent) { next.Quality, next.Flags = "", nil }))
	}
	if s.in.Recent && s.Now.Sub(*f.Last) > oldAfter {
		w.add(answer.WarnOldData, s.Say("The newest data that matches is from %[1]s (%[2]s).", s.Day(*f.Last), s.Age(*f.Last, s.Now)), nil)
	}
	s.warnOfMissingParts(&w)
	s.warnOfCoarseLevels(&w)
	s.warnOfFewNeighbours(&w)
	for i, branch := range f.Branches {
		in := s.Branches[i].Intent
		if in.Report == intent.Overview {
			in = operator.OverviewOf(in)
		}
		s.warnOfBranch(&w, in, branch)
	}
	realTime := slices.ContainsFunc(f.DataModes, func(m answer.DataModeCount) bool { return m.Mode != intent.Delayed })
	if s.in.Statistic == intent.Trend && realTime && slices.Contains(s.in.Variables, catalog.Salinity) {
		w.add(answer.WarnRealTimeData, s.Say("This trend includes real-time salinity, in which sensor drift has not been corrected by an expert."),
			s.suggest(func(next *intent.Intent) { next.DataModes = []intent.DataMode{intent.Delayed} }))
	}
	rank := func(warning answer.Warning) int {
		grave := func(b operator.BranchFindings) bool { return b.Outlier != nil && !b.Outlier.Slight }
		if warning.Code == answer.WarnOutlier && !slices.ContainsFunc(f.Branches, grave) {
			return len(importance)
		}
		return slices.Index(importance, warning.Code)
	}
	slices.SortStableFunc(w, func(a, b answer.Warning) int { return cmp.Compare(rank(a), rank(b)) })
	return w
}

func (s story) warnOfMissingParts(w *warnings) {
	if missing := s.Findings.MissingFloats; len(missing) > 0 {
		w.add(answer.WarnPartlyMissing, s.Say("There is no matching data %s.", s.Where(intent.Intent{Floats: missing})), nil)
	}
	for _, i := range s.Findings.EmptyBranches {
		w.add(answer.WarnPartlyMissing, s.Say("There is no matching data %s.", s.Branch(s.in, s.Branches[i].Intent)), nil)
	}
	for i, variable := range s.in.Variables {
		if len(s.Rows) > 0 && !slices.ContainsFunc(s.Rows, func(row operator.Row) bool { return len(row.Values) > i && row.Values[i].Stats.Count > 0 }) {
			w.add(answer.WarnPartlyMissing, s.Say("None of these profiles has a good value of %s.", s.Variable(variable)), nil)
		}
	}
}

func (s story) warnOfBranch(w *warnings, branch intent.Intent, f operator.BranchFindings) {
	where := func(text string) string {
		if name := s.Branch(s.in, branch); name != "" {
			return s.Say("%[1]s: %[2]s", phrase.Capital(name), text)
		}
		return text
	}
	for _, r := range f.Reaches {
		text, remedy := s.reach(branch, r)
		w.add(answer.WarnFewValues, where(text), remedy)
	}
	if o := f.Outlier; o != nil {
		entry := o.Variable.Entry()
		w.add(answer.WarnOutlier, where(s.Say("Float %[1]s has a value of %[2]s, far outside the rest, which stop at %[3]s; some bad data is flagged good.",
			o.Float, phrase.Amount(o.Value, entry.Decimals, entry.Unit), phrase.Number(o.Nearest, entry.Decimals))),
			s.suggest(func(next *intent.Intent) {
				next.Exclude = new(*cmp.Or(next.Exclude, &intent.Exclusions{}))
				next.Exclude.Floats = append(slices.Clip(next.Exclude.Floats), o.Float)
			}))
	}
	if f.DriftKm > driftKm {
		w.add(answer.WarnUnevenSample, where(s.Say("The sampled area moved by %s km between the first half of the series and the second, so the trend may be one of place.",
			kilometres(f.DriftKm))), nil)
	}
	switch u := f.Uneven; {
	case u == nil:
	case u.Profiles < fewProfiles:
		w.add(answer.WarnFewValues, where(s.ofVariable(branch, u.Variable, s.Say("So few profiles cannot stand for the whole place and period."))), nil)
	default:
		text, remedy := s.uneven(branch, u)
		w.add(answer.WarnUnevenSample, where(s.ofVariable(branch, u.Variable, text)), remedy)
	}
}

// ofVariable says which of several variables a warning is about.
func (s story) ofVariable(branch intent.Intent, variable catalog.Variable, text string) string {
	if len(branch.Variables) == 1 {
		return text
	}
	return s.Say("%[1]s: %[2]s", phrase.Capital(s.Variable(variable)), text)
}

func (s story) uneven(branch intent.Intent, u *operator.Uneven) (text string, remedy *answer.Suggestion) {
	shares := phrase.Each(u.Dominant, func(share operator.Share) string {
		name := operator.KeyLabel(s.Voice, branch, share.Grouping, share.Key)
		if share.Grouping == intent.ByCell {
			name = s.Say("the 1° cell at %s", name)
		}
		return s.SayAs("share", "%[1]s from %[2]s", phrase.Percent(share.Profiles, u.Profiles), name)
	})
	floats := slices.DeleteFunc(slices.Clone(u.Dominant), func(share operator.Share) bool { return share.Grouping != intent.ByFloat })
	switch len(floats) {
	case 0:
		text = s.Say("The sample is uneven, with %s.", s.Clauses(shares))
	case 1:
		text = s.Say("One float dominates the sample, with %s.", s.Clauses(shares))
	case 2:
		text = s.Say("Two floats dominate the sample, with %s.", s.Clauses(shares))
	default:
		text = s.Say("%[1]s dominate the sample, with %[2]s.", s.Floats(len(floats)), s.Clauses(shares))
	}
	if entry := u.Variable.Entry(); !math.IsNaN(u.Balanced) {
		text = s.Join(text, s.Say("Balanced by area and month, the mean %[1]s is %[2]s.", s.Variable(entry.Variable), s.amount(u.Balanced, entry.Unit, entry.Decimals)))
		remedy = s.suggest(func(next *intent.Intent) { next.Statistic = intent.BalancedMean })
	}
	return text, remedy
}

// warnOfCoarseLevels speaks when the levels at the mixed layer's base are over a third of its depth apart.
func (s story) warnOfCoarseLevels(w *warnings) {
	figure := slices.Index(s.in.Variables, catalog.MixedLayerDepth)
	var depth, spacing, count float64
	for _, row := range s.Rows {
		if row.Resolution.Count > 0 && figure >= 0 && !s.in.Anomaly {
			depth, spacing, count = depth+row.Values[figure].Stats.Sum(), spacing+row.Resolution.Sum(), count+float64(row.Resolution.Count)
		}
	}
	if 3*spacing > depth {
		w.add(answer.WarnCoarseLevels, s.Say("The levels at the base of the mixed layer are %s m apart on average, so each profile places it only roughly.",
			phrase.Number(spacing/count, 0)), nil)
	}
}

func (s story) reach(branch intent.Intent, r *operator.Reach) (text string, remedy *answer.Suggestion) {
	if !r.Variable.HasDepth() {
		return s.Say("Only %[1]s of the %[2]s with good data give a value of %[3]s; see its definition for why.",
			phrase.Whole(r.Reached), s.Voice.Profiles(r.Profiles), s.Variable(r.Variable)), nil
	}
	text = s.Say("Only %[1]s of the %[2]s with good %[3]s have a value %[4]s.",
		phrase.Whole(r.Reached), s.Voice.Profiles(r.Profiles), s.Variable(r.Variable), s.AtDepth(branch.Depths[0]))
	if r.Reached == 0 {
		text = s.Say("Of %[1]s with good %[2]s, none has a value %[3]s.", s.Voice.Profiles(r.Profiles), s.Variable(r.Variable), s.AtDepth(branch.Depths[0]))
	}
	if r.Instead == nil {
		return text, nil
	}
	return s.Join(text, s.Say("Most have one %s.", s.AtDepth(*r.Instead))), s.suggest(func(next *intent.Intent) {
		if next.Depths = slices.Clone(next.Depths); len(next.Depths) == 0 {
			next.Depths = slices.Clone(branch.Depths)
		}
		next.Depths[slices.IndexFunc(next.Depths, func(d intent.Depth) bool { return s.DepthName(d) == s.DepthName(branch.Depths[0]) })] = *r.Instead
	})
}
