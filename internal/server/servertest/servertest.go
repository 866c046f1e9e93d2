// Package servertest gives tests the front door of a server on loopback.
package servertest

import (
	"context"
	"log/slog"
	"net/http"

	"floatchat/internal/config"
	"floatchat/internal/server"
	"floatchat/internal/signin"
)

// Handler is server.Handler with no sign-in and no log. Where the options name no handler, nothing is found.
func Handler(options server.Options) http.Handler {
	options.Log = slog.New(slog.DiscardHandler)
	options.Gate = signin.New(config.Access{Mode: config.LocalMode}, nil, func(context.Context) error { return nil }, options.Log)
	for _, handler := range []*http.Handler{&options.API, &options.Files, &options.MCP, &options.Uploads} {
		if *handler == nil {
			*handler = http.NotFoundHandler()
		}
	}
	return server.Handler(options)
}
