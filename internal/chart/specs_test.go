package chart_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/render"
)

// dive is mixed to 20 dbar, and has no level between 60 and 990.
func dive(float string, cycle int, date string, latitude, longitude float64, surface float32) argotest.Profile {
	return argotest.Profile{
		Float: float, Cycle: cycle, Date: date, Latitude: latitude, Longitude: longitude,
		Pressure: []float32{5, 20, 40, 60, 990, 1030},
		Values:   map[argo.Parameter][]float32{argo.Temperature: {surface, surface, 20, 18, 8, 8}, argo.Salinity: {36, 36, 36, 36, 35, 35}},
	}
}

// fleet has two floats in the Arabian Sea, with no profile in March, and one that crosses 180°.
func fleet() []argotest.Profile {
	profiles := []argotest.Profile{
		dive("1900001", 1, "2023-01-05", 15, 65, 24), dive("1900001", 2, "2023-01-15", 15, 66, 26),
		dive("1900001", 3, "2023-02-20", 15, 67, 27), dive("1900001", 4, "2023-04-05", 15, 68, 30),
		dive("1900002", 1, "2023-01-10", 16, 65.5, 22), dive("1900002", 2, "2023-04-10", 16, 66.5, 28), dive("1900002", 3, "2023-04-20", 16, 67.5, 29),
		dive("1900003", 1, "2023-01-01", -10, 178, 28), dive("1900003", 2, "2023-01-11", -10, -179, 28),
		dive("1900003", 3, "2023-01-21", -11, -178, 28), dive("1900003", 4, "2023-01-31", -12, -177, 28),
	}
	profiles[0].Mode, profiles[9].PositionFlag = argo.Delayed, '8'
	profiles[1].Flags = map[argo.Parameter]string{argo.Salinity: "111411"}
	profiles[4].Values[argo.Salinity] = []float32{36, 36, 36, 36, 35.01, 35.01}
	profiles[3].Values[argo.Salinity] = []float32{36, 36, 36, 36, 35.5, 35.5}
	return profiles
}

const (
	arabianSea  = `"places": [{"region": "Arabian Sea"}], "variables": ["TEMPERATURE"]`
	janAndApril = `"periods": [{"start": "2023-04-01", "end": "2023-05-01"}, {"start": "2023-01-01", "end": "2023-02-01"}]`
)

func TestSpecs(t *testing.T) {
	s := newStudio(t, argotest.WriteFiles(t, fleet()...)...)

	t.Run("a single profile keeps its gap, and shows its mixed layer", func(t *testing.T) {
		charts := s.draw(t, `"subject": "PROFILES", "floats": ["1900001"], "cycles": {"min": 1, "max": 1}, "variables": ["TEMPERATURE", "SALINITY"]`)
		temperature, line := charts[0], charts[0].Series[0]
		expect(t, "values", text(line.X), "24 24 20 18 - 8 8")
		expect(t, "axes", temperature.X.Opposite && temperature.Y.Reversed && *temperature.Y.Min == 0, true)
		expect(t, "inks", line.Ink+charts[1].Series[0].Ink, "#d63f2a#008a5e")
		expect(t, "profile", line.Profiles[0], "1900001_001")
		expect(t, "mixed layer", math.Round(*temperature.Annotations[0].Y), 20)
	})
	t.Run("measured profiles come with their median and spread", func(t *testing.T) {
		median := named(t, s.draw(t, `"subject": "PROFILES", `+arabianSea)[0], "Median")
		expect(t, "surface", text([]answer.Number{median.Low[0], median.X[0], median.High[0]}), "22 27 30")
	})
	t.Run("a mean profile has a count and a band at each depth", func(t *testing.T) {
		mean := s.draw(t, arabianSea+`, "floats": ["1900002"]`)[0].Series[0]
		expect(t, "surface", text([]answer.Number{mean.Low[0], mean.X[0], mean.High[0]}), "22.55 26.33 30.12")
		expect(t, "count", mean.Counts[0], 3)
		expect(t, "at 500 m", mean.X[slices.Index(mean.Y, 500)].Missing(), true)
	})
	t.Run("a month with no profile is a gap", func(t *testing.T) {
		chart := s.draw(t, arabianSea+`, "groupBy": ["MONTH"]`)[0]
		expect(t, "line", text(chart.Series[0].Y), "24 27 - 29")
		expect(t, "library", chart.Library, answer.Recharts)
		cells := s.draw(t, arabianSea+`, "chart": "HOVMOLLER", "depths": [{"min": 0, "max": 4}]`)[0].Series[0]
		expect(t, "cells", text(cells.Colour), "24 27 29")
		expect(t, "days in February", cells.Width[1]/86_400_000, 28)
	})
	t.Run("a track crosses 180° the short way, dashed where it is estimated", func(t *testing.T) {
		chart := s.draw(t, `"subject": "PROFILES", "floats": ["1900003"]`)[0]
		expect(t, "solid", text(named(t, chart, "Float 1900003").X), "178 181 - 182 - 183")
		expect(t, "dashed", text(chart.Series[0].X), "181 182 183")
		rings := chart.Series[len(chart.Series)-1]
		expect(t, "ringed", text(rings.X), "182")
		expect(t, "rings", rings.Mark == answer.PointsMark && rings.Dashed, true)
		expect(t, "view", *chart.X.Max-*chart.X.Min < 20 && chart.Series[0].Dashed, true)
		expect(t, "library", chart.Library, answer.Leaflet)
	})
	t.Run("a listed float leads to its latest profile", func(t *testing.T) {
		dots := s.draw(t, `"subject": "FLOATS", "floats": ["1900001", "1900003"], "chart": "POSITION_MAP"`)[0].Series[0]
		expect(t, "profiles", strings.Join(dots.Profiles, " "), "1900001_004 1900003_004")
	})
	t.Run("a map of the nearest floats leaves out the far ones", func(t *testing.T) {
		var row []argotest.Profile
		for n := range 12 {
			row = append(row, dive(strconv.Itoa(1900001+n), 1, "2023-01-05", 0, float64(90-3*n), 28))
		}
		chart := newStudio(t, argotest.WriteFiles(t, row...)...).draw(t, `"subject": "FLOATS", "order": {"by": "DISTANCE"}, "places": [{"near": {"latitude": 0, "longitude": 55}}]`)[0]
		expect(t, "longitudes", text(named(t, chart, "Floats").X), "57 60 63 66 69 72 75 78")
		expect(t, "thinned", chart.Thinned, true)
	})
	t.Run("a track is dashed across a silence, and coloured by its drift", func(t *testing.T) {
		chart := s.draw(t, `"floats": ["1900001"], "variables": ["DRIFT_DISTANCE"]`)[0]
		expect(t, "dashed", text(chart.Series[0].X), "66 67 68")
		expect(t, "colours", text(named(t, chart, "Float 1900001").Colour), "- 107.41 - 107.41 - 107.41")
	})
	t.Run("a map outlines its place, and marks its extremes", func(t *testing.T) {
		chart := s.draw(t, `"variables": ["TEMPERATURE"], "chart": "POSITION_MAP", "places": [{"near": {"latitude": 15, "longitude": 66, "radiusKm": 400}}]`)[0]
		expect(t, "notes", notes(chart), "Highest 30.00 °C; Lowest 22.00 °C")
		edge := chart.Series[0]
		for i, x := range edge.X {
			if km := geo.DistanceKm(geo.Point{Latitude: 15, Longitude: 66}, geo.Point{Latitude: float64(edge.Y[i]), Longitude: float64(x)}); math.Abs(km-400) > 2 {
				t.Fatalf("the outline is %g km out", km)
			}
		}
		expect(t, "outline", edge.Mark == answer.GuideMark && len(edge.X) > 100, true)
	})
	t.Run("compared maps share their view and their colours", func(t *testing.T) {
		charts := s.draw(t, arabianSea+`, "chart": "HEATMAP", `+janAndApril)
		expect(t, "kinds", kinds(charts), "[HEATMAP HEATMAP]")
		for _, chart := range charts {
			expect(t, "limits", [3]float64{chart.Colour.Min, chart.Colour.Max, *chart.X.Min}, [3]float64{22, 30, *charts[0].X.Min})
		}
	})
	t.Run("two periods are paired by float, the earlier first", func(t *testing.T) {
		pairs := s.draw(t, arabianSea+", "+janAndApril)[1]
		expect(t, "periods", pairs.X.Categories[0], "January 2023")
		expect(t, "floats", text(named(t, pairs, "Float 1900001").Y)+", "+text(named(t, pairs, "Float 1900002").Y), "25 30, 22 28.5")
	})
	t.Run("a section follows the line, else the track, else the longer side", func(t *testing.T) {
		const section = `"variables": ["TEMPERATURE"], "chart": "SECTION", `
		for fields, stations := range map[string]string{
			`"floats": ["1900001"], "places": [{"line": {"points": [{"latitude": 14, "longitude": 65}, {"latitude": 16, "longitude": 65}], "radiusKm": 50}}]`: "111.2",
			`"floats": ["1900001"]`: "0 107.41 214.81 322.22",
			`"places": [{"box": {"west": 60, "east": 70, "south": 14, "north": 17}}]`: "65 65.5 66 66.5 67 67.5 68",
			`"places": [{"box": {"west": 60, "east": 70, "south": -9, "north": 17}}]`: "15 16",
		} {
			expect(t, fields, text(s.draw(t, section+fields)[0].X.Stations), stations)
		}
	})
	t.Run("a T-S diagram has labelled contours, and no freezing line in warm water", func(t *testing.T) {
		chart := s.draw(t, arabianSea+`, "chart": "TS_DIAGRAM"`)[0]
		expect(t, "contour", named(t, chart, "25").Mark, answer.GuideMark)
		expect(t, "freezing", slices.ContainsFunc(chart.Series, func(s answer.Series) bool { return s.Dashed }), false)
		expect(t, "levels", len(named(t, chart, "Levels").X), 7*6-1)
	})
	t.Run("flags and modes have their words and colours", func(t *testing.T) {
		charts := s.draw(t, `"report": "QUALITY", "floats": ["1900001"], "variables": ["SALINITY"]`)
		bad, delayed := named(t, charts[0], "4: bad"), named(t, charts[1], "Delayed-mode")
		expect(t, "one value in 24", text(bad.X)+bad.Ink, "4.17#d1491f")
		expect(t, "one profile", text(delayed.Y)+delayed.Ink, "1#0a74b8")
	})
	t.Run("a float is checked against its neighbours", func(t *testing.T) {
		charts := s.draw(t, `"report": "FLOAT_CHECK", "floats": ["1900001"]`)
		expect(t, "kinds", kinds(charts), "[TIME_SERIES TS_DIAGRAM TS_DIAGRAM TRAJECTORY]")
		expect(t, "odd cycle", text(named(t, charts[0], "Outside that range").X), "4")
		expect(t, "neighbours", len(named(t, charts[3], "Other floats").X), 3)
	})
	t.Run("an overview is a dashboard, whose main chart takes the style", func(t *testing.T) {
		charts := s.draw(t, `"report": "OVERVIEW", "chartStyle": {"title": "mine", "xLabel": "East", "colourScale": "algae", "annotations": [{"text": "Here", "x": -178, "y": 0}]}`)
		expect(t, "kinds", kinds(charts), "[POSITION_MAP PROFILE PROFILE TS_DIAGRAM TIME_SERIES QC_DASHBOARD]")
		expect(t, "style", charts[0].Title+charts[0].X.Label+charts[1].Title, "mineEastMean temperature profile")
		expect(t, "scales", charts[0].Colour.Stops[0]+charts[3].Colour.Stops[0], "#d7f9d0#d7f9d0")
		expect(t, "a note's longitude", *charts[0].Annotations[2].X, 182)
	})
	t.Run("every kind can be drawn of a comparison of groups", func(t *testing.T) {
		for _, kind := range intent.ChartKinds {
			const shape = arabianSea + `, "depths": [{"min": 0, "max": 20}], "groupBy": ["FLOAT"], "periods": [{"start": "2023-03-01", "end": "2023-05-01"}], "comparePrevious": true`
			must(t, render.Write(io.Discard, render.SVG, s.draw(t, shape+`, "chart": "`+string(kind)+`"`), render.Size{}))
		}
	})
}

func TestAMeanProfileIsDashedWhereFewFloatsReach(t *testing.T) {
	var profiles []argotest.Profile
	for i, bottom := range []float32{1000, 1000, 1000, 1000, 1000, 3100} {
		p := argotest.Profile{Cycle: i + 1}
		for pressure := float32(5); pressure < bottom; pressure += 40 {
			p.Pressure = append(p.Pressure, pressure)
		}
		p.Values = argotest.Temperatures(slices.Repeat([]float32{10}, len(p.Pressure))...)
		profiles = append(profiles, p)
	}
	lines := newStudio(t, argotest.WriteFiles(t, profiles...)...).draw(t, arabianSea)[0].Series
	deep := lines[1]
	expect(t, "the dashed part", text([]answer.Number{deep.Y[0], deep.Y[len(deep.Y)-1]}), "950 3000")
	expect(t, "its look", deep.Dashed && deep.Ink == lines[0].Ink, true)
}

func TestAWildSalinityIsNamedButDoesNotSqueezeTheDiagram(t *testing.T) {
	var profiles []argotest.Profile
	for i := range 12 {
		profiles = append(profiles, dive("1900001", i+1, "2023-03-05", 15, 65, 27))
	}
	profiles[3].Values[argo.Salinity][1] = 19
	chart := newStudio(t, fileOf(t, profiles)).draw(t, `"chart": "TS_DIAGRAM"`)[0]
	expect(t, "note", notes(chart), "Off the axes: salinity down to 19.00")
	expect(t, "axis", *chart.X.Min > 34 && slices.Contains(named(t, chart, "Levels").X, 19), true)
}

func TestUnusualProfilesStandOut(t *testing.T) {
	var profiles []argotest.Profile
	for i := range 20 {
		profiles = append(profiles, dive(strconv.Itoa(1900001+i), 1, strconv.Itoa(2003+i)+"-03-05", 15, 65, 27+float32(i%3)/10))
	}
	charts := newStudio(t, fileOf(t, append(profiles, dive("1900099", 7, "2023-03-05", 15, 65, 31.095)))).draw(t, arabianSea+`, "report": "UNUSUAL_PROFILES"`)
	expect(t, "kinds", kinds(charts), "[POSITION_MAP TIME_SERIES]")
	expect(t, "on the map", fmt.Sprint(named(t, charts[0], "Unusually high").Profiles), "[1900099_007]")
	expect(t, "its anomaly", text(named(t, charts[1], "Unusually high").Y), "4")
}
