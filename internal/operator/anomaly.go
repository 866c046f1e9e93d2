package operator

import (
	"context"
	"math"

	"floatchat/internal/argo"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
	"floatchat/internal/parallel"
	"floatchat/internal/query"
)

// A profile's baseline is the mean within baselineRadiusKm for its calendar month, in at least baselineYears other years.
const (
	baselineRadiusKm = 300
	baselineYears    = 2
	// bandDegrees of latitude are wider than baselineRadiusKm, so a profile's neighbours lie in three bands.
	bandDegrees = 3
)

type band struct{ month, latitude int }

func bandOf(row query.Row) band {
	return band{int(row.Time.Month()), int(math.Floor(row.Latitude / bandDegrees))}
}

func fillAnomalies(ctx context.Context, env *Env, sample query.Sample, scratch query.Scratch) error {
	plain := withoutAnomaly(scratch.Measures)
	targets, err := Collect(ctx, env, matching(sample).Of(plain...), query.Listing{})
	if err != nil || len(targets) == 0 {
		return err
	}
	others, err := Collect(ctx, env, query.Sample{Selection: query.Selection{Intent: surroundings(sample.Intent, targets)}}.Of(plain...), query.Listing{})
	if err != nil {
		return err
	}
	bands := map[band][]query.Row{}
	for _, row := range others {
		bands[bandOf(row)] = append(bands[bandOf(row)], row)
	}
	anomalies, err := parallel.Map(targets, func(row query.Row) ([]float32, error) { return anomaliesOf(row, bands), ctx.Err() })
	if err != nil {
		return err
	}
	return env.Data.Fill(ctx, scratch, func(yield func(argo.ID, []float32) bool) {
		for i, row := range targets {
			if !yield(row.ID, anomalies[i]) {
				return
			}
		}
	})
}

// surroundings selects every profile that could be in a target's baseline, at the quality that was asked for.
func surroundings(in intent.Intent, targets []query.Row) intent.Intent {
	around := intent.Intent{Quality: in.Quality, Flags: in.Flags, DataModes: in.DataModes}
	if in.Exclude != nil {
		around.Exclude = &intent.Exclusions{Floats: in.Exclude.Floats}
	}
	box := geo.Box{West: 180, South: 90, East: -180, North: -90}
	for _, row := range targets {
		reach := geo.BoxAround(row.Point, baselineRadiusKm)
		if reach.West > reach.East {
			reach.West, reach.East = -180, 180
		}
		box = geo.Box{West: min(box.West, reach.West), South: min(box.South, reach.South), East: max(box.East, reach.East), North: max(box.North, reach.North)}
		around.Months = appendNew(around.Months, int(row.Time.Month()))
	}
	around.Places = []intent.Place{{Box: &box}}
	return around
}

func anomaliesOf(target query.Row, bands map[band][]query.Row) []float32 {
	var neighbours []query.Row
	own, reach := bandOf(target), geo.BoxAround(target.Point, baselineRadiusKm)
	for latitude := own.latitude - 1; latitude <= own.latitude+1; latitude++ {
		for _, other := range bands[band{own.month, latitude}] {
			if reach.Contains(other.Latitude, other.Longitude) && other.Time.Year() != target.Time.Year() &&
				geo.DistanceKm(target.Point, other.Point) <= baselineRadiusKm {
				neighbours = append(neighbours, other)
			}
		}
	}
	anomalies := make([]float32, len(target.Values))
	for i, value := range target.Values {
		var sum, count float64
		var years []int
		for _, other := range neighbours {
			if !math.IsNaN(other.Values[i]) {
				sum, count = sum+other.Values[i], count+1
				if len(years) < baselineYears {
					years = appendNew(years, other.Time.Year())
				}
			}
		}
		anomalies[i] = float32(math.NaN())
		if len(years) == baselineYears {
			anomalies[i] = float32(value - sum/count)
		}
	}
	return anomalies
}
