package language

import (
	"reflect"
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
	c := Context{Now: testNow, Place: &intent.Place{Line: line}}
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

func TestADrawnAreaIsWhatThisAreaMeans(t *testing.T) {
	area := intent.Place{Polygon: []geo.Point{{Latitude: 10, Longitude: 60}, {Latitude: 10, Longitude: 70}, {Latitude: 20, Longitude: 65}}}
	elsewhere := turnOf(parser.Parse("salinity in the Red Sea in 2020", Context{Now: testNow}).Intent)
	for question, want := range map[string][]intent.Place{
		"mean SST": {area}, "how many floats are in this area": {area}, "oxygen in the drawn area in 2023": {area}, "how warm is it here": {area},
		"and in 2021?": {area}, "SST in this region vs the Red Sea": {area, {Region: "Red Sea"}}, "SST in the Red Sea": {{Region: "Red Sea"}},
	} {
		if got := parser.Parse(question, Context{Now: testNow, Place: &area, Previous: elsewhere}); got.Outcome != Understood || !reflect.DeepEqual(got.Intent.Places, want) {
			t.Errorf("%s: %+v %s", question, got.Intent.Places, got.Message)
		}
	}
	if got := parser.Parse("SST in the drawn area", Context{Now: testNow}); got.Outcome != Unclear {
		t.Errorf("with nothing drawn: %+v", got.Intent)
	}
}
