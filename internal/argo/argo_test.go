package argo_test

import (
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
)

var nan = math.NaN()

func TestGoodValues(t *testing.T) {
	const flags = "0123458 "
	standard, research, all := argo.DefaultPolicy, argo.Policy{Quality: argo.Research}, argo.Policy{Quality: argo.All}
	for name, c := range map[string]struct {
		policy    argo.Policy
		kind      argo.Kind
		mode      argo.Mode
		parameter argo.Parameter
		want      string // the flags that pass
	}{
		"temperature":                    {standard, argo.Core, argo.RealTime, argo.Temperature, "12"},
		"core pressure":                  {standard, argo.Core, argo.Delayed, argo.Pressure, "12"},
		"synthetic pressure":             {standard, argo.Synthetic, argo.RealTime, argo.Pressure, "1258"},
		"synthetic temperature":          {standard, argo.Synthetic, argo.Adjusted, argo.Temperature, "12"},
		"adjusted oxygen":                {standard, argo.Synthetic, argo.Adjusted, argo.Oxygen, "1258"},
		"raw oxygen":                     {standard, argo.Synthetic, argo.RealTime, argo.Oxygen, ""},
		"raw backscatter":                {standard, argo.Synthetic, argo.RealTime, argo.Backscatter, "1258"},
		"research temperature":           {research, argo.Core, argo.Delayed, argo.Temperature, "1"},
		"research, not yet delayed":      {research, argo.Core, argo.Adjusted, argo.Temperature, ""},
		"research oxygen":                {research, argo.Synthetic, argo.Delayed, argo.Oxygen, "158"},
		"everything":                     {all, argo.Synthetic, argo.RealTime, argo.Oxygen, flags},
		"chosen flags":                   {argo.Policy{Quality: argo.Standard, Flags: "34"}, argo.Core, argo.RealTime, argo.Temperature, "34"},
		"chosen flags leave pressure be": {argo.Policy{Quality: argo.Standard, Flags: "34"}, argo.Core, argo.RealTime, argo.Pressure, "12"},
	} {
		values := []float32{10, 11, 12, 13, 14, 15, 16, 17}
		profile := argotest.Profile{
			Kind: c.kind, Mode: c.mode, Pressure: values,
			Values: map[argo.Parameter][]float32{c.parameter: values}, Flags: map[argo.Parameter]string{c.parameter: flags},
		}
		got := ""
		for i, value := range c.policy.Good(profile.Copy(), c.parameter) {
			if value == float64(values[i]) {
				got += flags[i : i+1]
			} else if !math.IsNaN(value) {
				t.Errorf("%s: read %g for %g", name, value, values[i])
			}
		}
		if got != c.want {
			t.Errorf("%s: flags %q pass, want %q", name, got, c.want)
		}
	}
}

func TestRejectedAdjustedValuesStayRejected(t *testing.T) {
	c := argotest.Profile{Mode: argo.Delayed, Pressure: []float32{5, 10}, Values: argotest.Temperatures(20, 19)}.Copy()
	c.Levels.Channel(argo.Temperature).Adjusted = nil
	for quality, want := range map[argo.Quality][]float64{argo.Standard: {nan, nan}, argo.All: {20.5, 19.5}} {
		if diff := cmp.Diff(want, argo.Policy{Quality: quality}.Good(c, argo.Temperature), cmpopts.EquateNaNs()); diff != "" {
			t.Errorf("%s: %s", quality, diff)
		}
	}
}

func TestResearchNeedsASmallPressureErrorForTemperatureAlone(t *testing.T) {
	values := []float32{10, 11, 12}
	c := argotest.Profile{Kind: argo.Synthetic, Mode: argo.Delayed, Pressure: values, Values: map[argo.Parameter][]float32{argo.Temperature: values, argo.Oxygen: values}}.Copy()
	c.Levels.Channel(argo.Pressure).AdjustedError = []float32{19.5, 20, float32(nan)}
	research := argo.Policy{Quality: argo.Research}
	got := [][]float64{research.Good(c, argo.Temperature), research.Good(c, argo.Oxygen)}
	if diff := cmp.Diff([][]float64{{10, nan, nan}, {10, 11, 12}}, got, cmpopts.EquateNaNs()); diff != "" {
		t.Error(diff)
	}
}

func TestGlobalRange(t *testing.T) {
	c := argotest.Profile{Mode: argo.Delayed, Pressure: []float32{-5.5, -5, 10, 20}, Values: argotest.Temperatures(-2.75, -2.5, 40, 40.5)}.Copy()
	got := [][]float64{argo.DefaultPolicy.Good(c, argo.Temperature), argo.DefaultPolicy.Good(c, argo.Pressure)}
	if diff := cmp.Diff([][]float64{{nan, -2.5, 40, nan}, {nan, -5, 10, 20}}, got, cmpopts.EquateNaNs()); diff != "" {
		t.Error(diff)
	}
}

func TestEditionsAreTotallyOrdered(t *testing.T) {
	old, fresh := time.Unix(1, 0), time.Unix(2, 0)
	bestFirst := []argo.Edition{
		{Mode: argo.Delayed, Updated: old, FileName: "z"},
		{Mode: argo.Adjusted, Updated: fresh, FileName: "z"},
		{Mode: argo.Adjusted, Updated: old, FileName: "a", Checksum: "1"},
		{Mode: argo.Adjusted, Updated: old, FileName: "a", Checksum: "2"},
		{Mode: argo.Adjusted, Updated: old, FileName: "b"},
		{Mode: argo.RealTime, Updated: fresh, FileName: "a"},
	}
	for i, a := range bestFirst {
		for j, b := range bestFirst {
			if a.Beats(b) != (i < j) {
				t.Errorf("%+v beats %+v: %v", a, b, a.Beats(b))
			}
		}
	}
}

func TestIDsKeepKeysAndTheirOrder(t *testing.T) {
	var last argo.ID
	for _, key := range []argo.Key{
		{Float: "13857", Direction: argo.Descending}, {Float: "13857", Direction: argo.Ascending},
		{Float: "13857", Cycle: argo.MaxCycle, Direction: argo.Ascending}, {Float: "99999999", Cycle: 1, Direction: argo.Descending},
	} {
		if id := key.ID(); id.Key() != key || id <= last {
			t.Errorf("%v has ID %d, which is %v and follows %d", key, id, id.Key(), last)
		}
		last = key.ID()
	}
}
