//go:build !race

package differential_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/assistant"
	"floatchat/internal/catalog"
	"floatchat/internal/health"
	"floatchat/internal/intent"
	"floatchat/internal/lake"
	"floatchat/internal/ocean"
	"floatchat/internal/query"
	"floatchat/internal/testenv"
	"floatchat/storage"
	"floatchat/storage/storagetest"
)

const s3Key, s3Secret = "tester", "of-this-test-alone"

// cluster is one Trino and one object store for all the cases, since they are slow to start.
type cluster struct{ trino, s3 *testenv.Service }

// site is a store with a schema of its own in the cluster.
type site struct {
	*testing.T
	cluster
	store   *storage.Store
	answers *assistant.Assistant
}

var schemas atomic.Int32

func (c cluster) with(t *testing.T, store *storage.Store, files ...string) site {
	must(t, store.UseTrino(fmt.Sprintf("%s/floatchat/case_%d", c.trino.URL, schemas.Add(1)), quiet))
	load(t, store, files...)
	return site{t, c, store, over(t, store)}
}

func (s site) snapshot(location string) *lake.Snapshot {
	s.Helper()
	variables := map[string]string{"AWS_ENDPOINT_URL": s.s3.URL, "AWS_ACCESS_KEY_ID": s3Key, "AWS_SECRET_ACCESS_KEY": s3Secret}
	record, err := s.store.TakeSnapshot(s.Context(), location, func(location string) (lake.Lake, error) {
		return lake.Open(location, func(name string) string { return variables[name] })
	}, func(int, int) {})
	must(s.T, err)
	return record
}

// onTrino asks for Trino, checks the answer against the store's, and returns the plan.
func (s site) onTrino(in intent.Intent) *answer.Plan {
	s.Helper()
	got := ask(s.T, s.answers, in, answer.TrinoEngine)
	agree(s.T, ask(s.T, s.answers, in, answer.StoreEngine), got)
	return got.Plan
}

func (s site) expect(fields string, runs bool, reason string) {
	s.Helper()
	in, err := intent.Decode([]byte(fields))
	must(s.T, err)
	if p := s.onTrino(in); (p.Engine == "Trino") != runs || !strings.Contains(p.EngineReason, reason) {
		s.Errorf("%s ran on %s: %s", fields, p.Engine, p.EngineReason)
	}
}

const (
	countAll    = `{"subject": "PROFILES", "statistic": "COUNT"}`
	meanAt137   = `{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "depths": {"min": 137, "max": 137}}`
	wasAskedFor = "It was asked for"
)

func TestTrino(t *testing.T) {
	c := cluster{s3: testenv.S3(t, s3Key, s3Secret)}
	// A second node is slow on two cores, so it is left to be asked for. The coordinator then does none of the work.
	withWorker := os.Getenv("FLOATCHAT_TEST_TRINO_WORKER") != ""
	c.trino = testenv.Trino(t, fmt.Sprint("TRINO_WORKS=", !withWorker), fmt.Sprintf("TRINO_CATALOG=hive.s3.endpoint=%s\nhive.s3.path-style-access=true\nhive.s3.ssl.enabled=false\n"+
		"hive.s3.aws-access-key=%s\nhive.s3.aws-secret-key=%s", c.s3.URL, s3Key, s3Secret))
	if withWorker {
		c.trino.Worker()
	}
	t.Run("answers as the store does", c.answersAsTheStoreDoes)
	t.Run("evaluates real levels as Go does", c.evaluatesRealLevels)
	t.Run("is not asked about changed data", c.isNotAskedAboutChangedData)
	t.Run("reads an object store", c.readsAnObjectStore)
	t.Run("is stopped and started under load", c.isStoppedAndStarted)
}

func (c cluster) answersAsTheStoreDoes(t *testing.T) {
	const intents = 100
	s := c.with(t, storagetest.Embedded(t), fleet(t)...)
	s.expect(countAll, false, "no snapshot")
	s.snapshot(t.TempDir())
	var asking sync.WaitGroup
	var ran atomic.Int32
	turns, asked := make(chan struct{}, 3), 0 // Much of a small query's time is spent waiting.
	for in := range validIntents(2) {
		if asked++; ran.Load() >= intents || asked > 2*intents {
			break
		}
		turns <- struct{}{}
		asking.Go(func() {
			defer func() { <-turns }()
			switch p := s.onTrino(in); {
			case p == nil:
			case strings.Contains(p.EngineReason, "failed"): // The store would hide a statement that Trino refuses.
				t.Errorf("%+v: %s", in, p.EngineReason)
			case p.Engine == "Trino":
				ran.Add(1)
			}
		})
	}
	if asking.Wait(); ran.Load() < intents {
		t.Errorf("only %d of %d ran on Trino", ran.Load(), asked)
	}
	small, _ := intent.Decode([]byte(meanAt137))
	if p := ask(t, s.answers, small, "").Plan; p.Engine != "DuckDB" || !strings.Contains(p.EngineReason, "ms on Trino") {
		t.Errorf("a small scan ran on %s: %s", p.Engine, p.EngineReason)
	}
}

func (c cluster) evaluatesRealLevels(t *testing.T) {
	corpus := testenv.Corpus(t)
	// Old and sparse, with bad flags and a broken sensor, and biogeochemical.
	s := c.with(t, storagetest.Embedded(t), filepath.Join(corpus, "floats", "13857_prof.nc"), filepath.Join(corpus, "floats", "1900653_prof.nc"),
		filepath.Join(corpus, "floats", "2901623_prof.nc"), filepath.Join(corpus, "bgc", "2902746_Sprof.nc"))
	s.snapshot(t.TempDir())
	var measures []query.Measure
	for _, variable := range []catalog.Variable{catalog.Temperature, catalog.Density, catalog.Oxygen} {
		for _, depth := range []intent.Depth{
			intent.Level(0), intent.Level(3), intent.Level(137), intent.Level(1003), {Min: 500, Max: new(500.0), Unit: ocean.Decibars},
			{Max: new(87.0)}, {Min: 13, Max: new(720.0)}, {Min: 250}, {Min: 20, Max: new(300.0), Unit: ocean.Decibars},
		} {
			if depth.Unit == "" {
				depth.Unit = ocean.Metres
			}
			for _, reduction := range []query.Reduction{query.LayerMean, query.Lowest, query.Highest, query.GoodLevels} {
				if m := query.At(variable, depth, reduction); m.InLevelRows(query.DefaultPolicy) && !slices.Contains(measures, m) {
					measures = append(measures, m)
				}
			}
		}
	}
	view, err := s.store.Snapshot(t.Context())
	must(t, err)
	defer view.Close()
	var ids []argo.ID
	must(t, view.List(t.Context(), query.Sample{}, query.Listing{}, func(row query.Row) error { ids = append(ids, row.ID); return nil }))
	profiles, err := view.Profiles(t.Context(), ids)
	must(t, err)
	for _, preset := range []argo.Quality{argo.Standard, argo.Research, argo.All} {
		// One deep measure alone lets the scan pass over the shallow levels.
		for _, some := range [][]query.Measure{measures, {query.At(catalog.Salinity, intent.Depth{Min: 812, Max: new(812.0), Unit: ocean.Metres}, query.AtLevel)}} {
			sample, found, routed := query.Sample{Selection: query.Selection{Intent: intent.Intent{Quality: preset}}}, query.NewScratch(some...), view.Trino().Route(false)
			if done, err := routed.Evaluate(t.Context(), sample, found); !done {
				_, setback := routed.Outcome()
				t.Fatal(err, setback)
			}
			sameValues(t, profiles, sample.Policy(), found)
		}
	}
}

func sameValues(t *testing.T, profiles []argo.Profile, policy query.Policy, found query.Scratch) {
	compared := 0
	for _, profile := range profiles {
		evaluator, row := query.NewEvaluator(profile, policy), slices.Index(found.IDs, profile.Main().ID())
		for i, m := range found.Measures {
			want, got := float64(evaluator.Value(m)), math.NaN()
			if row >= 0 {
				got = float64(found.Values[row*len(found.Measures)+i])
			}
			if math.IsNaN(want) != math.IsNaN(got) || math.Abs(got-want) > 2e-7*math.Abs(want) { // one step of a float32
				t.Fatalf("%v under %s, %+v: %v, want %v", profile.Main().ID().Key(), policy.Quality, m, got, want)
			} else if !math.IsNaN(want) {
				compared++
			}
		}
	}
	if compared < 30*len(found.Measures) {
		t.Errorf("only %d values under %s", compared, policy.Quality)
	}
}

func (c cluster) isNotAskedAboutChangedData(t *testing.T) {
	database, folder := testenv.Database(t), t.TempDir()
	s := c.with(t, storagetest.At(t, database), fleet(t)...)
	first := s.snapshot(folder)
	// Another process, which knows nothing of Trino, adds a profile to the Arabian Sea, and moves one out of the Bay of Bengal.
	load(t, storagetest.At(t, database), argotest.WriteFiles(t,
		argotest.Profile{Float: "1900009", Cycle: 1, Date: "2022-05-04", Latitude: 15, Longitude: 65, Pressure: []float32{5}, Values: argotest.Temperatures(10)},
		argotest.Profile{Float: "1900003", Cycle: 1, Date: "2022-05-04", Updated: "2030-01-01", Mode: argo.Delayed, Latitude: 15, Longitude: 65, Pressure: []float32{5}, Values: argotest.Temperatures(10)},
	)...)
	for fields, current := range map[string]bool{
		``: false, `, "places": {"region": "Arabian Sea"}`: false, `, "places": {"region": "Bay of Bengal"}`: false, `, "floats": "1900009"`: false,
		`, "places": {"region": "Arabian Sea"}, "periods": {"start": "2023-01-01"}`: true, `, "floats": "1900001"`: true,
		`, "places": {"box": {"west": 170, "east": -170, "south": 0, "north": 20}}`: true,
	} {
		reason := map[bool]string{true: wasAskedFor, false: "has changed since"}[current]
		s.expect(strings.TrimSuffix(countAll, "}")+fields+"}", current, reason)
	}
	if state, detail := s.store.TrinoHealth(t.Context()); state != health.On || !strings.Contains(detail, "has changed") {
		t.Error(state, detail)
	}

	s.snapshot(folder)
	s.expect(countAll, true, wasAskedFor)
	must(t, s.store.Rebuild(t.Context(), func(int, int) {}))
	s.expect(countAll, false, "has changed since")
	third := s.snapshot(folder)
	if _, err := os.Stat(filepath.Join(folder, first.Name)); err == nil {
		t.Error("the oldest of three snapshots was kept")
	}
	must(t, os.Remove(filepath.Join(folder, third.Name, "levels", "year=2021", "part-0.parquet")))
	s.expect(meanAt137, true, "rows of the snapshot's table levels")
}

func (c cluster) readsAnObjectStore(t *testing.T) {
	client, err := minio.New(strings.TrimPrefix(c.s3.URL, "http://"), &minio.Options{Creds: credentials.NewStaticV4(s3Key, s3Secret, "")})
	must(t, err)
	must(t, client.MakeBucket(t.Context(), "ocean", minio.MakeBucketOptions{}))
	s := c.with(t, storagetest.Embedded(t), fleet(t)[:10]...)
	record := s.snapshot("s3://ocean/argo/")
	s.expect(meanAt137, true, wasAskedFor)
	files, err := lake.Open("s3://ocean/argo", func(name string) string {
		return map[string]string{"AWS_ENDPOINT_URL": c.s3.URL, "AWS_ACCESS_KEY_ID": s3Key, "AWS_SECRET_ACCESS_KEY": s3Secret}[name]
	})
	must(t, err)
	must(t, files.Remove(t.Context(), record.Name))
	s.expect(countAll, false, "It took over from Trino")
}

func (c cluster) isStoppedAndStarted(t *testing.T) {
	s := c.with(t, storagetest.Embedded(t), fleet(t)[:30]...)
	s.snapshot(t.TempDir())
	in, _ := intent.Decode([]byte(meanAt137))
	var mu sync.Mutex
	answered := map[string]int{}
	loaded, stop := context.WithCancel(t.Context())
	var asking sync.WaitGroup
	defer asking.Wait()
	defer stop()
	for range 2 {
		asking.Go(func() {
			for loaded.Err() == nil {
				engine := s.onTrino(in).Engine
				mu.Lock()
				answered[engine]++
				mu.Unlock()
				time.Sleep(500 * time.Millisecond)
			}
		})
	}
	await := func(engine string) {
		t.Helper()
		count := func() int { mu.Lock(); defer mu.Unlock(); return answered[engine] }
		for want, end := count()+3, time.Now().Add(5*time.Minute); count() < want; time.Sleep(50 * time.Millisecond) {
			if time.Now().After(end) {
				t.Fatal("no answer came from", engine)
			}
		}
	}
	await("Trino")
	c.trino.Signal(syscall.SIGSTOP)
	await("DuckDB")
	c.trino.Stop()
	await("DuckDB")
	if state, _ := s.store.TrinoHealth(t.Context()); state != health.Down {
		t.Error("the status says", state)
	}
	c.trino.Start()
	await("Trino")
}
