package gdac

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"floatchat/internal/retry"
)

const maxRedirects = 5

var (
	errStalled  = errors.New("the server stopped sending")
	errRedirect = errors.New("the server redirects")
)

// download is one file over HTTP. Each attempt carries on from where the last was cut off, if the server allows.
type download struct {
	client *Client
	url    string
	known  version
	limit  int64
	to     sink

	version  version
	received int64
}

func (d *download) attempt(ctx context.Context) error {
	if err := d.client.keepQuiet(ctx); err != nil {
		return err
	}
	watched, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.client.manners.Stall, func() { cancel(errStalled) })
	defer watchdog.Stop()

	err := d.exchange(watched, func() { watchdog.Reset(d.client.manners.Stall) })
	switch {
	case err != nil && ctx.Err() != nil:
		return ctx.Err()
	case err != nil && watched.Err() != nil:
		return retry.Transient(errStalled)
	}
	return err
}

func (d *download) exchange(ctx context.Context, alive func()) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.url, nil)
	if err != nil {
		return err
	}
	d.setHeaders(request.Header)
	response, err := d.client.http.Do(request)
	if err != nil {
		return unreachable(err)
	}
	defer response.Body.Close()
	if err := d.accept(response); err != nil {
		return err
	}
	if d.received+response.ContentLength > d.limit {
		return tooLarge(d.limit)
	}
	received, err := io.Copy(d.to, io.LimitReader(body{response.Body, alive}, d.limit-d.received+1))
	if d.received += received; d.received > d.limit {
		return tooLarge(d.limit)
	}
	return err
}

func (d *download) setHeaders(header http.Header) {
	set := func(name, value string) {
		if value != "" {
			header.Set(name, value)
		}
	}
	set("User-Agent", d.client.manners.UserAgent)
	validator := cmp.Or(d.version.Tag, d.version.Modified)
	if d.received > 0 && validator != "" && !strings.HasPrefix(validator, "W/") {
		set("Range", fmt.Sprintf("bytes=%d-", d.received))
		set("If-Range", validator)
		return
	}
	set("If-None-Match", d.known.Tag)
	set("If-Modified-Since", d.known.Modified)
}

// accept readies the sink for a reply's body, or says why there is none.
func (d *download) accept(response *http.Response) error {
	status := response.StatusCode
	refusal := fmt.Errorf("the server answered %d %s", status, http.StatusText(status))
	switch {
	case status == http.StatusOK:
		d.restart(version{Tag: response.Header.Get("ETag"), Modified: response.Header.Get("Last-Modified")})
		return nil
	case status == http.StatusPartialContent && strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", d.received)):
		return nil
	case status == http.StatusPartialContent, status == http.StatusRequestedRangeNotSatisfiable:
		d.restart(version{})
		return retry.Transient(refusal)
	case status == http.StatusNotModified && d.known != version{}:
		return errUnchanged
	case status == http.StatusNotFound, status == http.StatusGone:
		return ErrNotFound
	case status == http.StatusForbidden: // S3 says so of a missing file, in a bucket that cannot be listed.
		return fmt.Errorf("%w, or will not give it: %w", ErrNotFound, refusal)
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		wait := retry.Asked(response.Header)
		if wait > d.client.manners.Retry.Longest {
			return &BusyError{Wait: wait}
		}
		d.client.quieten(wait)
		return retry.After(wait, refusal)
	}
	return refusal
}

func (d *download) restart(as version) {
	d.to.Reset()
	d.version, d.received = as, 0
}

// BusyError is a server's request to stay away for longer than a sync waits.
type BusyError struct{ Wait time.Duration }

func (e *BusyError) Error() string {
	return fmt.Sprintf("the server is busy, and asks to be left alone for %.0f minutes", e.Wait.Minutes())
}

// body marks a failure to read as transient, which a failure to write is not.
type body struct {
	io.Reader
	alive func()
}

func (b body) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.alive()
	if err != nil && !errors.Is(err, io.EOF) {
		err = retry.Transient(fmt.Errorf("the download was cut off: %w", err))
	}
	return n, err
}

func unreachable(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || errors.Is(err, errRedirect) {
		return err
	}
	return retry.Transient(fmt.Errorf("the server could not be reached: %w", err))
}

func (c *Client) checkRedirect(request *http.Request, via []*http.Request) error {
	switch {
	case !c.holds(request.URL):
		return fmt.Errorf("%w to %.200s, outside the source", errRedirect, request.URL.Redacted())
	case len(via) > maxRedirects:
		return fmt.Errorf("%w more than %d times", errRedirect, maxRedirects)
	}
	return nil
}

func (c *Client) quieten(wait time.Duration) {
	if wait == 0 {
		return
	}
	until := time.Now().Add(c.manners.Retry.Spent(wait))
	c.mu.Lock()
	defer c.mu.Unlock()
	if until.After(c.quietUntil) {
		c.quietUntil = until
	}
}

func (c *Client) keepQuiet(ctx context.Context) error {
	c.mu.Lock()
	wait := time.Until(c.quietUntil)
	c.mu.Unlock()
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
