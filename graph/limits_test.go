package graph_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"

	"floatchat/graph"
)

// nested returns a query that is depth fields deep.
func nested(depth int) string {
	fields := append([]string{"__schema", "queryType"}, strings.Fields(strings.Repeat("ofType ", depth-3))...)
	return "{ " + strings.Join(fields, " { ") + " { name" + strings.Repeat(" }", depth)
}

// doubling returns fragments of which each spreads the next twice.
func doubling(on, field string) string {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, " fragment F%d on %s { ...F%d ...F%[3]d }", i, on, i+1)
	}
	return text.String() + " fragment F100 on " + on + " { " + field + " }"
}

func aliases(count int, field string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, " a%d: %s", i, field)
	}
	return "{" + text.String() + " }"
}

func TestLimitsRefuseOverEachTransport(t *testing.T) {
	a := serve(t, nil)
	socket := a.dial()
	for query, words := range map[string]string{
		aliases(graph.MaxSelections+1, "__typename"): "1001 fields",
		nested(graph.MaxDepth + 1):                   "21 fields deep",
		`{ floats(first: 1000) { nodes { profiles(first: 1000) { edges { node { id cycle } } } } } }`:                                           "cost",
		`query($n: Int = 1000) { floats(first: $n) { ...F } } fragment F on FloatConnection { nodes { profiles(first: $n) { nodes { id } } } }`: "cost",
		`{ profiles(first: 1000) { nodes { float { profiles(first: 100) { nodes { measurements(first: 0) { totalCount } } } } } } }`:            "cost",
		aliases(51, "analyze(intent: {subject: PROFILES}) { text }"):                                                                            "cost",
		"{ ...F0 }" + doubling("Query", "__typename"):                                                                                           "cost",
		"{ __schema { ...F0 } }" + doubling("__Schema", "description"):                                                                          "cost",
		`{ floats(filter: {months: [` + strings.Repeat("1 ", graph.MaxTokens) + `]}) { totalCount } }`:                                          "20000 tokens",
		`{ status { nonsense } }`: "nonsense",
	} {
		r := a.post(query, nil)
		a.refused(r, "INVALID_INPUT", words)
		if r.status != http.StatusUnprocessableEntity {
			t.Errorf("%.40s: status %d", query, r.status)
		}
		a.refused(a.stream(query, nil)[0], "INVALID_INPUT", words)
		a.refused(socket.run(query, nil)[0], "INVALID_INPUT", words)
	}
}

func TestWhatUsersNeedIsWithinTheLimits(t *testing.T) {
	a := serve(t, nil)
	// GraphiQL follows a type's wrappers two steps further than gqlgen's own query.
	graphiql := strings.Replace(introspection.Query, "fragment TypeRef on __Type {", "fragment TypeRef on __Type { ofType { ofType { ...Deep } } } fragment Deep on __Type {", 1)
	if graphiql == introspection.Query {
		t.Fatal("gqlgen's introspection query has changed")
	}
	for _, query := range []string{
		graphiql, nested(graph.MaxDepth),
		`{ floats(first: 100) { nodes { wmo profiles { nodes { cycle time latitude longitude measurements { nodes { variable depth value flag } } } } } } }`,
		`{ floats(filter: {floats: [` + strings.Repeat(`"1900001", `, 5000) + `]}) { totalCount } }`,
	} {
		a.get(query, nil, new(any))
	}
}

func TestMalformedRequestsGetCodedRefusals(t *testing.T) {
	a := serve(t, nil)
	get := func(query string) string { return "?query=" + url.QueryEscape(query) }
	const subscription = `subscription { runEvents(runId: "1") { __typename } }`
	for _, c := range []struct {
		method, target, body, contentType string
		status                            int
		code, words                       string
	}{
		{"POST", "", `{"query": "{ __typename }` + strings.Repeat(" ", graph.MaxRequestBytes) + `"}`, "application/json", 413, "INVALID_INPUT", "1048576 bytes"},
		{"POST", "", `{"query": "{ __typename }"}`, "text/plain", 415, "INVALID_INPUT", "application/json"},
		{"POST", "", `{ __typename }`, "application/json", 400, "INVALID_INPUT", "not JSON"},
		{"POST", "", `[{"query": "{ __typename }"}]`, "application/json", 400, "INVALID_INPUT", "one object"},
		{"POST", "", `null`, "application/json", 400, "INVALID_INPUT", "one object"},
		{"POST", "", `{"query": "{ status {"}`, "application/json", 422, "QUERY_PARSE_ERROR", "Expected Name"},
		{"POST", "", `{"query": "query($w: String!) { float(wmo: $w) { id } }"}`, "application/json", 422, "INVALID_INPUT", "variable.w: must be defined"},
		{"POST", "", a.encode(vars{"query": subscription}), "application/json", 422, "INVALID_INPUT", "needs a stream"},
		{"PUT", "", ``, "application/json", 405, "INVALID_INPUT", "POST or GET"},
		{"GET", "", ``, "", 400, "INVALID_INPUT", "no query"},
		{"GET", get("{ __typename }") + "&variables=[1]", ``, "", 400, "INVALID_INPUT", "variables"},
		{"GET", get(`mutation { ask(input: {question: "x"}) { run { id } } }`), ``, "", 422, "INVALID_INPUT", "cannot be sent by GET"},
		{"GET", get(subscription), ``, "", 422, "INVALID_INPUT", "needs a stream"},
	} {
		r := a.send(c.method, c.target, c.body, "Content-Type", c.contentType)
		a.refused(r, c.code, c.words)
		if r.status != c.status {
			t.Errorf("%s: want status %d, got %d", c.words, c.status, r.status)
		}
	}
	if r := a.send("GET", get("{ status { profiles } }"), "", "Upgrade", "h2c"); string(r.Data) != `{"status":{"profiles":0}}` {
		t.Errorf("GET gave %s", r.body)
	}
}
