package main

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"sync"

	"floatchat/graph"
	"floatchat/internal/bridge"
	"floatchat/internal/browse"
	"floatchat/internal/config"
	"floatchat/internal/control"
	"floatchat/internal/guard"
	"floatchat/internal/host"
	"floatchat/internal/intent"
	"floatchat/internal/inventory"
	"floatchat/internal/operator"
	"floatchat/internal/plugin"
	"floatchat/internal/query"
	"floatchat/internal/rest"
	"floatchat/internal/retry"
	"floatchat/internal/starters"
	"floatchat/internal/tool"
	"floatchat/internal/toolset"
	"floatchat/resolvers"
	"floatchat/storage"
)

// open returns the ways in to a store's services.
func open(ctx context.Context, settings *config.Config, log *slog.Logger) (host.Backend, error) {
	s, err := openServices(ctx, settings, log)
	if err != nil {
		return nil, err
	}
	dir, store, places, models, embeddings := settings.Get(config.Data), s.store, s.places, s.models, s.embeddings
	documents, box, answers, workers := s.documents, s.box, s.answers, s.workers
	browser := browse.New(store, func(ctx context.Context, snapshot query.Snapshot, in intent.Intent) (query.Selection, error) {
		return operator.Select(ctx, snapshot, places, in)
	})
	holdings := inventory.New(store, places, inventory.Layout{Dir: dir, Store: storage.FileName, Cache: cacheFolder})

	var screen *guard.Guard
	if settings.IsOn(config.Guard) {
		screen = &guard.Guard{Embeddings: embeddings, Models: models, Understood: answers.Understands, Log: log}
	}
	plugins := plugin.New(settings.Plugins(), settings.Getenv, version, retry.Default, log)
	box.Bridge = bridge.New(screen, bridge.Rates{Remote: settings.Count(config.Rate), Local: settings.Count(config.LocalRate)}, log)
	box.Bridge.Ledger = s.ledger
	box.Plugged, box.Own = plugins.Tools, sync.OnceValue(func() []*tool.Tool {
		return toolset.New(toolset.Services{
			Assistant: answers, Browser: browser, Inventory: holdings, Places: places, Knowledge: documents, Embeddings: embeddings,
			Models: models, Guard: screen, Plugins: plugins, Health: s.health, Config: settings, Schema: graph.Schema(), Version: version,
		})
	})
	questions := bridge.Questions{Assistant: answers, Bridge: box.Bridge}

	return control.NewBackend(control.Parts{
		Store: store, Questions: questions, Work: workers, Knowledge: documents, Health: s.health, Log: log,
		API: func() http.Handler {
			return graph.NewHandler(resolvers.New(resolvers.Services{
				Assistant: questions, History: answers, Models: models, Browser: browser, Starters: starters.New(store, answers), Places: places,
				Inventory: holdings, Work: workers, Base: documents, Health: s.health, Version: version, Replicated: settings.Get(config.Database) != "",
			}), graph.Parts{Bridge: box.Bridge, Credentials: store, Queries: s.queries, Log: log})
		},
		Tools:      rest.Handler(box, questions, version),
		Attend:     s.watchFolders(),
		CloseTools: func() { plugins.Close(); box.Calls.Close(); s.close() },
		BackUp:     func(ctx context.Context, w io.Writer) error { return backupOf(dir).Write(ctx, w, store, version) },
	}), nil
}
