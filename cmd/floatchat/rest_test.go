package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"floatchat/internal/argofile/argotest"
)

// call runs a tool over REST.
func (s site) call(name string, arguments any) (status int, body string) {
	s.Helper()
	encoded, _ := json.Marshal(arguments)
	return s.fetch(http.MethodPost, "/api/tools/"+name, strings.NewReader(string(encoded)), "Content-Type", "application/json")
}

// withThreeProfiles has 20 and 22 °C in January 2023, and 27 °C in March.
func withThreeProfiles(t *testing.T, configuration string) site {
	f := folder{t, t.TempDir()}
	f.configure(configuration)
	var profiles []argotest.Profile
	for i, date := range []string{"2023-01-05", "2023-01-15", "2023-03-20"} {
		surface := []float32{20, 22, 27}[i]
		profiles = append(profiles, argotest.Profile{Cycle: i + 1, Date: date, Pressure: []float32{5, 25, 50}, Values: argotest.Temperatures(surface, 19, 15)})
	}
	s := f.site()
	f.run(0, "ingest", filepath.Dir(argotest.WriteFiles(t, profiles...)[0]))
	return s
}

func TestAFlatSeries(t *testing.T) {
	s := withThreeProfiles(t, "")
	series := func(want int, intent, rest string) string {
		status, body := s.fetch(http.MethodGet, "/api/series?intent="+url.QueryEscape(intent)+"&"+rest, nil)
		if status != want {
			t.Errorf("%s %s: status %d: %s", intent, rest, status, body)
		}
		return body
	}
	const temperature = `{"subject": "MEASUREMENTS", "variables": ["TEMPERATURE"]}`
	millisecond := func(month time.Month) int64 { return time.Date(2023, month, 1, 0, 0, 0, 0, time.UTC).UnixMilli() }
	var rows []struct {
		Time             string
		Value, Spread    json.RawMessage
		Profiles, Floats int
		Warning          string
	}
	s.must(json.Unmarshal([]byte(series(http.StatusOK, temperature, fmt.Sprintf("from=%d&to=%d", millisecond(1), millisecond(5)))), &rows))
	var got []string
	for _, r := range rows {
		got = append(got, fmt.Sprintf("%.7s %s %.5s %d %d %.8s", r.Time, r.Value, r.Spread, r.Profiles, r.Floats, r.Warning))
	}
	if want := "2023-01 21 1.414 2 1 Only 2 p|2023-02 null null 0 0 No data.|2023-03 27 null 1 1 Only 1 p|2023-04 null null 0 0 No data."; strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
	csv := series(http.StatusOK, temperature, "from=2023-01-10&to=2023-03-01&format=csv")
	s.expect(csv, "time,value,spread,profiles,floats,warning\n2023-01-01T00:00:00Z,22,,1,1,")
	s.expect(csv, "only a part of this step")
	s.expect(csv, "\n2023-02-01T00:00:00Z,,,0,0,No data.\n")
	s.expect(series(http.StatusOK, `{"subject": "PROFILES", "groupBy": ["YEAR"]}`, "format=CSV"), "\n2023-01-01T00:00:00Z,3,,3,1,")
	s.expect(series(http.StatusOK, `{"subject": "PROFILES", "groupBy": ["WEEK"]}`, "format=csv"), "\n2023-01-02T00:00:00Z,1,,1,1,")
	s.expect(series(http.StatusOK, temperature, "from=1999-01-01&to=1999-02-01"), `"value":null`)
	for rest, cause := range map[string]string{"from=yesterday": "not a date", "region=x": "each once", "from=2024-01-01&to=2023-01-01": "INVALID_INPUT"} {
		s.expect(series(http.StatusBadRequest, temperature, rest), cause)
	}
	s.expect(series(http.StatusBadRequest, `{"subject": "MEASUREMENTS", "variables": ["TEMPERATURE", "SALINITY"]}`, ""), "one variable")
}

func TestTheOpenAPIDescribesWhatIsServed(t *testing.T) {
	s := withThreeProfiles(t, "")
	_, text := s.fetch(http.MethodGet, "/api/openapi.json", nil)
	described, err := openapi3.NewLoader().LoadFromData([]byte(text))
	s.must(err)
	s.must(described.Validate(t.Context()))
	if described.Paths.Len() > 30 || described.Servers[0].URL != s.url { // A GPT takes 30 operations.
		t.Errorf("%d paths at %s", described.Paths.Len(), described.Servers[0].URL)
	}
	_, body := s.call("ask", map[string]any{"question": "monthly SST in 2023"})
	var result any
	s.must(json.Unmarshal([]byte(body), &result))
	s.must(described.Paths.Value("/api/tools/ask").Post.Responses.Value("200").Value.Content["application/json"].Schema.Value.VisitJSON(result))
	_, csv := s.fetch(http.MethodGet, strings.TrimPrefix(s.pick(body, "data.csvUrl"), s.url), nil)
	s.expect(csv, "2023-03,27")

	if status, _ := s.fetch(http.MethodPost, "/api/tools/health", strings.NewReader("{}"), "Content-Type", "text/plain"); status != http.StatusBadRequest {
		t.Errorf("a form's type got %d", status)
	}
	if status, _ := s.call("whales", nil); status != http.StatusNotFound {
		t.Errorf("an unknown tool got %d", status)
	}
}

func TestCursorsTagsAndMemory(t *testing.T) {
	s := withThreeProfiles(t, "")
	_, first := s.call("query_profiles", map[string]any{"pageSize": 2, "region": "Arabian Sea"})
	cursor := map[string]any{"cursor": s.pick(first, "data.nextCursor")}
	if _, last := s.call("query_profiles", cursor); strings.Count(first, "ASCENDING") != 2 || strings.Count(last, "ASCENDING") != 1 || strings.Contains(last, "nextCursor") {
		t.Errorf("the pages are %s and %s", first, last)
	}

	s.out("ask", "SST in the Arabian Sea in 2023")
	s.expect(s.out("tool", "run", "cache_lookup", "--tag", "Variable:temperature"), "Arabian Sea")
	s.expect(s.out("tool", "run", "cache_invalidate", "--tag", "region:Red Sea"), `"removed": 0`)
	s.expect(s.out("tool", "run", "cache_lookup", "--tag", "region:arabian sea"), "kind:result")
	s.out("tool", "run", "cache_invalidate", "--tag", "region:Arabian Sea")
	s.expect(s.out("tool", "run", "cache_lookup", "--tag", "region:Arabian Sea", "--format", "json"), `"rows":[]`)

	s.run(0, "ingest", files(t, "1900002", 1)[0])
	_, stale := s.call("query_profiles", cursor)
	s.expect(stale, "The data has changed")

	s.must(s.stop(os.Interrupt))
	s.expect(s.site().ask("{ memories(kind: CALL) { key summary } }"), `{\"pageSize\":2,\"region\":\"Arabian Sea\"} took`)
}
