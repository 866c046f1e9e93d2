package assistant

import (
	"context"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/language"
	"floatchat/internal/trait"
)

// readDescription turns a search's free text into traits, or asks which are meant. The Intent then runs again without a model.
func (w *work) readDescription(ctx context.Context, u *understanding) error {
	s := u.Intent.Similar
	if u.Outcome != language.Understood || s == nil || s.Description == "" || len(s.Traits) > 0 {
		return nil
	}
	having := func(traits []trait.Trait) intent.Intent {
		in := u.Intent
		in.Similar = &intent.Similarity{Profile: s.Profile, Description: s.Description, Traits: traits, Count: s.Count}
		return in
	}
	reading, err := w.traits.Read(ctx, s.Description)
	switch {
	case err != nil && fault.From(err).Code != fault.QueryAmbiguous:
		return err
	case err != nil:
		u.Outcome, u.Message = language.Unclear, fault.From(err).Message
	case len(reading.Unknown) > 0:
		u.Outcome, u.Message = language.Unclear, "I am not sure what “"+strings.Join(reading.Unknown, "” and “")+"” should mean. These readings are the nearest."
		for _, traits := range reading.Offers {
			in := having(traits)
			if _, _, err := intent.Resolve(in, w.request.Now); err == nil {
				u.Suggestions = append(u.Suggestions, answer.Suggestion{Question: w.print(in), Intent: &in})
			}
		}
	default:
		u.Intent = having(reading.Traits)
		u.context.Intent.Similar = u.Intent.Similar
	}
	return nil
}
