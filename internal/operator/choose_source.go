package operator

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/atlas"
	"floatchat/internal/catalog"
	"floatchat/internal/geo"
	"floatchat/internal/grid"
	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// ChooseSource settles what an Intent leaves to the loaded data: whether the Ocean Data Bank is asked, and whether the atlas is
// an anomaly's baseline. One choice holds for every branch, so that they can be compared. Its output's one branch has the Intent.
type ChooseSource struct{ Intent intent.Intent }

// Open reports whether there is a choice to make.
func (c ChooseSource) Open(env *Env, holdings []grid.Holding) bool {
	in := c.Intent
	if in.Gridded() {
		step := in.AtlasChoices().GridDegrees
		return in.Source == "" && env.Bank != nil && !in.NeedsDailySST() && (step == nil || in.BankHasStep(*step))
	}
	return in.Anomaly && in.AnomalyBaseline == "" && in.InAtlas() &&
		!slices.ContainsFunc(in.Variables, func(v catalog.Variable) bool { return UsualShelf(holdings, v) == nil })
}

// Kind implements Operator.
func (ChooseSource) Kind() answer.OperatorKind { return answer.FilterOperator }

// Describe implements Operator.
func (c ChooseSource) Describe() string {
	if c.Intent.Gridded() {
		return "Use what is loaded if it covers the question, and else the Ocean Data Bank"
	}
	return "Take the atlas as the baseline if it reaches half of the profiles"
}

// Run implements Operator.
func (c ChooseSource) Run(ctx context.Context, env *Env, _ []*Output) (*Output, error) {
	holdings, err := env.Data.Grids(ctx)
	in, covered := c.Intent, true
	for _, branch := range in.Branches() {
		switch {
		case err != nil || !covered:
		case in.Subject == intent.Heatwaves:
			covered, err = coversHeatwaves(ctx, env, branch)
		case in.Subject == intent.Atlas:
			covered = coversAtlas(env, holdings, branch)
		default:
			covered, err = coversProfiles(ctx, env, holdings, branch)
		}
	}
	if in.Gridded() {
		in.Source = map[bool]intent.GridSource{true: intent.Loaded, false: intent.OceanDataBank}[covered || len(in.Places) == 0 && c.loaded(holdings)]
	} else {
		in.AnomalyBaseline = map[bool]intent.AnomalyBaseline{true: intent.AtlasBaseline, false: intent.FloatsBaseline}[covered]
	}
	return &Output{Size: 1, Branches: []Branch{{Intent: in}}}, err
}

// loaded reports whether anything of the Intent's kind is: with no place named, a question is about that.
func (c ChooseSource) loaded(holdings []grid.Holding) bool {
	return c.Intent.Subject == intent.Heatwaves && slices.ContainsFunc(holdings, func(h grid.Holding) bool { return h.Kind == grid.SST })
}

func coversHeatwaves(ctx context.Context, env *Env, branch intent.Intent) (bool, error) {
	found, err := FindSST{branch}.Run(ctx, env, nil)
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(found.Gridded.Answered(), func(a *Area) bool {
		// Of a patch that holds the baseline's last day, the cells are those with a long record.
		var long []geo.Box
		then, closing := len(branch.Periods) == 0, int(heatwave.NewYear(a.Daily.Baseline.Last+1))-1
		for _, p := range a.Daily.outlines {
			if p.First <= closing && closing < p.First+p.Count {
				long = append(long, padded(p.Bounds, a.Grid.Step/2, a.Grid.Step/2))
			}
			then = then || meets(branch.Periods[0], heatwave.Day(p.First).Time(), heatwave.Day(p.First+p.Count).Time())
		}
		return then && (a.Grid.Step == 0 || territoryOf(branch, env.Gazetteer, a.Grid.Step).share(func(p geo.Point) bool {
			return slices.ContainsFunc(long, func(box geo.Box) bool { return box.Contains(p.Latitude, p.Longitude) })
		}) >= 0.5)
	}), nil
}

func coversAtlas(env *Env, holdings []grid.Holding, branch intent.Intent) bool {
	return !slices.ContainsFunc(branch.AtlasVariables(), func(v atlas.Variable) bool {
		area, _ := ReadAtlas{branch}.choose(env, holdings, v)
		return area.Gap != 0 || area.Share < 0.5 && len(branch.Places) > 0
	})
}

func coversProfiles(ctx context.Context, env *Env, holdings []grid.Holding, branch intent.Intent) (bool, error) {
	selection, err := Select(ctx, env.Data, env.Gazetteer, branch)
	if err != nil {
		return false, err
	}
	shelves := slicex.Map(branch.Variables, func(v catalog.Variable) *Shelf { return UsualShelf(holdings, v) })
	all, reached := 0, 0
	err = env.Data.List(ctx, matching(query.Sample{Selection: selection}), query.Listing{}, func(row query.Row) error {
		month := int(row.Time.Month())
		if all++; !slices.ContainsFunc(shelves, func(s *Shelf) bool {
			return s == nil || !s.reaches(row.Point) || !s.Seasonal(month) && s.Sheets[atlas.Annual].Name == ""
		}) {
			reached++
		}
		return nil
	})
	return 2*reached >= all, err
}
