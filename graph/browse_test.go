package graph_test

import (
	"slices"
	"strings"
	"testing"
)

func TestFloatsAndProfiles(t *testing.T) {
	a := serve(t, mixedFleet())
	a.expect(`{ status { version simulated floats profiles first last } }`, nil,
		`{"status": {"version": "1.2.3", "simulated": true, "floats": 2, "profiles": 6, "first": "2023-03-01T00:00:00Z", "last": "2023-04-10T00:00:00Z"}}`)
	a.expect(`{ float(wmo: "2900001") { id simulated institution platformType maker launched launchLatitude parameters
		profiles { totalCount nodes { id located latitude sea dataMode } } } }`, nil,
		`{"float": {"id": "2900001", "simulated": true, "institution": "INCOIS", "platformType": "ARVOR", "maker": null, "launched": null,
		"launchLatitude": null, "parameters": [], "profiles": {"totalCount": 4, "nodes": [
			{"id": "2900001_001D", "located": true, "latitude": 15, "sea": "Arabian Sea", "dataMode": "REAL_TIME"},
			{"id": "2900001_001", "located": true, "latitude": 15, "sea": "Bay of Bengal", "dataMode": "DELAYED"},
			{"id": "2900001_002", "located": false, "latitude": null, "sea": null, "dataMode": "REAL_TIME"},
			{"id": "2900001_005", "located": true, "latitude": 15, "sea": "Arabian Sea", "dataMode": "REAL_TIME"}]}}}`)
	a.expect(`{ a: profile(id: "2900001_001D") { direction simulated float { wmo } } b: profile(float: "2900001", cycle: 2) { id time }
		c: profile(float: "2900001", cycle: 2, direction: DESCENDING) { id } d: float(wmo: "7") { id } }`, nil,
		`{"a": {"direction": "DESCENDING", "simulated": true, "float": {"wmo": "2900001"}},
		"b": {"id": "2900001_002", "time": "2023-03-11T00:00:00Z"}, "c": null, "d": null}`)
	a.expect(`{ all: floats(filter: {months: []}) { totalCount nodes { wmo profiles { totalCount } } }
		some: floats(filter: {sensors: OXYGEN}) { totalCount nodes { wmo } } }`, nil,
		`{"all": {"totalCount": 3, "nodes": [{"wmo": "39001", "profiles": {"totalCount": 0}}, {"wmo": "1900001", "profiles": {"totalCount": 3}},
		{"wmo": "2900001", "profiles": {"totalCount": 4}}]}, "some": {"totalCount": 1, "nodes": [{"wmo": "2900001"}]}}`)
}

func TestAnEmptyStore(t *testing.T) {
	serve(t, nil).expect(`{ status { simulated floats profiles first } floats { nodes { id } pageInfo { hasNextPage endCursor } }
		profiles { totalCount } measurements { totalCount nodes { value } } }`, nil,
		`{"status": {"simulated": false, "floats": 0, "profiles": 0, "first": null},
		"floats": {"nodes": [], "pageInfo": {"hasNextPage": false, "endCursor": null}},
		"profiles": {"totalCount": 0}, "measurements": {"totalCount": 0, "nodes": []}}`)
}

func TestEachProfileFilter(t *testing.T) {
	a := serve(t, mixedFleet())
	for filter, want := range map[string]string{
		`places: {region: "Bay of Bengal"}`:                                              "2900001_001",
		`places: {box: {west: 80, south: 0, east: 200, north: 20}}`:                      "2900001_001",
		`places: {near: {latitude: 16, longitude: 89}}`:                                  "2900001_001",
		`places: [{region: "Bay of Bengal"}, {region: "Arabian Sea"}], cycles: {max: 1}`: "1900001_001 2900001_001D 2900001_001",
		`periods: {start: "2023-03-11", end: "2023-03-21"}`:                              "1900001_002",
		`months: 4`:                           "2900001_005",
		`floats: "1900001", cycles: {min: 2}`: "1900001_002 1900001_003",
		`direction: DESCENDING`:               "2900001_001D",
		`dataModes: DELAYED`:                  "2900001_001",
		`sensors: SALINITY`:                   "2900001_005",
		`institutions: "aoml"`:                "2900001_001",
		`platformTypes: "APEX"`:               "",
	} {
		var got struct {
			Profiles struct {
				TotalCount int
				Nodes      []struct{ ID string }
			}
		}
		a.get(`{ profiles(filter: {`+filter+`}) { totalCount nodes { id } } }`, nil, &got)
		var ids []string
		for _, node := range got.Profiles.Nodes {
			ids = append(ids, node.ID)
		}
		if !slices.Equal(ids, strings.Fields(want)) || got.Profiles.TotalCount != len(ids) {
			t.Errorf("%s: want %s, got %v of %d", filter, want, ids, got.Profiles.TotalCount)
		}
	}
}

func TestMeasurementsFollowTheirModeAndThePreset(t *testing.T) {
	a := serve(t, mixedFleet())
	of := func(id, filter, fields string) string {
		return `{ profile(id: "` + id + `") { measurements(filter: {` + filter + `}) { nodes { ` + fields + ` } } } }`
	}
	nodes := func(list string) string { return `{"profile": {"measurements": {"nodes": [` + list + `]}}}` }

	// Temperature comes from the core copy, and oxygen with its own pressure from the synthetic one.
	a.expect(of("2900001_001", "", "variable unit pressure value dataMode"), nil, nodes(`
		{"variable": "TEMPERATURE", "unit": "°C", "pressure": -0.2, "value": 28.1, "dataMode": "DELAYED"},
		{"variable": "TEMPERATURE", "unit": "°C", "pressure": 1000, "value": 7.2, "dataMode": "DELAYED"},
		{"variable": "OXYGEN", "unit": "µmol/kg", "pressure": 12, "value": 200, "dataMode": "ADJUSTED"}`))
	// The value at 500 dbar was rejected, and the pressure at 700.
	a.expect(of("2900001_001", "includeRejected: true, depth: {min: 500, max: 700, unit: DECIBARS}",
		"value flag good raw rawFlag adjusted adjustedFlag adjustedError"), nil, nodes(`
		{"value": null, "flag": 4, "good": false, "raw": 35, "rawFlag": 4, "adjusted": null, "adjustedFlag": 4, "adjustedError": null},
		{"value": 9, "flag": 1, "good": false, "raw": 9, "rawFlag": 1, "adjusted": 9, "adjustedFlag": 1, "adjustedError": 0.002}`))
	a.expect(of("2900001_001", "quality: ALL, variables: TEMPERATURE", "value"), nil, nodes(`{"value": 28.1}, {"value": 35}, {"value": 9}, {"value": 7.2}`))
	a.expect(of("2900001_001", "quality: RESEARCH", "value"), nil, nodes(`{"value": 28.1}`))
	a.expect(of("2900001_001", "depth: {max: 10}", "value"), nil, nodes(`{"value": 28.1}`))
	// At 15°N, 1000 dbar is 991.8 m.
	a.expect(of("2900001_001", "depth: {min: 991, max: 993}", "pressure"), nil, nodes(`{"pressure": 1000}`))
	a.expect(of("2900001_001", "depth: {min: 995}", "pressure"), nil, nodes(``))

	for _, id := range []string{"2900001_005", "2900001_002"} {
		a.expect(of(id, "variables: SALINITY, includeRejected: true, depth: {max: 10, unit: DECIBARS}", "unit value flag good"), nil,
			nodes(`{"unit": "", "value": 35, "flag": 1, "good": false}`))
	}
	a.expect(of("2900001_002", "depth: {max: 10, unit: DECIBARS}", "value depth"), nil, nodes(`{"value": 28, "depth": null}`))

	a.expect(`{ measurements(filter: {variables: OXYGEN}) { totalCount nodes { value profile { id float { wmo } } } } }`, nil,
		`{"measurements": {"totalCount": 1, "nodes": [{"value": 200, "profile": {"id": "2900001_001", "float": {"wmo": "2900001"}}}]}}`)
}

func TestBadBrowsingInputNamesItsCause(t *testing.T) {
	a := serve(t, mixedFleet())
	var floats struct {
		Floats struct{ PageInfo struct{ EndCursor string } }
	}
	a.get(`{ floats { pageInfo { endCursor } } }`, nil, &floats)
	for field, words := range map[string]string{
		`profiles(filter: {places: {region: "Atlantis"}})`: "no region named",
		`float(wmo: "29x")`:                                           "not a float's number",
		`profile(id: "2900001")`:                                      "not a profile's ID",
		`profile(id: "2900001_9999999")`:                              "cycles",
		`profile(float: "2900001")`:                                   "by float and cycle",
		`profile(id: "2900001_001", cycle: 2)`:                        "by id alone",
		`profiles(first: -1)`:                                         "0 to 1000 profiles",
		`floats(first: 1001)`:                                         "0 to 1000 floats",
		`measurements(first: 10001)`:                                  "0 to 10000 measurements",
		`profiles(after: "nonsense")`:                                 "not a cursor",
		`profiles(filter: {months: 13})`:                              "1 to 12",
		`floats(filter: {places: {label: "x"}})`:                      "needs a region",
		`floats(filter: {periods: {end: "3/4/23"}})`:                  "neither a date",
		`measurements(filter: {variables: DENSITY})`:                  "No sensor measures DENSITY",
		`measurements(filter: {depth: {min: 5, max: 5}})`:             "must be a layer",
		`profiles(after: "` + floats.Floats.PageInfo.EndCursor + `")`: "list of profiles",
	} {
		a.refused(a.post(`{ `+field+` { __typename } }`, nil), "INVALID_INPUT", words)
	}
}
