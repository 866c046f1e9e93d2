package chart

import (
	"cmp"
	"context"
	"slices"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/query"
	"floatchat/internal/slicex"
)

// trackGap is the silence, of about three cycles, after which nobody knows where a float went.
const trackGap = 35 * 24 * time.Hour

func (c canvas) tracks(ctx context.Context) ([]answer.Chart, error) {
	chart, err := c.unframedTracks(ctx)
	c.frame(&chart)
	return []answer.Chart{chart}, err
}

func (c canvas) unframedTracks(ctx context.Context) (answer.Chart, error) {
	chart, variables, places := newMap(intent.Trajectory, "float tracks"), c.mapped(), c.places()
	if c.in.Chart != intent.Trajectory && c.Findings.Floats > 1 || c.in.Report != "" || c.Findings.Profiles == 1 {
		variables = nil // Beside another chart, the colours tell the floats apart.
	}
	drift := slices.IndexFunc(c.in.Variables, func(v catalog.Variable) bool { return v.Entry().Leg != nil })
	if drift >= 0 {
		variables = c.in.Variables[drift : drift+1]
	}
	var rows []query.Row
	for _, branch := range places {
		if drift >= 0 { // The first position and the estimated ones have no drift, but are part of the way.
			branch.Sample.AnyOf = nil
		}
		some, thinned, err := c.wholeTracks(ctx, valuesOf(branch, variables...), c.allowance(len(places)))
		if err != nil {
			return chart, err
		}
		rows, chart.Thinned = append(rows, some...), chart.Thinned || thinned
	}
	slices.SortStableFunc(rows, func(a, b query.Row) int {
		return cmp.Or(cmp.Compare(floatOf(a), floatOf(b)), byTime(a, b))
	})
	rows = slices.CompactFunc(rows, func(a, b query.Row) bool { return a.ID == b.ID })

	var tracks [][]query.Row
	for start, i := 0, 1; i <= len(rows); i++ {
		if i == len(rows) || floatOf(rows[i]) != floatOf(rows[start]) {
			tracks, start = append(tracks, rows[start:i]), i
		}
	}
	guessed := false
	for n, track := range tracks {
		known, unknown := trackLines(track, len(variables) > 0)
		if known.Ink, known.Quiet = inks[n%len(inks)], len(tracks) > len(inks); len(variables) > 0 {
			known.Ink = grey
		}
		unknown.Ink, guessed = known.Ink, guessed || len(unknown.X) > 0
		chart.Series = append(chart.Series, unknown, known)
	}
	if rings := estimatedPositions(rows); len(rings.X) > 0 {
		chart.Series = append(chart.Series, rings)
	}
	if chart.Caption = english.Profiles(len(rows)) + "."; chart.Thinned {
		chart.Caption = english.Say("Of %s, the tracks of %d are shown: an even share, and those with the extremes.", english.Floats(c.Findings.Floats), len(tracks))
	}
	if guessed {
		chart.Caption += " A track is dashed through estimated positions, and across gaps of over 35 days."
	}
	if slices.ContainsFunc(rows, func(row query.Row) bool { return row.Estimated }) {
		chart.Caption += " A ring is an estimated position."
	}
	if len(rows) == 1 {
		chart.Title = "where the profile is"
	} else if len(tracks) == 1 {
		chart.Title = "track of float " + floatOf(rows[0])
		for _, row := range []query.Row{rows[0], rows[len(rows)-1]} {
			chart.Annotations = append(chart.Annotations, note(english.Day(row.Time), row.Longitude, row.Latitude))
		}
	}
	if len(variables) > 0 {
		if c.colourMap(&chart, variables[0]); chart.Colour != nil && len(tracks) == 1 {
			chart.Title += ", along the track of float " + floatOf(rows[0])
		}
	}
	return chart, nil
}

func floatOf(row query.Row) string { return row.ID.Key().Float }

// wholeTracks returns about limit profiles. Beyond that it leaves out whole floats, since a thinned track is a false one.
func (c canvas) wholeTracks(ctx context.Context, sample query.Sample, limit int) (rows []query.Row, thinned bool, err error) {
	if sample, err = operator.Prepare(ctx, c.env, sample); err != nil {
		return nil, false, err
	}
	if floats := c.Findings.Floats; c.Findings.Profiles > limit && floats > len(inks) {
		extremes := outposts
		if len(sample.Measures) > 0 {
			extremes = slices.Concat(outposts, ends(intent.OrderByValue, 0, 1))
		}
		some, err := c.share(ctx, sample, min(max(limit*floats/c.Findings.Profiles, len(inks)), intent.MaxFloats-len(extremes)), extremes...)
		if err != nil || len(some.rows) == 0 {
			return nil, false, err
		}
		sample.Intent.Floats = slices.Compact(slices.Sorted(slices.Values(slicex.Map(some.rows, floatOf))))
		thinned = some.thinned && len(sample.Intent.Floats) < floats
	}
	rows, err = operator.Collect(ctx, c.env, sample, query.Listing{})
	return rows, thinned, err
}

// estimatedPositions rings the dots that were not fixed by satellite, which tells them from those beside a gap.
func estimatedPositions(rows []query.Row) answer.Series {
	rings := answer.Series{Name: "Estimated positions", Mark: answer.PointsMark, Ink: charcoal, Dashed: true, Quiet: true}
	for _, row := range rows {
		if row.Estimated {
			plot(&rings, row.Longitude, row.Latitude)
		}
	}
	return rings
}

// trackLines returns a float's positions, joined where the way between them is known, and the other legs apart.
func trackLines(track []query.Row, coloured bool) (known, unknown answer.Series) {
	known = answer.Series{Name: "Float " + floatOf(track[0]), Mark: answer.LineMark}
	unknown = answer.Series{Name: known.Name, Mark: answer.LineMark, Dashed: true, Quiet: true}
	dashing := false
	for i, row := range track {
		previous := track[max(i-1, 0)]
		guessed := i > 0 && (row.Estimated || previous.Estimated || row.Time.Sub(previous.Time) > trackGap)
		if guessed {
			if addGap(&known); !dashing {
				addGap(&unknown)
				plot(&unknown, previous.Longitude, previous.Latitude)
			}
			plot(&unknown, row.Longitude, row.Latitude)
		}
		if plotProfile(&known, row.Longitude, row.Latitude, row); coloured {
			addColour(&known, row.Values[0])
		}
		if dashing = guessed; row.Estimated {
			known.Labels[len(known.Labels)-1] += ", position estimated"
		}
	}
	return known, unknown
}
