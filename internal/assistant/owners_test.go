package assistant_test

import (
	"context"
	"testing"
	"time"

	"floatchat/internal/assistant"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/memory"
	"floatchat/internal/plan"
	"floatchat/internal/query"
	"floatchat/internal/user"
)

func as(t *testing.T, id string, role user.Role) context.Context {
	return user.With(t.Context(), user.User{ID: id, Role: role})
}

func TestWhatIsKeptOfAUserIsTheirsAlone(t *testing.T) {
	d := newDesk(t, fleet()...)
	owner := as(t, "a", user.Reader)
	request, leave := context.WithCancel(owner)
	run, err := d.Start(request, assistant.Request{Question: "the usual", Intent: d.intent(`{"subject": "FLOATS"}`), ConversationID: "c"})
	leave()
	d.must(err)
	_, err = run.Wait(owner)
	d.must(err)
	d.must(d.SetPreferences(owner, conversation.Preferences{Period: "2023"}))

	for _, ctx := range []context.Context{owner, as(t, "b", user.Reader), as(t, "c", user.Administrator), t.Context()} {
		_, found := d.Assistant.Run(ctx, run.ID)
		turns, _ := d.Turns(ctx, "c", 9, 9)
		listed, _ := d.ListConversations(ctx, 9, 0)
		liked, _ := d.Preferences(ctx)
		lessons, _ := d.Memories(ctx, memory.Reading, 9, 0)
		_, renaming := d.RenameConversation(ctx, "c", "mine")
		for i, seen := range []bool{found, len(turns) > 0, len(listed) > 0, liked.Period != "", len(lessons) > 0, renaming == nil} {
			if seen != (ctx == owner) {
				t.Errorf("%v: thing %d seen: %v", user.Of(ctx), i, seen)
			}
		}
		for _, kind := range []memory.Kind{memory.Cost, memory.Call} {
			_, listing := d.Memories(ctx, kind, 9, 0)
			_, forgetting := d.Forget(ctx, kind, "")
			if allowed := user.Of(ctx).Role == user.Administrator; allowed != (listing == nil) || allowed != (forgetting == nil) {
				t.Error(user.Of(ctx), kind, listing, forgetting)
			}
		}
	}
}

// stalled returns an assistant whose runs wait for release.
func (d desk) stalled() (_ desk, release func()) {
	store, gate := watch(d), make(chan struct{})
	store.before = func(ctx context.Context, _ query.Sample, _ query.Aggregation) error {
		select {
		case <-gate:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	return d.over(store, plan.Options{}), func() { close(gate) }
}

func TestOneUserCannotTakeEveryPlace(t *testing.T) {
	d, release := newDesk(t, fleet()...).stalled()
	greedy, count := as(t, "a", user.Reader), d.intent(`{"subject": "PROFILES", "statistic": "COUNT"}`)
	var runs []*assistant.Run
	for range assistant.MaxActiveRunsEach {
		run, err := d.Start(greedy, assistant.Request{Intent: count})
		d.must(err)
		runs = append(runs, run)
	}
	if _, err := d.Start(greedy, assistant.Request{Intent: count}); fault.From(err).Code != fault.RateLimitExceeded {
		t.Error(err)
	}
	_, err := d.Start(as(t, "b", user.Reader), assistant.Request{Intent: count})
	d.must(err)
	release()
	for _, run := range runs {
		_, err := run.Wait(greedy)
		d.must(err)
	}
	_, err = d.Answer(greedy, assistant.Request{Intent: count}, nil)
	d.must(err)

	for range assistant.MaxLiveAnswersEach {
		_, err := d.Live(greedy, *count, intenttest.Now)
		d.must(err)
	}
	if _, err := d.Live(greedy, *count, intenttest.Now); fault.From(err).Code != fault.RateLimitExceeded {
		t.Error(err)
	}
}

func TestDrainingRefusesNewRunsAndWaitsForTheRest(t *testing.T) {
	d, release := newDesk(t, fleet()...).stalled()
	request := assistant.Request{Question: "how many profiles"}
	run, err := d.Start(t.Context(), request)
	d.must(err)
	brief, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if d.Drain(brief); brief.Err() == nil {
		t.Error("it did not wait")
	}
	if _, err := d.Start(user.With(t.Context(), user.User{ID: "late", Role: user.Reader}), request); fault.From(err).Code != fault.ServerUnavailable {
		t.Error(err)
	}
	release()
	d.Drain(t.Context())
	_, err = run.Wait(t.Context())
	d.must(err)
}
