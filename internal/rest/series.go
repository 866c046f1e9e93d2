package rest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/export"
	"floatchat/internal/fault"
	"floatchat/internal/intent"
	"floatchat/internal/series"
	"floatchat/internal/slicex"
)

var seriesParameters = []string{"intent", "from", "to", "format"}

func (h handler) series(w http.ResponseWriter, r *http.Request) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		fail(w, fault.Invalid("The URL cannot be read: %v.", err))
		return
	}
	in, period, err := readSeries(query)
	var rows []series.Row
	if err == nil {
		rows, err = series.Of(r.Context(), h.answers, in, period)
	}
	switch {
	case err != nil:
		fail(w, err)
	case strings.EqualFold(query.Get("format"), "csv"):
		sendCSV(w, rows)
	default:
		send(w, http.StatusOK, rows)
	}
}

func readSeries(query url.Values) (in intent.Intent, period intent.Period, err error) {
	for name, values := range query {
		if !slices.Contains(seriesParameters, name) || len(values) > 1 { // Passing over one would drop a constraint.
			return in, period, fault.Invalid("A series takes %s, each once, and not %.40q.", strings.Join(seriesParameters, ", "), name)
		}
	}
	if format := strings.ToLower(cmp.Or(query.Get("format"), "json")); format != "json" && format != "csv" {
		return in, period, fault.Invalid("The format is json or csv.")
	}
	if query.Get("intent") == "" {
		return in, period, fault.Invalid("The URL has no intent parameter.").Suggest(`intent={"subject":"MEASUREMENTS","variables":["TEMPERATURE"]}`)
	}
	from, badFrom := moment(query.Get("from"))
	to, badTo := moment(query.Get("to"))
	in, err = intent.Decode([]byte(query.Get("intent")))
	return in, intent.Period{Start: from, End: to}, cmp.Or(err, badFrom, badTo)
}

// moment also reads the milliseconds since 1970 that dashboards send. Fewer digits could be a year, a date or seconds.
func moment(text string) (*intent.Time, error) {
	if text == "" {
		return nil, nil
	}
	if count, err := strconv.ParseInt(text, 10, 64); err == nil && len(text) >= 11 && len(text) <= 14 {
		return intent.At(time.UnixMilli(count)), nil
	}
	parsed, err := intent.ParseTime(strings.ReplaceAll(text, " ", "+")) // An offset's + arrives as a space.
	if err != nil {
		return nil, fault.Invalid("%.40q is not a date such as 2024-04-15, an RFC 3339 time, or milliseconds since 1970.", text)
	}
	return intent.At(parsed), nil
}

func sendCSV(w http.ResponseWriter, rows []series.Row) {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	csv := export.NewCSV(w)
	_ = csv.Columns(slicex.Map([]string{"time", "value", "spread", "profiles", "floats", "warning"}, func(name string) answer.Column { return answer.Column{Name: name} }), false)
	for _, row := range rows {
		_ = csv.Row([]any{row.Time.Format(time.RFC3339), orNil(row.Value), orNil(row.Spread), row.Profiles, row.Floats, orNil(row.Warning)})
	}
	_ = csv.Flush() // It fails only when the reader has left.
}

func orNil[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}
