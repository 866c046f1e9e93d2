package assistant_test

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/memory"
	"floatchat/internal/plan"
	"floatchat/internal/query"
)

// slowly teaches the planner that a shape of step is so many times slower than its model.
func (d desk) slowly(shape string, factor float64) {
	value := fmt.Appendf(nil, `{"correction": %g, "history": %[1]g, "runs": 100}`, factor)
	d.must(d.Memory.Remember(d.Context(), plan.CostOwner, memory.Entry{Kind: memory.Cost, Key: shape, Value: value, Utility: 1}))
}

const longScan = `{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "depths": {"min": 17, "max": 17}}`

func TestALongScanStreamsEstimatesAndReadsEachProfileOnce(t *testing.T) {
	d := variedDesk(t)
	store, request := watch(d), assistant.Request{Intent: d.intent(longScan), Refine: new(false)}
	d.slowly("compute levels", 150)
	a, events := d.over(store, plan.Options{}).follow(request)
	if got := story(events); got != "Interpreted Planned ESTIMATE NUMBERS EVIDENCE CHARTS Completed" || !a.Plan.Sliced || store.levelsRead.Load() != 80 {
		t.Fatalf("%s, reading %d profiles", got, store.levelsRead.Load())
	}
	if where := unlike(substance(d.numbers(*request.Intent)), substance(a)); where != "" || a.Covered != nil {
		t.Errorf("slicing changed the answer at %s", where)
	}
	var done float64
	for _, event := range events {
		if partial, ok := event.(*answer.PartialResult); ok && partial.Part == answer.EstimatePart {
			estimate := partial.Answer
			fair := math.Abs(float64(estimate.Evidence.MatchedProfiles)-80**estimate.Covered) <= 5
			if !fair || *estimate.Covered <= done || estimate.Status != answer.Partial || math.Abs(estimate.Headline.Value-a.Headline.Value) > 0.5 {
				t.Errorf("%g after %g: %s", *estimate.Covered, done, estimate.Text)
			}
			done = *estimate.Covered
		}
	}
}

// expiring is a context whose deadline passes when it is told to, so that no test depends on how fast the machine is.
type expiring struct {
	context.Context
	passed chan struct{}
}

func (e expiring) Done() <-chan struct{} { return e.passed }

func (e expiring) Err() error {
	select {
	case <-e.passed:
		return context.DeadlineExceeded
	default:
		return nil
	}
}

func TestAtTheDeadlineTheAnswerIsPartialAndSaysHowMuchItCovers(t *testing.T) {
	d := variedDesk(t)
	for _, c := range []struct {
		says        string
		least, most float64
		stalls      func(levelsRead int64, sample query.Sample, a query.Aggregation) bool
	}{
		{"before there was any result", 0, 0, func(read int64, _ query.Sample, _ query.Aggregation) bool { return read > 0 }},
		{"fair sample", 0.05, 0.9, func(read int64, _ query.Sample, _ query.Aggregation) bool { return read == 80 }},
		{"before their sample was checked", 1, 1, func(read int64, _ query.Sample, a query.Aggregation) bool { return read == 80 && a.Extremes }},
		{"before all the charts", 1, 1, func(_ int64, s query.Sample, _ query.Aggregation) bool { return len(s.Measures) > 50 }},
	} {
		d.slowly("compute levels", 150)
		store, clock := watch(d), expiring{t.Context(), make(chan struct{})}
		pass := sync.OnceFunc(func() { close(clock.passed) })
		store.before = func(ctx context.Context, sample query.Sample, a query.Aggregation) error {
			if !c.stalls(store.levelsRead.Load(), sample, a) {
				return nil
			}
			pass()
			return stall(ctx)
		}
		a, err := d.over(store, plan.Options{}).Answer(clock, assistant.Request{Intent: d.intent(longScan), Now: intenttest.Now}, nil)
		d.must(err)
		if a.Status != answer.Partial || *a.Covered < c.least || *a.Covered > c.most || !strings.Contains(a.Text, c.says) || (a.Headline != nil) != (c.most > 0) {
			t.Errorf("want %q, got %s of %v: %s", c.says, a.Status, a.Covered, a.Text)
		}
	}
}

func TestARequestSetsItsDeadline(t *testing.T) {
	d := variedDesk(t)
	store := watch(d)
	store.before = func(ctx context.Context, _ query.Sample, _ query.Aggregation) error { return stall(ctx) }
	if a := d.over(store, plan.Options{}).send(assistant.Request{Question: "SST", DeadlineSeconds: new(0.01)}); a.Status != answer.Partial || a.Intent == nil {
		t.Errorf("%+v", a)
	}
	if _, err := d.Answer(t.Context(), assistant.Request{Question: "SST", DeadlineSeconds: new(0.0)}, nil); fault.From(err).Code != fault.InvalidInput {
		t.Error(err)
	}
}

func TestThePlannerPrefersAPlanThatMeetsTheDeadline(t *testing.T) {
	d := variedDesk(t)
	d.slowly("chart position_map", 10_000)
	d = d.planning(plan.Options{})
	explain := func(seconds float64) *answer.Answer {
		return d.send(assistant.Request{Question: "SST", Explain: true, DeadlineSeconds: &seconds})
	}
	patient, hurried, hopeless := explain(3600), explain(5), explain(0.001)
	if !hurried.Plan.MeetsDeadline || len(hurried.Plan.Steps) >= len(patient.Plan.Steps) || rulesOf(hurried) != "dropChartsForDeadline" || hopeless.Plan.MeetsDeadline {
		t.Errorf("%+v\n%+v", hurried.Plan, hopeless.Plan)
	}
}

func TestCancellingStopsTheQueries(t *testing.T) {
	d := variedDesk(t)
	for ending, stalls := range map[string]func(query.Sample) bool{
		"Failed":    func(s query.Sample) bool { return len(s.Measures) == 1 },
		"Completed": func(s query.Sample) bool { return len(s.Measures) > 50 }, // the mean profile's chart
	} {
		store, reached := watch(d), make(chan struct{}, 99)
		store.before = func(ctx context.Context, sample query.Sample, _ query.Aggregation) error {
			if !stalls(sample) {
				return nil
			}
			reached <- struct{}{}
			return stall(ctx)
		}
		run, err := d.over(store, plan.Options{}).Start(t.Context(), assistant.Request{Question: "SST"})
		d.must(err)
		<-reached
		run.Cancel()
		a, err := run.Wait(t.Context())
		if got := story(slices.Collect(run.Events(t.Context()))); !strings.HasSuffix(got, ending) || err != nil && fault.From(err).Code != fault.Cancelled || err == nil && a.Headline == nil {
			t.Errorf("%s: %v", got, err)
		}
	}
	if d.log.Len() > 0 {
		t.Error(d.log)
	}
}

func TestIndependentStepsRunTogether(t *testing.T) {
	if runtime.GOMAXPROCS(0) < 2 {
		t.Skip("it takes two cores")
	}
	d := variedDesk(t)
	store := watch(d)
	var both sync.WaitGroup
	both.Add(2)
	store.before = func(_ context.Context, _ query.Sample, a query.Aggregation) error {
		if a.Median { // Neither branch's aggregate ends before the other's has begun.
			both.Done()
			both.Wait()
		}
		return nil
	}
	if a := d.over(store, plan.Options{}).ask("median SST in the Arabian Sea vs the Bay of Bengal"); a.Status != answer.Answered {
		t.Error(a.Text)
	}
}

func TestTheCountOfASampleDoesNotPassForTheWhole(t *testing.T) {
	d := variedDesk(t)
	d.slowly("compute levels", 150)
	in := d.intent(`{"subject": "PROFILES", "statistic": "COUNT", "depths": {"min": 17, "max": 17}, "conditions": {"variable": "TEMPERATURE", "operator": "GT", "value": 0}}`)
	a, events := d.planning(plan.Options{}).follow(assistant.Request{Intent: in})
	estimates := 0
	for _, event := range events {
		if partial, ok := event.(*answer.PartialResult); ok && partial.Part == answer.EstimatePart {
			var suggested float64
			_, guess, _ := strings.Cut(partial.Answer.Text, "alone. ")
			if _, err := fmt.Sscanf(guess, "It suggests about %g profiles in all.", &suggested); err != nil || partial.Answer.Headline != nil ||
				math.Abs(suggested/a.Headline.Value-1) > 0.3 {
				t.Errorf("of %g: %s", a.Headline.Value, partial.Answer.Text)
			}
			estimates++
		}
	}
	if estimates == 0 {
		t.Error(story(events))
	}
}
