// Package takeaway gives an answer the means to take it elsewhere: URLs of its data and pictures, and code that gives it again.
package takeaway

import (
	"slices"
	"time"

	"floatchat/internal/answer"
)

// Attach completes an answer that has an Intent and a plan, and has not been handed out. now is the clock that it ran under.
// The answer's lists may be shared with other answers, so they are replaced and never written into.
func Attach(a *answer.Answer, now time.Time) {
	token := NewToken(*a.Intent, now)
	a.Downloads = nil
	for _, content := range Contents {
		for _, format := range Formats {
			if Offers(a, content, format.Format) {
				a.Downloads = append(a.Downloads, answer.Download{Content: content, Format: format.Format, URL: token.ExportURL(content, format)})
			}
		}
	}
	a.Charts = slices.Clone(a.Charts)
	for i := range a.Charts {
		a.Charts[i].PNGURL, a.Charts[i].SVGURL = token.chartURL(i+1, "png"), token.chartURL(i+1, "svg")
	}
	a.Reproduction = &answer.Reproduction{SQL: sqlOf(a), GraphQL: graphQLOf(*a.Intent, now), Python: pythonOf(*a.Intent, now)}
}

// Offers reports whether an answer has such data, and whether the format can hold it.
func Offers(a *answer.Answer, content answer.DownloadContent, format answer.DownloadFormat) bool {
	if content != answer.TableContent {
		return a.Evidence != nil && a.Evidence.Profiles > 0
	}
	if a.Status == answer.NoData || a.Table == nil || len(a.Table.Rows) == 0 {
		return false
	}
	has := func(name string) bool {
		return slices.ContainsFunc(a.Table.Columns, func(c answer.Column) bool { return c.Name == name })
	}
	return format != answer.GeoJSONFormat || has("latitude") && has("longitude")
}
