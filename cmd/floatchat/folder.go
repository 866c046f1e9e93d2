package main

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"sync"

	"floatchat/graph"
	"floatchat/internal/assistant"
	"floatchat/internal/backup"
	"floatchat/internal/bridge"
	"floatchat/internal/browse"
	"floatchat/internal/config"
	"floatchat/internal/control"
	"floatchat/internal/datasync"
	"floatchat/internal/embedding"
	"floatchat/internal/gazetteer"
	"floatchat/internal/guard"
	"floatchat/internal/host"
	"floatchat/internal/intent"
	"floatchat/internal/inventory"
	"floatchat/internal/jobs"
	"floatchat/internal/knowledge"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/odb"
	"floatchat/internal/operator"
	"floatchat/internal/plugin"
	"floatchat/internal/query"
	"floatchat/internal/rest"
	"floatchat/internal/retry"
	"floatchat/internal/starters"
	"floatchat/internal/tool"
	"floatchat/internal/toolset"
	"floatchat/internal/work"
	"floatchat/resolvers"
	"floatchat/storage"
)

// cacheFolder is the entry of a data folder for what sync can fetch again.
const cacheFolder = "cache"

func open(ctx context.Context, settings *config.Config, log *slog.Logger) (host.Backend, error) {
	dir := settings.Get(config.Data)
	places, err := gazetteer.Load(dir)
	if err != nil {
		return nil, err
	}
	modelSettings, err := llm.FromEnv(settings.Getenv)
	if err != nil {
		return nil, err
	}
	models, err := llm.New(modelSettings)
	if err != nil {
		return nil, err
	}
	embeddings, err := embedding.New(dir, settings.Getenv)
	if err != nil {
		return nil, err
	}
	bank, err := odb.New(settings.Get(config.OceanDataBank))
	if err != nil {
		return nil, err
	}
	store, err := storage.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	sources := work.Sources{Default: settings.Get(config.SyncSource), Mirrors: settings.Mirrors()}
	syncer := datasync.New(datasync.Config{Store: store, Places: places, Dir: dir, Source: sources.Resolve(sources.Default), Version: version})
	documents := knowledge.New(store, embeddings, log)
	lessons := memory.New(store)
	box := &tool.Box{Calls: &tool.Calls{Memory: lessons, Log: log}, Log: log}
	answers := assistant.New(assistant.Parts{
		Data: store, Conversations: store, Memory: lessons, Models: models, Embeddings: embeddings, Knowledge: documents,
		Index: syncer, Bank: bank, Places: places, Plugins: plugin.Proposer{Box: box, Models: models}, Log: log,
	})
	workers := work.New(work.Parts{Dir: dir, Store: store, Syncer: syncer, Sources: sources, Answers: answers, Knowledge: documents, Embeddings: embeddings, Log: log})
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
	box.Plugged, box.Own = plugins.Tools, sync.OnceValue(func() []*tool.Tool {
		return toolset.New(toolset.Services{
			Assistant: answers, Browser: browser, Inventory: holdings, Places: places, Knowledge: documents, Embeddings: embeddings,
			Models: models, Guard: screen, Plugins: plugins, Config: settings, Schema: graph.Schema(), Version: version,
		})
	})
	questions := bridge.Questions{Assistant: answers, Bridge: box.Bridge}

	return control.NewBackend(control.Parts{
		Store: store, Questions: questions, Work: workers, Knowledge: documents, Log: log,
		API: func() http.Handler {
			return graph.NewHandler(resolvers.New(resolvers.Services{
				Assistant: questions, History: answers, Models: models, Browser: browser, Starters: starters.New(store, answers), Places: places,
				Inventory: holdings, Work: workers, Base: documents, Version: version,
			}), log)
		},
		Tools:      rest.Handler(box, questions, version),
		CloseTools: func() { plugins.Close(); box.Calls.Close() },
		BackUp:     func(ctx context.Context, w io.Writer) error { return backupOf(dir).Write(ctx, w, store, version) },
	}), nil
}

func backupOf(dir string) backup.Folder {
	return backup.Folder{Dir: dir, Database: storage.FileName, Transient: []string{host.FolderName, jobs.FolderName, cacheFolder, embedding.FolderName}}
}

// restore opens the backup's store before it is put in place, which brings an older one up to date and refuses a newer one.
func restore(ctx context.Context, dir, archive string) (backup.Restored, error) {
	return backupOf(dir).Restore(ctx, archive, func(ctx context.Context, unpacked string) error {
		store, err := storage.Open(ctx, unpacked)
		if err != nil {
			return err
		}
		return store.Close()
	})
}
