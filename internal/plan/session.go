package plan

import (
	"cmp"
	"context"
	"errors"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/cache"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/journal"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

// Data gives views of the profiles, and tells what changes them.
type Data interface {
	Snapshot(ctx context.Context) (query.View, error)
	Journal() *journal.Journal
}

// Options turn parts of the planner off, to show that they change no answer. The zero value has all on.
type Options struct {
	NoRules, NoCache bool
	// Strategy is used wherever it is exact, whatever it costs.
	Strategy answer.Strategy
}

// Engine plans and runs Intents. It is safe for concurrent use.
type Engine struct {
	Data   Data
	Places *gazetteer.Gazetteer
	// Cache may be nil.
	Cache   *cache.Cache
	Costs   *Costs
	Options Options

	statistics keptStatistics
}

// Session runs plans, one at a time, on one snapshot. It must be closed.
type Session struct {
	*Engine
	Env  *operator.Env
	view query.View
	// release gives up the claim on the result of the last plan.
	release func()
}

// Open returns a session whose relative words go by a clock.
func (e *Engine) Open(ctx context.Context, now time.Time) (*Session, error) {
	view, err := e.Data.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	s := &Session{Engine: e, view: view, release: func() {}, Env: &operator.Env{Data: view, Gazetteer: e.Places, Now: now}}
	s.Env.Memo = &memo{Session: s}
	if s.Env.Simulated, err = view.Simulated(ctx); err != nil {
		return nil, errors.Join(err, view.Close())
	}
	return s, nil
}

// Close releases the snapshot.
func (s *Session) Close() error {
	s.release()
	return s.view.Close()
}

// Version returns that of the session's snapshot.
func (s *Session) Version() journal.Version { return s.view.Version() }

// Wants is what a plan is for.
type Wants struct {
	Charts bool
	// Survey adds what the refiner scores a result from.
	Survey bool
	// Whole has every step run, once and on all the data, as a Sink needs.
	Whole bool
	// Explain is set when the plan will not be run.
	Explain bool
	// Deadline is how long the plan may take, or zero.
	Deadline time.Duration
}

// Plan returns the cheapest exact plan for a resolved Intent.
// While the same result is being computed for someone else, Plan waits for it, for up to half of the deadline.
func (s *Session) Plan(ctx context.Context, in intent.Intent, wants Wants) (*Plan, error) {
	stats, err := s.statistics.get(ctx, s.view, s.Data.Journal())
	if err = cmp.Or(err, s.Costs.load(ctx)); err != nil {
		return nil, err
	}
	var lookup *answer.Step
	if in.Recent {
		if in, lookup, err = s.lookUp(ctx, in, stats); err != nil {
			return nil, err
		}
	}
	p := build(in, wants)
	if p.lookup, p.engine = lookup, s.view.Engine(); !s.Options.NoRules {
		p.rewrite(rules)
	}
	p.number()
	if !wants.Whole {
		s.consultCache(ctx, p, !wants.Explain)
	}
	(&estimator{statistics: stats, Plan: p, env: s.Env, costs: s.Costs, flows: map[*Node]flow{}}).choose(s.Options.Strategy)
	if !wants.Whole {
		p.meetDeadline()
	}
	return p, nil
}

// lookUp settles what "recent" means, since the plan's filters depend on it.
func (s *Session) lookUp(ctx context.Context, in intent.Intent, stats *statistics) (intent.Intent, *answer.Step, error) {
	c := cost{"find newest", (&estimator{statistics: stats}).statement(0, 1) * float64(len(in.Branches()))}
	node := &Node{ID: "filter-0", Operator: operator.Recent{Intent: in}, estimate: answer.Estimate{Rows: 1, Milliseconds: rounded(s.Costs.estimate(c))}}
	node.cost = func(float64) cost { return c }
	out, run, err := s.runStep(ctx, s.Env, node, nil)
	if err != nil {
		return in, nil, err
	}
	node.actual = run
	return out.Branches[0].Intent, new((&Plan{}).step(node)), nil
}
