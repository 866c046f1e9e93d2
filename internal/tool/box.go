package tool

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"floatchat/internal/access"
	"floatchat/internal/bridge"
	"floatchat/internal/fault"
	"floatchat/internal/telemetry"
)

// maxResultBytes leaves room for what comes with a page.
const maxResultBytes = 64_000

// Box holds the tools. It is safe for concurrent use.
type Box struct {
	// Own and Plugged give FloatChat's tools and its plugins'. They are asked only when needed.
	Own     func() []*Tool
	Plugged func(context.Context) []*Tool
	Bridge  *bridge.Bridge
	Calls   *Calls
	Log     *slog.Logger
}

// List returns the definitions of those of the chosen groups' tools that the user may call.
func (b *Box) List(ctx context.Context, choice Choice) []Definition {
	tools, definitions := b.Own(), []Definition{}
	if choice.Has(Plugins) && access.May(ctx, access.ReadingPlugins) {
		tools = slices.Concat(tools, b.Plugged(ctx))
	}
	for _, t := range tools {
		if choice.Has(t.Group) && access.May(ctx, t.rule()) && !slices.ContainsFunc(definitions, func(d Definition) bool { return d.Name == t.Name }) {
			definitions = append(definitions, t.Definition)
		}
	}
	return definitions
}

// rule names the tool for access.Check.
func (t *Tool) rule() string {
	switch {
	case t.Group != Plugins:
		return access.Tool(t.Name)
	case t.ReadOnly:
		return access.ReadingPlugins
	}
	return access.ChangingPlugins
}

// Find returns a tool that the user may call, or DATA_NOT_FOUND if there is none of its name. One of FloatChat's own never waits for a plugin, nor is hidden by one.
func (b *Box) Find(ctx context.Context, name string) (*Tool, error) {
	for _, source := range []func() []*Tool{b.Own, func() []*Tool { return b.Plugged(ctx) }} {
		tools := source()
		if i := slices.IndexFunc(tools, func(t *Tool) bool { return t.Name == name }); i >= 0 {
			return tools[i], access.Check(ctx, tools[i].rule())
		} else if !access.May(ctx, access.ReadingPlugins) {
			break
		}
	}
	return nil, fault.New(fault.DataNotFound, "There is no tool %.80q.", name).Suggest("floatchat tool list")
}

// Call runs a tool, if the bridge admits the call.
func (b *Box) Call(ctx context.Context, name string, arguments json.RawMessage) Result {
	start := time.Now()
	data, err := b.call(ctx, name, arguments)
	result := Result{Success: true, Data: data}
	if err != nil {
		result = Failed(err)
		logged := result.Error.RequestID != ""
		result.Error.Stage, result.Error.RequestID = cmp.Or(result.Error.Stage, fault.StageExecute), cmp.Or(result.Error.RequestID, telemetry.RequestID(ctx))
		if cause := result.Error.Unwrap(); cause != nil && !logged && ctx.Err() == nil {
			b.Log.ErrorContext(ctx, "tool failed", "requestId", result.Error.RequestID, "tool", name, "error", cause)
		}
	}
	result.ExecutionTimeMs = float64(time.Since(start).Microseconds()) / 1000
	return result
}

func (b *Box) call(ctx context.Context, name string, encoded json.RawMessage) (data json.RawMessage, err error) {
	defer func() { // One call must not end the process that serves the others.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	t, err := b.Find(ctx, name)
	if err != nil {
		return nil, err
	}
	arguments, err := t.arguments(encoded)
	if err == nil {
		err = b.Bridge.Admit(ctx, name, texts(arguments)...)
	}
	if err != nil {
		return nil, err
	}
	defer func(start time.Time) { b.Calls.record(name, arguments, time.Since(start), len(data)) }(time.Now())
	encoded, _ = json.Marshal(arguments) // They came from JSON.
	value, err := t.Run(ctx, encoded)
	if err == nil {
		data, err = json.Marshal(value)
	}
	if len(data) > maxResultBytes {
		return nil, fault.Invalid("The result has %d bytes, and the limit is %d.", len(data), maxResultBytes).Suggest("Ask for fewer places, periods or variables at once.")
	}
	return data, err
}
