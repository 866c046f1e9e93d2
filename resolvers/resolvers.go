// Package resolvers joins the schema's operations to the services that do the work. A resolver converts and delegates.
// The relations between floats, profiles and measurements are methods of the types in package dataloaders.
package resolvers

import (
	"context"
	"time"

	"floatchat/dataloaders"
	"floatchat/graph"
	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/browse"
	"floatchat/internal/gazetteer"
	"floatchat/internal/health"
	"floatchat/internal/intent"
	"floatchat/internal/inventory"
	"floatchat/internal/knowledge"
	"floatchat/internal/llm"
	"floatchat/internal/operator"
	"floatchat/internal/starters"
	"floatchat/internal/work"
)

// Assistant answers questions.
type Assistant interface {
	// Start begins a run, which outlives ctx. It refuses a request with INVALID_INPUT, RATE_LIMIT_EXCEEDED or SECURITY_VIOLATION.
	Start(ctx context.Context, request assistant.Request) (*assistant.Run, error)
	// Run finds a run that has not expired.
	Run(ctx context.Context, id string) (*assistant.Run, bool)
	// Answer runs a request within ctx.
	Answer(ctx context.Context, request assistant.Request, sink operator.Sink) (*answer.Answer, error)
	// Live answers an Intent again whenever its data changes, until ctx ends.
	Live(ctx context.Context, in intent.Intent, now time.Time) (<-chan *answer.LiveUpdate, error)
	// Wording returns a question that means an Intent.
	Wording(in intent.Intent) (string, error)
	// Complete returns whole questions that continue a prefix.
	Complete(prefix string, limit int) ([]string, error)
}

// Services is all that the API draws on.
type Services struct {
	Assistant Assistant
	History   History
	Models    *llm.Models
	Browser   *browse.Browser
	Starters  *starters.Starters
	Places    *gazetteer.Gazetteer
	Inventory *inventory.Inventory
	Work      *work.Service
	Base      *knowledge.Base
	Health    *health.Board
	// Version is FloatChat's own.
	Version string
	// Replicated is set when other processes may be serving the same store.
	Replicated bool
}

// New returns the resolvers to hand to graph.NewHandler.
func New(services Services) graph.ResolverRoot { return root{services} }

type (
	root         struct{ Services }
	query        struct{ Services }
	mutation     struct{ Services }
	subscription struct{ Services }
	turns        struct{ Services }
	status       struct{ Services }
	variableInfo struct{}
	modelInput   struct{}
)

func (r root) Query() graph.QueryResolver { return query(r) }

func (r root) Mutation() graph.MutationResolver { return mutation(r) }

func (r root) Subscription() graph.SubscriptionResolver { return subscription(r) }

func (r root) Conversation() graph.ConversationResolver { return turns(r) }

func (r root) Status() graph.StatusResolver { return status(r) }

func (r root) Job() graph.JobResolver { return jobOutcome(r) }

func (root) ModelInput() graph.ModelInputResolver { return modelInput{} }

func (root) FloatConnection() graph.FloatConnectionResolver { return connection[*dataloaders.Float]{} }

func (root) ProfileConnection() graph.ProfileConnectionResolver {
	return connection[*dataloaders.Profile]{}
}

func (root) MeasurementConnection() graph.MeasurementConnectionResolver {
	return measurementConnection{}
}

func (root) VariableInfo() graph.VariableInfoResolver { return variableInfo{} }
