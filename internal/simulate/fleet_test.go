package simulate

import (
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
)

var today = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

type copyKey struct {
	argo.Key
	kind argo.Kind
}

func copiesAt(now time.Time) map[copyKey]*argo.Copy {
	copies := map[copyKey]*argo.Copy{}
	for file := range Demo(now) {
		for _, c := range file.Copies {
			copies[copyKey{c.Key, c.Kind}] = c
		}
	}
	return copies
}

var todaysCopies = sync.OnceValue(func() map[copyKey]*argo.Copy { return copiesAt(today) })

func sameValues(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Float32bits(x) == math.Float32bits(y) })
}

func TestFilesAreMarkedAndHoldNothingFromTheFuture(t *testing.T) {
	profiles := 0
	for file := range Demo(today) {
		facts := file.Floats[0]
		if !argo.ValidWMO(facts.WMO) || !argo.IsSimulated(facts.WMO) || facts.PlatformType != "SIMULATED" || facts.Updated.After(today) {
			t.Fatalf("facts %+v", facts)
		}
		for i, c := range file.Copies {
			if c.Float != facts.WMO || c.Time.After(today) || c.Updated.After(today) || !c.Time.After(facts.Launched) {
				t.Fatalf("%v was taken %v and updated %v", c.Key, c.Time, c.Updated)
			}
			if i > 0 && (c.Cycle != file.Copies[i-1].Cycle+1 || (c.Time.Sub(file.Copies[i-1].Time)-cycleTime).Abs() > day) {
				t.Fatalf("%v does not follow the cycle before", c.Key)
			}
			if c.Kind == argo.Core {
				profiles++
			}
		}
	}
	if profiles < 12000 || profiles > 15000 {
		t.Errorf("%d profiles", profiles)
	}
	if argo.IsSimulated("2902203") || argo.IsSimulated("99001") {
		t.Error("a real number counts as simulated")
	}
}

func TestALaterDayOnlyAddsProfilesAndImprovesModes(t *testing.T) {
	then := today.Add(100 * day)
	later := copiesAt(then)
	changes := map[string]int{}
	for key, old := range todaysCopies() {
		again := later[key]
		if again == nil {
			if old.Time.After(then.Add(-history)) {
				t.Fatalf("%v vanished", key)
			}
			continue
		}
		changes[string(old.Mode)+string(again.Mode)]++
		if old.Beats(again.Edition) || again.Beats(old.Edition) != (again.Mode != old.Mode) {
			t.Fatalf("%v: edition %+v became %+v", key, old.Edition, again.Edition)
		}
		if !cmp.Equal(old.Fix, again.Fix, cmpopts.EquateNaNs()) {
			t.Fatalf("%v moved", key)
		}
		for i, was := range old.Levels.Channels {
			is := again.Levels.Channels[i]
			if !sameValues(was.Raw, is.Raw) || !slices.Equal(was.RawFlags, is.RawFlags) ||
				was.Adjusted != nil && !sameValues(was.Adjusted, is.Adjusted) {
				t.Fatalf("%v: %s changed", key, was.Parameter)
			}
		}
	}
	for key, c := range later {
		if todaysCopies()[key] == nil && !c.Time.After(today) {
			t.Fatalf("%v appeared in the past", key)
		}
	}
	for _, change := range []string{"RA", "AA", "AD", "DD"} {
		if changes[change] == 0 {
			t.Errorf("no copy went %s: %v", change, changes)
		}
	}
}

func TestTheFleetKeepsItsSizeAndStaysAtSea(t *testing.T) {
	for _, year := range []int{2005, 2026, 2029, 2075} {
		now := today.AddDate(year-today.Year(), 0, 0)
		active, withOxygen, numbers, crossings := map[string]int{}, map[string]int{}, map[string]bool{}, 0
		for f := range floatsAtSea(now, now) {
			numbers[f.wmo] = true
			path := f.track(lifeCycles)
			sea := geo.SeaAt(path[0].Latitude, path[0].Longitude).Name()
			active[sea]++
			if f.oxygen {
				withOxygen[sea]++
			}
			travelled := 0.0
			for i, p := range path[1:] {
				km := geo.DistanceKm(path[i], p)
				travelled += km
				if !geo.InSea(p.Latitude, p.Longitude) || km > 250 {
					t.Fatalf("%s went %.0f km to %v", f.wmo, km, p)
				}
				if math.Abs(p.Longitude-path[i].Longitude) > 180 {
					crossings++
				}
			}
			if travelled < 10*lifeCycles {
				t.Errorf("%s is stuck in the %s: %.0f km in its life", f.wmo, sea, travelled)
			}
		}
		if len(numbers) != 101 || crossings == 0 {
			t.Errorf("%d: %d floats, which cross 180° %d times", year, len(numbers), crossings)
		}
		for _, sea := range []string{"Arabian Sea", "Bay of Bengal"} {
			if active[sea] < 8 || withOxygen[sea] < 2 {
				t.Errorf("%d: the %s has %d floats, %d with oxygen", year, sea, active[sea], withOxygen[sea])
			}
		}
	}
}

func TestStationsAreOffshoreAndFitTheNumbering(t *testing.T) {
	for i, s := range stations {
		region, found := geo.LookupRegion(s.region)
		if !found || !offshore(s.at, region) || s.floats > 20 || i >= 50 {
			t.Errorf("station %d, in the %s", i, s.region)
		}
	}
}

func TestSomeDataIsFlawed(t *testing.T) {
	positions, spikes := map[argo.Flag]int{}, 0
	for _, c := range todaysCopies() {
		positions[c.PositionFlag]++
		if c.Located() == (c.PositionFlag == missing) {
			t.Fatalf("%v has fix %+v", c.Key, c.Fix)
		}
		channel := c.Levels.Channel(argo.Temperature)
		if level := slices.Index(channel.RawFlags, bad); level >= 0 {
			spikes++
			if !math.IsNaN(argo.DefaultPolicy.Good(c, argo.Temperature)[level]) {
				t.Fatalf("%v: a spike passes as good", c.Key)
			}
		}
	}
	for name, count := range map[string]int{"spikes": spikes, "estimated": positions[estimated], "missing": positions[missing]} {
		if count == 0 || count > len(todaysCopies())/20 {
			t.Errorf("%s: %d", name, count)
		}
	}
}

func BenchmarkDemo(b *testing.B) {
	for b.Loop() {
		copiesAt(today)
	}
}
