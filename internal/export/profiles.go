package export

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// Profiles returns a row for each profile behind an answer, with the values that it gave. The Dataset must be closed.
func Profiles(ctx context.Context, env *operator.Env, out *operator.Output, a *answer.Answer) (*Dataset, error) {
	branches := slices.Clone(out.Branches)
	var measures []query.Measure
	places := make([][]int, len(branches)) // of each branch's measures among them all
	for b := range branches {
		branches[b].Sample.Measures = contributed(branches[b].Sample)
		for _, m := range branches[b].Sample.Measures {
			if !slices.Contains(measures, m) {
				measures = append(measures, m)
			}
			places[b] = append(places[b], slices.Index(measures, m))
		}
	}
	r, err := newRoster(ctx, env, *a.Intent, branches)
	if err != nil {
		return nil, err
	}
	d := &Dataset{about: aboutAnswer("The profiles behind a FloatChat answer", a, env.Now), spool: r.spool}
	d.fields = slices.Concat(r.identityFields(), profileFields, measureFields(measures))
	d.rows = func(each func([]cell) error) error {
		var row []cell
		blanks := slices.Repeat([]cell{blank}, len(measures))
		return r.each(ctx, func(m member) error {
			row = append(append(r.identify(row[:0], m), m.facts()[len(identityFields):]...), blanks...)
			values := row[len(row)-len(measures):]
			for branch := range branches {
				for i, value := range m.values(branch) {
					values[places[branch][i]] = value
				}
			}
			return each(row)
		})
	}
	return d, nil
}

// contributed returns the measures that a sample aggregates, and then those that it tests.
func contributed(sample query.Sample) []query.Measure {
	measures := slices.Clone(sample.Measures)
	for _, test := range sample.Tests {
		if !slices.Contains(measures, test.Measure) {
			measures = append(measures, test.Measure)
		}
	}
	return measures
}

var reductions = map[query.Reduction]struct{ suffix, words string }{
	query.LayerMean:     {"_mean", "mean"},
	query.Lowest:        {"_min", "lowest"},
	query.Highest:       {"_max", "highest"},
	query.GoodLevels:    {"_good_levels", "number of good levels of"},
	query.SampledLevels: {"_levels", "number of levels of"},
}

// measureFields names each measure after its variable, with what tells it from that variable's other measures.
func measureFields(measures []query.Measure) []field {
	fields := make([]field, len(measures))
	for i, m := range measures {
		entry, reduction := m.Variable.Entry(), reductions[m.Reduction]
		f := field{Name: m.Variable.Column(), Unit: entry.Unit, Description: phrase.Join(reduction.words, entry.Label), kind: singleKind}
		differs := func(in func(other query.Measure) bool) bool {
			return slices.ContainsFunc(measures, func(other query.Measure) bool { return other.Variable == m.Variable && in(other) })
		}
		if m.Anomaly {
			f.Name, f.Description = f.Name+"_anomaly", f.Description+" anomaly"
		}
		if m.Reduction == query.GoodLevels || m.Reduction == query.SampledLevels {
			f.Unit, f.kind = "", integerKind
		}
		if f.kind == integerKind || differs(func(other query.Measure) bool { return other.Reduction != m.Reduction }) {
			f.Name += reduction.suffix
		}
		if m.Variable.HasDepth() {
			f.Description = phrase.Join(f.Description, phrase.English.AtDepth(depthOf(m)))
		}
		if differs(func(other query.Measure) bool { return depthSuffix(other) != depthSuffix(m) }) {
			f.Name += depthSuffix(m)
		}
		fields[i] = f
	}
	return fields
}

func depthOf(m query.Measure) intent.Depth {
	if math.IsInf(m.Bottom, 1) {
		return intent.Depth{Min: m.Top, Unit: m.Axis}
	}
	return intent.Depth{Min: m.Top, Max: &m.Bottom, Unit: m.Axis}
}

// depthSuffix gives _100m, _0_200m or _below_500dbar. A decimal point is a p, as CF's names have none.
func depthSuffix(m query.Measure) string {
	number := func(value float64) string {
		return "_" + strings.Replace(strconv.FormatFloat(value, 'f', -1, 64), ".", "p", 1)
	}
	switch depth, unit := depthOf(m), phrase.AxisUnit(m.Axis); {
	case depth.IsLevel():
		return number(m.Top) + unit
	case depth.Max == nil:
		return "_below" + number(m.Top) + unit
	default:
		return number(m.Top) + number(m.Bottom) + unit
	}
}
