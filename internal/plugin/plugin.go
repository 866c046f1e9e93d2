package plugin

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"floatchat/internal/config"
	"floatchat/internal/fault"
	"floatchat/internal/retry"
	"floatchat/internal/tool"
)

// The waits for a plugin to start and list its tools, and to finish a call.
const (
	connectLimit = 15 * time.Second
	callLimit    = 30 * time.Second
)

// plugin is one server, which is connected to when it is first needed, and again after it has gone.
type plugin struct {
	config.Plugin
	set     *Set
	circuit *retry.Circuit

	connecting sync.Mutex
	mu         sync.Mutex
	session    *sdk.ClientSession
	// tools outlast the session that listed them, so that a call to a plugin that is down says so.
	tools   []*tool.Tool
	failing bool
}

func (p *plugin) state() (*sdk.ClientSession, []*tool.Tool, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.session, p.tools, p.failing
}

func (p *plugin) connect(ctx context.Context) (*sdk.ClientSession, error) {
	p.connecting.Lock()
	defer p.connecting.Unlock()
	if session, _, _ := p.state(); session != nil {
		return session, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	defer context.AfterFunc(p.set.closed, cancel)()
	if err := p.set.closed.Err(); err != nil {
		return nil, err
	}
	session, err := p.set.client.Connect(ctx, p.transport(), nil)
	if err != nil {
		return nil, err
	}
	tools, err := p.list(ctx, session)
	if err != nil {
		return nil, errors.Join(err, session.Close())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.session, p.tools = session, tools
	go func() {
		_ = session.Wait()
		p.drop(session)
	}()
	return session, nil
}

// drop ends a session, so that the next call starts afresh.
func (p *plugin) drop(session *sdk.ClientSession) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.session == session {
		p.session = nil
		p.set.working.Go(func() { _ = session.Close() }) // Closing a hung program takes seconds.
	}
}

// attempt runs some work through the circuit, and notes how it went.
func (p *plugin) attempt(work func() error) error {
	err := p.circuit.Do(work)
	if errors.Is(err, retry.ErrOpen) || errors.Is(err, context.Canceled) {
		return err
	}
	p.mu.Lock()
	p.failing = err != nil
	p.mu.Unlock()
	if err != nil {
		p.set.log.Warn("a plugin failed", "plugin", p.Name, "error", err)
	}
	return err
}

// call repeats a call that is safe to repeat, and any that was never sent.
func (p *plugin) call(ctx context.Context, params *sdk.CallToolParams, repeatable bool) (result *sdk.CallToolResult, err error) {
	var refusal *jsonrpc.Error
	err = p.set.policy.Do(ctx, func(ctx context.Context) error {
		sent := false
		err := p.attempt(func() error {
			session, err := p.connect(ctx)
			if err != nil {
				return err
			}
			limited, cancel := context.WithTimeout(ctx, p.set.policy.Spent(callLimit))
			defer cancel()
			result, err = session.CallTool(limited, params)
			if sent = true; errors.As(err, &refusal) && refusal.Code == jsonrpc.CodeInvalidParams {
				return nil // The plugin is well, and the call was at fault.
			}
			if refusal = nil; err != nil && ctx.Err() == nil {
				p.drop(session)
			}
			return err
		})
		if err != nil && !p.circuit.IsOpen() && ctx.Err() == nil && (repeatable || !sent) {
			return retry.Transient(err)
		}
		return err
	})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case refusal != nil:
		return nil, fault.Invalid("The plugin %s refused the call: %.500s", p.Name, refusal.Message)
	case err != nil:
		return nil, p.unavailable(repeatable)
	}
	return result, nil
}

func (p *plugin) unavailable(repeatable bool) error {
	text := fmt.Sprintf("The plugin %s failed. FloatChat's log has the cause.", p.Name)
	if p.circuit.IsOpen() {
		text = fmt.Sprintf("The plugin %s has failed %d times in a row, so it is left alone for up to a minute.", p.Name, retry.CircuitFailures)
	} else if !repeatable {
		text += " A call that was sent is not repeated, since it may have taken effect."
	}
	return fault.New(fault.ServerUnavailable, "%s", text)
}
