package mcp

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	front "floatchat/internal/server"
	"floatchat/internal/tool"
)

// socketPatience is how long a client may take to take a message.
const socketPatience = 15 * time.Second

// Handler serves Streamable HTTP, and WebSocket to a request that upgrades. What follows the route names the groups.
// boxFor gives the tools as a request's sender may use them.
func Handler(boxFor func(*http.Request) Toolbox, version string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		choice, err := tool.Choose(strings.Trim(strings.TrimPrefix(r.URL.Path, front.MCPRoute), "/"))
		if err != nil {
			front.Fail(w, err)
			return
		}
		s := newServer(boxFor(r), choice, version)
		if websocket.IsWebSocketUpgrade(r) {
			serveSocket(s, w, r)
			return
		}
		sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s }, &sdk.StreamableHTTPOptions{
			Stateless: true, JSONResponse: true, PropagateRequestCancellation: true, MaxRequestBodyBytes: maxMessageBytes,
			DisableLocalhostProtection: true, // Package server checks the host and the origin of every route.
		}).ServeHTTP(w, r)
	})
}

func serveSocket(s *sdk.Server, w http.ResponseWriter, r *http.Request) {
	conn, err := (&websocket.Upgrader{Subprotocols: []string{"mcp"}}).Upgrade(w, r, nil)
	if err != nil {
		return // The upgrader has replied.
	}
	defer conn.Close()
	conn.SetReadLimit(maxMessageBytes)
	_ = s.Run(r.Context(), &socket{conn: conn}) // It ends with the client's leaving.
}

// socket carries one JSON-RPC message in each frame. It is its own transport.
type socket struct {
	conn    *websocket.Conn
	writing sync.Mutex
}

func (s *socket) Connect(context.Context) (sdk.Connection, error) { return s, nil }

func (s *socket) Read(context.Context) (jsonrpc.Message, error) {
	_, frame, err := s.conn.ReadMessage()
	if err != nil {
		return nil, err
	}
	message, err := jsonrpc.DecodeMessage(frame)
	if err != nil {
		reason := websocket.FormatCloseMessage(websocket.CloseInvalidFramePayloadData, "INVALID_INPUT: a frame holds one JSON-RPC message.")
		_ = s.conn.WriteControl(websocket.CloseMessage, reason, time.Now().Add(time.Second))
	}
	return message, err
}

func (s *socket) Write(_ context.Context, message jsonrpc.Message) error {
	frame, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.conn.SetWriteDeadline(time.Now().Add(socketPatience)); err != nil {
		return err
	}
	return s.conn.WriteMessage(websocket.TextMessage, frame)
}

func (s *socket) Close() error { return s.conn.Close() }

func (*socket) SessionID() string { return "" }
