package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"floatchat/internal/embedding/embeddingtest"
)

// hubVariable names the fake of Hugging Face, for the processes that a test starts.
const hubVariable = "FLOATCHAT_TEST_HUB"

func TestDocumentsAndTheModelWhileAServerHoldsTheFolder(t *testing.T) {
	f, notes := folder{t, t.TempDir()}, t.TempDir()
	t.Setenv(hubVariable, embeddingtest.Hub(t, embeddingtest.TinyModel(t), nil))
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(notes, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out := func(status int, args ...string) string {
		stdout, stderr := f.run(status, args...)
		return strings.Join(strings.Fields(stdout+stderr), " ")
	}
	write("moorings.md", "# Moorings\nA mooring is an anchored line.\x1b[2J")
	write("gauges.yml", "openapi: 3.0.0\ninfo: {title: Harbour gauges, version: '1'}\npaths: {/gauges: {get: {responses: {'200': {description: Rows}}}}}")
	url, stop := f.serve()
	defer func() { _ = stop(syscall.SIGTERM) }()

	f.expect(out(0, "status"), "Embeddings: Search by meaning is off")
	f.expect(out(2, "docs", "embed"), "floatchat model pull")
	f.expect(out(0, "docs", "ingest", "--mode", "dry-run", notes), "added moorings.md documents moorings This was a dry run")
	f.expect(out(1, "docs", "show", "documents", "moorings"), "has no document")
	write("latin.md", "caf\xe9")
	f.expect(out(1, "docs", "ingest", "--collection", "Port", notes), "failed latin.md it is not UTF-8 text added moorings.md port moorings")
	f.expect(out(0, "docs", "list", "--collection", "port"), "port gauges api_spec Harbour gauges")
	f.expect(out(0, "docs", "search", "--top-k", "1", "anchored"), "[1] Moorings (port moorings)")
	f.expect(out(0, "ask", "what is a mooring?"), "anchored line. [2J” [1] Sources: [1] Moorings")
	f.expect(out(0, "ask", "--show", "python", "Python for the harbour gauges"), "requests.get(SERVER + PATH, params=params")
	f.expect(f.post(url+"/graphql", `{"query": "mutation { ask(input: {question: \"Python for the harbour gauges\"}) { run { answer { passages { documentId } code { plan { path } } } } } }"}`),
		`"passages":[{"documentId":"gauges"}],"code":{"plan":{"path":"/gauges"}}`)
	f.expect(f.post(url+"/graphql", `{"query": "mutation { ingestDocuments(input: {files: [{name: \"a.md\", text: \"Narwhals.\"}]}) { changes { outcome } } }"}`), `"ADDED"`)
	f.expect(f.post(url+"/graphql", `{"query": "mutation { removeDocuments(collection: \"port\", ids: []) { userErrors { code } } }"}`), "INVALID_INPUT")

	f.expect(out(0, "model", "pull"), "is ready")
	f.expect(out(0, "model", "--format", "json"), `"available":true,"note":""},"unembedded":0`)
	f.expect(out(0, "docs", "ingest", "--mode", "overwrite", "--collection", "port", filepath.Join(notes, "gauges.yml")), "removed moorings.md port moorings Every document is embedded")
	f.expect(out(2, "docs", "remove", "port"), "--all")
	f.expect(out(0, "docs", "remove", "port", "--all"), "removed gauges.yml")
	f.expect(out(0, "ask", "Python for the harbour gauges"), "none is loaded")
}
