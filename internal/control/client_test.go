package control

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"floatchat/internal/assistant"
	"floatchat/internal/ingest"
)

// holders gives each request to a function that writes the reply's lines.
type holders func(body io.Reader) []message

func (h holders) RoundTrip(r *http.Request) (*http.Response, error) {
	var reply strings.Builder
	for _, m := range h(r.Body) {
		_ = json.NewEncoder(&reply).Encode(m)
	}
	return &http.Response{Body: io.NopCloser(strings.NewReader(reply.String()))}, nil
}

func TestAnIngestCarriesOnAcrossHolders(t *testing.T) {
	// Each holder commits one file, and leaves without an ending unless that was the last.
	client := Client{holders(func(body io.Reader) []message {
		var request ingestRequest
		_ = json.NewDecoder(body).Decode(&request)
		reply := []message{{Files: []ingest.FileResult{{Path: string(request.Paths[0])}}}, {Done: true}}
		return reply[:max(1, 3-len(request.Paths))]
	})}
	paths, reported := strings.Fields("a b c d e f g h"), []string{}
	err := client.Ingest(t.Context(), paths, nil, func(files []ingest.FileResult) { reported = append(reported, files[0].Path) })
	if err != nil || !slices.Equal(reported, paths) {
		t.Error(reported, err)
	}
}

func TestACutOffTableIsAnErrorAndIsNotWrittenTwice(t *testing.T) {
	var out strings.Builder
	client := Client{holders(func(io.Reader) []message { return []message{{CSV: []byte("half")}} })}
	if _, err := client.Ask(t.Context(), assistant.Request{}, &out); !errors.Is(err, errCutOff) || out.String() != "half" {
		t.Error(out.String(), err)
	}
}

// breaking sends the start of a file, and then fails.
type breaking struct{}

func (breaking) RoundTrip(*http.Request) (*http.Response, error) {
	body := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF))
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(body)}, nil
}

func TestACutOffDownloadIsAnErrorAndIsNotWrittenTwice(t *testing.T) {
	var out strings.Builder
	if err := (Client{breaking{}}).Download(t.Context(), "/exports/", &out); !errors.Is(err, errCutOff) || out.String() != "half" {
		t.Error(out.String(), err)
	}
}
