package narrate

import (
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

// Numbers returns the headline and table of an output whose evidence has yet to be counted.
func (n Narrator) Numbers(in intent.Intent, out *operator.Output, simulated bool) *answer.Answer {
	unchecked := *out
	unchecked.Findings = &operator.Findings{}
	s := n.story(in, &unchecked)
	return &answer.Answer{
		Status: answer.Answered, Simulated: simulated, Intent: &in, Table: out.Table, Headline: s.headline(),
		Text: n.Voice.Say("The sample behind these numbers has not been checked yet."),
	}
}

// Estimate returns the answer from an output that rests on a share of the profiles.
func (n Narrator) Estimate(in intent.Intent, out *operator.Output, share float64) *answer.Answer {
	s := n.story(in, out)
	a := s.numbers()
	a.Status, a.Covered = answer.Partial, &share
	// That a slice is thin or has gaps says nothing of the whole.
	a.Warnings = slices.DeleteFunc(a.Warnings, func(w answer.Warning) bool {
		return slices.Contains([]answer.WarningCode{answer.WarnFewValues, answer.WarnUnevenSample, answer.WarnPartlyMissing, answer.WarnOldData}, w.Code)
	})
	a.Text = s.Say("This is from a fair sample of %s of the matching profiles, so counts, totals, lists and extremes are those of the sample alone.",
		phrase.Plain(math.Floor(share*1000)/10)+"%")
	switch statistic := in.Statistic; {
	case statistic == intent.Count && in.Subject != intent.Floats && in.OneRow():
		a.Text, a.Headline = s.Join(a.Text, s.Say("It suggests about %s in all.", s.Voice.Profiles(int(math.Round(s.Rows[0].Main(in)/share))))), nil
	case statistic == intent.Count || statistic == intent.Sum || statistic.IsExtreme() || in.Lists() || in.Report != "":
		a.Headline = nil // It is no estimate of the whole, and its sentence would pass for one.
	default:
		a.Text = s.Join(a.Text, s.result())
	}
	return s.concluded(a)
}

// Late makes an answer into the last that was had when the deadline passed. part is how far the run had got, and is empty at nothing.
func (n Narrator) Late(a *answer.Answer, part answer.ResultPart) {
	var text string
	switch a.Status = answer.Partial; part {
	case "":
		text, a.Covered = n.Voice.Say("The deadline passed before there was any result. Allow longer, or name a smaller place or a shorter period."), new(0.0)
	case answer.EstimatePart:
		text = n.Voice.Say("The deadline passed.")
	case answer.NumbersPart:
		text, a.Text, a.Covered = n.Voice.Say("The numbers cover every matching profile, but the deadline passed before their sample was checked."), "", new(1.0)
	default:
		text, a.Covered = n.Voice.Say("The numbers are complete, but the deadline passed before all the charts were drawn."), new(1.0)
	}
	a.Text = n.Voice.Join(text, a.Text)
}
