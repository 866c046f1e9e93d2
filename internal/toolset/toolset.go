// Package toolset defines FloatChat's own tools. Each turns its arguments into an Intent, or into one call of a service,
// and none has any query logic.
package toolset

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"floatchat/internal/assistant"
	"floatchat/internal/browse"
	"floatchat/internal/config"
	"floatchat/internal/embedding"
	"floatchat/internal/fault"
	"floatchat/internal/gazetteer"
	"floatchat/internal/guard"
	"floatchat/internal/health"
	"floatchat/internal/inventory"
	"floatchat/internal/knowledge"
	"floatchat/internal/llm"
	"floatchat/internal/plugin"
	"floatchat/internal/tool"
)

// Services is all that the tools draw on. Guard is nil when it is off.
type Services struct {
	Assistant  *assistant.Assistant
	Browser    *browse.Browser
	Inventory  *inventory.Inventory
	Places     *gazetteer.Gazetteer
	Knowledge  *knowledge.Base
	Embeddings *embedding.Holder
	Models     *llm.Models
	Guard      *guard.Guard
	Plugins    *plugin.Set
	Health     *health.Board
	Config     *config.Config
	// Schema is the GraphQL one, whose types and descriptions the tools share.
	Schema  *ast.Schema
	Version string
}

type set struct {
	Services
	schemas
}

// New returns every tool, in the order of their groups.
func New(services Services) []*tool.Tool {
	s := set{services, newSchemas(services.Schema)}
	return slices.Concat(s.structured(), s.metadata(), s.analysis(), s.semantic(), s.cache(), s.visualization(), s.knowledge(), s.ocean(), s.system())
}

// about is what is written by hand of a tool. A description has at most 300 characters, the limit of a GPT's action.
type about struct {
	name, title, description string
	// writes is set for a tool that changes something, and reachesOut for one that may use a configured service.
	writes, reachesOut bool
}

// define takes a tool's schemas from the types of its function.
func define[In, Out any](s set, group tool.Group, a about, run func(context.Context, In) (Out, error)) *tool.Tool {
	t, err := tool.New(tool.Definition{
		Name: a.name, Group: group, Title: a.title, Description: a.description,
		Input: inputSchema[In](s.schemas), Output: tool.ResultSchema(outputSchema[Out]()),
		ReadOnly: !a.writes, Idempotent: true, OpenWorld: a.reachesOut,
	}, func(ctx context.Context, arguments json.RawMessage) (any, error) {
		var in In
		if err := json.Unmarshal(arguments, &in); err != nil {
			return nil, fault.Invalid("The arguments of %s are wrong: %.300s", a.name, err)
		}
		return run(ctx, in)
	})
	if err != nil {
		panic(err)
	}
	return t
}
