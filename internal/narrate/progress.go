package narrate

import (
	"math"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

// Numbers returns the headline and table of an output whose evidence has yet to be counted.
func (n Narrator) Numbers(in intent.Intent, out *operator.Output, simulated bool) *answer.Answer {
	unchecked := *out
	unchecked.Findings = &operator.Findings{}
	s := story{Voice: n.Voice, Output: &unchecked, in: in, figures: operator.Figures(in)}
	return &answer.Answer{
		Status: answer.Answered, Simulated: simulated, Intent: &in, Table: out.Table, Headline: s.headline(),
		Text: n.Voice.Say("The sample behind these numbers has not been checked yet."),
	}
}

// Sampled makes an answer into one that rests on a share of the profiles.
func (n Narrator) Sampled(a *answer.Answer, share float64) {
	a.Status, a.Covered = answer.Partial, &share
	percent := phrase.Plain(math.Floor(share*1000)/10) + "%"
	a.Text = n.Voice.Join(n.Voice.Say("This is from a fair sample of %s of the matching profiles, so counts, totals, lists and extremes are those of the sample alone.", percent), a.Text)
	if statistic := a.Intent.Statistic; statistic == intent.Count || statistic == intent.Sum || statistic.IsExtreme() {
		a.Headline = nil // It is no estimate of the whole.
	}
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
