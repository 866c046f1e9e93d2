package refine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/memory"
	"floatchat/internal/slicex"
)

// similar is the cosine over which a question learns from another.
const similar = 0.9

// features describe a thin result. Two that differ only in one ordinary feature, such as the place, are still similar.
type features map[string]float64

func featuresOf(r Result) features {
	in, f := r.Intent, features{}
	note := func(weight float64, name string, value any) { f[fmt.Sprint(name, "=", value)] = weight }
	if weaknesses := r.weaknesses(); len(weaknesses) > 0 {
		note(2, "weakness", weaknesses[0].name)
	}
	note(1, "subject", in.Subject)
	note(1, "statistic", in.Statistic)
	note(1, "quality", in.Quality)
	note(1, "groups", in.GroupBy)
	for _, variable := range in.Variables {
		note(1/math.Sqrt(float64(len(in.Variables))), "variable", variable)
		note(1, "biogeochemical", variable.Entry().Needs[0].Biogeochemical())
	}
	for _, p := range in.Places {
		note(1, "shape", fmt.Sprint(p.Region != "", p.Box != nil, p.Near != nil, p.Line != nil))
		note(1, "place", english.PlaceName(p))
	}
	for _, p := range in.Periods {
		note(1, "days", magnitude(days(p)))
	}
	for _, depth := range in.Depths {
		note(1, "depth", magnitude(*cmp.Or(depth.Max, new(float64(intent.MaxDepth)))))
	}
	return f
}

func days(p intent.Period) float64 {
	if p.Start == nil || p.End == nil {
		return 0
	}
	return float64(p.End.Unix()-p.Start.Unix()) / day.Seconds()
}

// magnitude is the same for numbers within a factor of about three.
func magnitude(value float64) int { return int(math.Round(math.Log(1+value) / math.Log(3))) }

func (f features) cosine(other features) float64 {
	dot := func(a, b features) (sum float64) {
		for name, weight := range a {
			sum += weight * b[name]
		}
		return sum
	}
	return dot(f, other) / math.Sqrt(dot(f, f)*dot(other, other))
}

type lesson struct {
	Features   features                    `json:"features"`
	Strategies []answer.RefinementStrategy `json:"strategies"`
}

// Lessons are the strategies that have helped one user.
type Lessons struct {
	Memory *memory.Memory
	Owner  string
}

// Preferred returns the strategies that helped with results like one, those of the most similar first.
func (l Lessons) Preferred(ctx context.Context, r Result) (preferred []answer.RefinementStrategy, err error) {
	entries, err := l.Memory.List(ctx, l.Owner, memory.Refinement)
	type match struct {
		lesson
		cosine float64
	}
	var matches []match
	own := featuresOf(r)
	for _, entry := range entries {
		var m match
		if json.Unmarshal(entry.Value, &m.lesson) == nil {
			if m.cosine = own.cosine(m.Features); m.cosine > similar {
				matches = append(matches, m)
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.cosine, a.cosine) })
	for _, m := range matches {
		preferred = append(preferred, m.Strategies...)
	}
	return preferred, err
}

// Remember keeps the rounds that helped a result, the greatest gain first, under a key that names its question.
func (l Lessons) Remember(ctx context.Context, key string, r Result, rounds []Round) error {
	rounds = slices.DeleteFunc(slices.Clone(rounds), func(round Round) bool { return !round.Helped })
	if len(rounds) == 0 {
		return nil
	}
	slices.SortStableFunc(rounds, func(a, b Round) int { return cmp.Compare(b.Gain, a.Gain) })
	value, err := json.Marshal(lesson{featuresOf(r), slicex.Map(rounds, func(round Round) answer.RefinementStrategy { return round.Strategy })})
	if err != nil {
		return err
	}
	entry := memory.Entry{Kind: memory.Refinement, Key: key, Summary: rounds[0].Change, Value: value, Utility: max(rounds[0].Gain, LeastGain)}
	known, err := l.Memory.Recall(ctx, l.Owner, memory.Refinement, key)
	if err != nil {
		return err
	}
	if known != nil {
		entry.Uses = known.Uses + 1
	}
	return l.Memory.Remember(ctx, l.Owner, entry)
}
