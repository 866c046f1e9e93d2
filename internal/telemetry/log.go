package telemetry

import (
	"context"
	"log/slog"
	"slices"

	"go.opentelemetry.io/otel/trace"
)

// Traffic is the level of the line for each request and each run, which a person at a terminal does not want.
const Traffic = slog.LevelDebug

// Logger returns one that adds requestId, runId, traceId and spanId from a line's context, unless the line gives its own.
func Logger(next slog.Handler) *slog.Logger { return slog.New(identifying{next}) }

type identifying struct{ slog.Handler }

func (h identifying) Handle(ctx context.Context, line slog.Record) error {
	ids := []slog.Attr{slog.String("requestId", idIn(ctx, requestKey{})), slog.String("runId", idIn(ctx, runKey{}))}
	if span := trace.SpanContextFromContext(ctx); span.IsValid() {
		ids = append(ids, slog.String("traceId", span.TraceID().String()), slog.String("spanId", span.SpanID().String()))
	}
	ids = slices.DeleteFunc(ids, func(id slog.Attr) bool { return id.Value.String() == "" })
	for own := range line.Attrs {
		ids = slices.DeleteFunc(ids, func(id slog.Attr) bool { return id.Key == own.Key })
	}
	line = line.Clone()
	line.AddAttrs(ids...)
	return h.Handler.Handle(ctx, line)
}

func (h identifying) WithAttrs(attrs []slog.Attr) slog.Handler {
	return identifying{h.Handler.WithAttrs(attrs)}
}

func (h identifying) WithGroup(name string) slog.Handler {
	return identifying{h.Handler.WithGroup(name)}
}
