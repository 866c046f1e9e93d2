package plugin

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"floatchat/internal/config"
	"floatchat/internal/retry"
	"floatchat/internal/tool"
)

// rig is a real MCP server that can be made to fail, and a set with it as the plugin "lab".
type rig struct {
	*Set
	// failures is how many of the next calls of a tool fail, and calls counts all that arrive.
	failures, calls atomic.Int32
	mu              sync.Mutex
	waits           []time.Duration
}

func newRig(t *testing.T, rest time.Duration) *rig {
	r, server := &rig{}, sdk.NewServer(&sdk.Implementation{Name: "lab"}, nil)
	for name, safe := range map[string]bool{"read": true, "write": false, "long.name/" + strings.Repeat("x", 70): true} {
		server.AddTool(&sdk.Tool{Name: name, InputSchema: map[string]any{"type": "object"}, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: safe}},
			func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
				if r.calls.Add(1); r.failures.Add(-1) >= 0 {
					return nil, fmt.Errorf("out of order")
				}
				return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: strings.Repeat("海", tool.PageBytes)}}}, nil
			})
	}
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{Stateless: true})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") != "Bearer open" {
			http.Error(w, "no token", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, request)
	}))
	t.Cleanup(site.Close)
	policy := retry.Default
	policy.Scale = func(wait time.Duration) time.Duration {
		if long, isLong := map[time.Duration]time.Duration{retry.CircuitRest: rest, callLimit: callLimit}[wait]; isLong {
			return long
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		r.waits = append(r.waits, wait)
		return 0
	}
	plugins := []config.Plugin{{Name: "lab", URL: site.URL, TokenVariable: "LAB"}, {Name: "locked", URL: site.URL}}
	r.Set = New(plugins, func(name string) string { return map[string]string{"LAB": "open"}[name] }, "test", policy, slog.New(slog.DiscardHandler))
	t.Cleanup(r.Close)
	return r
}

func (r *rig) run(t *testing.T, name string, failures int32) (calls int32, err error) {
	r.failures.Store(failures)
	r.calls.Store(0)
	for _, found := range r.Tools(t.Context()) {
		if found.Name == name {
			_, err = found.Run(t.Context(), []byte("{}"))
			return r.calls.Load(), err
		}
	}
	t.Fatalf("there is no tool %s", name)
	return 0, nil
}

func TestOnlyASafeCallIsRepeated(t *testing.T) {
	r := newRig(t, time.Hour)
	if calls, err := r.run(t, "lab_read", 3); calls != 4 || err != nil || fmt.Sprint(r.waits) != "[1s 2s 4s]" {
		t.Errorf("%d calls after %v: %v", calls, r.waits, err)
	}
	if calls, err := r.run(t, "lab_write", 1); calls != 1 || err == nil || !strings.Contains(err.Error(), "not repeated") {
		t.Errorf("%d calls: %v", calls, err)
	}
}

func TestFiveFailuresOpenTheCircuit(t *testing.T) {
	r := newRig(t, time.Hour)
	for _, want := range []int32{4, 1, 0} {
		if calls, err := r.run(t, "lab_read", 100); calls != want || err == nil {
			t.Errorf("%d calls, want %d: %v", calls, want, err)
		}
	}
	if got := r.Statuses(t.Context())[0]; got != (Status{Name: "lab", Tools: 3, Failing: true, Resting: true}) {
		t.Errorf("%+v", got)
	}
}

func TestAPluginIsTriedAgainAfterItsRest(t *testing.T) {
	const rest = 20 * time.Millisecond
	r := newRig(t, rest)
	for range retry.CircuitFailures {
		_, _ = r.run(t, "lab_write", 1)
	}
	time.Sleep(2 * rest)
	if calls, err := r.run(t, "lab_write", 0); calls != 1 || err != nil {
		t.Errorf("%d calls: %v", calls, err)
	}
}

func TestNamesAndRepliesSuitEveryClient(t *testing.T) {
	tools := newRig(t, time.Hour).Tools(t.Context())
	if len(tools) != 3 {
		t.Fatalf("%d tools", len(tools))
	}
	for _, found := range tools {
		reply, err := found.Run(t.Context(), []byte("{}"))
		if err != nil || !regexp.MustCompile(`^lab_[\w-]{1,60}$`).MatchString(found.Name) || !reply.(Reply).Truncated || reply.(Reply).Text != strings.Repeat("海", tool.PageBytes/3) {
			t.Errorf("%s: %v", found.Name, err)
		}
	}
}

func TestAProgramSeesNoKey(t *testing.T) {
	p := &plugin{Plugin: config.Plugin{Command: []string{"true"}, Variables: []string{"LAB_KEY"}}, set: &Set{getenv: func(name string) string {
		return map[string]string{"PATH": "/bin", "LAB_KEY": "a", "OPENAI_API_KEY": "b"}[name]
	}}}
	if got := fmt.Sprint(p.transport().(*sdk.CommandTransport).Command.Env); got != "[PATH=/bin LAB_KEY=a]" {
		t.Error(got)
	}
}
