package language

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

func TestALineThatComesWithTheQuestion(t *testing.T) {
	line := &intent.Line{RadiusKm: new(50.0)}
	for i := range 10 {
		line.Points = append(line.Points, geo.Point{Latitude: float64(10 + i), Longitude: 88})
	}
	c := Context{Now: testNow, Line: line}
	for question, want := range map[string][]intent.Place{
		"mean SST":                               {{Line: line}},
		"temperature section along the line":     {{Line: line}},
		"SST within 200 km of the cyclone track": {{Line: &intent.Line{Points: line.Points, RadiusKm: new(200.0)}}},
		"floats along the track in the Red Sea":  {{Region: "Red Sea", Line: line}},
		"SST in the Red Sea":                     {{Region: "Red Sea"}},
		"section along float 2902203's track":    nil,
	} {
		result := parser.Parse(question, c)
		if diff := cmp.Diff(want, result.Intent.Places); result.Outcome != Understood || diff != "" {
			t.Errorf("%s: %s%s", question, result.Message, diff)
		}
		checkRoundTrip(t, result.Intent)
	}
}
