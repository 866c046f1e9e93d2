package assistant_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/plan"
	"floatchat/internal/query"
)

func TestALiveAnswerFollowsTheIngestsThatTouchIt(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	updates, err := d.Live(t.Context(), *d.intent(`{"subject": "PROFILES", "statistic": "COUNT", "places": {"region": "Arabian Sea"}}`), intenttest.Now)
	d.must(err)
	expect := func(sequence, profiles int) {
		t.Helper()
		if u := <-updates; u.Sequence != sequence || u.Error != nil || u.Answer.Evidence.Profiles != profiles {
			t.Fatalf("want %d profiles in update %d, got %+v: %s", profiles, sequence, u, u.Answer.Text)
		}
	}
	expect(0, 0)
	d.add(cycle(surface("1900001", "2023-03-04", 15, 65, 26), 1))
	expect(1, 1)
	d.add(cycle(surface("1900002", "2023-03-04", 15, 88, 26), 1))
	select {
	case u := <-updates:
		t.Fatalf("the Bay of Bengal brought %+v", u)
	case <-time.After(1500 * time.Millisecond):
	}
	d.add(cycle(surface("1900001", "2023-03-14", 15, 65, 26), 2))
	expect(2, 2)
	if _, err := d.Live(t.Context(), *d.intent(`{"subject": "PROFILES", "places": {"region": "Atlantis"}}`), intenttest.Now); fault.From(err).Code != fault.InvalidInput {
		t.Error(err)
	}
}

func TestSubscribersThatNeverReadHoldNothingUpAndLeaveNothingBehind(t *testing.T) {
	d := newDesk(t, fleet()...)
	d.ask("SST")
	before := goleak.IgnoreCurrent()
	ctx, vanish := context.WithCancel(t.Context())
	_, err := d.Live(ctx, *d.intent(`{"subject": "PROFILES", "statistic": "COUNT"}`), intenttest.Now)
	d.must(err)
	run, err := d.Start(t.Context(), assistant.Request{Question: "salinity or temperature by year"})
	d.must(err)
	go func() {
		for range run.Events(ctx) {
			<-ctx.Done()
		}
	}()
	_, err = run.Wait(t.Context())
	d.must(err)
	d.add(cycle(surface("1900009", "2023-03-04", 15, 65, 26), 1))
	vanish()
	goleak.VerifyNone(t, before)
}

func TestFinishedRunsExpireAndTheirAnswersStay(t *testing.T) {
	d := newDesk(t, fleet()...)
	run, err := d.Start(t.Context(), assistant.Request{Question: "how many floats", ConversationID: "kept"})
	d.must(err)
	a, err := run.Wait(t.Context())
	d.must(err)
	d.Expire(time.Now().Add(assistant.RunLifetime - time.Minute))
	_, early := d.Assistant.Run(t.Context(), run.ID)
	d.Expire(time.Now().Add(assistant.RunLifetime + time.Minute))
	_, late := d.Assistant.Run(t.Context(), run.ID)
	if turns, err := d.Turns(t.Context(), "kept", 1, 9); !early || late || err != nil || turns[0].Answer.Text != a.Text {
		t.Error(early, late, turns, err)
	}
}

func TestALiveAnswerIsTriedAgainAfterAFailureAndIsNewWhenItIsRead(t *testing.T) {
	t.Parallel()
	d := newDesk(t, cycle(surface("1900001", "2023-03-04", 15, 65, 26), 1))
	store, asked := watch(d), make(chan struct{}, 99)
	var broken atomic.Bool
	broken.Store(true)
	store.before = func(context.Context, query.Sample, query.Aggregation) error {
		if broken.Load() {
			return errors.New("the disk is on fire")
		}
		asked <- struct{}{}
		return nil
	}
	updates, err := d.over(store, plan.Options{}).Live(t.Context(), *d.intent(`{"subject": "PROFILES", "statistic": "COUNT"}`), intenttest.Now)
	d.must(err)
	if u := <-updates; u.Error == nil {
		t.Fatal(u.Answer.Text)
	}
	broken.Store(false)
	<-asked // The second answer has its snapshot, and no one reads it.
	seen := store.snapshots.Load()
	d.add(cycle(surface("1900001", "2023-03-14", 15, 65, 26), 2))
	for store.snapshots.Load() == seen {
		time.Sleep(10 * time.Millisecond)
	}
	if u := <-updates; u.Sequence != 1 || u.Answer.Evidence.Profiles != 2 {
		t.Errorf("%+v: %s", u, u.Answer.Text)
	}
}
