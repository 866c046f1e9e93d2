package graph_test

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestAQuestionIsAnsweredAndLateSubscribersGetEveryEvent(t *testing.T) {
	a := serve(t, mixedFleet())
	var asked struct {
		Ask struct {
			Run struct {
				ID     string
				Answer json.RawMessage
			}
		}
	}
	const answerFields = ` { status simulated headline { value unit } evidence { profiles } }`
	a.get(`mutation { ask(input: {question: "how warm was the Arabian Sea last month", now: "2023-04-15", conversationId: "c"}) {
		run { id answer`+answerFields+` } } }`, nil, &asked)
	// Three ascents and one descent, each 28 °C at the surface.
	const want = `{"status":"ANSWERED","simulated":true,"headline":{"value":28,"unit":"°C"},"evidence":{"profiles":4}}`
	if string(asked.Ask.Run.Answer) != want {
		t.Fatalf("want %s, got %s", want, asked.Ask.Run.Answer)
	}
	id := vars{"id": asked.Ask.Run.ID}
	a.expect(`query($id: ID!) { run(id: $id) { question conversationId answer`+answerFields+` } }`, id,
		`{"run": {"question": "how warm was the Arabian Sea last month", "conversationId": "c", "answer": `+want+`}}`)

	// The run has ended. Every field of every event is selected, which also shows that the fragments can overlap.
	subscription := `subscription($id: ID!) { runEvents(runId: $id) { __typename ... on Event { runId sequence at }
		... on Interpreted { intent { subject } reading` + everyField("Reading") + ` } ... on Planned { plan` + everyField("Plan") + ` }
		... on PartialResult { answer { ...All } } ... on Refined { answer { ...All } } ... on Completed { answer { ...All } }
		... on Failed { error` + everyField("Failure") + ` } } } fragment All on Answer` + everyField("Answer")
	for transport, replies := range map[string][]reply{"WebSocket": a.dial().run(subscription, id), "SSE": a.stream(subscription, id)} {
		var kinds []string
		for i, r := range replies {
			if len(r.Errors) > 0 {
				t.Fatalf("%s: %+v\n%s", transport, r.Errors, a.log)
			}
			var got struct {
				RunEvents struct {
					Kind     string `json:"__typename"`
					RunID    string
					Sequence int
				}
			}
			if a.decode(r.Data, &got); got.RunEvents.Sequence != i || got.RunEvents.RunID != asked.Ask.Run.ID {
				t.Errorf("%s: event %d is %+v", transport, i, got.RunEvents)
			}
			kinds = append(kinds, got.RunEvents.Kind)
		}
		if len(kinds) < 3 || kinds[0] != "Interpreted" || !slices.Contains(kinds, "Planned") || kinds[len(kinds)-1] != "Completed" {
			t.Errorf("%s: the events are %v", transport, kinds)
		}
	}
}

func TestAnalyzeCountsWhatProfilesLists(t *testing.T) {
	serve(t, mixedFleet()).expect(`{ profiles(filter: {months: 3}) { totalCount }
		march: analyze(intent: {subject: PROFILES, statistic: COUNT, months: 3}) { headline { value } }
		active: analyze(intent: {subject: PROFILES, statistic: COUNT, active: true}, now: "2023-05-01") { headline { value } } }`, nil,
		`{"profiles": {"totalCount": 5}, "march": {"headline": {"value": 5}}, "active": {"headline": {"value": 1}}}`)
}

func TestRefusedInputToAskIsData(t *testing.T) {
	a := serve(t, nil)
	for _, input := range []vars{
		{},
		{"question": "  "},
		{"intent": vars{"subject": "PROFILES", "months": 13}},
		{"question": "how warm is it here", "here": vars{"latitude": 91, "longitude": 0}},
	} {
		a.expect(`mutation($input: AskInput!) { ask(input: $input) { run { id } userErrors { code } } }`, vars{"input": input},
			`{"ask": {"run": null, "userErrors": [{"code": "INVALID_INPUT"}]}}`)
	}
	a.refused(a.post(`{ analyze(intent: {subject: PROFILES, months: 13}) { text } }`, nil), "INVALID_INPUT", "1 to 12")
}

func TestAnUnknownRun(t *testing.T) {
	a := serve(t, nil)
	a.expect(`{ run(id: "gone") { id } }`, nil, `{"run": null}`)
	const subscription = `subscription { runEvents(runId: "gone") { __typename } }`
	a.refused(a.stream(subscription, nil)[0], "DATA_NOT_FOUND", "gone")
	a.refused(a.dial().run(subscription, nil)[0], "DATA_NOT_FOUND", "gone")
}
