// Package series gives an Intent's answer as a flat time series with no gaps, which is what dashboards draw.
package series

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/assistant"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/operator"
	"floatchat/internal/phrase"
)

const (
	// maxSteps is over a century of days.
	maxSteps = 50_000
	// fewProfiles is the count under which a step's value gets a warning.
	fewProfiles = 5
)

// Row is one step. Value and Spread are nil when it has no data, and Spread also for a statistic that has none.
type Row struct {
	Time     time.Time `json:"time"`
	Value    *float64  `json:"value"`
	Spread   *float64  `json:"spread"`
	Profiles int       `json:"profiles"`
	Floats   int       `json:"floats"`
	Warning  *string   `json:"warning"`
}

// Answerer runs an Intent.
type Answerer interface {
	Answer(ctx context.Context, request assistant.Request, sink operator.Sink) (*answer.Answer, error)
}

// Of returns a row for each step of a period, whose bounds replace those of the Intent's own. An open end stops where the data does.
func Of(ctx context.Context, answers Answerer, in intent.Intent, period intent.Period) ([]Row, error) {
	unit, err := stepOf(in)
	if err != nil {
		return nil, err
	}
	in.GroupBy, in.Chart = []intent.Grouping{unit.grouping}, ""
	if len(in.Periods) == 1 {
		own := in.Periods[0]
		period = intent.Period{Start: cmp.Or(period.Start, own.Start), End: cmp.Or(period.End, own.End), Months: own.Months}
	}
	if period.Start != nil || period.End != nil {
		in.Periods = []intent.Period{period}
	}
	if in.Subject != intent.Measurements {
		in.Statistic = cmp.Or(in.Statistic, intent.Count)
	}
	found := &table{step: unit, rows: map[time.Time]Row{}}
	a, err := answers.Answer(ctx, assistant.Request{Intent: &in, DeadlineSeconds: new(assistant.DefaultDeadline.Seconds())}, found)
	if err != nil {
		return nil, err
	} else if a.Status != answer.Answered && a.Status != answer.NoData {
		return nil, fault.New(fault.QueryAmbiguous, "%s", a.Text)
	}
	return found.filled(a, period)
}

func stepOf(in intent.Intent) (step, error) {
	grouping := cmp.Or(append(slices.Clone(in.GroupBy), intent.ByMonth)...)
	i := slices.IndexFunc(steps, func(s step) bool { return s.grouping == grouping })
	switch {
	case i < 0 || len(in.GroupBy) > 1:
		return step{}, fault.Invalid("A series is grouped by one of DAY, WEEK, MONTH and YEAR, and by nothing else.")
	case max(len(in.Variables), len(in.Places), len(in.Periods), len(in.Depths)) > 1 || in.ComparePrevious || len(in.OtherStatistics) > 0:
		return step{}, fault.Invalid("A series has one variable, statistic, place, period and depth.").Suggest("Ask for a series of each.")
	case in.Gridded() || in.Report != "" || in.Order != nil || in.Limit != nil || in.Statistic == intent.Trend:
		return step{}, fault.Invalid("A series is a statistic or a count of profiles in time order: not a report, a ranking, a trend, heatwaves or the atlas.").
			Suggest("Use the tool analyze.")
	}
	return steps[i], nil
}

// filled adds the steps that have no data, but for the months that the Intent leaves out.
func (t *table) filled(a *answer.Answer, period intent.Period) ([]Row, error) {
	rows, first, end := []Row{}, t.first, t.step.next(t.last)
	if period.Start != nil {
		first = t.step.start(period.Start.Time)
	}
	if period.End != nil {
		end = period.End.Time
	}
	if len(t.rows) == 0 && (period.Start == nil || period.End == nil) {
		return rows, nil
	}
	for at, count := first, 0; at.Before(end); at, count = t.step.next(at), count+1 {
		if count == maxSteps {
			return nil, fault.Invalid("A series has at most %s steps.", phrase.Whole(maxSteps)).Suggest("Shorten the period, or lengthen the step.")
		}
		row, found := t.rows[at]
		leftOut := func(months []int) bool { return len(months) > 0 && !slices.Contains(months, int(at.Month())) }
		if !found && t.step.grouping != intent.ByYear && (leftOut(a.Intent.Months) || leftOut(period.Months)) {
			continue
		}
		cut := period.Start != nil && at.Before(period.Start.Time) || t.step.next(at).After(end)
		row.Time, row.Warning = at, warning(row, cut, a)
		rows = append(rows, row)
	}
	return rows, nil
}

// warning puts the answer's own warnings on every row, since a flat series has nowhere else for them.
func warning(row Row, cut bool, a *answer.Answer) *string {
	var parts []string
	if a.Simulated {
		parts = append(parts, "Simulated data.")
	}
	if row.Value == nil {
		return new(strings.Join(append(parts, "No data."), " "))
	}
	if cut {
		parts = append(parts, "The period covers only a part of this step.")
	}
	if row.Profiles < fewProfiles && a.Intent.Statistic != intent.Count {
		parts = append(parts, "Only "+phrase.English.Profiles(row.Profiles)+".")
	}
	for _, w := range a.Warnings {
		parts = append(parts, w.Text)
	}
	if len(parts) == 0 {
		return nil
	}
	return new(strings.Join(parts, " "))
}
