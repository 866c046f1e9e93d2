package chart

import (
	"context"
	"slices"

	"floatchat/internal/answer"
	"floatchat/internal/argo"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

var unusualPainters = []painter{{intent.PositionMap, "unusual profiles", canvas.unusualMap}, {intent.TimeSeries, "anomalies", canvas.unusualAnomalies}}

// standingOut returns the series of values far above their baseline and far below it, and which of them a value belongs in.
func standingOut() (series []answer.Series, of func(operator.UnusualValue) *answer.Series) {
	series = []answer.Series{{Name: "Unusually high", Mark: answer.PointsMark, Ink: rust}, {Name: "Unusually low", Mark: answer.PointsMark, Ink: blue}}
	return series, func(value operator.UnusualValue) *answer.Series {
		if value.Anomaly > 0 {
			return &series[0]
		}
		return &series[1]
	}
}

func quieten(series []answer.Series) {
	for i := range series {
		series[i].Ink, series[i].Quiet = grey, true
	}
}

func (c canvas) unusualMap(ctx context.Context) ([]answer.Chart, error) {
	c.budget, c.in.Variables = companionPoints, nil
	chart, err := c.unframedPositions(ctx)
	if err != nil {
		return nil, err
	}
	quieten(chart.Series)
	marked, of := standingOut()
	seen := map[argo.ID]bool{}
	for _, value := range c.Unusual { // A profile is drawn for its most unusual value, which comes first.
		if !seen[value.ID] && len(seen) < mainPoints {
			plotProfile(of(value), value.Longitude, value.Latitude, value.Row)
			seen[value.ID] = true
		}
	}
	chart.Title, chart.Series = "unusual profiles", slices.Concat(chart.Series, marked)
	if chart.Caption += " Those in colour are unusual: " + phrase.Whole(len(seen)) + "."; len(c.Unusual) > 0 {
		most := c.Unusual[0]
		entry := most.Variable.Entry()
		text := "Float " + floatOf(most.Row) + ": " + entry.Label + " " + phrase.Signed(most.Anomaly, entry.Decimals, entry.Unit)
		chart.Annotations = []intent.Annotation{note(text, most.Longitude, most.Latitude)}
	}
	c.frame(&chart)
	return []answer.Chart{chart}, nil
}

func (c canvas) unusualAnomalies(ctx context.Context) ([]answer.Chart, error) {
	c.budget, c.in.Anomaly, c.Branches = companionPoints, true, slices.Clone(c.Branches)
	for i := range c.Branches {
		c.Branches[i].Intent.Anomaly = true
	}
	charts, err := c.valuesInTime(ctx)
	for i := range charts {
		quieten(charts[i].Series)
		marked, of := standingOut()
		for _, value := range first(c.Unusual, mainPoints) {
			if value.Variable == c.in.Variables[i] {
				plotProfile(of(value), instant(value.Time), value.Anomaly, value.Row)
			}
		}
		charts[i].Series = slices.Concat(charts[i].Series, marked)
		charts[i].Caption += " Each is judged by how much its own surroundings vary."
	}
	return charts, err
}
