package main

import (
	"context"
	"errors"
	"log/slog"

	"github.com/99designs/gqlgen/graphql"

	"floatchat/internal/assistant"
	"floatchat/internal/bridge"
	"floatchat/internal/config"
	"floatchat/internal/datasync"
	"floatchat/internal/embedding"
	"floatchat/internal/gazetteer"
	"floatchat/internal/health"
	"floatchat/internal/knowledge"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/odb"
	"floatchat/internal/plan"
	"floatchat/internal/plugin"
	"floatchat/internal/tool"
	"floatchat/internal/work"
	"floatchat/storage"
)

// cacheFolder is the entry of a data folder for what sync can fetch again.
const cacheFolder = "cache"

// services are what a process runs on its store.
type services struct {
	settings   *config.Config
	log        *slog.Logger
	store      *storage.Store
	places     *gazetteer.Gazetteer
	models     *llm.Models
	embeddings *embedding.Holder
	documents  *knowledge.Base
	box        *tool.Box
	answers    *assistant.Assistant
	workers    *work.Service
	health     *health.Board
	// ledger and queries are shared between replicas, and nil without Redis.
	ledger  bridge.Ledger
	queries graphql.Cache[string]
	// close releases what the backend does not own, once it has closed.
	close func()
}

func openServices(ctx context.Context, settings *config.Config, log *slog.Logger) (*services, error) {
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
	board := &health.Board{}
	store, err := openStore(ctx, settings, board, log)
	if err != nil {
		return nil, err
	}
	s := &services{settings: settings, log: log, store: store, places: places, models: models, embeddings: embeddings, health: board, close: func() {}}
	shared, err := s.shareThroughRedis()
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	board.Add("sentence model", embeddings.Probe)
	board.Add("language model", models.Probe)
	sources := work.Sources{Default: settings.Get(config.SyncSource), Mirrors: settings.Mirrors()}
	syncer := datasync.New(datasync.Config{Store: store, Places: places, Dir: dir, Source: sources.Resolve(sources.Default), Version: version})
	lessons := memory.New(store)
	s.documents = knowledge.New(store, embeddings, log)
	s.box = &tool.Box{Calls: &tool.Calls{Memory: lessons, Log: log}, Log: log}
	s.answers = assistant.New(assistant.Parts{
		Data: store, Conversations: store, Memory: lessons, Models: models, Embeddings: embeddings, Knowledge: s.documents,
		Index: syncer, Bank: bank, Places: places, Plugins: plugin.Proposer{Box: s.box, Models: models}, Log: log,
		Shared: shared, Planning: plan.Options{NoCache: !settings.IsOn(config.Cache)},
	})
	s.workers = work.New(work.Parts{
		Dir: dir, Store: store, Cluster: store.Cluster(), Syncer: syncer, Sources: sources, Answers: s.answers, Knowledge: s.documents, Embeddings: embeddings,
		Log: log, Getenv: settings.Getenv,
	})
	return s, nil
}
