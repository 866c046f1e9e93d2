package graph_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/resolvers"
	"floatchat/storage"
)

// echo is an assistant that shows what reached it, and gives what a test cannot make the real one give.
type echo struct {
	resolvers.Assistant
	answer   answer.Answer
	refusal  error
	requests chan assistant.Request
}

func (e echo) install(_ *storage.Store, services *resolvers.Services) { services.Assistant = e }

func (e echo) Answer(_ context.Context, request assistant.Request, _ operator.Sink) (*answer.Answer, error) {
	in := *request.Intent
	e.answer.Intent = &in
	return &e.answer, nil
}

func (e echo) Start(_ context.Context, request assistant.Request) (*assistant.Run, error) {
	if e.refusal != nil {
		return nil, e.refusal
	}
	e.requests <- request
	return &assistant.Run{ID: "1"}, nil
}

// everyField returns the selection of all that a type holds.
func everyField(typeName string) string {
	var fields []string
	for _, field := range schema.Types[typeName].Fields {
		fields = append(fields, field.Name+everyField(field.Type.Name()))
	}
	if len(fields) == 0 {
		return ""
	}
	return " { " + strings.Join(fields, " ") + " }"
}

func TestAnIntentComesBackAsItWasSent(t *testing.T) {
	a := serve(t, nil, echo{}.install)
	const text = `{"subject": "MEASUREMENTS", "variables": ["OXYGEN"], "statistic": "MEAN", "otherStatistics": ["MAX"],
		"places": [{"region": "Arabian Sea"}, {"box": {"west": 170, "south": -5, "east": -170, "north": 5}, "label": "a box"},
			{"near": {"latitude": 15.5, "longitude": 73.8}}],
		"periods": [{"start": "2023-03-01", "end": "2023-04-01T05:30:00+05:30"}, {"months": [6], "label": "June"}],
		"depths": [{"min": 0, "max": 0}, {"min": 100, "unit": "DECIBARS"}], "cycles": {"min": 3}, "direction": "ASCENDING",
		"conditions": [{"variable": "SALINITY", "operator": "GTE", "value": 36}], "exclude": {"floats": ["2902203"]},
		"groupBy": ["YEAR"], "order": {"by": "VALUE", "descending": true}, "limit": 5, "anomaly": true}`
	want, err := intent.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var sent any
	a.decode([]byte(text), &sent)
	// The second round sends what the first gave, nulls and empty lists included, as the app's chips do.
	for range 2 {
		var got struct{ Analyze struct{ Intent any } }
		a.get(`query($intent: IntentInput!) { analyze(intent: $intent) { intent`+everyField("Intent")+` } }`, vars{"intent": sent}, &got)
		sent = got.Analyze.Intent
		back, err := intent.Decode([]byte(a.encode(sent)))
		if err != nil || a.encode(back) != a.encode(want) || strings.Contains(a.encode(sent), `""`) {
			t.Fatalf("want %s, got %s (%v)", a.encode(want), a.encode(sent), err)
		}
	}
}

func TestCellsAndGapsKeepTheirKinds(t *testing.T) {
	a := serve(t, nil, echo{answer: answer.Answer{
		Table:  &answer.Table{Columns: []answer.Column{{Name: "salinity"}}, Rows: [][]any{{"2902203", 12, 35.123456789012, nil}}},
		Charts: []answer.Chart{{Series: []answer.Series{{X: []answer.Number{1677628800123, answer.Number(math.NaN())}}}}},
	}}.install)
	a.expect(`{ analyze(intent: {subject: PROFILES}) { table { columns { unit } rows } charts { series { x low } } headline { value } } }`, nil,
		`{"analyze": {"table": {"columns": [{"unit": ""}], "rows": [["2902203", 12, 35.123456789012, null]]},
		"charts": [{"series": [{"x": [1677628800123, null], "low": []}]}], "headline": null}}`)
}

const ask = `mutation($input: AskInput!) { ask(input: $input) { run { question conversationId } userErrors { code message stage suggestions } } }`

func TestAskHandsOverItsInput(t *testing.T) {
	requests := make(chan assistant.Request, 1)
	a := serve(t, nil, echo{requests: requests}.install)
	for _, c := range []struct {
		input vars
		want  assistant.Request
	}{
		{
			vars{"question": "how warm", "conversationId": "c", "now": "2024-04-15", "here": vars{"latitude": 10, "longitude": 70.5}},
			assistant.Request{Question: "how warm", ConversationID: "c", Now: time.Date(2024, 4, 15, 0, 0, 0, 0, time.UTC), Here: &geo.Point{Latitude: 10, Longitude: 70.5}},
		},
		{
			vars{"intent": vars{"subject": "FLOATS"}, "question": nil, "conversationId": nil, "now": nil, "here": nil},
			assistant.Request{Intent: &intent.Intent{Subject: intent.Floats}},
		},
	} {
		a.expect(ask, vars{"input": c.input}, `{"ask": {"run": {"question": null, "conversationId": null}, "userErrors": []}}`)
		if diff := cmp.Diff(c.want, <-requests); diff != "" {
			t.Error(diff)
		}
	}
}

func TestOnlyRefusalsAreUserErrors(t *testing.T) {
	input := vars{"input": vars{"question": "how warm"}}
	serve(t, nil, echo{refusal: fault.New(fault.RateLimitExceeded, "Too many.").Suggest("Wait.")}.install).expect(ask, input,
		`{"ask": {"run": null, "userErrors": [{"code": "RATE_LIMIT_EXCEEDED", "message": "Too many.", "stage": "INPUT", "suggestions": ["Wait."]}]}}`)
	a := serve(t, nil, echo{refusal: errors.New("disk full")}.install)
	a.refused(a.post(ask, input), "INTERNAL_ERROR", "Its log has the details")
}

func TestTheCatalogIsServed(t *testing.T) {
	var got struct {
		Variables []struct {
			Variable, Unit     string
			HasDepth, IsSensor bool
		}
	}
	a := serve(t, nil)
	a.get(`{ variables`+everyField("VariableInfo")+` }`, nil, &got)
	for _, want := range []string{
		`{"Variable":"TEMPERATURE","Unit":"°C","HasDepth":true,"IsSensor":true}`,
		`{"Variable":"SOUND_SPEED","Unit":"m/s","HasDepth":true,"IsSensor":false}`,
		`{"Variable":"D20","Unit":"m","HasDepth":false,"IsSensor":false}`,
	} {
		if !strings.Contains(a.encode(got), want) {
			t.Errorf("the catalog lacks %s", want)
		}
	}
}
