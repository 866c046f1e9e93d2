package operator

import (
	"cmp"
	"context"
	"math"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/query"
)

// UnusualScore is the size of score from which a value is unusual, and UnusualShare how often chance gives that.
const (
	UnusualScore = 3
	UnusualShare = 1.0 / 370
)

// Unusual finds the values that their baseline makes unlikely. It fills Output.Unusual, most unusual first.
// Its branches' samples are all the profiles that could be judged, and its Total counts the unusual values.
type Unusual struct{ Intent intent.Intent }

// UnusualValue is one variable of one profile.
type UnusualValue struct {
	query.Row
	Branch   int
	Variable catalog.Variable
	// Score is the anomaly as a normal deviate; see stats.Surprise.
	Value, Anomaly, Score float64
}

// Kind implements Operator.
func (Unusual) Kind() answer.OperatorKind { return answer.JoinOperator }

// Describe implements Operator.
func (Unusual) Describe() string { return "List the values that lie far from their baseline" }

// Run implements Operator.
func (u Unusual) Run(ctx context.Context, env *Env, inputs []*Output) (*Output, error) {
	out := &Output{}
	for b, input := range inputs {
		branch := input.Branches[0]
		out.Branches = append(out.Branches, branch)
		sample := branch.Sample
		sample.Measures = nil
		for _, figure := range Figures(branch.Intent) {
			score := figure.measures(branch.Intent)[0]
			anomaly := score
			anomaly.Score = false
			sample.Measures = append(sample.Measures, withoutAnomaly([]query.Measure{score})[0], anomaly, score)
		}
		rows, err := Collect(ctx, env, sample, query.Listing{})
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			for i, variable := range u.Intent.Variables {
				if values := row.Values[3*i:]; math.Abs(values[2]) >= UnusualScore {
					out.Unusual = append(out.Unusual, UnusualValue{row, b, variable, values[0], values[1], values[2]})
				}
			}
		}
	}
	slices.SortStableFunc(out.Unusual, func(a, b UnusualValue) int { return cmp.Compare(math.Abs(b.Score), math.Abs(a.Score)) })
	if out.Total = len(out.Unusual); u.Intent.Limit != nil {
		out.Unusual = out.Unusual[:min(*u.Intent.Limit, out.Total)]
	}
	for _, value := range out.Unusual[:min(len(out.Unusual), answer.MaxRows)] {
		out.Profiles = append(out.Profiles, value.Row)
	}
	columns := slices.Concat(
		branchColumns(u.Intent, func(v UnusualValue) intent.Intent { return out.Branches[v.Branch].Intent }),
		profileColumns(func(v UnusualValue) query.Row { return v.Row }),
		[]column[UnusualValue]{
			textColumn("variable", func(v UnusualValue) string { return v.Variable.Entry().Label }),
			numberColumn("value", "", 3, func(v UnusualValue) float64 { return v.Value }),
			numberColumn("anomaly", "", 3, func(v UnusualValue) float64 { return v.Anomaly }),
			textColumn("unit", func(v UnusualValue) string { return v.Variable.Entry().Unit }),
			numberColumn("score", "", 1, func(v UnusualValue) float64 { return v.Score }),
		})
	var err error
	out.Size = len(out.Unusual)
	out.Table, err = writeTable(env, columns, out.Unusual)
	return out, err
}
