package main

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"
)

// site is a running server.
type site struct {
	folder
	url  string
	stop func(os.Signal) error
	// headers go with each request.
	headers []string
}

func (f folder) site(args ...string) site {
	f.Helper()
	url, stop := f.serve(args...)
	return site{folder: f, url: url, stop: stop}
}

// as returns the site for a new token of a user's.
func (s site) as(name, role string) site {
	s.Helper()
	s.headers = []string{"Authorization", "Bearer " + strings.TrimSpace(s.out("tokens", "create", name, "--role", role))}
	return s
}

// stream sends an operation for server-sent events, and yields each until the stream ends.
func (s site) stream(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		response := s.request(http.MethodPost, "/graphql", strings.NewReader(operation(text)), "Content-Type", "application/json", "Accept", "text/event-stream")
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if event, isData := strings.CutPrefix(lines.Text(), "data: "); (isData || response.StatusCode != http.StatusOK) && !yield(event) {
				return
			}
		}
	}
}

// eventually waits for something that takes a moment to come about.
func (f folder) eventually(what string, holds func() bool) {
	f.Helper()
	for end := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			f.Fatal("it never came about that", what)
		}
	}
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// out runs a command that must succeed.
func (f folder) out(args ...string) string {
	f.Helper()
	out, _ := f.run(0, args...)
	return out
}

// refuses runs a command that must fail, and say so in these words.
func (f folder) refuses(status int, words string, args ...string) {
	f.Helper()
	_, log := f.run(status, args...)
	f.expect(log, words)
}

func operation(text string) string {
	body, _ := json.Marshal(map[string]string{"query": text})
	return string(body)
}

func (s site) ask(text string) string {
	s.Helper()
	_, reply := s.fetch(http.MethodPost, "/graphql", strings.NewReader(operation(text)), "Content-Type", "application/json")
	return reply
}

// pick decodes the value at a dotted path. It takes the first item of any list on the way.
func (f folder) pick(text, path string) string {
	f.Helper()
	var value any
	f.must(json.Unmarshal([]byte(text), &value))
	for name := range strings.SplitSeq(path, ".") {
		if list, _ := value.([]any); len(list) > 0 {
			value = list[0]
		}
		object, _ := value.(map[string]any)
		value = object[name]
	}
	picked, ok := value.(string)
	if !ok {
		f.Fatalf("no %s in %.600s", path, text)
	}
	return picked
}

// start runs a mutation that starts a job.
func (s site) start(mutation string) (id string) {
	s.Helper()
	return s.pick(s.ask("mutation { result: "+mutation+" { job { id } userErrors { message } } }"), "data.result.job.id")
}

func (s site) request(method, path string, body io.Reader, headers ...string) *http.Response {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), method, s.url+path, body)
	s.must(err)
	headers = slices.Concat(s.headers, headers)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	return response
}

func (s site) fetch(method, path string, body io.Reader, headers ...string) (status int, content string) {
	s.Helper()
	response := s.request(method, path, body, headers...)
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	s.must(err)
	return response.StatusCode, string(read)
}

const jobFields = `kind title state progress { stage total unit } error { code message } failedFiles failures { source reason }
  plans { profiles fetch } changes { new updated unchanged removed skippedFiles } file { url name }`

// await subscribes to a job, and returns the first update that has the words.
func (s site) await(id, words string) string {
	s.Helper()
	var last string
	for last = range s.stream(`subscription { jobUpdates(id: "` + id + `") { ` + jobFields + ` } }`) {
		if strings.Contains(last, words) {
			return last
		}
	}
	s.Fatalf("the job ended without %s: %s", words, last)
	return ""
}

const completed = `"state":"COMPLETED"`
