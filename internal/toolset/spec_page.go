package toolset

import (
	"encoding/json"

	"floatchat/internal/answer"
	"floatchat/internal/tool"
)

// fill gives the drawing as many of a chart's points as fit, counted through its series in order.
func (d *drawing) fill(whole answer.Chart, cursor string) error {
	total := 0
	for _, series := range whole.Series {
		total += len(series.X)
	}
	start, err := offsetOf(cursor, total)
	if err != nil {
		return err
	}
	for count := total - start; ; {
		page := whole
		page.Series, d.FirstSeries = pointsOf(whole.Series, start, start+count)
		encoded, err := json.Marshal(page.Series)
		if err != nil || len(encoded) <= tool.PageBytes || count <= 1 {
			d.Spec, d.NextCursor = &page, cursorAt(start+count, total)
			return err
		}
		count = max(1, min(count-1, count*tool.PageBytes/len(encoded)*9/10))
	}
}

// pointsOf returns the series that have points from start up to end, with only those, and the first one's index.
func pointsOf(all []answer.Series, start, end int) (kept []answer.Series, first int) {
	for i, s := range all {
		from, to := max(start, 0), min(end, len(s.X))
		start, end = start-len(s.X), end-len(s.X)
		if from >= to {
			continue
		}
		if len(kept) == 0 {
			first = i
		}
		if len(s.Profiles) > 1 { // One alone stands for every point.
			s.Profiles = s.Profiles[from:to]
		}
		for _, numbers := range []*[]answer.Number{&s.X, &s.Y, &s.Low, &s.High, &s.Colour, &s.Width, &s.Height} {
			*numbers = part(*numbers, from, to)
		}
		s.Counts, s.Labels = part(s.Counts, from, to), part(s.Labels, from, to)
		kept = append(kept, s)
	}
	return kept, first
}

func part[T any](items []T, from, to int) []T {
	if len(items) == 0 {
		return nil
	}
	return items[from:to]
}
