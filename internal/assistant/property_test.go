package assistant_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/assistant"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
)

func variedDesk(t *testing.T) desk {
	random := rand.New(rand.NewPCG(3, 4))
	var profiles []argotest.Profile
	for i := range 80 {
		p := argotest.Profile{
			Float: fmt.Sprint(1900001 + i%5), Date: fmt.Sprintf("%d-%02d-10", 2020+random.IntN(5), []int{1, 3, 6, 7}[random.IntN(4)]),
			Latitude: 14 + 2*random.Float64(), Longitude: []float64{65, 65, 88, 179.5, -179.5}[i%5], Kind: argo.Core,
			Mode: []argo.Mode{argo.RealTime, argo.Adjusted, argo.Delayed}[random.IntN(3)], Values: map[argo.Parameter][]float32{},
		}
		parameters := []argo.Parameter{argo.Temperature, argo.Salinity}
		if i%5 == 1 {
			p.Kind, parameters = argo.Synthetic, append(parameters, argo.Oxygen)
		}
		var flags strings.Builder
		for level := range 2 + random.IntN(12) {
			p.Pressure = append(p.Pressure, float32(4+20*level)+8*random.Float32())
			for _, parameter := range parameters {
				start := map[argo.Parameter]float32{argo.Temperature: 29, argo.Salinity: 39, argo.Oxygen: 40}[parameter]
				p.Values[parameter] = append(p.Values[parameter], start-float32(level)-random.Float32())
			}
			flags.WriteByte("111111124"[random.IntN(9)])
		}
		profiles = append(profiles, flagged(p, argo.Temperature, flags.String()))
	}
	return newDesk(t, profiles...)
}

func TestEveryValidIntentGetsASoundAnswer(t *testing.T) {
	const randomIntents = 120
	d, random, answered := variedDesk(t), rand.New(rand.NewPCG(5, 6)), 0
	for range randomIntents {
		in := intenttest.Random(random, "1900001", "1900002", "1234567")
		if _, _, err := intent.Resolve(in, intenttest.Now); err != nil {
			continue
		}
		asked, _ := json.Marshal(in)
		a, err := d.Answer(t.Context(), assistant.Request{Intent: &in, Now: intenttest.Now}, nil)
		if err != nil || d.log.Len() > 0 {
			t.Errorf("%s: %v\n%.900s", asked, err, d.log)
			d.log.Reset()
			continue
		}
		encoded, err := json.Marshal(a)
		if err != nil || a.Text == "" || slices.ContainsFunc([]string{"NaN", "%!", "Inf", " .", "()"}, func(s string) bool { return strings.Contains(a.Text, s) }) {
			t.Errorf("%s: %v: %s", asked, err, a.Text)
		}
		if problem := unsound(a); problem != "" {
			t.Errorf("%s: %s\n%.600s", asked, problem, encoded)
		}
		if a.Status == answer.Answered {
			answered++
		}
	}
	if answered < randomIntents/4 {
		t.Errorf("only %d were answered", answered)
	}
}

func unsound(a *answer.Answer) string {
	names := map[string]bool{}
	for _, column := range a.Table.Columns {
		names[column.Name] = true
	}
	if len(names) != len(a.Table.Columns) {
		return fmt.Sprint("columns share a name: ", a.Table.Columns)
	}
	if e := a.Evidence; e.Profiles > e.MatchedProfiles || e.Floats > e.Profiles || e.ValuesRemoved < 0 {
		return fmt.Sprintf("evidence %+v", e)
	}
	for _, chart := range a.Charts {
		for _, s := range chart.Series {
			if slices.ContainsFunc([]int{len(s.Y), len(s.Low), len(s.High), len(s.Colour), len(s.Counts), len(s.Labels)}, func(n int) bool { return n != 0 && n != len(s.X) }) {
				return fmt.Sprint("ragged series in ", chart.Kind)
			}
		}
	}
	return ""
}

// Naming the standard flags changes no value, but makes every one come from the measured levels.
func TestStoredAndComputedValuesAreTheSame(t *testing.T) {
	d := variedDesk(t)
	for _, fields := range []string{
		`"variables": ["TEMPERATURE", "SALINITY", "DENSITY", "SOUND_SPEED"], "depths": [{"min": 0, "max": 0}, {"min": 100, "max": 100}]`,
		`"variables": ["MIXED_LAYER_DEPTH", "D20", "CYCLONE_HEAT_POTENTIAL", "THERMOCLINE_DEPTH", "BARRIER_LAYER_THICKNESS"]`,
		`"variables": ["TEMPERATURE", "DENSITY"], "statistic": "MAX", "conditions": {"variable": "TEMPERATURE", "operator": "LT", "value": 22}`,
	} {
		stored, computed := d.ask(`{"subject": "PROFILES", `+fields+`}`), d.ask(`{"subject": "PROFILES", "flags": [1, 2], `+fields+`}`)
		from := func(a *answer.Answer) bool { return slices.Contains(a.Plan.Steps[1].Strategies, answer.MeasuredLevels) }
		if from(stored) || !from(computed) || len(stored.Table.Rows) < 20 || fmt.Sprint(stored.Table) != fmt.Sprint(computed.Table) {
			t.Errorf("%s:\n%v\n%v", fields, stored.Table, computed.Table)
		}
	}
}
