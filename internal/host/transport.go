package host

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httputil"

	"floatchat/internal/fault"
	"floatchat/internal/server"
	"floatchat/internal/telemetry"
)

const (
	// attempts bounds how many holders in a row may leave before they reply.
	attempts = 20
	// maxProxiedBytes is above the API's own limit, which thereby stays the one that refuses.
	maxProxiedBytes = 4 << 20
)

// RoundTrip sends a request to the holder, whatever its URL's host. If that holder leaves before it replies,
// the request goes to the next, so its body must be one that GetBody can give again.
func (f *Folder) RoundTrip(request *http.Request) (response *http.Response, err error) {
	// The transport detaches a dial from its request, and one that waits for a holder must not outlive it.
	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) {
		return f.dial(request.Context())
	}}
	for range attempts {
		attempt := request.Clone(request.Context())
		if attempt.URL.Scheme, attempt.URL.Host = "http", "localhost"; request.GetBody != nil {
			if attempt.Body, err = request.GetBody(); err != nil {
				return nil, err
			}
		}
		response, err = transport.RoundTrip(attempt)
		if _, refused := errors.AsType[*fault.Error](err); err == nil || refused || request.Context().Err() != nil {
			return response, err
		}
	}
	return nil, fault.New(fault.ServerUnavailable, "The process that holds the data folder does not reply.").Because(err)
}

// ServeHTTP has the holder answer a request: directly when that is this process, and through the socket otherwise.
func (f *Folder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	unavailable := func(w http.ResponseWriter, _ *http.Request, err error) {
		server.Fail(w, fault.New(fault.ServerUnavailable, "%s", fault.From(err).Message))
	}
	backend, err := f.hold(r.Context())
	if backend != nil {
		backend.ServeHTTP(w, r)
		return
	}
	var body []byte
	if err == nil {
		body, err = io.ReadAll(io.LimitReader(r.Body, maxProxiedBytes))
	}
	if err != nil {
		unavailable(w, r, err)
		return
	}
	proxy := &httputil.ReverseProxy{Transport: f, FlushInterval: -1, ErrorHandler: unavailable, Rewrite: func(p *httputil.ProxyRequest) {
		if p.Out.Body, p.Out.ContentLength, p.Out.TransferEncoding = nil, int64(len(body)), nil; len(body) > 0 {
			p.Out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		}
	}}
	proxy.ModifyResponse = func(reply *http.Response) error {
		reply.Header.Del(telemetry.RequestHeader) // The front door has set it.
		return nil
	}
	proxy.ServeHTTP(w, r)
}
