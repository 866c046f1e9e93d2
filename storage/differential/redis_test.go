//go:build !race

package differential_test

import (
	"bytes"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"floatchat/internal/assistant"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/llm"
	"floatchat/internal/memory"
	"floatchat/internal/testenv"
	"floatchat/storage/redis"
	"floatchat/storage/storagetest"
)

func TestAnswersPassThroughRedisUnchanged(t *testing.T) {
	const ofFloats, ofGrids = 120, 60
	database, server := testenv.Database(t), testenv.Redis(t)
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, nil))
	replica := func() *assistant.Assistant {
		store := storagetest.At(t, database)
		client, err := redis.Open(server.URL, quiet)
		must(t, err)
		t.Cleanup(client.Close)
		models, err := llm.New(llm.Config{})
		must(t, err)
		a := assistant.New(assistant.Parts{
			Data: store, Conversations: store, Memory: memory.New(store), Models: models, Places: gazetteer.Builtin(), Log: logger,
			Shared: assistant.Shared{Relay: client.Runs(), Results: client.Results()},
		})
		t.Cleanup(a.Close)
		return a
	}
	load(t, storagetest.At(t, database), append(fleet(t),
		filepath.Join(testenv.Data(t), "sst", "oisst_v2_tasmania_1982_2016.nc"), filepath.Join(testenv.Data(t), "woa", "woa23_salinity_annual_025_22N.csv"))...)
	first, second := replica(), replica()

	var intents []intent.Intent
	for in := range validIntents(3) {
		if intents = append(intents, in); len(intents) == ofFloats {
			break
		}
	}
	for random := rand.New(rand.NewPCG(4, 1)); len(intents) < ofFloats+ofGrids; {
		in := intenttest.RandomGridded(random)
		if _, _, err := intent.Resolve(in, intenttest.Now); err == nil {
			intents = append(intents, in)
		}
	}
	shared := 0
	for _, in := range intents {
		run, err := first.Start(t.Context(), assistant.Request{Intent: &in, Now: intenttest.Now, Refine: new(false)})
		must(t, err)
		mirror, found := second.Run(t.Context(), run.ID)
		if !found {
			t.Fatal("the second replica does not know the run")
		}
		want, err := run.Wait(t.Context())
		followed, failure := mirror.Wait(t.Context())
		if err != nil || failure != nil {
			if err == nil || failure == nil || err.Error() != failure.Error() {
				t.Errorf("%+v: %v, and on the other replica %v", in, err, failure)
			}
			continue
		}
		agree(t, want, followed)
		again := ask(t, second, in, "")
		if agree(t, want, again); again.Plan != nil && again.Plan.Steps[len(again.Plan.Steps)-1].Cached {
			shared++
		}
	}
	if shared < len(intents)/2 || log.Len() > 0 {
		t.Errorf("%d of %d came from the other replica\n%.1500s", shared, len(intents), &log)
	}
}
