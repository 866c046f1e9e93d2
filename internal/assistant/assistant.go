// Package assistant runs a question from its words to its Answer, and publishes each step as an event.
package assistant

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/google/uuid"

	"floatchat/internal/answer"
	"floatchat/internal/conversation"
	"floatchat/internal/fault"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/language"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

const (
	// MaxActiveRuns may be under way at once. More are refused.
	MaxActiveRuns = 256
	// KeptRuns is how many finished runs can still be replayed.
	KeptRuns = 256
	// localUser owns everything, as there is no sign-in.
	localUser = "local"
)

// Data gives views of the profiles.
type Data interface {
	Snapshot(ctx context.Context) (query.View, error)
}

// Parts is what an Assistant draws on. All are needed.
type Parts struct {
	Data          Data
	Conversations conversation.Store
	Memory        *memory.Memory
	Models        *llm.Models
	Places        *gazetteer.Gazetteer
	Log           *slog.Logger
}

// Assistant answers questions. It is safe for concurrent use.
type Assistant struct {
	Parts
	parser func() *language.Parser

	stop    context.CancelFunc
	stopped context.Context
	running sync.WaitGroup

	mu       sync.Mutex
	runs     map[string]*Run
	finished []string // oldest first
}

// New returns an assistant, which must be closed before its store is.
func New(parts Parts) *Assistant {
	a := &Assistant{Parts: parts, runs: map[string]*Run{}}
	a.parser = sync.OnceValue(func() *language.Parser { return language.New(parts.Places) })
	a.stopped, a.stop = context.WithCancel(context.Background())
	return a
}

// Close stops the runs that are under way, and waits for them.
func (a *Assistant) Close() {
	a.mu.Lock()
	a.stop()
	a.mu.Unlock()
	a.running.Wait()
}

// Start begins a run, which outlives ctx. It refuses a request with INVALID_INPUT or RATE_LIMIT_EXCEEDED.
func (a *Assistant) Start(ctx context.Context, request Request) (*Run, error) {
	run, err := a.admit(ctx, &request)
	if err == nil {
		go a.perform(a.stopped, run, request, tap{})
	}
	return run, err
}

// Answer runs a request within ctx, and returns its answer. A sink, if given, receives every row of the table.
func (a *Assistant) Answer(ctx context.Context, request Request, sink operator.Sink) (*answer.Answer, error) {
	return a.answer(ctx, request, tap{sink: sink})
}

// Visitor reads the data behind an answer, while the snapshot that gave it is still open.
type Visitor func(ctx context.Context, env *operator.Env, out *operator.Output, a *answer.Answer) error

// Behind is Answer with no charts. It calls visit if the request gives an Intent to run.
func (a *Assistant) Behind(ctx context.Context, request Request, visit Visitor) (*answer.Answer, error) {
	return a.answer(ctx, request, tap{visit: visit})
}

// tap takes more data from a run than its Answer holds.
type tap struct {
	sink  operator.Sink
	visit Visitor
}

func (a *Assistant) answer(ctx context.Context, request Request, tap tap) (*answer.Answer, error) {
	run, err := a.admit(ctx, &request)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(a.stopped, cancel)()
	a.perform(ctx, run, request, tap)
	return run.Wait(context.WithoutCancel(ctx))
}

// Analyze answers an Intent. The zero time means the context's clock.
func (a *Assistant) Analyze(ctx context.Context, in intent.Intent, now time.Time) (*answer.Answer, error) {
	return a.Answer(ctx, Request{Intent: &in, Now: now}, nil)
}

// Run finds a run that has not expired.
func (a *Assistant) Run(id string) (*Run, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	run, found := a.runs[id]
	return run, found
}

// admit checks a request, fixes its clock and registers its run, which must then be performed.
func (a *Assistant) admit(ctx context.Context, request *Request) (*Run, error) {
	if err := request.validate(); err != nil {
		return nil, err
	}
	if request.Now = clock(ctx, request.Now); request.Intent != nil {
		if _, err := operator.NameRegions(a.Places, *request.Intent); err != nil {
			return nil, err
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped.Err() != nil {
		return nil, fault.New(fault.ServerUnavailable, "FloatChat is shutting down.")
	}
	if len(a.runs)-len(a.finished) >= MaxActiveRuns {
		return nil, fault.New(fault.RateLimitExceeded, "%d questions are being answered already. Try again in a moment.", MaxActiveRuns)
	}
	run := &Run{ID: uuid.NewString(), ConversationID: request.ConversationID, Question: request.Question, changed: make(chan struct{})}
	a.runs[run.ID] = run
	a.running.Add(1)
	return run, nil
}

func (a *Assistant) perform(ctx context.Context, run *Run, request Request, tap tap) {
	defer a.running.Done()
	work := &work{Assistant: a, run: run, request: request, tap: tap, stage: fault.StageInterpret}
	result, err := recovering(ctx, work.answer)

	a.mu.Lock()
	if a.finished = append(a.finished, run.ID); len(a.finished) > KeptRuns {
		delete(a.runs, a.finished[0])
		a.finished = a.finished[1:]
	}
	a.mu.Unlock()

	if err == nil {
		run.publish(&answer.Completed{Answer: result})
		return
	}
	failure := fault.From(err)
	if failure.Stage, failure.RequestID = cmp.Or(failure.Stage, work.stage), run.ID; failure.Code == fault.InternalError && ctx.Err() == nil {
		a.Log.Error("run failed", "run", run.ID, "stage", failure.Stage, "error", err)
	}
	run.publish(&answer.Failed{Error: failure})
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
