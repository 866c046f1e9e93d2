package main

import (
	"context"
	"io"
	"log/slog"
	"net/http"

	"floatchat/graph"
	"floatchat/internal/assistant"
	"floatchat/internal/backup"
	"floatchat/internal/browse"
	"floatchat/internal/config"
	"floatchat/internal/control"
	"floatchat/internal/datasync"
	"floatchat/internal/embedding"
	"floatchat/internal/gazetteer"
	"floatchat/internal/host"
	"floatchat/internal/intent"
	"floatchat/internal/inventory"
	"floatchat/internal/jobs"
	"floatchat/internal/knowledge"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/odb"
	"floatchat/internal/operator"
	"floatchat/internal/query"
	"floatchat/internal/starters"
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
	answers := assistant.New(assistant.Parts{
		Data: store, Conversations: store, Memory: memory.New(store), Models: models, Embeddings: embeddings, Knowledge: documents,
		Index: syncer, Bank: bank, Places: places, Log: log,
	})
	workers := work.New(work.Parts{Dir: dir, Store: store, Syncer: syncer, Sources: sources, Answers: answers, Knowledge: documents, Embeddings: embeddings, Log: log})
	api := func() http.Handler {
		browser := browse.New(store, func(ctx context.Context, snapshot query.Snapshot, in intent.Intent) (query.Selection, error) {
			return operator.Select(ctx, snapshot, places, in)
		})
		return graph.NewHandler(resolvers.New(resolvers.Services{
			Assistant: answers, History: answers, Models: models, Browser: browser, Starters: starters.New(store, answers), Places: places,
			Inventory: inventory.New(store, places, inventory.Layout{Dir: dir, Store: storage.FileName, Cache: cacheFolder}),
			Work:      workers, Base: documents, Version: version,
		}), log)
	}
	backUp := func(ctx context.Context, w io.Writer) error { return backupOf(dir).Write(ctx, w, store, version) }
	return control.NewBackend(control.Parts{Store: store, Assistant: answers, Work: workers, Knowledge: documents, API: api, BackUp: backUp, Log: log}), nil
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
