// Package plugin makes tools of other MCP servers' tools. One that fails holds up nothing else.
package plugin

import (
	"context"
	"log/slog"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"floatchat/internal/config"
	"floatchat/internal/retry"
	"floatchat/internal/tool"
)

// Set is the configured plugins. It starts none until their tools are asked for, and is safe for concurrent use.
type Set struct {
	plugins []*plugin
	client  *sdk.Client
	policy  retry.Policy
	getenv  func(string) string
	log     *slog.Logger

	// tried is closed once each plugin has been tried.
	tried    chan struct{}
	first    sync.Once
	reviving sync.Mutex
	closed   context.Context
	close    context.CancelFunc
	working  sync.WaitGroup
}

// New returns a set, which must be closed.
func New(configured []config.Plugin, getenv func(string) string, version string, policy retry.Policy, log *slog.Logger) *Set {
	s := &Set{policy: policy, getenv: getenv, log: log, tried: make(chan struct{})}
	s.client = sdk.NewClient(&sdk.Implementation{Name: "floatchat", Version: version}, nil)
	s.closed, s.close = context.WithCancel(context.Background())
	for _, c := range configured {
		s.plugins = append(s.plugins, &plugin{Plugin: c, set: s, circuit: policy.NewCircuit()})
	}
	return s
}

// Tools returns those that are known. Only the first try at connecting is waited for: later ones run behind.
func (s *Set) Tools(ctx context.Context) (all []*tool.Tool) {
	if len(s.plugins) == 0 {
		return nil
	}
	if s.reviving.TryLock() {
		s.working.Go(func() {
			defer s.reviving.Unlock()
			s.revive()
			s.first.Do(func() { close(s.tried) })
		})
	}
	select {
	case <-s.tried:
	case <-ctx.Done():
	}
	for _, p := range s.plugins {
		_, tools, _ := p.state()
		all = append(all, tools...)
	}
	return all
}

// revive connects to the plugins that have never listed their tools. A call does so for the others.
func (s *Set) revive() {
	var all sync.WaitGroup
	for _, p := range s.plugins {
		if session, tools, _ := p.state(); session == nil && tools == nil {
			all.Go(func() {
				_ = p.attempt(func() error { // It logs the failure.
					_, err := p.connect(s.closed)
					return err
				})
			})
		}
	}
	all.Wait()
}

// Status is how a plugin stands.
type Status struct {
	Name  string
	Tools int
	// Failing is set when its last attempt failed, and Resting while its circuit is open.
	Failing, Resting bool
}

// Statuses tries the plugins that have not been tried.
func (s *Set) Statuses(ctx context.Context) (all []Status) {
	s.Tools(ctx)
	for _, p := range s.plugins {
		_, tools, failing := p.state()
		all = append(all, Status{Name: p.Name, Tools: len(tools), Failing: failing, Resting: p.circuit.IsOpen()})
	}
	return all
}

// Close ends the sessions, and with them the plugins' programs.
func (s *Set) Close() {
	s.close()
	for _, p := range s.plugins {
		p.connecting.Lock()
		if session, _, _ := p.state(); session != nil {
			p.drop(session)
		}
		p.connecting.Unlock()
	}
	s.working.Wait()
}
