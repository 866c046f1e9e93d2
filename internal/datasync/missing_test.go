package datasync_test

import (
	"slices"
	"testing"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/catalog"
	"floatchat/internal/datasync"
	"floatchat/internal/intent"
	"floatchat/internal/slicex"
)

func TestMissing(t *testing.T) {
	unlocated := profile("1900003", 1, func(p *argotest.Profile) { p.PositionFlag = '4' })
	w := newWorld(t, slices.Concat(cycles("1900001", 14), cycles("1900001", 3, withOxygen), cycles("1900002", 4, inBengal), []*argo.Copy{unlocated})...)
	missing, err := w.Missing(t.Context(), intent.Intent{})
	w.want("with no index", []any{missing, err}, []any{nil, nil})
	w.sync(datasync.Selection{Region: "Arabian Sea", Until: day("2023-02-01")})
	w.server.Requests()

	arabian, bengal := intent.Place{Region: "Arabian Sea"}, intent.Place{Region: "Bay of Bengal"}
	cases := []struct {
		in                       intent.Intent
		profiles, floats, listed int
		commands                 string
	}{
		{intent.Intent{}, 17, 2, 18, "[floatchat sync --everything]"},
		{intent.Intent{Places: []intent.Place{arabian}, Periods: []intent.Period{{Start: day("2024-01-01")}}}, 2, 1, 2, `[floatchat sync --region "Arabian Sea" --since 2024]`},
		{intent.Intent{Places: []intent.Place{arabian, bengal}, Months: []int{1}, Periods: []intent.Period{{End: day("2024-01-01")}}}, 1, 1, 2, `[floatchat sync --region "Bay of Bengal" --until 2023]`},
		{intent.Intent{Places: []intent.Place{{Near: &intent.Near{Latitude: 15.5, Longitude: 88, RadiusKm: new(60.0)}}}}, 4, 1, 4, "[floatchat sync --box=87.4,14.9,88.6,16.1]"},
		{intent.Intent{Places: []intent.Place{{Near: &intent.Near{Latitude: 15.5, Longitude: 88.5, RadiusKm: new(60.0)}}}}, 0, 0, 0, "[]"},
		{intent.Intent{Variables: []catalog.Variable{catalog.Oxygen}}, 2, 1, 3, "[floatchat sync --biogeochemical]"},
		{intent.Intent{Variables: []catalog.Variable{catalog.Nitrate}}, 0, 0, 0, "[]"},
		{intent.Intent{Floats: []string{"1900001"}, Cycles: &intent.Cycles{Min: 1, Max: new(5)}}, 4, 1, 5, "[floatchat sync --float 1900001]"},
		{intent.Intent{Exclude: &intent.Exclusions{Places: []intent.Place{arabian}}}, 4, 1, 4, "[floatchat sync --everything]"},
	}
	for _, c := range cases {
		missing, err := w.Missing(t.Context(), c.in)
		must(t, err)
		commands := slicex.Map(missing.Selections, datasync.Selection.Command)
		w.want("missing", []any{missing.Profiles, missing.Floats, missing.Listed, commands}, []any{c.profiles, c.floats, c.listed, c.commands})
	}
	w.want("requests", len(w.server.Requests()), 0)

	for _, c := range cases[1:4] {
		missing, err := w.Missing(t.Context(), c.in)
		must(t, err)
		for _, selection := range missing.Selections {
			w.sync(selection)
		}
		missing, err = w.Missing(t.Context(), c.in)
		must(t, err)
		w.want("missing after the sync that was offered", missing.Profiles, 0)
	}
}
