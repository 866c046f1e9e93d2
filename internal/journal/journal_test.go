package journal_test

import (
	"testing"
	"time"

	"floatchat/internal/gazetteer"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/journal"
)

func fixAt(date string, latitude, longitude float64) journal.Fix {
	at, _ := time.Parse(time.DateOnly, date)
	return journal.Fix{Float: "1900001", Time: at, Point: geo.Point{Latitude: latitude, Longitude: longitude}, Sea: geo.SeaAt(latitude, longitude)}
}

func commit(j *journal.Journal, change journal.Change) {
	_ = j.Commit(&change, func() error { return nil })
}

func TestAChangeTouchesWhatItOverlapsInPlaceAndTime(t *testing.T) {
	const in2023 = `"periods": {"start": "2023-01-01", "end": "2024-01-01"}`
	for _, c := range []struct {
		fields string
		fix    journal.Fix
		want   bool
	}{
		{`"places": {"region": "Arabian Sea"}, ` + in2023, fixAt("2023-01-01", 15, 65), true},
		{`"places": {"region": "Arabian Sea"}, ` + in2023, fixAt("2024-01-01", 15, 65), false},
		{`"places": {"region": "Arabian Sea"}, ` + in2023, fixAt("2023-06-01", 15, 88), false},
		{`"places": {"region": "Indian Ocean"}`, fixAt("2023-06-01", 15, 88), true},
		{`"places": {"box": {"west": 170, "south": 0, "east": -170, "north": 9}}`, fixAt("2023-06-01", 5, -175), true},
		{`"places": {"near": {"latitude": 0, "longitude": 0, "radiusKm": 100}}`, fixAt("2023-06-01", 2, 0), false},
		{`"places": {"line": {"points": [{"latitude": 0, "longitude": 0}, {"latitude": 0, "longitude": 9}], "radiusKm": 100}}`, fixAt("2023-06-01", 0.5, 4), true},
		{`"months": 7`, fixAt("2023-06-30", 0, 0), false},
		{`"floats": "1900002"`, fixAt("2023-06-30", 0, 0), false},
	} {
		in, err := intent.Decode([]byte(`{"subject": "PROFILES", ` + c.fields + `}`))
		var j journal.Journal
		commit(&j, journal.Change{Fixes: []journal.Fix{c.fix}})
		extent := journal.Selected(in, gazetteer.Builtin())
		if touched, _ := j.Touched(0, extent); err != nil || touched != c.want {
			t.Errorf("%s by %v: %v, %v", c.fields, c.fix, touched, err)
		}
		if touched, _ := j.Touched(1, extent); touched {
			t.Errorf("%s is touched by a change that it has seen", c.fields)
		}
	}
}

func TestAChangeCountsWhileItIsBeingCommitted(t *testing.T) {
	var j journal.Journal
	next := j.After(0)
	_ = j.Commit(&journal.Change{Floats: []string{"1"}}, func() error {
		touched, upTo := j.Touched(0, &journal.Extent{Facts: []string{"1"}})
		if other, _ := j.Touched(0, &journal.Extent{Facts: []string{"2"}}); !touched || other || upTo != 0 {
			t.Error(touched, other, upTo)
		}
		return nil
	})
	<-next
	if version, settled := j.Version(); version != 1 || !settled {
		t.Error(version, settled)
	}
}

func TestWhatIsOlderThanTheJournalCountsAsTouched(t *testing.T) {
	var j journal.Journal
	elsewhere := journal.Selected(intent.Intent{Floats: []string{"2"}}, nil)
	for range 3 {
		commit(&j, journal.Change{Fixes: make([]journal.Fix, 90_000)})
	}
	forgotten, _ := j.Touched(0, elsewhere)
	if kept, _ := j.Touched(1, elsewhere); !forgotten || kept {
		t.Error(forgotten, kept)
	}
}
