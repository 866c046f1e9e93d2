package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"floatchat/internal/testenv"
)

// traffic adds profiles, one at a time, while both replicas are asked how many there are.
type traffic struct {
	pair
	// begun counts the profiles whose ingest has started, and loaded those reported as loaded.
	begun, loaded, answered, refused atomic.Int64
}

func (l *traffic) add(ctx context.Context) {
	for paths := files(l.T, "1900001", 400); ctx.Err() == nil && l.begun.Load() < int64(len(paths)); l.loaded.Add(1) {
		for path := paths[l.begun.Add(1)-1]; l.command("ingest", path).Run() != nil && l.Context().Err() == nil; {
			time.Sleep(200 * time.Millisecond)
		}
	}
}

func (l *traffic) count(ctx context.Context, replica site) {
	for ; ctx.Err() == nil; time.Sleep(30 * time.Millisecond) {
		var reply struct {
			Data struct {
				Analyze struct{ Headline struct{ Value int64 } }
			}
		}
		least, text := l.loaded.Load(), replica.ask("{ analyze(intent: "+anIntent+") { headline { value } } }")
		switch err := json.Unmarshal([]byte(text), &reply); {
		case strings.Contains(text, "SERVER_UNAVAILABLE"):
			l.refused.Add(1)
		case err != nil || strings.Contains(text, "errors") || reply.Data.Analyze.Headline.Value < least || reply.Data.Analyze.Headline.Value > l.begun.Load():
			l.Errorf("with %d loaded: %s", least, text)
		default:
			l.answered.Add(1)
		}
	}
}

func (l *traffic) goesOn() {
	l.Helper()
	loaded, answered := l.loaded.Load(), l.answered.Load()
	l.eventually("ingests and answers go on", func() bool { return l.loaded.Load() > loaded+1 && l.answered.Load() > answered+20 })
}

func (l *traffic) reports(part, state string) {
	l.Helper()
	for _, replica := range []site{l.first, l.second} {
		l.eventually(part+" is "+state, func() bool {
			return strings.Contains(replica.ask("{ status { parts { name state } } }"), fmt.Sprintf(`{"name":%q,"state":%q}`, part, state))
		})
	}
}

func (l *traffic) ready(want int) {
	l.Helper()
	l.eventually(fmt.Sprint("readiness is ", want), func() bool { status, _ := l.first.fetch(http.MethodGet, "/readyz", nil); return status == want })
}

func TestRedisAndPostgreSQLAreStoppedAndStartedUnderLoad(t *testing.T) {
	lab, postgres, redis := newLab(t), testenv.Postgres(t), testenv.Redis(t)
	l := &traffic{pair: newPair(lab, postgres.URL, redis.URL)}
	ctx, stop := context.WithCancel(t.Context())
	var working sync.WaitGroup
	working.Go(func() { l.add(ctx) })
	working.Go(func() { l.count(ctx, l.first) })
	working.Go(func() { l.count(ctx, l.second) })
	defer stop()
	l.goesOn()

	redis.Stop()
	l.reports("Redis", "DOWN")
	l.goesOn()
	l.ready(http.StatusOK)
	redis.Start()
	l.reports("Redis", "ON")
	if l.goesOn(); l.refused.Load() > 0 {
		t.Errorf("%d questions were refused for want of Redis", l.refused.Load())
	}

	postgres.Stop()
	l.ready(http.StatusServiceUnavailable)
	l.eventually("questions are refused", func() bool { return l.refused.Load() > 1 })
	if status, _ := l.first.fetch(http.MethodGet, "/healthz", nil); status != http.StatusOK {
		t.Error("a restart would not help, yet liveness gave", status)
	}
	postgres.Start()
	l.ready(http.StatusOK)
	l.goesOn()
	stop()
	working.Wait()
	l.expect(l.second.ask("{ status { profiles } }"), fmt.Sprintf(`"profiles":%d}`, l.loaded.Load()))

	// A job that is running when the database goes is taken up when it is back.
	stalled := l.stall()
	job := l.first.start("startSync" + arabianSea)
	<-stalled
	postgres.Stop()
	l.gdac.Mend()
	postgres.Start()
	l.ready(http.StatusOK)
	l.eventually("the job is found", func() bool { return strings.Contains(l.second.ask(`{ job(id: "`+job+`") { id } }`), job) })
	l.expect(l.second.await(job, completed), `"failedFiles":0`)
	run := l.pick(l.first.ask(`mutation { ask(input: {question: "how many floats"}) { run { id } } }`), "data.ask.run.id")
	l.expect(l.second.ask(`{ run(id: "`+run+`") { answer { text } } }`), "2 floats")
}
