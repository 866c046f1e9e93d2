package mcp

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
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
func Handler(boxFor func(*http.Request) MeteredToolbox, version string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		choice, err := tool.Choose(strings.Trim(strings.TrimPrefix(r.URL.Path, front.MCPRoute), "/"))
		box := boxFor(r)
		if err == nil {
			err = box.Count(r.Context())
		}
		if err != nil {
			front.Fail(w, err)
			return
		}
		s := newServer(box, choice, version)
		s.AddReceivingMiddleware(countingAfterTheFirst(box))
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

// MeteredToolbox is one whose calls are counted by its user, and not by itself.
type MeteredToolbox interface {
	Toolbox
	// Count counts one request, or gives RATE_LIMIT_EXCEEDED.
	Count(ctx context.Context) error
}

// countingAfterTheFirst counts the further requests of a batch or a socket.
func countingAfterTheFirst(box MeteredToolbox) sdk.Middleware {
	var further atomic.Bool
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if strings.HasPrefix(method, "notifications/") || !further.Swap(true) {
				return next(ctx, method, request)
			}
			err := box.Count(ctx)
			if _, isCall := request.(*sdk.CallToolRequest); err != nil && isCall {
				return resultOf(tool.Failed(err)), nil
			} else if err != nil {
				return nil, err
			}
			return next(ctx, method, request)
		}
	}
}

func serveSocket(s *sdk.Server, w http.ResponseWriter, r *http.Request) {
	anyOrigin := func(*http.Request) bool { return true } // Package server has checked it.
	conn, err := (&websocket.Upgrader{Subprotocols: []string{"mcp"}, CheckOrigin: anyOrigin}).Upgrade(w, r, nil)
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
