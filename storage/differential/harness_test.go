//go:build !race

package differential_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/assistant"
	"floatchat/internal/gazetteer"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/plan"
	"floatchat/storage"
)

var quiet = slog.New(slog.DiscardHandler)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v (cause: %v)", err, errors.Unwrap(err))
	}
}

func load(t *testing.T, store *storage.Store, paths ...string) {
	t.Helper()
	must(t, ingest.Files(t.Context(), store, paths, func([]ingest.FileResult) {}))
}

// fleet has five floats, on both sides of 180°, with every data mode, uneven levels and some bad flags.
func fleet(t *testing.T) []string {
	random := rand.New(rand.NewPCG(10, 11))
	var profiles []argotest.Profile
	for i := range 150 {
		p := argotest.Profile{
			Float: fmt.Sprint(1900001 + i%5), Cycle: 1 + i/5, Descending: i%17 == 16, DataCentre: []string{"IN", "AO"}[i%5%2],
			Date:     fmt.Sprintf("%d-%02d-%02d", 2020+random.IntN(5), []int{1, 3, 6, 7, 12}[random.IntN(5)], 1+random.IntN(28)),
			Latitude: 14 + 2*random.Float64(), Longitude: []float64{65, 65, 88, 179.4, -179.9}[i%5] + random.Float64()/2, Kind: argo.Core,
			Mode: []argo.Mode{argo.RealTime, argo.Adjusted, argo.Delayed}[random.IntN(3)], Values: map[argo.Parameter][]float32{},
		}
		starts := map[argo.Parameter]float32{argo.Temperature: 29, argo.Salinity: 37}
		if i%5 == 1 {
			p.Kind, starts[argo.Oxygen] = argo.Synthetic, 40
		}
		var flags strings.Builder
		for level := range 2 + random.IntN(14) {
			p.Pressure = append(p.Pressure, float32(2+20*level)+10*random.Float32())
			for _, parameter := range []argo.Parameter{argo.Temperature, argo.Salinity, argo.Oxygen} {
				if start, measured := starts[parameter]; measured {
					p.Values[parameter] = append(p.Values[parameter], start*(1-float32(level)/40)-random.Float32())
				}
			}
			flags.WriteByte("111111124"[random.IntN(9)])
		}
		p.Flags = map[argo.Parameter]string{argo.Temperature: flags.String()}
		profiles = append(profiles, p)
	}
	return argotest.WriteFiles(t, profiles...)
}

// over returns an assistant with no cache, so that every answer comes from an engine.
// Its strategy is fixed, since the planner's choice follows the times that it has seen, and a layer's mean
// from the measured levels can differ in a float32's last digit from one made of stored values.
func over(t *testing.T, store *storage.Store) *assistant.Assistant {
	models, err := llm.New(llm.Config{})
	must(t, err)
	a := assistant.New(assistant.Parts{
		Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: gazetteer.Builtin(), Log: quiet,
		Planning: plan.Options{NoCache: true, Strategy: answer.StandardDepths},
	})
	t.Cleanup(a.Close)
	return a
}

// validIntents never ends.
func validIntents(seed uint64) iter.Seq[intent.Intent] {
	return func(yield func(intent.Intent) bool) {
		for random := rand.New(rand.NewPCG(seed, 1)); ; {
			in := intenttest.Random(random, "1900001", "1900002", "1234567")
			if _, _, err := intent.Resolve(in, intenttest.Now); err == nil && !yield(in) {
				return
			}
		}
	}
}

func ask(t *testing.T, a *assistant.Assistant, in intent.Intent, engine answer.Engine) *answer.Answer {
	t.Helper()
	request := assistant.Request{Intent: &in, Now: intenttest.Now, Engine: engine, DeadlineSeconds: new(assistant.MaxDeadline.Seconds())}
	result, err := a.Answer(t.Context(), request, nil)
	if err != nil {
		asked, _ := json.Marshal(in)
		t.Errorf("%s: %v (cause: %v)", asked, err, errors.Unwrap(err))
		return &answer.Answer{Plan: &answer.Plan{}}
	}
	return result
}

// agree compares all of two answers but their plans and SQL: the words, tables, evidence, warnings and charts.
func agree(t *testing.T, want, got *answer.Answer) {
	t.Helper()
	var trees [2]map[string]any
	for i, a := range []*answer.Answer{want, got} {
		encoded, _ := json.Marshal(a)
		if err := json.Unmarshal(encoded, &trees[i]); err != nil {
			t.Error(err)
		}
		delete(trees[i], "plan")
		reproduction, _ := trees[i]["reproduction"].(map[string]any)
		delete(reproduction, "sql")
	}
	if where := difference(trees[0], trees[1]); where != "" {
		asked, _ := json.Marshal(want.Intent)
		t.Errorf("%s differs at %.700s", asked, where)
	}
}

// difference allows for the order in which an engine adds.
func difference(want, got any) string {
	switch want := want.(type) {
	case float64:
		if got, isNumber := got.(float64); isNumber && math.Abs(got-want) <= 1e-9*max(1, math.Abs(want)) {
			return ""
		}
	case []any:
		if got, _ := got.([]any); len(got) == len(want) {
			for i := range want {
				if where := difference(want[i], got[i]); where != "" {
					return fmt.Sprintf("[%d]%s", i, where)
				}
			}
			return ""
		}
	case map[string]any:
		if got, _ := got.(map[string]any); len(got) == len(want) {
			for name := range want {
				if where := difference(want[name], got[name]); where != "" {
					return "." + name + where
				}
			}
			return ""
		}
	}
	if reflect.DeepEqual(want, got) {
		return ""
	}
	return fmt.Sprintf(": %.300s\n  against %.300s", fmt.Sprint(want), fmt.Sprint(got))
}
