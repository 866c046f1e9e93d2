package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"floatchat/internal/testenv"
)

// configure writes the folder's configuration file, which keeps sync on this machine.
func (f folder) configure(text string) {
	f.Helper()
	path := filepath.Join(f.configHome(), "floatchat", "config.toml")
	f.must(os.MkdirAll(filepath.Dir(path), 0o755))
	f.must(os.WriteFile(path, fmt.Appendf(nil, "sync.source = %q\n%s", f.dir, text), 0o644))
}

func TestThePythonSDKCallsEveryTool(t *testing.T) {
	f, python, corpus, data := folder{t, t.TempDir()}, testenv.Python(t), testenv.Corpus(t), testenv.Data(t)
	s, float := f.site(), filepath.Join(corpus, "floats", "1902671_prof.nc")
	f.run(0, "ingest", filepath.Dir(float), filepath.Join(corpus, "bgc", "SD3902131_001.nc"),
		filepath.Join(data, "sst", "oisst_v2_tasmania_1982_2016.nc"), filepath.Join(data, "woa", "woa23_salinity_annual_025_22N.csv"))
	stdio := f.command("mcp")
	for transport, target := range map[string][]string{"stdio": stdio.Args, "HTTP": {s.url + "/mcp"}} {
		client := exec.CommandContext(t.Context(), python, append([]string{"testdata/mcp_client.py", "testdata/calls.json", float}, target...)...)
		client.Env = stdio.Env
		if out, err := client.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", transport, err, out[max(0, len(out)-2500):])
		}
	}
}

func TestAGroupOfToolsOverWebSocket(t *testing.T) {
	s := folder{t, t.TempDir()}.site()
	address := strings.Replace(s.url, "http", "ws", 1) + "/mcp/system"
	conn, response, err := (&websocket.Dialer{Subprotocols: []string{"mcp"}}).DialContext(t.Context(), address, nil)
	s.must(err)
	defer response.Body.Close()
	defer conn.Close()
	call := func(method, params string) string {
		s.must(conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"jsonrpc": "2.0", "id": 1, "method": %q, "params": %s}`, method, params)))
		_, reply, err := conn.ReadMessage()
		s.must(err)
		return string(reply)
	}
	s.expect(call("initialize", `{"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}`), `"name":"floatchat"`)
	var listed struct {
		Result struct{ Tools []struct{ Name string } }
	}
	if s.must(json.Unmarshal([]byte(call("tools/list", "{}")), &listed)); fmt.Sprint(listed.Result.Tools) != "[{configuration} {health}]" {
		t.Errorf("listed %v", listed.Result.Tools)
	}
	s.expect(call("tools/call", `{"name": "health"}`), `"success":true`)
	s.expect(call("tools/call", `{"name": "get_catalog"}`), "unknown tool")

	_, refused, err := websocket.DefaultDialer.DialContext(t.Context(), address, http.Header{"Origin": {"http://elsewhere.example"}})
	if err == nil || refused.StatusCode != http.StatusForbidden {
		t.Fatalf("another site's page connected: %v", err)
	}
	refused.Body.Close()
	_, body := s.fetch(http.MethodPost, "/mcp/whales", nil)
	s.expect(body, "structured, metadata")
}
