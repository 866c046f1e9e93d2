package graph_test

import (
	"strings"
	"testing"
)

func TestAPlanIsExplainedAndARunRefinedThroughTheAPI(t *testing.T) {
	a := serve(t, mixedFleet())
	a.expect(`{ analyze(intent: {subject: PROFILES, statistic: COUNT}, explain: true, deadlineSeconds: 9) { status table { totalRows } plan { deadlineSeconds } } }`, nil,
		`{"analyze": {"status": "EXPLAINED", "table": null, "plan": {"deadlineSeconds": 9}}}`)
	const ask = `mutation($refine: Boolean) { ask(input: {question: "SST in the Arabian Sea in March 2019", conversationId: "c", refine: $refine}) {
		run { id answer { status refinements { strategy helped } } } } }`
	var asked struct {
		Ask struct{ Run struct{ ID string } }
	}
	a.get(ask, nil, &asked)
	var events string
	for _, r := range a.stream(`subscription($id: ID!) { runEvents(runId: $id) {
		... on Refined { refinement { strategy } answer { headline { value } } } ... on Completed { turn answer { status } } } }`, vars{"id": asked.Ask.Run.ID}) {
		events += string(r.Data)
	}
	if !strings.Contains(events, `{"refinement":{"strategy":"NEAREST_PERIOD"},"answer":{"headline":{"value":28}}}`) || !strings.HasSuffix(events, `{"turn":1,"answer":{"status":"NO_DATA"}}}`) {
		t.Error(events)
	}
	a.expect(`mutation($id: ID!) { cancelRun(id: $id) { run { answer { status } } } unknown: cancelRun(id: "x") { userErrors { code } } }`, vars{"id": asked.Ask.Run.ID},
		`{"cancelRun": {"run": {"answer": {"status": "NO_DATA"}}}, "unknown": {"userErrors": [{"code": "DATA_NOT_FOUND"}]}}`)
	a.expect(strings.Replace(ask, "id answer", "answer", 1), vars{"refine": false}, `{"ask": {"run": {"answer": {"status": "NO_DATA", "refinements": []}}}}`)
}

func TestALiveAnswerComesAgainOverASocket(t *testing.T) {
	a := serve(t, fleet(2, 1))
	s := a.dial()
	s.write(vars{"id": "1", "type": "subscribe", "payload": vars{"query": `subscription { liveAnswer(intent: {subject: FLOATS, statistic: COUNT}) { sequence answer { headline { value } } } }`}})
	first := string(s.read().Payload)
	a.load(fleet(3, 1)...)
	if second := string(s.read().Payload); !strings.Contains(first, `"sequence":0,"answer":{"headline":{"value":2}}`) || !strings.Contains(second, `"sequence":1,"answer":{"headline":{"value":3}}`) {
		t.Error(first, second)
	}
}
