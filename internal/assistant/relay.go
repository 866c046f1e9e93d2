package assistant

import (
	"context"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/exact"
	"floatchat/internal/fault"
	"floatchat/internal/user"
)

const (
	// maxRelayedBytes bounds one event on its way to another replica.
	maxRelayedBytes = 16 << 20
	// relayInterval is how often a run shows that it is alive, and learns whether it has been cancelled.
	relayInterval = 250 * time.Millisecond
	// relayPatience is how long a follower goes without a sign of its run before it gives it up.
	relayPatience = 5 * time.Second
)

// Relay passes runs between replicas, each as a list of entries. Its calls fail quickly while it is down.
type Relay interface {
	// Append adds entries to a run if it holds just from of them, keeps it for a time, and marks it alive for a few seconds.
	// It returns how many the run then holds, or from with an error.
	Append(ctx context.Context, run string, from int, entries [][]byte, life time.Duration) (held int, cancelled bool, err error)
	// First returns a run's first entry, or nil.
	First(ctx context.Context, run string) ([]byte, error)
	// Read waits about a second for the entries that follow the first from.
	Read(ctx context.Context, run string, from int) (entries [][]byte, alive bool, err error)
	Cancel(ctx context.Context, run string) error
}

// runHeader is a run's first entry. Its events follow.
type runHeader struct{ Owner, ConversationID, Question string }

var (
	entryCodec = exact.New(maxRelayedBytes, runHeader{},
		&answer.Interpreted{}, &answer.Planned{}, &answer.StepFinished{}, &answer.PartialResult{}, &answer.Refined{}, &answer.Completed{}, &answer.Failed{})
	// entryShape lets builds follow each other's runs during an upgrade, as long as their events have the same fields.
	entryShape = entryCodec.Shape()
)

func relayName(id string) string { return entryShape + ":" + id }

// sender copies one run to the relay.
type sender struct {
	*Assistant
	run *Run
	// held counts the entries that the relay has. It falls if the relay loses them, and they are sent again.
	held int
	// pending are the entries from there on that have been encoded, and ended is set once the last has.
	pending [][]byte
	ended   bool
}

// share makes a run known to the other replicas before it returns, and passes its events on as they come.
// The caller is counted in running.
func (a *Assistant) share(ctx context.Context, run *Run) {
	ctx, s := context.WithoutCancel(ctx), &sender{Assistant: a, run: run}
	_, _ = s.send(ctx)
	a.running.Go(func() {
		for lastSent := time.Now(); ; {
			changed, err := s.send(ctx)
			if err == nil {
				lastSent = time.Now()
			}
			if s.ended && (len(s.pending) == 0 || a.stopped.Err() != nil || time.Since(lastSent) > 2*relayPatience) {
				return
			}
			select {
			case <-changed:
			case <-time.After(relayInterval):
			}
		}
	})
}

// send returns a channel that is closed when there is more to send.
func (s *sender) send(ctx context.Context) (changed <-chan struct{}, err error) {
	if s.held+len(s.pending) == 0 {
		header, _ := entryCodec.Marshal(runHeader{s.run.owner, s.run.ConversationID, s.run.Question}) // Three short strings.
		s.pending = append(s.pending, header)
	}
	if !s.ended {
		var fresh []answer.Event
		fresh, changed = s.run.since(s.held + len(s.pending) - 1)
		for i := 0; i < len(fresh) && !s.ended; i++ {
			s.encode(ctx, fresh[i])
		}
	}
	held, cancelled, err := s.Relay.Append(ctx, relayName(s.run.ID), s.held, s.pending, RunLifetime)
	if cancelled {
		s.run.Cancel()
	}
	switch gained := held - s.held; {
	case gained >= 0 && gained <= len(s.pending):
		s.held, s.pending = held, s.pending[gained:]
	default:
		s.held, s.pending, s.ended = held, nil, false
	}
	return changed, err
}

func (s *sender) encode(ctx context.Context, event answer.Event) {
	if failed, is := event.(*answer.Failed); is { // Its cause is for this replica's log alone.
		event = &answer.Failed{EventHeader: failed.EventHeader, Error: new(*failed.Error).Because(nil)}
	}
	encoded, err := entryCodec.Marshal(event)
	if err != nil {
		s.Log.WarnContext(ctx, "a run's event cannot be passed to other replicas", "run", s.run.ID, "error", err)
		s.encode(ctx, &answer.Failed{EventHeader: *event.Header(), Error: s.run.lost("The answer is too large to pass from one server to another.")})
		return
	}
	s.pending, s.ended = append(s.pending, encoded), isLast(event)
}

func (r *Run) lost(message string) *fault.Error {
	failure := fault.New(fault.ServerUnavailable, "%s", message).Suggest("Ask the question again.")
	failure.RequestID = r.ID
	return failure
}

// mirror returns a copy of one of the user's runs on another replica, or nil. Its followers here share it while it grows.
func (a *Assistant) mirror(ctx context.Context, id string) *Run {
	first, _ := a.Relay.First(ctx, relayName(id))
	decoded, _ := entryCodec.Unmarshal(first)
	header, found := decoded.(runHeader)
	if !found || header.Owner != user.Of(ctx).ID {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	run := &Run{ID: id, ConversationID: header.ConversationID, Question: header.Question, owner: header.Owner, changed: make(chan struct{})}
	run.cancel = func(error) { _ = a.Relay.Cancel(ctx, relayName(id)) } // If the relay is down, its followers soon learn of that.
	a.mu.Lock()
	defer a.mu.Unlock()
	if known := a.runs[id]; known != nil || a.stopped.Err() != nil {
		return known
	}
	a.runs[id] = run
	a.running.Go(func() {
		ended := a.receive(run)
		a.mu.Lock()
		delete(a.runs, id)
		a.mu.Unlock()
		if !ended {
			run.publish(&answer.Failed{Error: run.lost("Contact with the server that was answering this question was lost.")})
		}
	})
	return run
}

// receive copies a run's events in order, and reports whether it got the last.
func (a *Assistant) receive(run *Run) (ended bool) {
	for held, lastSign := 1, time.Now(); a.stopped.Err() == nil && time.Since(lastSign) < relayPatience; {
		entries, alive, err := a.Relay.Read(a.stopped, relayName(run.ID), held)
		for _, entry := range entries {
			decoded, _ := entryCodec.Unmarshal(entry)
			event, whole := decoded.(answer.Event)
			if !whole {
				return false
			}
			if run.add(event); isLast(event) {
				return true
			}
		}
		if held += len(entries); alive {
			lastSign = time.Now()
		} else if err != nil {
			time.Sleep(relayInterval)
		}
	}
	return false
}
