package server_test

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"floatchat/internal/server"
	"floatchat/internal/server/servertest"
)

var app = fstest.MapFS{
	"index.html":        {Data: []byte("<html>the app")},
	"graphiql.html":     {Data: []byte("<html>the explorer")},
	"assets/main-a1.js": {Data: []byte(strings.Repeat("script ", 1000))},
	"notes.txt":         {Data: []byte("not for serving")},
}

func get(app fs.FS, address, host, path string, headers ...string) *httptest.ResponseRecorder {
	api := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "the API") })
	request := httptest.NewRequest(http.MethodGet, path, nil)
	request.Host = host
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response := httptest.NewRecorder()
	servertest.Handler(server.Options{API: api, App: app, Site: server.Site{Address: address}}).ServeHTTP(response, request)
	return response
}

func TestForeignHostsAndOriginsAreRefusedOnEveryRoute(t *testing.T) {
	machine, err := os.Hostname()
	if err != nil {
		t.Fatal(err)
	}
	const loopback = "127.0.0.1:8080"
	for _, c := range []struct {
		address, host, origin string
		passes                bool
	}{
		{loopback, "127.0.0.1:8080", "", true},
		{loopback, "LocalHost:9000", "http://localhost:9000", true},
		{loopback, "[::1]:8080", "http://[::1]:8080", true},
		{loopback, "localhost:8080", "http://localhost:5173", false},
		{loopback, "other.example:8080", "", false},
		{loopback, "other.example:8080", "http://other.example:8080", false},
		{loopback, "localhost.other.example", "", false},
		{loopback, "192.0.2.7:8080", "", false},
		{loopback, "", "", false},
		{loopback, loopback, "http://other.example", false},
		{loopback, loopback, "http://127.0.0.1.other.example:8080", false},
		{loopback, loopback, "http://localhost@other.example", false},
		{loopback, loopback, "null", false},
		{"", "192.0.2.7:8080", "", false},
		{"ocean.example:8080", "ocean.example:8080", "http://ocean.example:8080", true},
		{"ocean.example:8080", "ocean.example", "https://ocean.example", true},
		{"ocean.example:8080", "localhost:8080", "", true},
		{"ocean.example:8080", "ocean.example:8080", "http://ocean.example:9000", false},
		{"ocean.example:8080", "other.example:8080", "", false},
		{"0.0.0.0:8080", "192.0.2.7:8080", "http://192.0.2.7:8080", true},
		{":8080", machine + ":8080", "", true},
		{"[::]:8080", "[2001:db8::1]:8080", "", true},
		{"0.0.0.0:8080", "192.0.2.7:8080", "http://192.0.2.9:8080", false},
		{"0.0.0.0:8080", "other.example:8080", "", false},
	} {
		for _, path := range []string{"/", "/graphql", "/graphiql", "/assets/main-a1.js"} {
			got := get(app, c.address, c.host, path, "Origin", c.origin)
			refused := got.Code == http.StatusForbidden && strings.Contains(got.Body.String(), "SECURITY_VIOLATION")
			if c.passes && got.Code != http.StatusOK || !c.passes && !refused {
				t.Errorf("%+v at %s: status %d", c, path, got.Code)
			}
		}
	}
}

func TestAnotherSiteMayLinkButNotEmbed(t *testing.T) {
	for destination, want := range map[string]int{"document": http.StatusOK, "image": http.StatusForbidden, "iframe": http.StatusForbidden} {
		if got := get(app, "", "localhost", "/graphql", "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", destination); got.Code != want {
			t.Errorf("%s: want %d, got %d", destination, want, got.Code)
		}
	}
}

func TestRoutes(t *testing.T) {
	for _, c := range []struct {
		app           fs.FS
		path          string
		status        int
		body, caching string
	}{
		{app, "/?q=warm", 200, "the app", "no-cache"},
		{app, "/graphiql", 200, "the explorer", "no-cache"},
		{app, "/graphql", 200, "the API", ""},
		{app, "/assets/main-a1.js", 200, "script", "public, max-age=31536000, immutable"},
		{app, "/assets/old-b2.js", 404, "not found", ""},
		{app, "/assets/", 404, "not found", ""},
		{app, "/assets/%2e%2e/notes.txt", 404, "not found", ""},
		{app, "/notes.txt", 404, "not found", ""},
		{nil, "/", 200, "make build", ""},
		{nil, "/graphiql", 200, "make build", ""},
		{nil, "/graphql", 200, "the API", ""},
		{nil, "/assets/main-a1.js", 404, "not found", ""},
	} {
		got := get(c.app, "", "localhost", c.path)
		header := got.Header()
		if got.Code != c.status || !strings.Contains(got.Body.String(), c.body) || header.Get("Cache-Control") != c.caching {
			t.Errorf("%s: status %d, %v, %.40q", c.path, got.Code, header, got.Body)
		}
		if !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'self'") || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s lacks its safe headers: %v", c.path, header)
		}
	}
	if got := get(app, "", "localhost", "/assets/main-a1.js", "Accept-Encoding", "gzip"); got.Header().Get("Content-Encoding") != "gzip" {
		t.Errorf("an asset is not compressed: %v", got.Header())
	}
}
