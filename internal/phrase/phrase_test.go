package phrase

import (
	"testing"

	"floatchat/internal/intent"
)

func TestScopeNamesEveryConstraint(t *testing.T) {
	for fields, want := range map[string]string{
		`"periods": {"start": "2019-01-01", "end": "2022-01-01"}`:                                "from 2019 to 2021",
		`"periods": {"start": "2024-02-01", "end": "2024-03-01"}`:                                "in February 2024",
		`"periods": {"start": "2024-02-29", "end": "2024-03-01"}`:                                "on 29 February 2024",
		`"periods": {"end": "2010-01-01"}, "months": [12, 1, 2]`:                                 "in December to February up to 2009",
		`"depths": {"min": 750, "max": 750, "unit": "DECIBARS"}, "floats": "13857"`:              "at 750 dbar for float 13857",
		`"places": {"box": {"west": 160, "south": -5, "east": -150, "north": 5}}`:                "within 5°S to 5°N, 160°E to 150°W",
		`"places": {"label": "Goa", "near": {"latitude": 15, "longitude": 74, "radiusKm": 300}}`: "within 300 km of Goa",
		`"places": {"region": "Red Sea"}, "dataModes": "DELAYED", "exclude": {"floats": "13857"},
			"conditions": {"variable": "OXYGEN", "operator": "LTE", "value": 20}`: "in the Red Sea (where oxygen at any depth is at most 20 µmol/kg; delayed-mode data only; leaving out profiles from float 13857)",
	} {
		in, err := intent.Decode([]byte(`{"subject": "PROFILES", ` + fields + `}`))
		if got := English.Scope(in); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for got, want := range map[string]string{
		Number(-0.001, 2): "0.00", Signed(0.001, 2, "°C"): "0.00 °C", Signed(1.5, 1, ""): "+1.5", Whole(14566): "14,566", Capital("pH"): "pH",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDigitsFollowTheSpread(t *testing.T) {
	for _, c := range [][2]string{
		{Number(34.8571, Resolving(0.5, 2)), "34.86"},
		{Number(34.8571, Resolving(0.009, 2)), "34.857"},
		{Number(34.8571, Resolving(1e-12, 2)), "34.86"},
		{Signed(0.0000591, 8, "1/s²"), "+5.91e-05 1/s²"},
		{English.Length(intent.Max, "mixed layer depth"), "greatest mixed layer depth"},
		{English.Region("Weddell Sea"), "the Weddell Sea"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
