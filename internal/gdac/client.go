package gdac

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"sync"
	"time"

	"floatchat/internal/argofile"
	"floatchat/internal/retry"
)

// Connections is how many files are fetched from a source at once.
const Connections = 4

// ErrNotFound is the error for a file that the source does not have.
var ErrNotFound = errors.New("the source does not have the file")

// errUnchanged answers a conditional request.
var errUnchanged = errors.New("the file has not changed")

// Manners are how a Client treats a server.
type Manners struct {
	UserAgent string
	Retry     retry.Policy
	// Stall is how long a reply may be silent.
	Stall time.Duration
}

// DefaultManners returns those of a version of FloatChat.
func DefaultManners(version string) Manners {
	return Manners{UserAgent: "FloatChat/" + version + " (Argo sync)", Retry: retry.Default, Stall: time.Minute}
}

// Client fetches from one source. It is safe for concurrent use.
type Client struct {
	Source
	manners Manners
	http    *http.Client

	mu sync.Mutex
	// quietUntil holds back every connection when the server has asked one of them to wait.
	quietUntil time.Time
}

// NewClient returns a client, which must be closed.
func NewClient(source Source, manners Manners) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxConnsPerHost, transport.MaxIdleConnsPerHost = Connections, Connections
	transport.DisableCompression = true // A range counts bytes as they are sent.
	c := &Client{Source: source, manners: manners}
	c.http = &http.Client{Transport: transport, CheckRedirect: c.checkRedirect}
	return c
}

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// version tells one state of a file from the next. For a local file, Tag is made of its size and time.
type version struct{ Tag, Modified string }

// sink receives a file, and is emptied when the file has to start again.
type sink interface {
	io.Writer
	Reset()
}

// File returns a data file by its path under the root. A failure that outlasted its retries is retry.IsTransient.
func (c *Client) File(ctx context.Context, path string) ([]byte, error) {
	var content bytes.Buffer
	_, err := c.fetch(ctx, path, version{}, argofile.MaxBytes, &content)
	return content.Bytes(), err
}

// fetch gives errUnchanged if the file is still the known version.
func (c *Client) fetch(ctx context.Context, path string, known version, limit int64, to sink) (version, error) {
	if c.root == nil {
		return c.copyLocal(path, known, limit, to)
	}
	d := &download{client: c, url: c.Locate(path), known: known, limit: limit, to: to}
	err := c.manners.Retry.Do(ctx, d.attempt)
	return d.version, err
}

func (c *Client) copyLocal(path string, known version, limit int64, to io.Writer) (version, error) {
	root, err := os.OpenRoot(c.Name) // It follows no link out of the folder.
	if err != nil {
		return version{}, localCause(err)
	}
	defer root.Close()
	info, err := root.Stat(path)
	switch {
	case err != nil:
		return version{}, localCause(err)
	case !info.Mode().IsRegular(): // Opening a pipe would wait for ever.
		return version{}, errors.New("it is not a regular file")
	case info.Size() > limit:
		return version{}, tooLarge(limit)
	}
	current := version{Tag: fmt.Sprint(info.Size(), "-", info.ModTime().UnixNano())}
	if current == known {
		return current, errUnchanged
	}
	file, err := root.Open(path)
	if err != nil {
		return version{}, localCause(err)
	}
	defer file.Close()
	_, err = io.Copy(to, io.LimitReader(file, limit))
	return current, err
}

func localCause(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return ErrNotFound
	} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
}
