package assistant_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/assistant"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/memory"
	"floatchat/internal/operator"
	"floatchat/internal/plan"
	"floatchat/internal/query"
	"floatchat/internal/refine"
)

// patch is 36 profiles of six floats, over six cells and three months of 2023, about a position.
func patch(firstFloat int, latitude, longitude float64) (profiles []argotest.Profile) {
	for i := range 36 {
		p := surface(fmt.Sprint(firstFloat+i%6), fmt.Sprintf("2023-%02d-%02d", 3+i/12, 2+9*(i/3%4)), latitude+float64(i%2), longitude+float64(i%3), 28+float32(i%5)/10)
		p.Pressure, p.Values = []float32{5, 50, 100, 105}, argotest.Temperatures(28+float32(i%5)/10, 27, 20, 19)
		profiles = append(profiles, p)
	}
	return profiles
}

func strategies(a *answer.Answer) string {
	var names []string
	for _, r := range a.Refinements {
		names = append(names, string(r.Strategy))
	}
	return strings.Join(names, " ")
}

func TestTheRefinerTriesWhatTheWeaknessCallsFor(t *testing.T) {
	t.Parallel()
	crowded := patch(1900011, 14.5, 87.5)
	for i := range 300 {
		crowded = append(crowded, surface("1900019", fmt.Sprintf("2023-04-%02d", 1+i%28), 14.5, 87.5, 28))
	}
	spoilt := patch(1900021, -20.5, 70.5)
	for i := range spoilt {
		spoilt[i] = flagged(spoilt[i], argo.Temperature, "1444")
	}
	d := newDesk(t, slices.Concat(patch(1900001, 14.5, 64.5), crowded, spoilt)...)
	const spring = " from March to May 2023"
	// The small steps come first, as a move that has helped is tried first from then on.
	for _, c := range [][2]string{
		{"SST in the Arabian Sea" + spring, ""},
		{"how many profiles in the Arabian Sea on 2 March 2023", ""},
		{"profiles warmer than 35 °C in the Arabian Sea", ""},
		{"SST in the Arabian Sea in April 2023", "WIDEN_AREA"},
		{"SST within 150 km of 17N 65.5E" + spring, "WIDEN_AREA"},
		{"SST in the Arabian Sea in June to August 2023", "DOUBLE_PERIOD"},
		{"SST in the Arabian Sea from March to May 2020", "NEAREST_PERIOD"},
		{"SST within 200 km of 5N 65E" + spring, "NEAREST_PLACE"},
		{"temperature at 300 m in the Arabian Sea" + spring, "NEAREST_DEPTH"},
		{"SST in the Bay of Bengal" + spring, "BALANCE_SAMPLE"},
		{"SST near 20S 71E with no quality control" + spring, "TIGHTEN_QUALITY"},
	} {
		question, want := c[0], c[1]
		a, _ := d.follow(assistant.Request{Question: question})
		if first, _, _ := strings.Cut(strategies(a), " "); first != want || a.Score == nil {
			t.Errorf("%s: want %s first, got %q with %+v: %s", question, want, strategies(a), a.Score, a.Text)
		}
	}
}

func TestRefiningIsBoundedAndLeavesTheAnswerAsItWas(t *testing.T) {
	t.Parallel()
	d, refined := variedDesk(t), 0
	for random := rand.New(rand.NewPCG(13, 14)); refined < 10; {
		in := intenttest.Random(random, "1900001")
		if _, _, err := intent.Resolve(in, intenttest.Now); err != nil {
			continue
		}
		a, events := d.follow(assistant.Request{Intent: &in})
		if len(a.Refinements) == 0 {
			continue
		}
		refined++
		plain, told := d.send(assistant.Request{Intent: &in}), story(events)
		if a.Score.Value >= refine.GoodEnough || len(a.Refinements) > refine.MaxRounds || unlike(substance(plain), substance(a)) != "" ||
			!reflect.DeepEqual(a.Intent, plain.Intent) || !strings.HasSuffix(told, strategies(a)+" Completed") || !strings.Contains(told, "EVIDENCE") {
			t.Errorf("%s\n%s, from %+v", a.Text, told, a.Score)
		}
		best, tried := a.Score.Value, map[answer.RefinementStrategy]bool{}
		for i, r := range a.Refinements {
			stops := r.Status == answer.Answered && r.Score.Value-best < refine.LeastGain
			if tried[r.Strategy] || r.Round != i+1 || stops && i+1 < len(a.Refinements) || r.Change == "" || r.Reason == "" {
				t.Errorf("%s\n%+v", a.Text, a.Refinements)
			}
			if adopted := d.numbers(*r.Adopt.Intent); adopted.Text != r.Text {
				t.Errorf("it offered %q, and adopting it gave %q", r.Text, adopted.Text)
			}
			best, tried[r.Strategy] = max(best, r.Score.Value), true
		}
	}
	if d.log.Len() > 0 {
		t.Errorf("%.2000s", d.log)
	}
}

func TestTheAnswerStaysWhenRefiningFails(t *testing.T) {
	d := newDesk(t, patch(1900001, 14.5, 64.5)...)
	store := watch(d)
	store.before = func(_ context.Context, sample query.Sample, _ query.Aggregation) error {
		if len(sample.Intent.Places) > 0 && sample.Intent.Places[0].Box != nil {
			return errors.New("the disk is on fire")
		}
		return nil
	}
	a, events := d.over(store, plan.Options{}).follow(assistant.Request{Question: "SST in the Arabian Sea in April 2023"})
	if a.Headline == nil || len(a.Refinements) > 0 || !strings.HasSuffix(story(events), "CHARTS Completed") || !strings.Contains(d.log.String(), "on fire") {
		t.Errorf("%s\n%s", story(events), d.log)
	}
}

func TestAStrategyThatHelpedIsTriedFirstForASimilarQuestion(t *testing.T) {
	d := newDesk(t, slices.Concat(patch(1900001, 14.5, 64.5), patch(1900011, 14.5, 87.5))...)
	thin := func(d desk, question string) string {
		a, _ := d.follow(assistant.Request{Question: question})
		return strategies(a)
	}
	const similar, other = "SST in the Bay of Bengal in April 2023", "median temperature at 100 m near 15N 88E in April 2023"
	if got := thin(d, similar); got != "WIDEN_AREA" {
		t.Fatal(got)
	}
	// Widening finds nothing more here, so only a lesson brings the period to be doubled.
	a := d.send(assistant.Request{Question: "SST in the Arabian Sea in April 2023", Refine: new(false)})
	result := refine.Result{Intent: *a.Intent, Score: answer.Score{Value: 0.5, Count: 0.4, Good: 1, Spatial: 1, Temporal: 1},
		Output: &operator.Output{Findings: &operator.Findings{}, Branches: []operator.Branch{{Profiles: 12}}}}
	lessons := refine.Lessons{Memory: d.Memory, Owner: "local"}
	d.must(lessons.Remember(t.Context(), "taught", result, []refine.Round{{Strategy: answer.DoublePeriod, Helped: true, Gain: 0.2}}))
	if got, unlike := thin(d, similar), thin(d, other); !strings.HasPrefix(got, "DOUBLE_PERIOD") || !strings.HasPrefix(unlike, "WIDEN_AREA") {
		t.Errorf("the similar question tried %s, and the other %s", got, unlike)
	}

	thin(d, "SST in the Arabian Sea in March 2020")
	d.Close() // It waits for the lessons to be written.
	kept, err := d.Memory.Recall(t.Context(), "local", memory.Refinement, "mean surface temperature in the arabian sea in march 2020")
	if err != nil || kept == nil || !strings.Contains(kept.Summary, "March 2023") {
		t.Error(kept, err)
	}
}

func TestARefinementStaysNearTheQuestion(t *testing.T) {
	t.Parallel()
	later := surface("1900031", "2031-04-02", -20.5, 70.5, 25)
	d := newDesk(t, slices.Concat(patch(1900001, 14.5, 64.5), patch(1900011, 11.5, -79.5), patch(1900021, 36.5, 18.5), []argotest.Profile{later})...)
	for question, want := range map[string]string{
		"SST within 200 km of 50S 120W in April 2023":            "",
		"SST within 200 km of 20.5S 70.5E last month":            "",
		"temperature at 300 m in the Arabian Sea in spring 2020": "NEAREST_PERIOD NEAREST_DEPTH",
		"SST in the Mediterranean Sea from 2 to 11 April 2023":   "DOUBLE_PERIOD",
	} {
		if a, _ := d.follow(assistant.Request{Question: question}); !strings.HasPrefix(strategies(a), want) || (want == "") != (len(a.Refinements) == 0) {
			t.Errorf("%s: want %q, got %q", question, want, strategies(a))
		}
	}
	a, _ := d.follow(assistant.Request{Question: "SST in the Caribbean Sea in April 2023"})
	if wider := a.Refinements[0].Adopt.Intent.Places[0]; wider.Box == nil || wider.Region != "Atlantic Ocean" {
		t.Errorf("the Caribbean became %+v, which reaches the Pacific", wider)
	}
}
