package cli

import (
	"context"
	"errors"
	"time"

	"floatchat/internal/config"
	"floatchat/internal/control"
	"floatchat/internal/host"
)

// handOverTime is how long an interrupted command still serves the others before it leaves.
const handOverTime = 5 * time.Second

// withClient gives use a client of the server, if one is named, and else of the data folder.
func (s *invocation) withClient(ctx context.Context, use func(control.Client) error) error {
	switch {
	case s.client != nil:
		return use(*s.client)
	case s.server != "":
		return use(s.remote(s.server))
	}
	return s.withFolder(ctx, func(_ *host.Folder, client control.Client) error { return use(client) })
}

func (s *invocation) remote(address string) control.Client {
	return control.Remote(address, s.Getenv(config.TokenVariable))
}

// withFolder joins the data folder for as long as use runs.
func (s *invocation) withFolder(ctx context.Context, use func(*host.Folder, control.Client) error) error {
	join := host.Join
	if s.config.Get(config.Database) != "" {
		join = host.JoinApart
	}
	folder, err := join(s.dir, func(ctx context.Context) (host.Backend, error) { return s.Open(ctx, s.config, s.log()) })
	if err != nil {
		return err
	}
	err = use(folder, control.Client{Transport: folder})
	leaving, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(handOverTime, cancel) })()
	return errors.Join(err, folder.Close(leaving))
}

// needFolder refuses a command that has no meaning for a server.
func (s *invocation) needFolder() error {
	if s.server != "" {
		return control.ErrLocalOnly
	}
	return nil
}
