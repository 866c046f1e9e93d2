// Package assistant runs a question from its words to its Answer, and publishes each step as an event.
package assistant

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"floatchat/internal/answer"
	"floatchat/internal/cache"
	"floatchat/internal/conversation"
	"floatchat/internal/embedding"
	"floatchat/internal/fault"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/knowledge"
	"floatchat/internal/language"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/odb"
	"floatchat/internal/operator"
	"floatchat/internal/plan"
	"floatchat/internal/quota"
	"floatchat/internal/telemetry"
	"floatchat/internal/trait"
	"floatchat/internal/user"
)

const (
	// RunLifetime is how long a finished run can be replayed.
	RunLifetime = 10 * time.Minute
	// KeptRuns bounds how many can be.
	KeptRuns = 256
	// saveInterval is how often what the planner has learnt is written to the store.
	saveInterval = time.Minute
)

// Parts is what an Assistant draws on. All but Planning and Shared are needed.
type Parts struct {
	Data          plan.Data
	Conversations conversation.Store
	Memory        *memory.Memory
	Models        *llm.Models
	Places        *gazetteer.Gazetteer
	// Index, Embeddings, Knowledge and Bank may be nil.
	Index      Index
	Embeddings *embedding.Holder
	Knowledge  *knowledge.Base
	Bank       *odb.Client
	// Plugins may be nil.
	Plugins  Proposer
	Log      *slog.Logger
	Planning plan.Options
	Shared
}

// Shared is what an Assistant has in common with other replicas. Its zero value is nothing.
type Shared struct {
	Relay   Relay
	Results cache.Remote
	// Maker names the build, and any setting that can change a result.
	Maker string
}

// Assistant answers questions. It is safe for concurrent use.
type Assistant struct {
	Parts
	parser func() *language.Parser
	engine *plan.Engine
	traits trait.Reader

	stop    context.CancelFunc
	stopped context.Context
	// running counts all that Close waits for.
	running sync.WaitGroup
	// active counts the runs under way, and live the Intents that are followed.
	active, live quota.Quota

	mu       sync.Mutex
	draining bool
	// runs holds those that were started, and so can be followed.
	runs     map[string]*Run
	finished []*Run // oldest first
}

// New returns an assistant, which must be closed before its store is.
func New(parts Parts) *Assistant {
	a := &Assistant{Parts: parts, runs: map[string]*Run{}}
	a.active = quota.Quota{What: "questions are being answered", Most: MaxActiveRuns, Each: MaxActiveRunsEach}
	a.live = quota.Quota{What: "live answers are being followed", Most: MaxLiveAnswers, Each: MaxLiveAnswersEach}
	a.parser = sync.OnceValue(func() *language.Parser { return language.New(parts.Places) })
	a.traits.Models = parts.Embeddings
	a.engine = &plan.Engine{Data: parts.Data, Places: parts.Places, Bank: parts.Bank, Costs: plan.NewCosts(parts.Memory), Options: parts.Planning}
	if !parts.Planning.NoCache {
		a.engine.Cache = cache.New(parts.Data.Journal(), cache.DefaultBytes, nil)
		if parts.Results != nil {
			a.engine.ShareCache(parts.Results, parts.Maker, parts.Log)
		}
	}
	a.stopped, a.stop = context.WithCancel(context.Background())
	a.running.Go(a.keepHouse)
	return a
}

func (a *Assistant) keepHouse() {
	ticks := time.Tick(saveInterval)
	for a.stopped.Err() == nil {
		select {
		case <-ticks:
			a.expire(time.Now())
			a.saveCosts()
		case <-a.stopped.Done():
		}
	}
}

func (a *Assistant) saveCosts() {
	if err := a.engine.Costs.Save(context.Background()); err != nil {
		a.Log.Warn("the planner's costs were not saved", "error", err)
	}
}

// Close stops the runs that are under way, and waits for them.
func (a *Assistant) Close() {
	a.mu.Lock()
	a.stop()
	a.mu.Unlock()
	a.running.Wait()
	a.saveCosts()
	a.engine.Cache.Close()
}

// Cache returns that of results, or nil when it is off.
func (a *Assistant) Cache() *cache.Cache { return a.engine.Cache }

// Understands reports whether the grammar reads every word of a text.
func (a *Assistant) Understands(text string) bool { return a.parser().Understands(text) }

func (a *Assistant) print(in intent.Intent) string { return a.parser().Print(in) }

// later has a run's lesson written without the run waiting for it.
func (w *work) later(ctx context.Context, write func(context.Context) error) {
	if user.Of(ctx).IsAnonymous() {
		return
	}
	w.running.Go(func() {
		if err := write(context.WithoutCancel(ctx)); err != nil {
			w.Log.WarnContext(ctx, "a lesson was not saved", "error", err)
		}
	})
}

// within returns a context that also ends when the assistant is closed.
func (a *Assistant) within(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	release := context.AfterFunc(a.stopped, cancel)
	return ctx, func() { release(); cancel() }
}

// Start begins a run, which outlives ctx, and refines unless it is told not to. It refuses a request with INVALID_INPUT or RATE_LIMIT_EXCEEDED.
func (a *Assistant) Start(ctx context.Context, request Request) (*Run, error) {
	request.Refine = cmp.Or(request.Refine, new(true))
	w, err := a.admit(ctx, request, tap{})
	if err != nil {
		return nil, err
	}
	run := w.run
	own, release := a.within(context.WithoutCancel(ctx))
	own, cancel := context.WithCancelCause(own)
	run.cancel, run.followed = cancel, true
	a.mu.Lock()
	a.runs[run.ID] = run
	a.mu.Unlock()
	if a.Relay != nil {
		a.share(ctx, run)
	}
	go func() {
		defer release()
		_, _ = w.perform(own) // The outcome is the run's last event.
	}()
	return run, nil
}

// Answer runs a request within ctx, and returns its answer. Unless it is told otherwise, it refines only a question in words.
// A sink, if given, receives every row of the table, and there are then no charts, refinements or default deadline.
func (a *Assistant) Answer(ctx context.Context, request Request, sink operator.Sink) (*answer.Answer, error) {
	return a.answer(ctx, request, tap{sink: sink})
}

// Visitor reads the data behind an answer, while the snapshot that gave it is still open.
type Visitor func(ctx context.Context, env *operator.Env, out *operator.Output, a *answer.Answer) error

// Behind is Answer as with a sink. It calls visit if the request gives an Intent to run.
func (a *Assistant) Behind(ctx context.Context, request Request, visit Visitor) (*answer.Answer, error) {
	return a.answer(ctx, request, tap{visit: visit})
}

// tap takes more data from a run than its Answer holds.
type tap struct {
	sink  operator.Sink
	visit Visitor
}

func (a *Assistant) answer(ctx context.Context, request Request, tap tap) (*answer.Answer, error) {
	w, err := a.admit(ctx, request, tap)
	if err != nil {
		return nil, err
	}
	ctx, cancel := a.within(ctx)
	defer cancel()
	return w.perform(ctx)
}

// Run finds one of the user's runs that has not expired, on any replica.
func (a *Assistant) Run(ctx context.Context, id string) (*Run, bool) {
	a.expire(time.Now())
	a.mu.Lock()
	run := a.runs[id]
	a.mu.Unlock()
	if run == nil && a.Relay != nil && uuid.Validate(id) == nil {
		run = a.mirror(ctx, id)
	}
	if run == nil || run.owner != user.Of(ctx).ID {
		return nil, false
	}
	return run, true
}

func (a *Assistant) expire(now time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for len(a.finished) > KeptRuns || len(a.finished) > 0 && now.Sub(a.finished[0].ended) > RunLifetime {
		delete(a.runs, a.finished[0].ID)
		a.finished = slices.Delete(a.finished, 0, 1)
	}
}

// Check refuses a request that is not valid.
func (a *Assistant) Check(request Request) error {
	err := request.validate()
	if err == nil && request.Intent != nil {
		_, err = operator.NameRegions(a.Places, *request.Intent)
	}
	return err
}

// admit checks a request, fixes its clock and counts its run, which must then be performed.
func (a *Assistant) admit(ctx context.Context, request Request, tap tap) (*work, error) {
	if err := cmp.Or(a.Check(request), request.restrict(ctx)); err != nil {
		return nil, err
	}
	request.Now, request.Refine = Clock(ctx, request.Now), cmp.Or(request.Refine, new(request.Question != ""))
	a.mu.Lock()
	defer a.mu.Unlock()
	leave, err := a.enter(ctx, &a.active)
	if err != nil {
		return nil, err
	}
	a.running.Add(1)
	run := &Run{ID: uuid.NewString(), ConversationID: request.ConversationID, Question: request.Question, owner: user.Of(ctx).ID, changed: make(chan struct{})}
	return &work{Assistant: a, run: run, request: request, tap: tap, leave: leave}, nil
}

// perform answers, and publishes the run's last event. Its error is a *fault.Error.
func (w *work) perform(ctx context.Context) (*answer.Answer, error) {
	defer w.running.Done()
	ctx, end := telemetry.Run(ctx, w.run.ID, w.Log)
	result, err := recovering(ctx, w.answer)
	w.endStage(err)
	w.leave()

	w.mu.Lock()
	if w.run.followed {
		w.run.ended, w.finished = time.Now(), append(w.finished, w.run)
	}
	w.mu.Unlock()
	w.expire(time.Now())

	if err == nil {
		end(string(result.Status), nil)
		w.run.publish(&answer.Completed{Answer: result, Turn: w.turn})
		return result, nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	failure := fault.From(err)
	if failure.Stage, failure.RequestID = cmp.Or(failure.Stage, w.stage), w.run.ID; failure.Code == fault.InternalError && ctx.Err() == nil {
		w.Log.ErrorContext(ctx, "run failed", "stage", failure.Stage, "error", err)
	}
	end("", failure)
	w.run.publish(&answer.Failed{Error: failure})
	return nil, failure
}

// recovering turns a panic into an error, so that one question cannot end the process that serves the others.
func recovering[T any](ctx context.Context, do func(context.Context) (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return do(ctx)
}
