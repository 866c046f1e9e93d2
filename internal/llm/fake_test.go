package llm

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const goodKey = "test-key-0123456789"

var testRequest = Request{System: "Be brief.", User: "How deep?", Schema: &Schema{Type: "object", Properties: []Property{
	{Name: "metres", Schema: &Schema{Type: "number"}, Required: true},
	{Name: "above", Schema: &Schema{Name: "Layer", Type: "string", Enum: []string{"TOP", "BOTTOM"}}},
}}}

// fake answers every call with one response, and records the calls.
type fake struct {
	*httptest.Server
	mutex sync.Mutex
	calls []seenCall
}

type seenCall struct {
	line   string // the method and the target
	header http.Header
	body   []byte
}

func newFake(t *testing.T, handle http.HandlerFunc) *fake {
	t.Helper()
	f := &fake{}
	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		f.mutex.Lock()
		f.calls = append(f.calls, seenCall{r.Method + " " + r.RequestURI, r.Header, body})
		f.mutex.Unlock()
		handle(w, r)
	}))
	t.Cleanup(f.Close)
	return f
}

func (f *fake) seen() []seenCall {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.calls
}

func respond(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// modelsAt points every provider at the fake, so that no test can reach a real one.
func modelsAt(t *testing.T, f *fake, config Config) *Models {
	t.Helper()
	config.Addresses = map[Provider]string{}
	for _, provider := range Providers {
		config.Addresses[provider] = f.URL
	}
	if config.Timeout == 0 {
		config.Timeout = time.Minute
	}
	models, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	models.policy.First = time.Microsecond
	return models
}

// at returns the value at a dotted path in a call's body, as JSON with sorted keys.
func (c seenCall) at(path string) string {
	var value any
	_ = json.Unmarshal(c.body, &value)
	for step := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[step]
		case []any:
			index, _ := strconv.Atoi(step)
			value = parent[index]
		}
	}
	return string(marshal(value))
}
