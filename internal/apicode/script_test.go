package apicode_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"floatchat/internal/testenv"
)

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// strictBank stands in for the Ocean Data Bank, and shares no code with the planner. It refuses whatever the specs'
// schemas or their prose rule out, even where the service would silently shorten it. Its values are made up.
type strictBank struct {
	specs []*openapi3.T
	mu    sync.Mutex
	calls int
}

var allowedInProse = map[string]string{
	"mhw append": "sst sst_anomaly level td", "ctd append": "temperature salinity fluorescence transmission oxygen count", "sadcp append": "u v count",
	"woa23 append": "an mn dd ma sd se oa gp sdo sea", "woa23 grid": "1 0.25", "woa23 time_period": "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16",
	"woa23 parameter": "temperature salinity oxygen o2sat AOU silicate phosphate nitrate",
}

func number(q url.Values, name string) float64 {
	value, _ := strconv.ParseFloat(q.Get(name), 64)
	return value
}

func (b *strictBank) check(r *http.Request, api string) error {
	path, inPath, q := r.URL.Path, map[string]string{}, r.URL.Query()
	if strings.HasPrefix(path, "/bio/") {
		path, inPath["name"] = filepath.Dir(path)+"/{name}", filepath.Base(path)
	}
	at := slices.IndexFunc(b.specs, func(spec *openapi3.T) bool { return spec.Paths.Value(path) != nil })
	if at < 0 || r.Method != http.MethodGet {
		return errors.New("no such operation")
	}
	item := b.specs[at].Paths.Value(path)
	for name := range q {
		if item.Get.Parameters.GetByInAndName("query", name) == nil {
			return errors.New("no parameter " + name)
		}
		for value := range strings.SplitSeq(q.Get(name), ",") {
			if allowed := allowedInProse[api+" "+name]; allowed != "" && !slices.Contains(strings.Fields(allowed), value) {
				return errors.New("no value " + value)
			}
		}
	}
	width, height := number(q, "lon1")-number(q, "lon0"), number(q, "lat1")-number(q, "lat0")
	if q.Has("lon1") && (width < 0 || height < 0) || math.Abs(number(q, "lon0")) > 180 || math.Abs(number(q, "lon1")) > 180 || math.Abs(number(q, "lat0")) > 90 {
		return errors.New("not a box")
	}
	if api == "mhw" && q.Has("lon1") {
		most := 120
		if width*height > 90*90 {
			most = 1
		} else if width*height > 10*10 {
			most = 12
		}
		if len(monthsOf(q)) > most {
			return errors.New("too long a period for the box")
		}
	}
	route := &routers.Route{Spec: b.specs[at], Path: path, PathItem: item, Method: r.Method, Operation: item.Get}
	return openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{Request: r.Clone(r.Context()), PathParams: inPath, Route: route})
}

func monthsOf(q url.Values) (months []string) {
	from, err := time.Parse(time.DateOnly, q.Get("start"))
	to, _ := time.Parse(time.DateOnly, q.Get("end"))
	if err != nil {
		from, to = time.Date(1982, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
	}
	for ; !from.After(to); from = from.AddDate(0, 1, 0) {
		months = append(months, from.Format(time.DateOnly))
	}
	return months
}

func (b *strictBank) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	b.calls++
	b.mu.Unlock()
	api, q := strings.Split(r.URL.Path+"//", "/")[2], r.URL.Query()
	if err := b.check(r, api); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	if api == "occurrence" {
		fmt.Fprint(w, `{"data": {"occurrence": [{"decimalLongitude": 121.5, "decimalLatitude": 23, "eventDate": "2009-05-01"}]}}`)
		return
	}
	key, steps, fields := "date", []any(nil), strings.Split(q.Get("append"), ",")
	if api == "mhw" {
		for _, month := range monthsOf(q) {
			steps = append(steps, month)
		}
	} else if key, steps = "depth", []any{number(q, "dep0"), max(number(q, "dep1"), 10)}; api == "woa23" {
		fields = strings.Split(q.Get("parameter"), ",")
	}
	header, rows := append([]string{"lon", "lat", key}, fields...), []map[string]any(nil)
	csv := strings.Join(header, ",") + "\n"
	for i := range len(steps) * 4 {
		row, cells := map[string]any{"lon": number(q, "lon0") + float64(i%2), "lat": number(q, "lat0") + float64(i/2%2), key: steps[i/4]}, []string(nil)
		for _, name := range header {
			if row[name] == nil {
				row[name] = i % 3
			}
			cells = append(cells, fmt.Sprint(row[name]))
		}
		rows, csv = append(rows, row), csv+strings.Join(cells, ",")+"\n"
	}
	if strings.HasSuffix(r.URL.Path, "/csv") {
		fmt.Fprint(w, csv) //nolint:gosec // No browser reads it.
	} else {
		_ = json.NewEncoder(w).Encode(rows)
	}
}

func startBank(t *testing.T) (*strictBank, string) {
	bank := &strictBank{}
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t), "odb", "specs", "*"))
	for _, path := range paths {
		spec, err := openapi3.NewLoader().LoadFromFile(path)
		if err != nil {
			t.Fatal(err)
		}
		bank.specs = append(bank.specs, spec)
	}
	server := httptest.NewServer(bank)
	t.Cleanup(server.Close)
	return bank, server.URL
}

func TestTheStandInEnforcesTheSpec(t *testing.T) {
	_, address := startBank(t)
	for call, allowed := range map[string]bool{
		"/api/mhw?lon0=1&lat0=1&append=sst": true, "/api/mhw?lon0=1": false, "/api/mhw?lon0=east&lat0=1": false, "/api/mhw?lon0=1&lat0=1&depth=1": false,
		"/api/mhw?lon0=1&lat0=1&append=wind": false, "/api/mhw?lon0=0&lon1=20&lat0=0&lat1=20&start=2015-01-01&end=2016-01-01": false, "/api/tides": false,
	} {
		response, err := http.Get(address + call)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); allowed != (response.StatusCode == http.StatusOK) {
			t.Errorf("%s: %s", call, response.Status)
		}
	}
}

// inspect runs a script, and prints what it made.
const inspect = `
import runpy, sys
import matplotlib.pyplot as plt
made = runpy.run_path(sys.argv[1])
data, axes = made["data"], plt.gcf().axes
plt.gcf().canvas.draw()
dates = data[made["date"]].dt.date.nunique() if made["date"] else 0
print(f"rows={len(data)} dates={dates} x={axes[0].get_xlabel()} y={axes[0].get_ylabel()} down={axes[0].yaxis_inverted()}", made["QUESTION"])
`

func TestScriptsRunAgainstAServerThatEnforcesTheSpec(t *testing.T) {
	python := testenv.Python(t)
	bank, address := startBank(t)
	planner := newPlanner(t, address)
	for question, want := range map[string]string{
		"Python to get heatwave levels off Taiwan for 2015":                                   "rows=48 dates=12 x= y=mean level down=False",
		"Write a script to plot SST anomalies in the Bay of Bengal from 2015 to 2017":         "rows=144 dates=36 x= y=mean sst_anomaly down=False",
		"python: heatwave levels in the box 150,-35,-170,-25 for March 2016":                  "rows=8 dates=1 x=Longitude [°E] y=Latitude [°N] down=False",
		"Python to download WOA23 silicate and phosphate at 22N 120E in the top 200 m as CSV": "rows=8 dates=0 x=mean silicate y=Depth [m] down=True",
		"Python for ODB CTD salinity between 20N and 25N, 120E and 123E in 2010":              "rows=8 dates=0 x=mean salinity y=Depth [m] down=True",
		`python for occurrence records of “x"); raise SystemExit(1) # \ {x} ?a&b”`:            "rows=1 dates=1 x=Longitude [°E] y=Latitude [°N] down=False",
	} {
		result, err := planner.Plan(question)
		if err != nil || result.Code.Plan.Server != address {
			t.Errorf("%s: %s", question, describe(result, err))
			continue
		}
		path := filepath.Join(t.TempDir(), "script.py")
		if err := os.WriteFile(path, []byte(result.Code.Python), 0o600); err != nil {
			t.Fatal(err)
		}
		bank.mu.Lock()
		bank.calls = 0
		bank.mu.Unlock()
		command := exec.CommandContext(t.Context(), python, "-c", inspect, path)
		command.Env = append(os.Environ(), "MPLBACKEND=agg", "no_proxy=127.0.0.1", "PYTHONUTF8=1")
		printed, err := command.CombinedOutput()
		bank.mu.Lock()
		if err != nil || !strings.Contains(string(printed), want+" "+question+"\n") || bank.calls != len(result.Code.Plan.Requests) {
			t.Errorf("%s: %v, after %d calls\n%s", question, err, bank.calls, printed)
		}
		bank.mu.Unlock()
	}
}
