package assistant

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/plan"
	"floatchat/internal/refine"
	"floatchat/internal/user"
)

// refine scores an answer and, if its data is thin, adds the nearby questions that were tried. Nothing here can fail the answer.
func (e *execution) refine(ctx context.Context, a *answer.Answer, progress plan.Progress) {
	_, err := recovering(ctx, func(ctx context.Context) (any, error) {
		original := e.scored(e.plan.Intent, progress)
		if a.Score = &original.Score; !original.Wanted() {
			return nil, nil
		}
		lessons := refine.Lessons{Memory: e.Memory, Owner: user.Of(ctx).ID}
		preferred, err := lessons.Preferred(ctx, original)
		if err = cmp.Or(err, e.session.Pin(ctx)); err != nil {
			return nil, err
		}
		var rounds []refine.Round
		err = refine.Refiner{Env: e.session.Env, Try: e.try, Preferred: preferred}.Refine(ctx, original, func(round refine.Round) {
			rounds, a.Refinements = append(rounds, round), append(a.Refinements, e.report(round))
		})
		if len(rounds) > 0 && ctx.Err() == nil {
			e.later(ctx, func(ctx context.Context) error {
				return lessons.Remember(ctx, questionKey(e.print(original.Intent)), original, rounds)
			})
		}
		return nil, err
	})
	if err != nil && ctx.Err() == nil {
		e.Log.ErrorContext(ctx, "refining failed", "error", err)
	}
	for _, refinement := range slices.Backward(a.Refinements) { // Each that helped beat all before it.
		if refinement.Helped {
			others := slices.DeleteFunc(slices.Clone(a.Suggestions), func(s answer.Suggestion) bool { return s.Question == refinement.Adopt.Question })
			a.Suggestions = append([]answer.Suggestion{refinement.Adopt}, others...)
			break
		}
	}
}

func (e *execution) scored(in intent.Intent, progress plan.Progress) refine.Result {
	return refine.Result{Intent: in, Output: progress.Output, Score: refine.Score(e.session.Env, in, progress.Output, progress.Spreads)}
}

// try runs a refined Intent on the original's snapshot. Its charts wait until it is adopted.
func (e *execution) try(ctx context.Context, in intent.Intent) (refine.Result, error) {
	deadline, _ := ctx.Deadline()
	p, err := e.session.Plan(ctx, in, plan.Wants{Survey: refine.Scored(in), Deadline: max(time.Until(deadline), time.Millisecond)})
	if err != nil {
		return refine.Result{}, err
	}
	progress, err := e.session.Run(ctx, p, plan.Observer{})
	if err == nil && refine.Scored(in) && progress.Spreads == nil {
		err = errors.New("the survey of a refined result failed")
	}
	if err != nil {
		return refine.Result{}, err
	}
	return e.scored(p.Intent, progress), nil
}

// report publishes a round.
func (e *execution) report(round refine.Round) answer.Refinement {
	a := e.narrator.Answer(round.Intent, round.Output)
	a.Score = &round.Score
	refinement := answer.Refinement{
		Round: round.Number, Strategy: round.Strategy, Change: round.Change, Reason: round.Reason, Score: round.Score, Helped: round.Helped,
		Adopt: answer.Suggestion{Question: e.print(round.Intent), Intent: a.Intent}, Status: a.Status, Text: a.Text, Headline: a.Headline,
	}
	e.run.publish(&answer.Refined{Refinement: refinement, Answer: a})
	return refinement
}
