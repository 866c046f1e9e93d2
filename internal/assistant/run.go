package assistant

import (
	"context"
	"iter"
	"sync"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
)

// Run is the answering of one question. It keeps all its events, so a subscriber may join at any time
// and never holds it up. It is safe for concurrent use.
type Run struct {
	ID string
	// ConversationID is empty for a question that stands alone.
	ConversationID string
	Question       string

	owner string
	// followed is set on a run that was started, whose events someone may read. Only those can be cancelled.
	followed bool
	cancel   context.CancelCauseFunc
	ended    time.Time

	mu      sync.Mutex
	events  []answer.Event
	changed chan struct{} // closed, and replaced, with each event
}

func (r *Run) publish(event answer.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*event.Header() = answer.EventHeader{RunID: r.ID, Sequence: len(r.events), At: time.Now().UTC()}
	r.append(event)
}

// add takes an event that another replica published.
func (r *Run) add(event answer.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.append(event)
}

func (r *Run) append(event answer.Event) {
	r.events = append(r.events, event)
	close(r.changed)
	r.changed = make(chan struct{})
}

// since returns the events after the first few, and a channel that is closed with the next.
func (r *Run) since(few int) ([]answer.Event, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.events[min(few, len(r.events)):], r.changed
}

// Cancel stops the run and its queries. It fails as CANCELLED, unless it already has its numbers and evidence, with which it completes.
func (r *Run) Cancel() { r.cancel(fault.New(fault.Cancelled, "The run was cancelled.")) }

// Events yields every event from the first. It ends after Completed or Failed, or when ctx does.
func (r *Run) Events(ctx context.Context) iter.Seq[answer.Event] {
	return func(yield func(answer.Event) bool) {
		for next := 0; ; {
			fresh, changed := r.since(next)
			for _, event := range fresh {
				if !yield(event) || isLast(event) {
					return
				}
			}
			next += len(fresh)
			select {
			case <-changed:
			case <-ctx.Done():
				return
			}
		}
	}
}

func isLast(event answer.Event) bool {
	switch event.(type) {
	case *answer.Completed, *answer.Failed:
		return true
	}
	return false
}

// Wait returns the run's answer, or the *fault.Error with which it failed.
func (r *Run) Wait(ctx context.Context) (*answer.Answer, error) {
	for event := range r.Events(ctx) {
		switch event := event.(type) {
		case *answer.Completed:
			return event.Answer, nil
		case *answer.Failed:
			return nil, event.Error
		}
	}
	return nil, ctx.Err()
}
