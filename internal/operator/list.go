package operator

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/intent"
	"floatchat/internal/phrase"
	"floatchat/internal/query"
)

// List lists the profiles of each branch in turn, without holding more of them than an Answer does.
type List struct{ Intent intent.Intent }

// Kind implements Operator.
func (List) Kind() answer.OperatorKind { return answer.JoinOperator }

// Describe implements Operator.
func (List) Describe() string { return "List the profiles" }

type listed struct {
	query.Row
	branch intent.Intent
	match  Match
}

// Run implements Operator.
func (l List) Run(ctx context.Context, env *Env, inputs []*Output) (*Output, error) {
	out := &Output{}
	w, err := newTableWriter(env, l.columns())
	if err != nil {
		return nil, err
	}
	rows := 0
	for _, input := range inputs {
		branch := input.Branches[0]
		wanted := branch.Profiles
		if l.Intent.Limit != nil {
			wanted = min(wanted, *l.Intent.Limit)
		}
		out.Total, rows = out.Total+branch.Profiles, rows+wanted

		listing, sample := l.listing(branch.Intent), branch.Sample
		if listing.Limit = wanted; l.Intent.Limit == nil && env.Sink == nil {
			listing.Limit = answer.MaxRows
		}
		sample.Measures = listedMeasures(branch.Intent)
		var ids []argo.ID
		add := func(row query.Row, match Match) error {
			if len(out.Profiles) < answer.MaxRows {
				out.Profiles = append(out.Profiles, row)
			}
			if wanted < branch.Profiles {
				ids = append(ids, row.ID)
			}
			return w.add(listed{row, branch.Intent, match})
		}
		if branch.Found != nil {
			err = branch.Found.list(ctx, env, sample, listing, add)
		} else {
			err = env.Data.List(ctx, sample, listing, func(row query.Row) error { return add(row, Match{}) })
		}
		if err != nil {
			return nil, err
		}
		if len(ids) > 0 { // The evidence and the charts are about the profiles that the limit kept.
			branch.Sample.Only = scratchOf(ids)
		}
		out.Branches = append(out.Branches, branch)
	}
	out.Table, out.Size = w.table, rows
	out.Table.TotalRows = rows
	return out, nil
}

// listedMeasures returns a value for each variable, then the value that each condition tested, then any resolution.
func listedMeasures(branch intent.Intent) []query.Measure {
	var measures []query.Measure
	for _, figure := range Figures(branch) {
		measures = append(measures, figure.measures(branch)[0])
	}
	for _, condition := range branch.Conditions {
		measures = append(measures, testOf(branch, condition).Measure)
	}
	if resolves(branch) {
		measures = append(measures, resolution)
	}
	return measures
}

func (l List) listing(branch intent.Intent) query.Listing {
	order := l.Intent.Order
	if order == nil {
		return query.Listing{}
	}
	listing := query.Listing{By: order.By, Descending: order.Descending, Measure: MainFigure(l.Intent)}
	if order.By == intent.OrderByDistance {
		listing.From = branch.Places[0].Near.Point()
	}
	return listing
}

func (l List) columns() []column[listed] {
	in := l.Intent
	columns := append(branchColumns(in, func(r listed) intent.Intent { return r.branch }), profileColumns(func(r listed) query.Row { return r.Row })...)
	if centred(in) {
		columns = append(columns, numberColumn("distance", "km", 0, func(r listed) float64 { return distanceKm(r.branch, r.Point) }))
	}
	if in.Searches() && in.Similar.Profile != nil {
		columns = append(columns, numberColumn("shape_difference", "°C", 2, func(r listed) float64 { return r.match.Score }))
	}
	measures := listedMeasures(in.Branches()[0])
	taken := func(name string) bool {
		return slices.ContainsFunc(columns, func(c column[listed]) bool { return c.Name == name })
	}
	for i, m := range measures {
		name := m.Variable.Column()
		if taken(name) {
			name += map[query.Reduction]string{query.Lowest: "_min", query.Highest: "_max", query.AtLevel: "_tested"}[m.Reduction]
		}
		if entry := m.Variable.Entry(); slices.Index(measures, m) == i && !taken(name) {
			columns = append(columns, numberColumn(name, entry.Unit, entry.Decimals, func(r listed) float64 { return r.Values[i] }))
		}
	}
	if in.Searches() {
		columns = append(columns, textColumn("description", func(r listed) string { return phrase.English.Traits(r.match.Traits) }))
	}
	return append(columns,
		textColumn("sea", func(r listed) string { return r.Sea.Name() }),
		textColumn("data_mode", func(r listed) string { return string(intent.ModeOf(r.Mode)) }))
}
