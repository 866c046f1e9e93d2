package assistant_test

import (
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/knowledge"
	"floatchat/internal/knowledge/knowledgetest"
)

const gaugeSpec = `
openapi: 3.0.0
info: {title: Harbour gauges, version: "1"}
servers: [{url: "http://127.0.0.1:1"}]
paths:
  /gauges:
    get:
      parameters:
        - {name: lon, in: query, required: true, schema: {type: number}}
        - {name: lat, in: query, required: true, schema: {type: number}}
        - {name: field, in: query, schema: {type: string, enum: [salinity, turbidity]}}
      responses: {"200": {description: Rows}}
`

func TestAQuestionGoesToDataExplanationOrCode(t *testing.T) {
	d := newDesk(t, fleet()...)
	d.Knowledge = knowledgetest.Base(t, d.store, nil, knowledge.File{Name: "gauges.yml", Text: gaugeSpec},
		knowledge.File{Name: "notes.md", Text: "# Notes\nThe mixed layer depth in the Bay of Bengal is 999 m. The wave height in the Arabian Sea is 2 m.\n\nA mooring is an anchored line."})
	for _, c := range []struct {
		question      string
		status        answer.Status
		route, saying string
	}{
		{"what is the mixed layer depth in the Bay of Bengal", "", "data", ""},
		{"what is a mixed layer?", answer.Answered, "passage", "top of the ocean"},
		{"what is a mooring?", answer.Answered, "passage", "A mooring is an anchored line.” [1]"},
		{"what is a gyre?", answer.NeedsClarification, "", "I found nothing"},
		{"what is the wave height in the Arabian Sea?", answer.OutOfScope, "", "do not measure waves"},
		{"hello", answer.Answered, "", "I answer questions"},
		{"Python for turbidity from the harbour gauges at 15N 88E", answer.Answered, "passage code", "one request to http://127.0.0.1:1/gauges"},
		{"Python for turbidity from the harbour gauges at 15N 88E in 2020", answer.Answered, "passage code", "does not act on “2020”"},
		{"Python for gauges at 15N 88E with colour=red", answer.NeedsClarification, "", "no parameter “colour”"},
		{"Python to get heatwave levels off Taiwan for 2015", answer.NoData, "", "floatchat docs ingest"},
		{"Python for the mean temperature in the Bay of Bengal", answer.Answered, "data code", "°C"},
	} {
		a := d.send(assistant.Request{Question: c.question})
		var route []string
		if a.Intent != nil {
			route = append(route, "data")
		}
		if slices.ContainsFunc(a.Passages, func(p answer.Passage) bool { return p.Cited }) && len(a.Citations) > 0 {
			route = append(route, "passage")
		}
		if a.Code != nil {
			route = append(route, "code")
		}
		if strings.Join(route, " ") != c.route || c.status != "" && a.Status != c.status || !strings.Contains(a.Text, c.saying) || a.Reading.Question != c.question {
			t.Errorf("%s: %s by %v: %s", c.question, a.Status, route, a.Text)
		}
	}
}

func TestAnExplanationIsKeptAndLeavesTheTopicOfItsConversation(t *testing.T) {
	d := newDesk(t, fleet()...)
	d.Knowledge = knowledgetest.Base(t, d.store, nil)
	var last *answer.Answer
	for _, question := range []string{"mean temperature in the Bay of Bengal", "how do I back up my data?", "and in 2023?"} {
		last = d.send(assistant.Request{Question: question, ConversationID: "c"})
	}
	if last.Intent == nil || len(last.Intent.Places) != 1 || len(last.Intent.Periods) != 1 {
		t.Errorf("the follow-up: %s", last.Text)
	}
	turns, err := d.Turns(t.Context(), "c", 3, 100)
	if d.must(err); len(turns) != 3 || len(turns[1].Answer.Passages) == 0 {
		t.Errorf("%+v", turns)
	}
}
