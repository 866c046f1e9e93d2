package operator

import (
	"slices"
	"strings"
	"time"

	"floatchat/internal/heatwave"
	"floatchat/internal/intent"
	"floatchat/internal/phrase"
)

type gridColumn = column[*GridRow]

func gridColumns(in intent.Intent, g *Gridded) []gridColumn {
	columns := branchColumns(in, func(r *GridRow) intent.Intent { return r.Area.Branch })
	if answered := g.Answered(); slices.ContainsFunc(answered, func(a *Area) bool { return a.Daily != nil && a.Grid != answered[0].Grid }) {
		columns = append(columns, textColumn("source", func(r *GridRow) string { return r.Area.Grid.Title }))
	}
	switch {
	case in.Subject == intent.Atlas:
		return slices.Concat(columns, gridKeyColumns(in), atlasColumns(in))
	case in.Source == intent.OceanDataBank && len(in.GroupBy) == 0:
		in.GroupBy = []intent.Grouping{intent.ByMonth}
		fallthrough
	case in.Source == intent.OceanDataBank:
		return slices.Concat(columns, gridKeyColumns(in), levelColumns(in))
	case in.GroupedBy(intent.ByDay):
		return slices.Concat(columns, gridKeyColumns(in), dayColumns)
	case len(in.GroupBy) > 0:
		return slices.Concat(columns, gridKeyColumns(in), tallyColumns)
	}
	return append(columns, eventColumns...)
}

// Name words the part of a key that a grouping sets.
func (k GridKey) Name(grouping intent.Grouping) string {
	switch grouping {
	case intent.ByDay:
		return k.Day.Time().Format(time.DateOnly)
	case intent.ByMonth:
		return k.Day.Time().Format("2006-01")
	case intent.ByYear:
		return k.Day.Time().Format("2006")
	case intent.ByMonthOfYear:
		return time.Month(k.Month).String()
	case intent.BySeason:
		return time.Month((k.Month+11)%12+1).String() + " to " + time.Month(k.Month+2).String()
	case intent.ByDepth:
		return phrase.English.DepthName(intent.Level(k.Depth))
	default:
		return phrase.Position(k.Cell)
	}
}

func gridKeyColumns(in intent.Intent) (columns []gridColumn) {
	for _, grouping := range in.GroupBy {
		switch grouping {
		case intent.ByCell:
			columns = append(columns,
				numberColumn("latitude", "°N", 3, func(r *GridRow) float64 { return r.Cell.Latitude }),
				numberColumn("longitude", "°E", 3, func(r *GridRow) float64 { return r.Cell.Longitude }))
		case intent.ByDepth:
			columns = append(columns, numberColumn("depth", "m", 0, func(r *GridRow) float64 { return r.Depth }))
		default:
			columns = append(columns, textColumn(strings.ToLower(string(grouping)), func(r *GridRow) string { return r.Name(grouping) }))
		}
	}
	return columns
}

// CategoryName returns a level's name in lower case, which is "none" for 0.
func CategoryName(level int) string {
	if level == 0 {
		return "none"
	}
	return strings.ToLower(string(heatwave.CategoryAt(level)))
}

func dateColumn(name string, day func(*heatwave.Event) heatwave.Day) gridColumn {
	return textColumn(name, func(r *GridRow) string { return day(r.Event).Time().Format(time.DateOnly) })
}

var (
	eventColumns = []gridColumn{
		dateColumn("start", func(e *heatwave.Event) heatwave.Day { return e.Start }),
		dateColumn("end", func(e *heatwave.Event) heatwave.Day { return e.End }),
		dateColumn("peak", func(e *heatwave.Event) heatwave.Day { return e.Peak }),
		numberColumn("duration", "days", 0, func(r *GridRow) float64 { return float64(r.Event.Days()) }),
		textColumn("category", func(r *GridRow) string { return CategoryName(r.Event.Category.Level()) }),
		numberColumn("peak_temperature", "°C", 2, func(r *GridRow) float64 { return r.Area.Daily.At(r.Event.Peak) }),
		numberColumn("max_intensity", "°C", 2, func(r *GridRow) float64 { return r.Event.MaxIntensity }),
		numberColumn("mean_intensity", "°C", 2, func(r *GridRow) float64 { return r.Event.MeanIntensity }),
		numberColumn("cumulative_intensity", "°C days", 1, func(r *GridRow) float64 { return r.Event.CumulativeIntensity }),
		numberColumn("onset_rate", "°C per day", 2, func(r *GridRow) float64 { return r.Event.OnsetRate }),
		numberColumn("decline_rate", "°C per day", 2, func(r *GridRow) float64 { return r.Event.DeclineRate }),
	}
	categoryColumn = textColumn("category", func(r *GridRow) string { return CategoryName(r.Tally.Level) })
	tallyColumns   = []gridColumn{
		countColumn("events", func(r *GridRow) int { return r.Tally.Events }),
		countColumn("heatwave_days", func(r *GridRow) int { return r.Tally.Days }),
		numberColumn("longest_duration", "days", 0, func(r *GridRow) float64 { return float64(r.Tally.Longest) }),
		categoryColumn,
		numberColumn("max_intensity", "°C", 2, func(r *GridRow) float64 { return TallyValue(*r.Tally, intent.Intensity) }),
		numberColumn("cumulative_intensity", "°C days", 1, func(r *GridRow) float64 { return r.Tally.CumulativeIntensity }),
		countColumn("observed_days", func(r *GridRow) int { return r.Tally.Observed }),
	}
	dayColumns = []gridColumn{
		numberColumn("temperature", "°C", 2, func(r *GridRow) float64 { return r.Temperature }),
		numberColumn("climatology", "°C", 2, func(r *GridRow) float64 { return r.Usual }),
		numberColumn("threshold", "°C", 2, func(r *GridRow) float64 { return r.Threshold }),
		numberColumn("anomaly", "°C", 2, func(r *GridRow) float64 { return r.Temperature - r.Usual }),
		countColumn("heatwave_days", func(r *GridRow) int { return r.Tally.Days }),
		categoryColumn,
	}
)

func levelColumns(in intent.Intent) []gridColumn {
	columns := []gridColumn{
		numberColumn("temperature", "°C", 2, func(r *GridRow) float64 { return r.Levels.SST() }),
		numberColumn("anomaly", "°C", 2, func(r *GridRow) float64 { return r.Levels.Anomaly() }),
		textColumn("category", func(r *GridRow) string { return CategoryName(r.Levels.Highest) }),
		numberColumn("in_heatwave", "%", 1, func(r *GridRow) float64 { return r.Levels.Percent(in.HeatwaveChoices().Categories...) }),
	}
	for _, category := range heatwave.Categories {
		columns = append(columns, numberColumn(CategoryName(category.Level()), "%", 1, func(r *GridRow) float64 { return r.Levels.Percent(category) }))
	}
	return columns
}

func atlasColumns(in intent.Intent) (columns []gridColumn) {
	for i, variable := range in.AtlasVariables() {
		columns = append(columns, numberColumn(variable.Column(), variable.Entry().Unit, variable.Entry().Decimals, func(r *GridRow) float64 { return r.Value(i) }))
	}
	if in.GroupedBy(intent.ByCell) {
		return columns
	}
	return append(columns, countColumn("cells", func(r *GridRow) int {
		return slices.MaxFunc(r.Values, func(a, b AtlasTally) int { return a.Cells - b.Cells }).Cells
	}))
}
