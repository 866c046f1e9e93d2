package graph

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/gorilla/websocket"

	"floatchat/internal/fault"
)

const (
	socketProtocol = "graphql-transport-ws"
	// socketPatience is how long a client may take to greet the server, or to take a message.
	socketPatience = 15 * time.Second
	// closePatience is how long a client has to take the reason for which its socket is closed.
	closePatience = time.Second
)

func socketTransport(greet transport.WebsocketInitFunc) transport.Websocket {
	return transport.Websocket{
		Implementation: gorilla{},
		InitFunc:       greet,
		InitTimeout:    socketPatience,
		// Unanswered pongs keep proxies from closing an idle socket, and ask nothing of a client that is busy.
		PongOnlyInterval: 25 * time.Second,
	}
}

// gorilla plugs gorilla/websocket into gqlgen.
type gorilla struct{}

func (gorilla) Accept(w http.ResponseWriter, r *http.Request, options transport.WebsocketAcceptOptions) (transport.WebsocketConn, error) {
	upgrader := websocket.Upgrader{
		Subprotocols: []string{socketProtocol},
		// Package server checks the origin. Behind its proxy, the Host that the browser used is not known here.
		CheckOrigin: func(*http.Request) bool { return true },
		// gqlgen answers a failed upgrade itself.
		Error: func(http.ResponseWriter, *http.Request, int, error) {},
	}
	conn, err := upgrader.Upgrade(w, r, options.ResponseHeader)
	if err != nil {
		return nil, err
	}
	s := socket{conn}
	// gqlgen watches the context only once the client has greeted it, and leaves some sockets open when it gives up.
	context.AfterFunc(r.Context(), func() {
		_ = s.WriteClose(websocket.CloseGoingAway, "")
		s.Close()
	})
	return s, nil
}

// socket hides gorilla's own read limit from gqlgen, since that closes the connection without a reason.
type socket struct{ conn *websocket.Conn }

func (s socket) Close() error { return s.conn.Close() }

func (s socket) Subprotocol() string { return s.conn.Subprotocol() }

func (s socket) NextReader() (int, io.Reader, error) {
	if s.conn.Subprotocol() != socketProtocol {
		return 0, nil, s.refuse(websocket.CloseProtocolError, "Ask for the subprotocol "+socketProtocol+".")
	}
	kind, reader, err := s.conn.NextReader()
	if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseNoStatusReceived) {
		return kind, nil, transport.ErrWebsocketClosed
	}
	if err != nil {
		return kind, nil, err
	}
	message, err := io.ReadAll(io.LimitReader(reader, MaxRequestBytes+1))
	if len(message) > MaxRequestBytes {
		return kind, nil, s.refuse(websocket.CloseMessageTooBig, fmt.Sprintf("The message is larger than the limit of %d bytes.", MaxRequestBytes))
	}
	return kind, bytes.NewReader(message), err
}

// refuse tells the client why its socket is about to close.
func (s socket) refuse(closeCode int, reason string) error {
	err := errors.Join(transport.ErrWebsocketClosed, s.WriteClose(closeCode, string(fault.InvalidInput)+": "+reason))
	// Closing with input unread resets the connection, which could cost the client the reason.
	if s.conn.SetReadDeadline(time.Now().Add(closePatience)) == nil {
		_, _ = io.Copy(io.Discard, s.conn.NetConn())
	}
	return err
}

// WriteJSON closes the connection of a client that has stopped reading, which ends its operations.
func (s socket) WriteJSON(message any) error {
	err := s.conn.SetWriteDeadline(time.Now().Add(socketPatience))
	if err == nil {
		err = s.conn.WriteJSON(message)
	}
	if err != nil {
		s.conn.Close()
	}
	return err
}

func (s socket) WriteClose(closeCode int, reason string) error {
	return s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(closeCode, reason), time.Now().Add(closePatience))
}
