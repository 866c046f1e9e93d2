// Package refine looks for a nearby question with better data, when the one that was asked has little or none.
// What it finds is offered beside the answer, and never in its place.
package refine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

const (
	// GoodEnough is the score from which a result is left as it is.
	GoodEnough = 0.8
	// MaxRounds are tried, each with another strategy.
	MaxRounds = 3
	// LeastGain is what a round with data must add to the score for another to follow.
	LeastGain = 0.1
)

// Result is a resolved Intent that has been run.
type Result struct {
	Intent intent.Intent
	// Output has its Findings.
	Output *operator.Output
	Score  answer.Score
}

func (r Result) empty() *operator.Emptiness { return r.Output.Findings.Empty }

// Wanted reports whether a result is worth refining.
func (r Result) Wanted() bool { return len(r.needs()) > 0 }

// Round is one try.
type Round struct {
	Result
	Number         int
	Strategy       answer.RefinementStrategy
	Change, Reason string
	// Gain is over the best score before it.
	Gain   float64
	Helped bool
}

// Refiner refines one result.
type Refiner struct {
	// Env is searched for the nearest data.
	Env *operator.Env
	// Try runs an Intent.
	Try func(context.Context, intent.Intent) (Result, error)
	// Preferred strategies are tried first, wherever the weakness calls for them.
	Preferred []answer.RefinementStrategy
}

// Refine calls each with every round. A round builds on the one before it.
func (r Refiner) Refine(ctx context.Context, current Result, each func(Round)) error {
	var tried []answer.RefinementStrategy
	for len(tried) < MaxRounds {
		round, err := r.propose(ctx, current, tried)
		if round == nil || err != nil {
			return err
		}
		if round.Result, err = r.Try(ctx, round.Intent); err != nil {
			return err
		}
		tried = append(tried, round.Strategy)
		hasData := round.empty() == nil
		round.Number, round.Gain = len(tried), round.Score.Value-current.Score.Value
		round.Helped = hasData && (round.Gain >= LeastGain || current.empty() != nil)
		switch each(*round); {
		case hasData && round.Gain < LeastGain:
			return nil
		case hasData || current.empty() != nil:
			current = round.Result
		}
	}
	return nil
}

// propose returns the first change that applies, of those that the result's weaknesses call for, or nil.
func (r Refiner) propose(ctx context.Context, current Result, tried []answer.RefinementStrategy) (*Round, error) {
	needs := slices.DeleteFunc(current.needs(), func(n need) bool { return slices.Contains(tried, n.strategy) })
	rank := func(n need) int {
		if i := slices.Index(r.Preferred, n.strategy); i >= 0 {
			return i
		}
		return len(r.Preferred)
	}
	slices.SortStableFunc(needs, func(a, b need) int { return cmp.Compare(rank(a), rank(b)) })
	for _, n := range needs {
		d := &draft{Env: r.Env, Result: current}
		change, err := strategies[n.strategy](d, ctx)
		if err != nil {
			return nil, err
		}
		next, _, unfit := intent.Resolve(d.Intent, r.Env.Now)
		if change == "" || unfit != nil {
			continue
		}
		// With nothing at all, a small step is worth a round only if it reaches something.
		if current.empty() != nil && (n.strategy == answer.WidenArea || n.strategy == answer.DoublePeriod) {
			if found, err := d.any(ctx); err != nil {
				return nil, err
			} else if !found {
				continue
			}
		}
		return &Round{Result: Result{Intent: next}, Strategy: n.strategy, Change: change, Reason: n.reason}, nil
	}
	return nil, nil
}

// need is a strategy with the weakness that calls for it.
type need struct {
	strategy answer.RefinementStrategy
	reason   string
}

type weakness struct {
	name       string
	score      float64
	reason     string
	strategies []answer.RefinementStrategy
}

// weaknesses returns those of a result that is not good enough, the worst first.
func (r Result) weaknesses() []weakness {
	type all = []answer.RefinementStrategy
	if empty := r.empty(); empty != nil {
		search := all{answer.WidenArea, answer.DoublePeriod, answer.NearestPeriod, answer.NearestPlace}
		switch empty.Cause {
		case operator.NothingLoaded, operator.NoSuchFloat, operator.NoBaseline, operator.NonePass, operator.NoReference:
			return nil
		case operator.NothingThere:
			return []weakness{{"place", 0, "No profile is loaded there.", search}}
		case operator.NothingThen:
			return []weakness{{"period", 0, "No profile there is from that period.", search}}
		default:
			return []weakness{{"value", 0, "No profile there and then gives the value.", append(all{answer.NearestDepth}, search...)}}
		}
	}
	s := r.Score
	if s.Value >= GoodEnough {
		return nil
	}
	fewest := slices.MinFunc(r.Output.Branches, func(a, b operator.Branch) int { return a.Profiles - b.Profiles }).Profiles
	found := []weakness{
		{"count", s.Count, fmt.Sprintf("It rests on only %s.", phrase.English.Profiles(fewest)), all{answer.NearestDepth, answer.WidenArea, answer.DoublePeriod}},
		{"good", s.Good, "Many of the values are missing, bad or doubtful.", all{answer.NearestDepth, answer.TightenQuality}},
		{"spatial", s.Spatial, "The profiles come from few floats, or from a small part of the place.", all{answer.BalanceSample, answer.WidenArea, answer.DoublePeriod}},
		{"temporal", s.Temporal, "The profiles come from a small part of the period.", all{answer.BalanceSample, answer.WidenArea, answer.DoublePeriod}},
	}
	slices.SortStableFunc(found, func(a, b weakness) int { return cmp.Compare(a.score, b.score) })
	return slices.DeleteFunc(found, func(w weakness) bool { return w.score >= GoodEnough })
}

func (r Result) needs() (needs []need) {
	for _, w := range r.weaknesses() {
		for _, strategy := range w.strategies {
			needs = append(needs, need{strategy, w.reason})
		}
	}
	return needs
}
