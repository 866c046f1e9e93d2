package query

import (
	"context"
	"slices"
	"sync"

	"floatchat/internal/answer"
)

// Trace gathers what is done under a context. It is safe for concurrent use, and a nil one gathers nothing.
type Trace struct {
	mu         sync.Mutex
	statements []answer.Statement
	reused     bool
}

type traceKey struct{}

// WithTrace returns a context whose work goes into a new Trace.
func WithTrace(ctx context.Context) (context.Context, *Trace) {
	trace := &Trace{}
	return context.WithValue(ctx, traceKey{}, trace), trace
}

// TraceOf returns the context's Trace, or nil.
func TraceOf(ctx context.Context) *Trace {
	trace, _ := ctx.Value(traceKey{}).(*Trace)
	return trace
}

// Ran notes SQL. A statement that repeats the one before it, as each step of a scan does, is noted once.
func (t *Trace) Ran(statements []answer.Statement) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range statements {
		if last := len(t.statements) - 1; last < 0 || t.statements[last].SQL != s.SQL || !slices.Equal(t.statements[last].Parameters, s.Parameters) {
			t.statements = append(t.statements, s)
		}
	}
}

// Reuse notes that values came from earlier work.
func (t *Trace) Reuse() {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.reused = true
	}
}

// Done returns what was noted.
func (t *Trace) Done() (statements []answer.Statement, reused bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.statements, t.reused
}
