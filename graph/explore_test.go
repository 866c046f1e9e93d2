package graph_test

import (
	"math"
	"slices"
	"testing"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
)

func TestFloatPositionsAreTheLatestThatPass(t *testing.T) {
	underIce := ascent("1900009", 1)
	underIce.Latitude, underIce.Longitude, underIce.PositionFlag = -66.5, -179.25, '8'
	early := ascent("1900009", 2) // A later cycle with an earlier time is not the latest.
	early.Time = early.Time.AddDate(-1, 0, 0)
	a := serve(t, append(mixedFleet(), fileOf("1900009", underIce, early)))

	a.expect(`{ floatPositions { simulated wmos profiles times latitudes longitudes estimated } }`, nil, `{"floatPositions": {
		"simulated": true, "wmos": ["1900001", "1900009", "2900001"], "profiles": ["1900001_003", "1900009_001", "2900001_005"],
		"times": ["2023-03-21T00:00:00Z", "2023-03-01T00:00:00Z", "2023-04-10T00:00:00Z"],
		"latitudes": [15, -66.5, 15], "longitudes": [65, -179.25, 65], "estimated": [false, true, false]}}`)
	// The second cycle of 2900001 is not located, and its first has a descent at the same time.
	a.expect(`{ floatPositions(filter: {periods: {start: "2023-03-01", end: "2023-03-21"}}) { profiles } }`, nil,
		`{"floatPositions": {"profiles": ["1900001_002", "1900009_001", "2900001_001"]}}`)
	a.expect(`{ floatPositions(filter: {periods: {end: "2001-01-01"}}) { wmos } }`, nil, `{"floatPositions": {"wmos": []}}`)
	a.expect(`{ a: profile(id: "1900009_001") { positionEstimated sensors } profiles(filter: {sensors: OXYGEN}) { nodes { positionEstimated sensors } } }`, nil,
		`{"a": {"positionEstimated": true, "sensors": ["TEMPERATURE"]}, "profiles": {"nodes": [{"positionEstimated": false, "sensors": ["TEMPERATURE", "OXYGEN"]}]}}`)
}

func TestOutlines(t *testing.T) {
	a := serve(t, nil)
	outline := func(place string) (lines [][]geo.Point, bounds *geo.Box) {
		var got struct {
			Outline struct {
				Lines  [][]geo.Point
				Bounds *geo.Box
			}
		}
		a.get(`{ outline(place: `+place+`) { lines { latitude longitude } bounds { west south east north } } }`, nil, &got)
		return got.Outline.Lines, got.Outline.Bounds
	}

	lines, _ := outline(`{near: {latitude: -20, longitude: 179, radiusKm: 500}}`)
	if len(lines) != 1 || lines[0][0] != lines[0][len(lines[0])-1] {
		t.Fatalf("a circle across 180° should be one closed line, and is %d", len(lines))
	}
	for _, point := range lines[0] {
		if km := geo.DistanceKm(point, geo.Point{Latitude: -20, Longitude: 179}); math.Abs(km-500) > 1 {
			t.Fatalf("%v is %.1f km from the centre", point, km)
		}
	}
	if _, bounds := outline(`{box: {west: 170, south: -5, east: -170, north: 5}}`); *bounds != (geo.Box{West: 170, South: -5, East: 190, North: 5}) {
		t.Errorf("a box across 180° has the bounds %v", bounds)
	}
	triangle := `{polygon: [{latitude: 0, longitude: 60}, {latitude: 0, longitude: 70}, {latitude: 10, longitude: 60}]}`
	if lines, bounds := outline(triangle); len(lines) != 1 || math.Abs(bounds.East-70) > 0.3 || math.Abs(bounds.North-10) > 0.3 {
		t.Errorf("a triangle has %d lines, and the bounds %v", len(lines), bounds)
	}
	// The Arabian Sea's southern limit runs from Somalia, at 10°N, to Addu Atoll on the equator.
	lines, bounds := outline(`{region: "arabian sea"}`)
	onLimit := func(p geo.Point) bool { return geo.DistanceKm(p, geo.Point{Latitude: 4.9, Longitude: 62.3}) < 60 }
	if !slices.ContainsFunc(slices.Concat(lines...), onLimit) || math.Abs(bounds.South+0.7) > 0.5 || math.Abs(bounds.North-26) > 1 {
		t.Errorf("the Arabian Sea has the bounds %v, and %d lines", bounds, len(lines))
	}
	if lines, bounds := outline(`{region: "Arabian Sea", box: {west: 0, south: 50, east: 5, north: 55}}`); len(lines) > 0 || bounds != nil {
		t.Errorf("parts that do not meet have the bounds %v", bounds)
	}
	a.refused(a.post(`{ outline(place: {region: "Atlantis"}) { __typename } }`, nil), "INVALID_INPUT", "no region named")
}

func TestStartersFollowTheData(t *testing.T) {
	a := serve(t, nil)
	const starters = `{ starters { question } }`
	a.expect(starters, nil, `{"starters": []}`)

	// With temperature alone there is no mixed layer by density, no T-S diagram and no oxygen.
	a.load(fleet(1, 3)...)
	a.expect(starters, nil, `{"starters": [{"question": "How warm was the Arabian Sea in March 2023?"}, {"question": "Where has float 1900001 been?"}]}`)

	var copies []*argo.Copy
	for cycle := 1; cycle <= 4; cycle++ {
		c := ascent("2900002", cycle, realTime(argo.Pressure, 5, 10, 20, 30), realTime(argo.Temperature, 28, 28, 27, 20), realTime(argo.Salinity, 33, 33, 34, 35))
		c.Longitude = 88
		copies = append(copies, c)
	}
	a.load(fileOf("2900002", copies...))
	a.expect(starters, nil, `{"starters": [
		{"question": "How warm was the Bay of Bengal in March 2023?"},
		{"question": "How deep was the mixed layer in the Bay of Bengal each month of 2023?"},
		{"question": "Where has float 2900002 been?"},
		{"question": "Show a T-S diagram of the Bay of Bengal in 2023"}]}`)
}

func TestWordingIsReadBackAsItsIntent(t *testing.T) {
	a := serve(t, nil)
	var got struct{ Wording string }
	a.get(`{ wording(intent: {subject: MEASUREMENTS, variables: SALINITY, statistic: MAX, places: {region: "Red Sea"}, depths: {min: 100, max: 100}}) }`, nil, &got)
	a.expect(`mutation ($q: String) { ask(input: {question: $q, refine: false}) { run { answer { intent { variables statistic places { region } depths { min max } } } } } }`,
		vars{"q": got.Wording},
		`{"ask": {"run": {"answer": {"intent": {"variables": ["SALINITY"], "statistic": "MAX", "places": [{"region": "Red Sea"}], "depths": [{"min": 100, "max": 100}]}}}}}`)
	a.refused(a.post(`{ wording(intent: {subject: PROFILES, months: 13}) }`, nil), "INVALID_INPUT", "1 to 12")
}
