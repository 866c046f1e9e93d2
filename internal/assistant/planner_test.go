package assistant_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/assistant"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/memory"
	"floatchat/internal/operator"
	"floatchat/internal/plan"
)

// unlike says where two decoded JSON values differ by more than the rounding of a stored value.
func unlike(a, b any) string {
	switch a := a.(type) {
	case float64:
		if b, ok := b.(float64); ok && math.Abs(a-b) <= 1e-6*math.Abs(a)+1e-5 {
			return ""
		}
	case []any:
		if b, ok := b.([]any); ok && len(a) == len(b) {
			for i := range a {
				if where := unlike(a[i], b[i]); where != "" {
					return fmt.Sprint(i, ": ", where)
				}
			}
			return ""
		}
	case map[string]any:
		if b, ok := b.(map[string]any); ok && len(a) == len(b) {
			for key := range a {
				if where := unlike(a[key], b[key]); where != "" {
					return key + ": " + where
				}
			}
			return ""
		}
	default:
		if a == b {
			return ""
		}
	}
	return fmt.Sprintf("%.300v against %.300v", fmt.Sprint(a), fmt.Sprint(b))
}

// substance is an answer less how it was got.
func substance(a *answer.Answer) (tree any) {
	text, _ := json.Marshal([]any{a.Status, a.Text, a.Headline, a.Differences, a.Table, a.Evidence, a.Warnings})
	_ = json.Unmarshal(text, &tree)
	return tree
}

func rulesOf(a *answer.Answer) string {
	var names []string
	for _, rule := range a.Plan.Rules {
		names = append(names, rule.Name)
	}
	return strings.Join(names, " ")
}

func chosen(a *answer.Answer) (strategies []answer.Strategy) {
	for _, step := range a.Plan.Steps {
		for _, alternative := range step.Alternatives {
			if alternative.Chosen {
				strategies = append(strategies, alternative.Strategy)
			}
		}
	}
	return strategies
}

// numbers answers with no charts, which would take most of a test's time.
func (d desk) numbers(in intent.Intent) *answer.Answer {
	a, err := d.Behind(d.Context(), assistant.Request{Intent: &in, Now: intenttest.Now}, func(context.Context, *operator.Env, *operator.Output, *answer.Answer) error { return nil })
	d.must(err)
	return a
}

func TestEveryWayToRunAnIntentGivesOneAnswer(t *testing.T) {
	t.Parallel()
	usual := variedDesk(t)
	plain, levels := usual.planning(plan.Options{NoRules: true, NoCache: true}), usual.planning(plan.Options{NoCache: true, Strategy: answer.MeasuredLevels})
	const values = `{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", `
	intents := []intent.Intent{ // Chance seldom draws what the rules act on.
		*usual.intent(values + `"depths": [{"min": 0, "max": 100}, {"min": 50, "max": 200}, {"min": 37, "max": 37}], "quality": "RESEARCH"}`),
		*usual.intent(values + `"depths": [{"min": 0, "max": 150}, {"min": 20, "max": 25}], "groupBy": "FLOAT"}`),
		*usual.intent(values + `"depths": {"min": 137, "max": 137}, "conditions": {"variable": "D26", "operator": "GT", "value": 50}}`),
		*usual.intent(values + `"depths": [{"min": 37, "max": 37}, {"min": 50, "max": 50}], "conditions": {"variable": "TEMPERATURE", "operator": "GT", "value": 26}}`),
	}
	for random := rand.New(rand.NewPCG(9, 10)); len(intents) < 30; {
		in := intenttest.Random(random, "1900001", "1900002")
		if _, _, err := intent.Resolve(in, intenttest.Now); err == nil && len(in.Variables) > 0 {
			intents = append(intents, in)
		}
	}
	seen := map[string]bool{}
	for _, in := range intents {
		want, request := substance(plain.numbers(in)), assistant.Request{Intent: &in}
		first, again := usual.send(request), usual.send(request)
		for way, a := range map[string]*answer.Answer{"the levels": levels.numbers(in), "the usual plan": first, "the cache": again} {
			if where := unlike(want, substance(a)); where != "" {
				text, _ := json.Marshal(in)
				t.Errorf("%s\nfrom %s differs at %s", text, way, where)
			}
			for _, name := range strings.Fields(rulesOf(a) + " " + strings.Trim(fmt.Sprint(chosen(a)), "[]")) {
				seen[name] = true
			}
		}
		if problem := unsound(first); problem != "" || !reflect.DeepEqual(first.Table, again.Table) || len(first.Charts) != len(again.Charts) {
			t.Errorf("%s: %s", first.Text, problem)
		}
	}
	const all = "CACHED_RESULT MEASURED_LEVELS PROFILE_COLUMNS STANDARD_DEPTHS pushFilterIntoScan shareIdenticalFilters shareIdenticalScans shareScanWithEvidence"
	if got := strings.Join(slices.Sorted(maps.Keys(seen)), " "); got != all || usual.log.Len() > 0 {
		t.Errorf("only these were tried: %s\n%.900s", got, usual.log)
	}
}

// A standard depth with no value is bridged, which SQL's fixed weights cannot do.
func TestALayerMeanAcrossAGapIsTheSameFromTheStandardDepths(t *testing.T) {
	d := newDesk(t, argotest.Profile{Pressure: []float32{5, 30, 95, 110}, Values: argotest.Temperatures(28, 28, 20, 20)})
	// The levels at 29.83 and 94.45 m are too far apart, so one trapezoid runs from 25 to 95 m.
	a := d.expect(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "depths": {"min": 0, "max": 100}}`, (25*28+70*24+5*20)/100.0)
	if strategies := d.planning(plan.Options{Strategy: answer.StandardDepths}).send(assistant.Request{Intent: a.Intent}); chosen(strategies)[0] != answer.StandardDepths || unlike(substance(a), substance(strategies)) != "" {
		t.Errorf("%v: %s", chosen(strategies), strategies.Text)
	}
}

func TestThePlannerTakesTheCheapestWayAndRunsNothingToExplainIt(t *testing.T) {
	t.Parallel()
	d, explained := variedDesk(t), 0
	for random := rand.New(rand.NewPCG(11, 12)); explained < 200; {
		in := intenttest.Random(random, "1900001")
		if _, _, err := intent.Resolve(in, intenttest.Now); err != nil || in.Recent {
			continue
		}
		a := d.send(assistant.Request{Intent: &in, Explain: true})
		if explained++; a.Status != answer.Explained || a.Table != nil {
			t.Fatalf("%+v", a)
		}
		before := map[string]bool{}
		for _, step := range a.Plan.Steps {
			if step.Actual != nil || !(step.Estimate.Milliseconds > 0) || step.Estimate.Rows < 0 || slices.ContainsFunc(step.Inputs, func(id string) bool { return !before[id] }) {
				t.Fatalf("%+v", step)
			}
			if before[step.ID] = true; step.Operator != answer.ComputeOperator {
				continue
			}
			cheapest := slices.MinFunc(step.Alternatives, func(a, b answer.Alternative) int { return cmp.Compare(a.Milliseconds, b.Milliseconds) })
			if !cheapest.Chosen || step.Reason == "" {
				t.Fatalf("%+v", step)
			}
		}
	}
}

func TestEstimatesComeFromTheDataAndCostsAreLearnt(t *testing.T) {
	d := variedDesk(t)
	const question = "how many profiles are there in the Arabian Sea"
	if filter := d.ask(question).Plan.Steps[0]; filter.Estimate.Rows != 32 || filter.Actual.Rows != 32 {
		t.Errorf("%+v", filter)
	}
	explain := func(d desk) float64 {
		return d.send(assistant.Request{Question: "how many profiles in 2021", Explain: true}).Plan.Steps[0].Estimate.Milliseconds
	}
	learnt := explain(d)
	costs, err := d.Memories(t.Context(), memory.Cost, 50, 0)
	if restarted := explain(d.planning(plan.Options{})); err != nil || len(costs) == 0 || restarted != learnt {
		t.Errorf("%g ms became %g: %v, %v", learnt, restarted, costs, err)
	}
	if forgotten, err := d.Forget(t.Context(), memory.Cost, ""); err != nil || forgotten != len(costs) || explain(d) == learnt {
		t.Error(forgotten, err)
	}
}

func TestPushedConditionsSpareReadingLevels(t *testing.T) {
	d := variedDesk(t)
	watched := watch(d)
	read := func(options plan.Options) int64 {
		watched.levelsRead.Store(0)
		d.over(watched, options).numbers(*d.intent(`{"subject": "PROFILES", "variables": "TEMPERATURE", "depths": {"min": 37, "max": 37},
			"conditions": {"variable": "OXYGEN", "operator": "GT", "value": 0, "depth": {}}}`))
		return watched.levelsRead.Load()
	}
	if with, without := read(plan.Options{}), read(plan.Options{NoRules: true}); without != 80 || with > 16 || with == 0 {
		t.Errorf("%d profiles were read with the rule, and %d without", with, without)
	}
}
