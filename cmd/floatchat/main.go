// Command floatchat answers questions about the ocean from Argo float data.
package main

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"floatchat/frontend"
	"floatchat/graph"
	"floatchat/internal/assistant"
	"floatchat/internal/browse"
	"floatchat/internal/cli"
	"floatchat/internal/control"
	"floatchat/internal/gazetteer"
	"floatchat/internal/host"
	"floatchat/internal/intent"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/operator"
	"floatchat/internal/query"
	"floatchat/internal/starters"
	"floatchat/resolvers"
	"floatchat/storage"
)

// version is set by make.
var version = "dev"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)   // A second signal ends the process at once.
	signal.Ignore(syscall.SIGPIPE) // A closed pipe must not kill a process that is working for others.
	program := cli.Program{
		Version: version, Open: open, App: frontend.App(),
		Getenv: os.Getenv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}
	os.Exit(program.Run(ctx, os.Args[1:]))
}

func open(ctx context.Context, dir string, getenv func(string) string, log *slog.Logger) (host.Backend, error) {
	places, err := gazetteer.Load(dir)
	if err != nil {
		return nil, err
	}
	config, err := llm.FromEnv(getenv)
	if err != nil {
		return nil, err
	}
	models, err := llm.New(config)
	if err != nil {
		return nil, err
	}
	store, err := storage.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	answers := assistant.New(assistant.Parts{Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: places, Log: log})
	api := func() http.Handler {
		browser := browse.New(store, func(ctx context.Context, snapshot query.Snapshot, in intent.Intent) (query.Selection, error) {
			return operator.Select(ctx, snapshot, places, in)
		})
		return graph.NewHandler(resolvers.New(resolvers.Services{
			Assistant: answers, History: answers, Models: models, Browser: browser, Starters: starters.New(store, answers), Places: places, Version: version,
		}), log)
	}
	return control.NewBackend(store, answers, api, log), nil
}
