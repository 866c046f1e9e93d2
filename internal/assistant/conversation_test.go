package assistant_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
)

func (d desk) expectHeadline(request assistant.Request, want float64) *answer.Answer {
	d.Helper()
	a := d.send(request)
	if a.Headline == nil || a.Headline.Value != want {
		d.Errorf("%s: want %g: %s", request.Question, want, a.Text)
	}
	return a
}

func TestEventsReplayFromTheFirst(t *testing.T) {
	d := newDesk(t, fleet()...)
	for question, want := range map[string]string{
		"how many profiles in 2023": "Interpreted Planned NUMBERS EVIDENCE CHARTS Completed", "wave height": "Interpreted Completed",
	} {
		run, err := d.Start(t.Context(), assistant.Request{Question: question})
		d.must(err)
		for range 2 { // once as it runs, and once after
			events := slices.Collect(run.Events(t.Context()))
			for i, event := range events {
				if event.Header().Sequence != i {
					t.Errorf("%+v", event)
				}
			}
			if got := story(events); got != want {
				t.Errorf("%s: %s", question, got)
			}
		}
	}
}

func TestAFailedRunHidesTheDriversText(t *testing.T) {
	d := newDesk(t)
	d.must(d.store.Close())
	_, err := d.Answer(t.Context(), assistant.Request{Intent: &intent.Intent{Subject: intent.Profiles}}, nil)
	failure := fault.From(err)
	if failure.Code != fault.InternalError || strings.Contains(failure.Message, "sql") ||
		!strings.Contains(d.log.String(), "database is closed") || !strings.Contains(d.log.String(), failure.RequestID) {
		t.Errorf("%+v\n%s", failure, d.log)
	}
}

func TestRefusals(t *testing.T) {
	d := newDesk(t)
	for want, request := range map[string]assistant.Request{
		"empty":           {Question: " \n"},
		"2001 characters": {Question: strings.Repeat("海", 2001)},
		"no region named": {Intent: &intent.Intent{Subject: intent.Floats, Places: []intent.Place{{Region: "Sea of Zorbia"}}}},
		"number 9":        {Question: "temperature in the gulf", Pick: 9},
	} {
		if _, err := d.Answer(t.Context(), request, nil); err == nil || fault.From(err).Code != fault.InvalidInput || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFollowUpsAndTheirHistory(t *testing.T) {
	d := newDesk(t, fleet()...)
	say := func(question string) assistant.Request {
		return assistant.Request{Question: question, ConversationID: "work"}
	}
	d.expectHeadline(say("mean SST in the Arabian Sea in 2023"), 24)
	d.send(say("blorp")) // A question that is not understood leaves the thread where it was.
	d.expectHeadline(say("and the Bay of Bengal?"), 27.5)
	d.expectHeadline(say("how many floats are in the Arabian Sea"), 2)
	d.send(say("top 3 floats by mean SST"))
	d.expectHeadline(say("highest temperature of the second float"), 26)
	if a := d.send(assistant.Request{Question: "show the second float", ConversationID: "other"}); a.Status != answer.NeedsClarification {
		t.Errorf("another conversation saw this one: %s", a.Text)
	}

	_, err := d.RenameConversation(t.Context(), "work", "Monsoon")
	d.must(err)
	d.must(d.DeleteConversation(t.Context(), "other"))
	all, err := d.ListConversations(t.Context(), 10, 0)
	d.must(err)
	turns, err := d.Turns(t.Context(), "work", 2, 4)
	d.must(err)
	if len(all) != 1 || all[0].Title != "Monsoon" || all[0].TurnCount != 6 || len(turns) != 2 || turns[0].Question != "blorp" || turns[1].Answer.Headline.Value != 27.5 {
		t.Errorf("%+v\n%+v", all, turns)
	}
	if err := d.DeleteConversation(t.Context(), "other"); fault.From(err).Code != fault.DataNotFound {
		t.Error(err)
	}
}

func TestPreferencesFillOnlyGapsAndShow(t *testing.T) {
	d := newDesk(t, fleet()...)
	d.must(d.SetPreferences(t.Context(), conversation.Preferences{Period: "last year", Regions: []string{"Arabian Sea"}, ExcludeFloats: []string{"1900003"}}))
	a := d.expect("SST", 24)
	if shown := slices.DeleteFunc(a.Assumptions, func(a intent.Assumption) bool { return !strings.Contains(a.Text, "preferences") }); len(shown) != 3 {
		t.Errorf("%v", shown)
	}
	d.expect("SST in the Bay of Bengal", 27.5)
	d.expect("worldwide mean SST", 25.4)
	d.expect("SST of float 1900003", 25)
	d.expect(`{"subject": "PROFILES", "statistic": "COUNT"}`, 8)
	for _, bad := range []conversation.Preferences{{Period: "whenever I like"}, {Period: "Red Sea"}, {Regions: []string{"Zorbia"}}, {ExcludeFloats: []string{"x"}}} {
		if err := d.SetPreferences(t.Context(), bad); err == nil || fault.From(err).Code != fault.InvalidInput {
			t.Errorf("%+v: %v", bad, err)
		}
	}
}

func TestAPickedReadingIsRememberedInWordsNotDates(t *testing.T) {
	d := newDesk(t, surface("", "2024-03-10", 25, -90, 22), surface("", "2024-04-10", 25, -90, 24))
	const question = "temperature in the gulf last month"
	asked := d.ask(question)
	mexico := slices.IndexFunc(asked.Interpretations, func(s answer.Suggestion) bool { return strings.Contains(s.Question, "Mexico") })
	d.expectHeadline(assistant.Request{Question: question, Pick: mexico + 1}, 22)

	a := d.expectHeadline(assistant.Request{Question: "Temperature in the  Gulf last month?", Now: intenttest.Now.AddDate(0, 1, 0)}, 24)
	entries, err := d.Memories(t.Context(), memory.Reading, 10, 0)
	if d.must(err); a.Reading.Source != answer.FromMemory || len(entries) != 1 || entries[0].Uses != 1 {
		t.Errorf("%+v %+v", a.Reading, entries)
	}
	if forgotten, err := d.Forget(t.Context(), memory.Reading, ""); err != nil || forgotten != 1 || d.ask(question).Status != answer.NeedsClarification {
		t.Error(forgotten, err)
	}
}

func TestDatesThatTheGrammarCannotRenewAreNotReused(t *testing.T) {
	d := newDesk(t, fleet()...)
	picked := d.ask("SST in February 2023").Intent
	d.expectHeadline(assistant.Request{Question: "SST around my birthday", Intent: picked}, 29)
	d.expectHeadline(assistant.Request{Question: "SST around my birthday"}, 29)
	if a := d.send(assistant.Request{Question: "SST around my birthday", Now: intenttest.Now.AddDate(1, 0, 0)}); a.Status != answer.NeedsClarification {
		t.Error(a.Text)
	}
}

func TestAModelIsAskedOnlyWhenTheGrammarIsUnsure(t *testing.T) {
	const key = "the-users-key"
	var calls, status atomic.Int32
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1); status.Load() != 0 || r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(int(max(status.Load(), http.StatusUnauthorized)))
			return
		}
		const reading = `{"words": [{"text": "balminess", "use": "variables"}], "followsUp": false, "verdict": "ANSWERABLE",
			"intent": {"subject": "MEASUREMENTS", "variables": ["TEMPERATURE"], "places": [{"region": "Bay of Bengal"}]},
			"controls": {"chilly": "TEMPERATURE", "seagulls": "NONE", "acidic": "PH"}}`
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]any{"content": reading}}}})
	}))
	defer provider.Close()
	d := newDesk(t, fleet()...)
	var err error
	d.Models, err = llm.New(llm.Config{Addresses: map[llm.Provider]string{llm.Compatible: provider.URL}})
	d.must(err)
	ask := func(question string) assistant.Request {
		return assistant.Request{Question: question, ConversationID: "c", Model: llm.Choice{Provider: llm.Compatible, Model: "small", APIKey: key}}
	}
	const odd = "balminess of the Bay of Bengal"

	sure := ask("SST in the Bay of Bengal")
	sure.ConversationID = ""
	d.expectHeadline(sure, 27.5)
	if d.ask(odd); calls.Load() != 0 {
		t.Errorf("%d calls that nothing called for", calls.Load())
	}
	status.Store(http.StatusTooManyRequests)
	if a := d.send(ask(odd)); a.Status != answer.NeedsClarification || len(a.Warnings) != 1 {
		t.Errorf("a rate limit did not fall back to asking: %+v", a)
	}
	status.Store(0)
	first, second := d.expectHeadline(ask(odd), 27.5), d.expectHeadline(assistant.Request{Question: odd, Model: sure.Model}, 27.5)
	if first.Reading.Source != answer.FromModel || second.Reading.Source != answer.FromMemory || calls.Load() != 2 {
		t.Errorf("%s, then %s, after %d calls", first.Reading.Source, second.Reading.Source, calls.Load())
	}
	turns, err := d.Turns(t.Context(), "c", 10, 99)
	if kept, _ := json.Marshal(turns); err != nil || strings.Contains(string(kept)+d.log.String(), key) {
		t.Error("the key was kept", err)
	}
}
