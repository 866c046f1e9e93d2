package assistant

import (
	"context"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/journal"
)

const (
	// liveInterval is the least time between two answers to one Intent, so that a long ingest is not answered after each commit.
	liveInterval = time.Second
	// longestLiveRetry ends the doubling of the wait before an answer that failed, or ran out of time, is tried again.
	longestLiveRetry = 5 * time.Minute
)

// Live answers an Intent now, and again whenever an ingest touches its data, until ctx ends. The zero time means the context's clock.
// A slow reader holds up nothing else, and gets the newest answer when it is ready, not those that it missed.
func (a *Assistant) Live(ctx context.Context, in intent.Intent, now time.Time) (<-chan *answer.LiveUpdate, error) {
	request := Request{Intent: &in, Now: now}
	if err := a.Check(request); err != nil {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	leave, err := a.enter(ctx, &a.live)
	if err != nil {
		return nil, err
	}
	updates := make(chan *answer.LiveUpdate)
	a.running.Go(func() {
		ctx, cancel := a.within(ctx)
		defer cancel()
		a.follow(ctx, request, updates)
		leave()
		close(updates)
	})
	return updates, nil
}

func (a *Assistant) follow(ctx context.Context, request Request, updates chan<- *answer.LiveUpdate) {
	changes := a.Data.Journal()
	for sequence, patience := 0, liveInterval; ctx.Err() == nil; {
		rested := time.After(liveInterval)
		version, _ := changes.Version()
		update, read := &answer.LiveUpdate{Sequence: sequence}, journal.Everything
		w, err := a.admit(ctx, request, tap{})
		if err == nil {
			if update.Answer, err = w.perform(ctx); w.read != nil {
				read, version = w.read, w.version
			}
		}
		if update.At = time.Now().UTC(); err != nil {
			update.Error = fault.From(err)
		}
		var retry <-chan time.Time
		if err != nil || update.Answer.Status == answer.Partial {
			retry, patience = time.After(patience), min(2*patience, longestLiveRetry)
		} else {
			patience = liveInterval
		}
		// The update is on offer until it is taken or outdated.
		var ingested <-chan struct{}
		for offer, outdated := updates, false; !outdated && ctx.Err() == nil; {
			select {
			case offer <- update:
				offer, sequence = nil, sequence+1
			case <-rested:
				ingested = changes.After(version)
			case <-ingested:
				if outdated, version = changes.Touched(version, read); outdated {
					changes.Settle(ctx)
				}
				ingested = changes.After(version)
			case <-retry:
				outdated = true
			case <-ctx.Done():
			}
		}
	}
}
