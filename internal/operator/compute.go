package operator

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/intent"
	"floatchat/internal/parallel"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// Compute gives each profile of a branch its values. Those that are stored cost nothing here;
// the others are computed from the measured levels into a scratch table, which SQL then treats like any other.
type Compute struct{ Branch intent.Intent }

// Kind implements Operator.
func (Compute) Kind() answer.OperatorKind { return answer.ComputeOperator }

// Describe implements Operator.
func (c Compute) Describe() string {
	v := phrase.English
	if len(c.Branch.Variables) == 0 {
		return phrase.Join("Take each profile", v.Filters(c.Branch))
	}
	depths := phrase.Each(c.Branch.Depths, v.AtDepth)
	if c.Branch.GroupedBy(intent.ByDepth) {
		depths = append([]string{"at the standard depths"}, depths...)
	}
	return phrase.Join("Take each profile's", v.Variables(c.Branch.Variables), phrase.Join(depths...), v.Filters(c.Branch))
}

// Strategies lists where the values come from, cheapest first.
func (c Compute) Strategies() []answer.Strategy {
	sample := sampleOf(query.Selection{Intent: c.Branch})
	used := []answer.Strategy{}
	for _, m := range slices.Concat(sample.Measures, sample.Filters()) {
		used = appendNew(used, m.Strategy(sample.Policy()))
	}
	return slices.DeleteFunc([]answer.Strategy{answer.ProfileColumns, answer.StandardDepths, answer.MeasuredLevels},
		func(s answer.Strategy) bool { return !slices.Contains(used, s) })
}

// Run implements Operator.
func (c Compute) Run(ctx context.Context, env *Env, inputs []*Output) (*Output, error) {
	sample, err := Prepare(ctx, env, sampleOf(inputs[0].Branches[0].Sample.Selection))
	return &Output{Size: inputs[0].Size, Branches: []Branch{{Intent: c.Branch, Sample: sample}}}, err
}

// Prepare computes the measures of a sample that are neither stored nor computed yet.
func Prepare(ctx context.Context, env *Env, sample query.Sample) (query.Sample, error) {
	var plain, legs, anomalies []query.Measure
	for _, m := range slices.Concat(sample.Measures, sample.Filters()) {
		computed := slices.ContainsFunc(sample.Computed, func(s query.Scratch) bool { return slices.Contains(s.Measures, m) })
		switch {
		case computed || m.Strategy(sample.Policy()) != answer.MeasuredLevels:
		case m.Anomaly:
			anomalies = appendNew(anomalies, m)
		case m.Variable.Entry().Leg != nil:
			legs = appendNew(legs, m)
		default:
			plain = appendNew(plain, m)
		}
	}
	for _, step := range []struct {
		measures []query.Measure
		fill     func(context.Context, *Env, query.Sample, query.Scratch) error
	}{{plain, fillFromLevels}, {legs, fillLegs}, {anomalies, fillAnomalies}} {
		if len(step.measures) == 0 {
			continue
		}
		scratch, err := env.Data.NewScratch(ctx, step.measures)
		if err != nil {
			return sample, err
		}
		if err := step.fill(ctx, env, sample, scratch); err != nil {
			return sample, err
		}
		sample.Computed = append(slices.Clip(sample.Computed), scratch)
	}
	return sample, nil
}

func fillFromLevels(ctx context.Context, env *Env, sample query.Sample, scratch query.Scratch) error {
	// Only a profile that has the sensor can give a value, and most have no biogeochemical one.
	candidates := matching(sample)
	for _, m := range scratch.Measures {
		candidates.AnyOf = appendNew(candidates.AnyOf, sampledLevels(m.Variable.Entry().Needs[0]))
	}
	policy := sample.Policy()
	return Scan(ctx, env, candidates, func(profiles []argo.Profile) error {
		values := parallel.Each(profiles, func(profile argo.Profile) []float32 {
			evaluator, values := query.NewEvaluator(profile, policy), make([]float32, len(scratch.Measures))
			for i, m := range scratch.Measures {
				values[i] = evaluator.Value(m)
			}
			return values
		})
		return env.Data.Fill(ctx, scratch, func(yield func(argo.ID, []float32) bool) {
			for i, profile := range profiles {
				if !yield(profile.Main().ID(), values[i]) {
					return
				}
			}
		})
	})
}

// Scan passes the levels of a prepared sample's profiles to each, some at a time, so that memory stays bounded.
func Scan(ctx context.Context, env *Env, sample query.Sample, each func([]argo.Profile) error) error {
	const profilesAtOnce = 2000
	sample.Measures = nil
	var ids []argo.ID
	err := env.Data.List(ctx, sample, query.Listing{}, func(row query.Row) error {
		ids = append(ids, row.ID)
		return nil
	})
	if err != nil {
		return err
	}
	for some := range slices.Chunk(ids, profilesAtOnce) {
		profiles, err := env.Data.Profiles(ctx, some)
		if err != nil {
			return err
		}
		if err := each(profiles); err != nil {
			return err
		}
	}
	return nil
}

// Groups prepares and aggregates a sample.
func Groups(ctx context.Context, env *Env, sample query.Sample, aggregation query.Aggregation) ([]query.Group, error) {
	sample, err := Prepare(ctx, env, sample)
	if err != nil {
		return nil, err
	}
	return env.Data.Aggregate(ctx, sample, aggregation)
}

// Total returns a sample as one group, which has no profiles when the sample has none.
func Total(ctx context.Context, env *Env, sample query.Sample, aggregation query.Aggregation) (query.Group, error) {
	groups, err := Groups(ctx, env, sample, aggregation)
	if len(groups) == 0 {
		return emptyGroup(len(sample.Measures)), err
	}
	return groups[0], err
}

// Collect prepares and lists a sample.
func Collect(ctx context.Context, env *Env, sample query.Sample, listing query.Listing) ([]query.Row, error) {
	sample, err := Prepare(ctx, env, sample)
	if err != nil {
		return nil, err
	}
	var rows []query.Row
	err = env.Data.List(ctx, sample, listing, func(row query.Row) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}
