package control

import (
	"context"
	"errors"
	"mime"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"floatchat/internal/config"
	"floatchat/internal/fault"
	"floatchat/internal/retry"
)

// reconnecting outlasts a server's restart, and still fails soon enough for someone at a prompt.
var reconnecting = retry.Policy{Retries: 3, First: 250 * time.Millisecond}

const connectLimit = 5 * time.Second

// Remote returns a client of another FloatChat, at a URL that the settings have checked. The token may be empty.
func Remote(address, token string) Client {
	root, _ := url.Parse(strings.TrimRight(address, "/") + "/")
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// A kept connection to a server that has restarted would fail a request that may or may not have arrived.
	transport.DialContext, transport.DisableKeepAlives = (&net.Dialer{Timeout: connectLimit}).DialContext, true
	return Client{Transport: remote{address, strings.TrimSpace(token), root, transport}}
}

type remote struct {
	address string
	token   string
	root    *url.URL
	next    http.RoundTripper
}

func (s remote) RoundTrip(r *http.Request) (response *http.Response, err error) {
	if !isPublic(r.URL.Path) {
		return nil, ErrLocalOnly
	}
	err = reconnecting.Do(r.Context(), func(ctx context.Context) (err error) {
		attempt := r.Clone(ctx)
		attempt.URL, attempt.Host = s.root.JoinPath(r.URL.EscapedPath()), ""
		if attempt.URL.RawQuery = r.URL.RawQuery; r.GetBody != nil {
			attempt.Body, _ = r.GetBody() // The bodies are in memory.
		}
		if s.token != "" {
			attempt.Header.Set("Authorization", "Bearer "+s.token)
		}
		response, err = s.next.RoundTrip(attempt) //nolint:bodyclose // The caller does.
		if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" && !failure.Timeout() {
			return retry.Transient(failure.Err)
		}
		return err
	})
	if r.Context().Err() != nil {
		return nil, r.Context().Err()
	} else if err != nil {
		return nil, fault.New(fault.ServerUnavailable, "FloatChat at %s cannot be reached: %v.", s.address, err)
	}
	if response.StatusCode == http.StatusUnauthorized && strings.Contains(response.Header.Get("WWW-Authenticate"), "FloatChat") {
		_ = response.Body.Close()
		return nil, fault.New(fault.InvalidAPIKey, "FloatChat at %s needs a valid API token in %s.", s.address, config.TokenVariable).
			Suggest("Its operator makes one with floatchat tokens create.")
	}
	if mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")); mediaType == "text/html" || response.StatusCode != http.StatusOK && !strings.Contains(mediaType, "json") {
		_ = response.Body.Close()
		return nil, fault.New(fault.ServerUnavailable, "What is at %s does not reply as FloatChat does: it gave %s.", s.address, response.Status)
	}
	return response, nil
}

// ErrLocalOnly refuses, to a client of a server, the work that needs the data folder itself.
var ErrLocalOnly = fault.Invalid("This command needs the data folder itself, so it cannot work through a server: run it there, or without --server.")
