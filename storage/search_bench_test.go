package storage

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/catalog"
	"floatchat/internal/gazetteer"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/memory"
	"floatchat/internal/operator"
	"floatchat/internal/plan"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
	"floatchat/internal/testenv"
)

// millionProfiles repeats the real corpus under other float numbers, with noise at each depth. It copies no levels, as no search reads them.
func millionProfiles(b *testing.B) *Store {
	store, err := Open(b.Context(), b.TempDir())
	must(b, err)
	b.Cleanup(func() { _ = store.Close() })
	paths, _ := ingest.Walk(testenv.ProfileFolders(b))
	must(b, ingest.Files(b.Context(), store, paths, func([]ingest.FileResult) {}))
	const copies, otherID = "range(1, 69) AS copies(n) ORDER BY n", "id + (n * 10000000 << 21) AS id"
	_, err = store.db.ExecContext(b.Context(), "INSERT INTO profiles SELECT p.* REPLACE ("+otherID+", wmo + n * 10000000 AS wmo) FROM profiles p, "+copies)
	must(b, err)
	for variable, noise := range map[catalog.Variable]float64{catalog.Temperature: 1, catalog.Salinity: 0.25} {
		columns := slicex.Map(operator.ShapeDepths, func(depth float64) string {
			return fmt.Sprintf("%[1]s + %g * (hash(id, n, %g) %% 1000 / 1000 - 0.5) AS %[1]s", standardColumn(depth), noise, depth)
		})
		_, err = store.db.ExecContext(b.Context(), fmt.Sprintf("INSERT INTO %[1]s BY NAME SELECT %s, %s FROM %[1]s, %[4]s", standardTable(variable), otherID, strings.Join(columns, ", "), copies))
		must(b, err)
	}
	_, err = store.db.ExecContext(b.Context(), "CHECKPOINT")
	must(b, err)
	return store
}

// nearestInGo scores every profile of a selection without the SQL that ranks.
func nearestInGo(b *testing.B, env *operator.Env, in intent.Intent, reference query.Row) []argo.ID {
	selection, err := operator.Select(b.Context(), env.Data, env.Gazetteer, in)
	must(b, err)
	sample := query.Sample{Selection: selection}
	for _, variable := range []catalog.Variable{catalog.Temperature, catalog.Salinity} {
		for _, depth := range operator.ShapeDepths {
			sample.Measures = append(sample.Measures, query.At(variable, intent.Level(depth), query.AtLevel))
		}
	}
	var all []operator.Match
	must(b, env.Data.List(b.Context(), sample, query.Listing{}, func(row query.Row) error {
		match := operator.Match{ID: row.ID}
		for i, value := range reference.Values {
			if difference := (row.Values[i] - value) * []float64{1, 4}[i/len(operator.ShapeDepths)]; !math.IsNaN(value) {
				match.Score += difference * difference
			}
		}
		if row.ID != reference.ID && !math.IsNaN(match.Score) {
			all = append(all, match)
		}
		return nil
	}))
	slices.SortFunc(all, func(a, b operator.Match) int { return cmp.Compare(a.Score, b.Score) })
	return slicex.Map(all[:10], func(m operator.Match) argo.ID { return m.ID })
}

// BenchmarkSearch times whole plans, evidence included, with no cache. step-ms is the search step alone.
func BenchmarkSearch(b *testing.B) {
	store := millionProfiles(b)
	engine := &plan.Engine{Data: store, Places: gazetteer.Builtin(), Costs: plan.NewCosts(memory.New(store))}
	const like = `"similar": {"profile": {"float": "1902671", "cycle": 12}}`
	for _, c := range [][2]string{
		{"shape in a sea", like + `, "places": {"region": "Bay of Bengal"}`},
		{"shape in an ocean since 2020", like + `, "places": {"region": "Indian Ocean"}, "periods": {"start": "2020-01-01"}`},
		{"shape everywhere", like},
		{"traits in an ocean", `"similar": {"traits": ["WARM_SURFACE", "FRESH_SURFACE", "SHARP_THERMOCLINE"], "count": 10}, "places": {"region": "Indian Ocean"}`},
	} {
		b.Run(c[0], func(b *testing.B) {
			in, err := intent.Decode([]byte(`{"subject": "PROFILES", ` + c[1] + `}`))
			must(b, err)
			in, _, err = intent.Resolve(in, time.Now())
			must(b, err)
			session := engine.Open(time.Now())
			defer session.Close()
			var step float64
			var found *operator.Found
			for b.Loop() {
				p, err := session.Plan(b.Context(), in, plan.Wants{})
				must(b, err)
				progress, err := session.Run(b.Context(), p, plan.Observer{})
				must(b, err)
				step, found = step+p.Describe().Steps[1].Actual.Milliseconds, progress.Output.Branches[0].Found
			}
			if b.ReportMetric(step/float64(b.N), "step-ms"); found.Reference != nil {
				exact := nearestInGo(b, session.Env, in, *found.Reference)
				missed := slices.DeleteFunc(slices.Clone(found.Matches), func(m operator.Match) bool { return slices.Contains(exact, m.ID) })
				b.ReportMetric(float64(len(found.Matches)-len(missed))/10, "recall@10")
			}
		})
	}
}
