package control

import (
	"context"
	"io"
	"net/http"

	"floatchat/internal/fault"
	"floatchat/internal/server"
)

// startedWriter knows whether it is too late to send an error.
type startedWriter struct {
	io.Writer
	started bool
}

func (w *startedWriter) Write(content []byte) (int, error) {
	w.started = true
	return w.Writer.Write(content)
}

func (b *Backend) backUp(w http.ResponseWriter, r *http.Request) {
	archive := &startedWriter{Writer: w}
	err := b.BackUp(r.Context(), archive)
	if err == nil || r.Context().Err() != nil {
		return
	}
	if cause := fault.From(err).Unwrap(); cause != nil || archive.started {
		b.Log.Error("backup failed", "error", err, "cause", cause)
	}
	if archive.started {
		panic(http.ErrAbortHandler) // It breaks the connection, so that half an archive cannot pass for a whole one.
	}
	server.Fail(w, err)
}

// BackUp writes an archive of the data folder. An error may come after part of it.
func (c Client) BackUp(ctx context.Context, w io.Writer) error {
	return c.Download(ctx, backupRoute, w)
}
