package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"floatchat/internal/bridge"
	"floatchat/internal/config"
	"floatchat/internal/control"
	"floatchat/internal/fault"
	"floatchat/internal/host"
	"floatchat/internal/mcp"
	"floatchat/internal/phrase"
	"floatchat/internal/server"
	"floatchat/internal/upload"
)

func (s *invocation) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web app, the GraphQL API and the tools",
		Long: `Serve the web app at /, the GraphQL API at /graphql and GraphiQL at /graphiql, until interrupted.
The tools are at /mcp and under /api/, and an answer's files and pictures under /exports/ and /charts/.

It takes up the jobs that were left unfinished. Other commands keep working on the same data folder meanwhile.`,
		Example: `  floatchat serve --demo
  floatchat serve --refresh daily
  floatchat serve --listen 127.0.0.1:9000`,
		Args: cobra.NoArgs,
	}
	now := addClockFlag(command)
	command.Flags().String("listen", "", "the `host:port` to listen on; port 0 picks a free one (default 127.0.0.1:8765)")
	command.Flags().String("refresh", "", "refresh the remembered selections this `often`: hourly, daily, weekly, or as 6h or 2d (default off)")
	demo := command.Flags().Bool("demo", false, "load a simulated fleet into an empty store, or bring it up to today")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := s.needFolder(); err != nil {
			return err
		}
		ctx, address := command.Context(), s.config.Get(config.Listen)
		listener, err := listen(ctx, address)
		if err != nil {
			return err
		}
		defer listener.Close()
		return s.withFolder(ctx, func(folder *host.Folder, client control.Client) error {
			if err := s.prepare(ctx, client, *demo, cmp.Or(now.Time, time.Now())); err != nil {
				return err
			}
			if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
				fmt.Fprintln(s.Stderr, "Warning: FloatChat has no sign-in. Anyone who can reach this address can use it, change its data, and read its conversations.")
			}
			defer s.attend(ctx, client)()
			fmt.Fprintf(s.Stdout, "FloatChat is at http://%s\n", listener.Addr())
			toolsFor := func(r *http.Request) mcp.Toolbox {
				return client.For(control.Visitor{Caller: bridge.FromNetwork(r), Now: now.Time})
			}
			public := control.Public(folder, now.Time)
			return server.Serve(ctx, listener, server.Handler(server.Options{
				API: public, Files: public, MCP: mcp.Handler(toolsFor, s.Version), Uploads: upload.Handler(s.dir, client.Submit),
				App: s.App, Address: address,
			}))
		})
	}
	return command
}

// attend keeps the jobs and the schedule going, in whichever process holds the folder, until stop is called.
func (s *invocation) attend(ctx context.Context, client control.Client) (stop func()) {
	const retryInterval = 10 * time.Second
	ctx, cancel := context.WithCancel(ctx)
	begun := make(chan struct{})
	begin := sync.OnceFunc(func() { close(begun) })
	var attending sync.WaitGroup
	attending.Go(func() {
		for ctx.Err() == nil {
			if err := client.Attend(ctx, s.config.Refresh(), begin); ctx.Err() == nil {
				s.log().Error("jobs cannot run", "error", err)
			}
			begin()
			select {
			case <-ctx.Done():
			case <-time.After(retryInterval):
			}
		}
		begin()
	})
	<-begun
	return func() { cancel(); attending.Wait() }
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	name, port, _ := net.SplitHostPort(address) // The settings have checked it.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(cmp.Or(name, "127.0.0.1"), port))
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fault.New(fault.ServerUnavailable, "FloatChat cannot listen on %s: %v.", address, failure.Err).Suggest("Choose another port with --listen.")
	}
	return listener, err
}

// prepare opens the store, so that a bad one stops the server at once, and says what it holds.
func (s *invocation) prepare(ctx context.Context, client control.Client, demo bool, now time.Time) error {
	if demo {
		fmt.Fprintln(s.Stderr, "Preparing the simulated fleet…")
		result, err := client.Demo(ctx, now)
		if err != nil {
			return err
		}
		if result.RealData {
			fmt.Fprintln(s.Stderr, "This folder holds real data, so no simulated floats were added.")
		}
	}
	var status struct {
		Simulated        bool
		Floats, Profiles int
	}
	if err := client.GraphQL(ctx, "{ result: status { simulated floats profiles } }", nil, &status); err != nil {
		return err
	}
	kind := "Loaded"
	if status.Simulated {
		kind = "Simulated"
	}
	fmt.Fprintf(s.Stderr, "%s: %s from %s, in %s\n", kind, phrase.English.Profiles(status.Profiles), phrase.English.Floats(status.Floats), s.dir)
	return nil
}
