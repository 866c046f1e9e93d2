// Package gdactest serves a folder that is laid out like a GDAC, with faults on demand.
package gdactest

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// Server is a GDAC on loopback. Its Dir also serves as a local mirror. It is safe for concurrent use.
type Server struct {
	*Mirror
	URL string

	mu       sync.Mutex
	faults   []*planned
	requests []Request
}

// Request is one that the server received.
type Request struct {
	Path   string // under the root
	Header http.Header
}

// Fault answers a request in place of serve, which gives the sound reply.
type Fault func(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc)

type planned struct {
	part   string
	faults []Fault
	always bool
}

// New starts a server with no files, which stops when the test ends.
func New(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{Mirror: NewMirror(tb)}
	server := httptest.NewServer(http.StripPrefix("/argo/", http.HandlerFunc(s.handle)))
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/argo"
	return s
}

// Fail has the next requests whose paths contain part meet the faults, one each.
func (s *Server) Fail(part string, faults ...Fault) { s.plan(&planned{part: part, faults: faults}) }

// FailAlways has every request whose path contains part meet the fault, until Mend.
func (s *Server) FailAlways(part string, fault Fault) {
	s.plan(&planned{part: part, faults: []Fault{fault}, always: true})
}

func (s *Server) plan(p *planned) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, p)
}

// Mend drops all faults.
func (s *Server) Mend() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = nil
}

// Requests returns those since it was last called.
func (s *Server) Requests() (requests []Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests, s.requests = s.requests, nil
	return requests
}

// DataRequests is Requests, for the names of the files under dac/ alone.
func (s *Server) DataRequests() (names []string) {
	for _, request := range s.Requests() {
		if strings.HasPrefix(request.Path, "dac/") {
			names = append(names, filepath.Base(request.Path))
		}
	}
	return names
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	if fault := s.receive(r); fault != nil {
		fault(w, r, s.serve)
	} else {
		s.serve(w, r)
	}
}

func (s *Server) receive(r *http.Request) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, Request{Path: r.URL.Path, Header: r.Header})
	for _, p := range s.faults {
		if len(p.faults) > 0 && strings.Contains(r.URL.Path, p.part) {
			fault := p.faults[0]
			if !p.always {
				p.faults = p.faults[1:]
			}
			return fault
		}
	}
	return nil
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	content, err := os.ReadFile(filepath.Join(s.Dir, filepath.FromSlash(r.URL.Path)))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE(content)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// Status answers with a code, and with headers given as names and values.
func Status(code int, headers ...string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.HandlerFunc) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(code)
	}
}

// Stall sends half of the reply, and then nothing until the client leaves.
func Stall(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	sendHalf(w, r, serve)
	<-r.Context().Done()
}

// Cut sends half of the reply, and drops the connection.
func Cut(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	sendHalf(w, r, serve)
	panic(http.ErrAbortHandler)
}

func sendHalf(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	whole := httptest.NewRecorder()
	serve(whole, r)
	for name, values := range whole.Header() {
		w.Header()[name] = values
	}
	w.WriteHeader(whole.Code)
	_, _ = w.Write(whole.Body.Next(whole.Body.Len() / 2))
	_ = http.NewResponseController(w).Flush()
}
