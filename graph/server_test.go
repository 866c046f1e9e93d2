package graph_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"floatchat/internal/assistant"
	"floatchat/internal/server"
	"floatchat/internal/server/servertest"
	"floatchat/resolvers"
	"floatchat/storage"
)

// stalled is an assistant whose runs never publish an event.
type stalled struct {
	resolvers.Assistant
	joined chan struct{}
}

func (s stalled) Run(_ context.Context, id string) (*assistant.Run, bool) {
	s.joined <- struct{}{}
	return &assistant.Run{ID: id}, true
}

// behindServer moves the API behind the server's front door. stop returns once the server has.
func (a *api) behindServer() (stop func()) {
	a.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		a.Fatal(err)
	}
	address := listener.Addr().String()
	a.url = "http://" + address + "/graphql"
	ctx, cancel := context.WithCancel(a.Context())
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(ctx, listener, servertest.Handler(server.Options{API: a.handler, Site: server.Site{Address: address}}), func(context.Context) {})
	}()
	return func() {
		cancel()
		if err := <-served; err != nil {
			a.Error(err)
		}
	}
}

func TestAForeignPageCannotOpenASocket(t *testing.T) {
	a := serve(t, nil)
	defer a.behindServer()()
	for _, c := range []struct {
		header http.Header
		status int
	}{
		{http.Header{"Origin": {strings.TrimSuffix(a.url, "/graphql")}}, http.StatusSwitchingProtocols},
		{http.Header{"Origin": {"http://other.example"}}, http.StatusForbidden},
		{http.Header{"Origin": {"http://other.example"}, "Host": {"other.example"}}, http.StatusForbidden},
	} {
		conn, response, err := websocket.DefaultDialer.DialContext(t.Context(), "ws"+strings.TrimPrefix(a.url, "http"), c.header)
		if response == nil {
			t.Fatal(err)
		}
		if response.Body.Close(); err == nil {
			conn.Close()
		}
		if response.StatusCode != c.status {
			t.Errorf("%v: want status %d, got %d", c.header, c.status, response.StatusCode)
		}
	}
	a.refused(a.send(http.MethodPost, "", `{"query": "{ __typename }"}`, "Origin", "http://other.example"), "SECURITY_VIOLATION", "other.example")
}

func TestShutdownEndsOpenSubscriptions(t *testing.T) {
	joined := make(chan struct{}, 2)
	a := serve(t, nil, func(_ *storage.Store, services *resolvers.Services) { services.Assistant = stalled{joined: joined} })
	stop := a.behindServer()
	subscription := vars{"query": `subscription { runEvents(runId: "1") { __typename } }`}

	subscribed, silent := a.dial(), a.connect("graphql-transport-ws")
	subscribed.write(vars{"id": "1", "type": "subscribe", "payload": subscription})
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, a.url, strings.NewReader(a.encode(subscription)))
	if err != nil {
		t.Fatal(err)
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}}
	stream, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()
	<-joined
	<-joined

	stop()
	// A connection that was cut off at the end of the grace period would give an error in place of each goodbye.
	if _, err := io.ReadAll(stream.Body); err != nil {
		t.Errorf("the event stream ended with %v", err)
	}
	for _, s := range []*socket{subscribed, silent} {
		if _, _, err := s.conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseGoingAway, websocket.CloseNormalClosure) {
			t.Errorf("a socket ended with %v", err)
		}
	}
}
