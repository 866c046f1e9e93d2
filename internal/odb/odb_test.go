package odb

import (
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"floatchat/internal/atlas"
	"floatchat/internal/fault"
	"floatchat/internal/geo"
	"floatchat/internal/odb/odbtest"
	"floatchat/internal/testenv"
)

func month(year, number int) time.Time {
	return time.Date(year, time.Month(number), 1, 0, 0, 0, 0, time.UTC)
}

func clientOf(t *testing.T, handler http.Handler) *Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := New(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	client.Retry.Scale = func(time.Duration) time.Duration { return time.Millisecond }
	return client
}

func bank() *odbtest.Bank {
	return &odbtest.Bank{
		Newest: month(2024, 12),
		Level:  func(latitude, _ float64, _ time.Time) (int, bool) { return 1, latitude < 80 },
		Value: func(_ string, period int, _, longitude, depth float64) float64 {
			return longitude + depth + float64(period)
		},
	}
}

func TestEveryCellAndMonthComesOnce(t *testing.T) {
	for name, test := range map[string]struct {
		box           geo.Box
		months, cells int
	}{
		"across 180°":             {geo.Box{West: 179, South: -1, East: -179.5, North: 0}, 3, 6 * 4},
		"across 0°":               {geo.Box{West: -1, South: 0, East: 1, North: 0.5}, 3, 8 * 2},
		"across both":             {geo.Box{West: 150, South: -35, East: 29, North: -34.75}, 1, 239 * 4},
		"a point":                 {geo.Box{West: 135, South: 15, East: 135, North: 15}, 516, 1},
		"small, past ten years":   {geo.Box{West: 120, South: 20, East: 120.5, North: 20.5}, 250, 4},
		"over 100°², past a year": {geo.Box{West: 120, South: 20, East: 131, North: 30}, 13, 44 * 40},
		"land":                    {geo.Box{West: 0, South: 85, East: 1, North: 86}, 2, 0},
	} {
		found, err := clientOf(t, bank()).Heatwaves(t.Context(), test.box, FirstMonth, FirstMonth.AddDate(0, test.months-1, 0))
		distinct := map[Month]bool{}
		for _, m := range found {
			distinct[m] = true
		}
		if want := test.months * test.cells; err != nil || len(found) != want || len(distinct) != want {
			t.Errorf("%s: got %d rows, %d of them distinct, and %v; want %d", name, len(found), len(distinct), err, want)
		}
	}
}

func TestAVastBoxIsAskedForInPiecesThatGetAYear(t *testing.T) {
	var total float64
	for _, side := range sides(geo.Box{West: 150, South: -35, East: -29, North: 35}, HeatwaveStep) {
		for _, piece := range halved(side) {
			if total += area(piece); area(piece) > 8100 || piece.West >= piece.East {
				t.Errorf("%+v would be cut short or turned round", piece)
			}
		}
	}
	if total != 181*70 {
		t.Errorf("the pieces cover %v square degrees", total)
	}
}

func TestMonthsThatAreNotOutAreNoError(t *testing.T) {
	found, err := clientOf(t, bank()).Heatwaves(t.Context(), geo.Box{}, month(2025, 1), month(2025, 2))
	if err != nil || len(found) > 0 {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestTooMuchIsRefusedUnasked(t *testing.T) {
	service := bank()
	_, err := clientOf(t, service).Heatwaves(t.Context(), geo.Box{West: -180, South: -90, East: 180, North: 90}, FirstMonth, month(1990, 1))
	if err == nil || fault.From(err).Code != fault.QueryAmbiguous || service.Requests.Load() > 0 {
		t.Errorf("got %v after %d requests", err, service.Requests.Load())
	}
}

func TestFailures(t *testing.T) {
	for want, test := range map[string]struct {
		status, tries int
		body          string
	}{
		"HTTP 503": {503, 4, ""}, "HTTP 404 Not Found": {404, 1, `{"detail":"Not Found"}`}, "HTTP 400 Invalid": {400, 1, `{"detail":"Invalid variable(s)."}`},
		"not the list": {200, 1, "<html>"}, "broke off": {200, 4, `[{"lon":1`},
	} {
		tries := 0
		client := clientOf(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			tries++
			w.WriteHeader(test.status)
			_, _ = io.WriteString(w, test.body)
		}))
		if _, err := client.Heatwaves(t.Context(), geo.Box{}, FirstMonth, FirstMonth); err == nil || !strings.Contains(err.Error(), want) || tries != test.tries {
			t.Errorf("%s: got %v after %d tries", want, err, tries)
		}
	}
}

func TestTheAtlasAcross180(t *testing.T) {
	sheet := atlas.Sheet{Product: atlas.Usual("TEMPERATURE"), Period: 13}
	columns, err := clientOf(t, bank()).Atlas(t.Context(), sheet, geo.Box{West: 179, South: 0, East: -178, North: 1}, 7, 7, 1)
	if got := columns[geo.Point{Latitude: 0.5, Longitude: -178.5}].At(7); err != nil || len(columns) != 3 || got != -178.5+7+13 {
		t.Errorf("got %d columns, %v and %v", len(columns), got, err)
	}
}

func TestARecordedReplyOfTheAtlas(t *testing.T) {
	body, err := os.ReadFile(filepath.Join(testenv.Data(t), "odb", "responses", "woa23_salinity_22N_first1000.json"))
	if err != nil {
		t.Fatal(err)
	}
	client := clientOf(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }))
	sheet := atlas.Sheet{Product: atlas.Product{Variable: "SALINITY", Field: atlas.Observed, Step: 0.25}}
	columns, err := client.Atlas(t.Context(), sheet, geo.Box{West: 118, South: 22, East: 119, North: 22.2}, 0, 200, 1)
	if got := columns[geo.Point{Latitude: 22.125, Longitude: 118.375}].At(0); err != nil || len(columns) != 4 || math.Abs(got-34.049122) > 1e-6 {
		t.Errorf("got %d columns, %v and %v", len(columns), got, err)
	}
}
