package chart_test

import (
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
	"floatchat/internal/catalog"
	"floatchat/internal/chart"
	"floatchat/internal/gazetteer"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/operator"
	"floatchat/internal/query"
)

// crowd is floats of 30 profiles each, at 25 to 26 °C. One profile reads 35 °C, one 5 °C, and one lies far to the south.
func crowd(count int) []argotest.Profile {
	profiles := make([]argotest.Profile, count)
	for i := range profiles {
		profiles[i] = argotest.Profile{
			Float: strconv.Itoa(1900001 + i/30), Cycle: 1 + i%30, Date: time.Date(2020, 1, 1+i%30*10+i/30, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
			Latitude: 10 + float64(i%70)/10, Longitude: 60 + float64(i%90)/10, Pressure: []float32{5},
			Values: map[argo.Parameter][]float32{argo.Temperature: {25 + float32(i%100)/100}, argo.Salinity: {35 + float32(i%7)/10}},
		}
	}
	profiles[1234].Values[argo.Temperature][0], profiles[1777].Values[argo.Temperature][0], profiles[2001].Latitude = 35, 5, -30
	return profiles
}

// reach returns the least and greatest of some list of a chart's data.
func reach(chart answer.Chart, list func(answer.Series) []answer.Number) [2]float64 {
	ends := [2]float64{math.Inf(1), math.Inf(-1)}
	for _, s := range chart.Series {
		for _, value := range list(s) {
			if s.Mark != answer.GuideMark && !value.Missing() {
				ends = [2]float64{min(ends[0], math.Round(float64(value))), max(ends[1], math.Round(float64(value)))}
			}
		}
	}
	return ends
}

func TestThinningKeepsTheExtremes(t *testing.T) {
	s := newStudio(t, fileOf(t, crowd(3300)))
	xs, ys := func(s answer.Series) []answer.Number { return s.X }, func(s answer.Series) []answer.Number { return s.Y }
	colours := func(s answer.Series) []answer.Number { return s.Colour }
	for _, c := range []struct {
		fields string
		chart  int
		list   func(answer.Series) []answer.Number
		want   [2]float64
		says   string
	}{
		{`"chart": "TS_DIAGRAM"`, 0, ys, [2]float64{5, 35}, "of 3,300 profiles are shown"},
		{`"chart": "TS_DIAGRAM"`, 1, colours, [2]float64{5, 35}, "of 3,300 profiles are shown"},
		{`"chart": "TS_DIAGRAM"`, 1, ys, [2]float64{-30, 17}, "and the extremes"},
		{`"subject": "PROFILES"`, 0, xs, [2]float64{5, 35}, "of 3,300 profiles are shown"},
		{`"groupBy": ["FLOAT", "CYCLE"]`, 0, ys, [2]float64{5, 35}, "Of 110 lines, the 60"},
		{`"groupBy": ["FLOAT"], "statistic": "MAX"`, 0, xs, [2]float64{25, 35}, "Of 110 rows, the 15 highest"},
	} {
		chart := s.draw(t, c.fields+`, "variables": ["TEMPERATURE"]`)[c.chart]
		expect(t, c.fields, reach(chart, c.list), c.want)
		expect(t, c.fields+" is thinned", chart.Thinned, true)
		expectIn(t, chart.Caption, c.says)
	}
	for _, kind := range []string{"SECTION", "HOVMOLLER"} {
		chart := s.draw(t, `"subject": "PROFILES", "variables": ["TEMPERATURE"], "chart": "`+kind+`"`)[0]
		expect(t, kind, notes(chart), "Highest 35.00 °C; Lowest 5.00 °C")
		expectIn(t, chart.Caption, "means in bins of")
	}

	bars, total := s.draw(t, `"variables": ["TEMPERATURE"], "chart": "HISTOGRAM"`)[0].Series[0], 0.0
	for _, count := range bars.Y {
		total += float64(count)
	}
	expect(t, "profiles in the histogram", total, 3300)
	expect(t, "its outer bins", text([]answer.Number{bars.X[0], bars.Y[0], bars.X[len(bars.X)-1], bars.Y[len(bars.Y)-1]}), "5.25 1 35.25 1")

	tracks := s.draw(t, `"subject": "PROFILES", "chart": "TRAJECTORY"`)[0]
	expect(t, "a legend of 110 floats", slices.ContainsFunc(tracks.Series, func(s answer.Series) bool { return !s.Quiet }), false)
}

// BenchmarkSpec builds charts of 10,000 points, from the store to the finished spec.
func BenchmarkSpec(b *testing.B) {
	const points = 10_000
	data, err := storeOf(b, fileOf(b, crowd(points))).Snapshot(b.Context())
	must(b, err)
	defer data.Close()
	env := &operator.Env{Data: data, Gazetteer: gazetteer.Builtin()}
	for _, kind := range []intent.ChartKind{intent.Scatter, intent.PositionMap, intent.Trajectory} {
		in, _, err := intent.Resolve(intent.Intent{Subject: intent.Profiles, Variables: []catalog.Variable{catalog.Temperature, catalog.Salinity}, Chart: kind}, intenttest.Now)
		must(b, err)
		result := &operator.Output{
			Branches: []operator.Branch{{Intent: in, Sample: query.Sample{Selection: query.Selection{Intent: in}}}},
			Findings: &operator.Findings{Evidence: answer.Evidence{Profiles: points}},
		}
		b.Run(string(kind), func(b *testing.B) {
			for b.Loop() {
				out, err := chart.Steps(in)[0].Run(b.Context(), env, []*operator.Output{result})
				must(b, err)
				drawn := 0
				for _, s := range out.Charts[0].Series {
					drawn += len(s.X)
				}
				if drawn != points {
					b.Fatalf("%d points", drawn)
				}
			}
		})
	}
}
