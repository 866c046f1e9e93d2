package graph_test

import (
	"log/slog"
	"testing"

	"floatchat/resolvers"
	"floatchat/storage"
)

func newAssistant(*testing.T, *storage.Store, *slog.Logger) resolvers.Assistant { return nil }
