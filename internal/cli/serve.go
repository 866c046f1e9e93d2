package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"floatchat/internal/control"
	"floatchat/internal/fault"
	"floatchat/internal/host"
	"floatchat/internal/phrase"
	"floatchat/internal/server"
)

func (s *invocation) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web app and the GraphQL API",
		Long: `Serve the web app at /, the GraphQL API at /graphql and GraphiQL at /graphiql, until interrupted.
An answer's files and pictures are under /exports/ and /charts/.

Other commands keep working on the same data folder meanwhile.`,
		Example: `  floatchat serve --demo
  floatchat serve --listen 127.0.0.1:9000`,
		Args: cobra.NoArgs,
	}
	now := addClockFlag(command)
	address := command.Flags().String("listen", "127.0.0.1:8765", "the `host:port` to listen on; port 0 picks a free one")
	demo := command.Flags().Bool("demo", false, "load a simulated fleet into an empty store, or bring it up to today")
	command.RunE = func(command *cobra.Command, _ []string) error {
		ctx := command.Context()
		listener, err := listen(ctx, *address)
		if err != nil {
			return err
		}
		defer listener.Close()
		return s.withFolder(ctx, func(folder *host.Folder, client control.Client) error {
			if err := s.prepare(ctx, client, *demo, cmp.Or(now.Time, time.Now())); err != nil {
				return err
			}
			if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
				fmt.Fprintln(s.Stderr, "Warning: FloatChat has no sign-in. Anyone who can reach this address can use it, and read its conversations.")
			}
			fmt.Fprintf(s.Stdout, "FloatChat is at http://%s\n", listener.Addr())
			return server.Serve(ctx, listener, server.Handler(server.Options{
				API: control.Public(folder, now.Time), Files: control.PublicFiles(folder), App: s.App, Address: *address,
			}))
		})
	}
	return command
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	name, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fault.Invalid("--listen takes a host and a port, as 127.0.0.1:8765, not %q.", address)
	}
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
