package assistant_test

import (
	"fmt"
	"testing"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
)

func TestEachFigureSaysWhatItRestsOn(t *testing.T) {
	deep := argotest.Profile{Pressure: []float32{5, 30, 60}, Values: argotest.Temperatures(28, 27, 20)}
	both := argotest.Profile{Kind: argo.Synthetic, Mode: argo.Delayed, Pressure: []float32{5}, Values: map[argo.Parameter][]float32{argo.Temperature: {25}, argo.Oxygen: {200}}}
	d := newDesk(t, deep, both, flagged(deep, argo.Temperature, "144"))

	d.expect(`{"subject": "MEASUREMENTS", "variables": ["OXYGEN", "TEMPERATURE"]}`, none, "200.0 µmol/kg, from 1 profile")
	d.expect(`{"subject": "PROFILES", "statistic": "COUNT", "variables": ["TEMPERATURE", "OXYGEN"]}`, 1, "temperature and oxygen")
	d.expect(`{"subject": "PROFILES", "variables": ["TEMPERATURE", "OXYGEN"]}`, none, "3 profiles with good temperature or oxygen")
	d.expectColumns(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "otherStatistics": "COUNT", "depths": {"min": 0, "max": 50}}`, "temperature_count profiles", `[[1,1]]`)
	d.expect(`{"subject": "MEASUREMENTS", "variables": ["D26", "TEMPERATURE"], "depths": {"min": 50, "max": 50}}`, none,
		"isotherm was", "temperature at 50 m was", "Only 1 of the 3 profiles with good temperature")
	d.expect(`{"subject": "PROFILES", "variables": "TEMPERATURE", "report": "QUALITY", "flags": 4}`, 1, "with values of temperature")
	if e := d.ask(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "quality": "ALL"}`).Evidence; e.ValuesRemoved != 0 {
		t.Errorf("%+v", e)
	}
}

func TestGroupsAtTheirEdges(t *testing.T) {
	d := newDesk(t, fleet()...)
	d.expectColumns(`{"subject": "PROFILES", "groupBy": ["YEAR", "SEASON"], "periods": {"end": "2024-01-01"}}`, "year profiles", `[["2023",6]]`)
	d.expectColumns(`{"subject": "PROFILES", "groupBy": "DATA_MODE"}`, "data_mode", `[["REAL_TIME"]]`)
	// The floats that fell silent have the greatest fall.
	d.expectColumns(`{"subject": "PROFILES", "groupBy": "FLOAT", "periods": {"start": "2024-01-01", "end": "2025-01-01"}, "comparePrevious": true, "order": {"by": "CHANGE"}}`,
		"float change", `[["1900001",-3],["1900002",-2],["1900003",1]]`)
	d.expect(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "groupBy": "FLOAT", "limit": 1}`, none, "only the first 1 of 3 rows")
}

func TestAnExtremeAnomalyIsOfOneLevel(t *testing.T) {
	var profiles []argotest.Profile
	for year, temperatures := range [][]float32{{28, 10}, {28, 10}, {25, 10}} {
		profiles = append(profiles, argotest.Profile{Date: fmt.Sprintf("%d-03-01", 2021+year), Pressure: []float32{5, 50}, Values: argotest.Temperatures(temperatures...)})
	}
	newDesk(t, profiles...).expect(`{"subject": "MEASUREMENTS", "variables": "TEMPERATURE", "statistic": "MIN", "anomaly": true}`, -3, "at the surface")
}
