package reference

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/argofile/argotest"
)

// fleet is a simulated one. Each scene has a longitude of its own, far from the others'.
type fleet struct {
	profiles []argotest.Profile
	cycles   map[int]int
	random   *rand.Rand
}

func date(year, month, day int) string {
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func (f *fleet) add(float int, p argotest.Profile) {
	f.cycles[float]++
	p.Float, p.Cycle = fmt.Sprint(float), f.cycles[float]
	f.profiles = append(f.profiles, p)
}

func (f *fleet) surface(float int, day string, latitude, longitude, temperature float64) {
	f.add(float, argotest.Profile{Date: day, Latitude: latitude, Longitude: longitude, Pressure: []float32{5}, Values: argotest.Temperatures(float32(temperature))})
}

// deep adds a float's cycles at 20°N, whose salinity near 1900 m is off by the error of each.
func (f *fleet) deep(float int, longitude float64, cycles int, errorOf func(cycle int) float64) {
	for cycle := 1; cycle <= cycles; cycle++ {
		salinity := float32(34.7 + 0.003*f.random.NormFloat64() + errorOf(cycle))
		f.add(float, argotest.Profile{Date: date(2022, 1, 10*cycle), Latitude: 20, Longitude: longitude, Pressure: []float32{1900, 2000},
			Values: map[argo.Parameter][]float32{argo.Temperature: {2, 2}, argo.Salinity: {salinity, salinity}}})
	}
}

func between(first, last int, offset float64) func(int) float64 {
	return func(cycle int) float64 {
		if cycle >= first && cycle <= last {
			return offset
		}
		return 0
	}
}

func plant() []argotest.Profile {
	f, sound := &fleet{cycles: map[int]int{}, random: rand.New(rand.NewPCG(4, 4))}, between(0, 0, 0)
	for float := range 4 {
		f.deep(1000010+float, -150, 15, sound)
	}
	f.deep(1000001, -150, 20, func(cycle int) float64 { return 0.05 * float64(max(0, cycle-12)) }) // drifts from cycle 13
	f.deep(1000002, -150, 20, between(4, 10, 0.1))                                                 // passes through an eddy
	f.deep(1000003, -130, 8, sound)                                                                // has one neighbour,
	f.deep(1000004, -130, 8, between(1, 8, 0.2))                                                   // which is at fault

	// A degree of latitude is 111 km, so the first three lie within 120 km of the equator from 178°E to 178°W.
	for i, p := range [][2]float64{{1, 179}, {-1, -179.5}, {0.01, -177.1}, {1.2, 180}, {0.01, 176.5}, {0.01, 0.01}} {
		f.surface(1000020+i, "2021-01-01", p[0], p[1], 20)
	}
	// A degree north every ten days, across 180°, but for one position that is half the world away.
	for cycle, longitude := range []float64{180, -180, 180, 20, 180, 180} {
		f.surface(1000030, date(2021, 1, 1+10*cycle), 40+float64(cycle), longitude, 10)
	}
	// Three floats in May of four years. At 40°W one value is 3 °C too warm, and at 60°W one is a zero.
	for year := 2020; year <= 2023; year++ {
		for float := range 3 {
			warm, zero := 20+0.1*float64(float+year%2), 20+0.1*float64(float)
			if float == 0 && year == 2023 {
				warm, zero = 23, 0
			}
			f.surface(1000040+float, date(year, 5, 10), 30, -40, warm)
			f.surface(1000050+float, date(year, 5, 10), 30, -60, zero)
		}
	}
	// The same seasons in each year, of which 2021 was sampled only in summer. Two floats fail alike in 2022.
	for month := 1; month <= 12; month++ {
		for float := range 8 {
			if temperature := 15 + 0.1*float64(float) - math.Cos(float64(month)*math.Pi/6); (month+float)%4 == 0 {
				f.surface(1000060+float, date(2020, month, 5), -30-float64(float), 90, temperature)
			} else if month == 6 || month == 7 {
				f.surface(1000060+float, date(2021, month, 5), -30-float64(float), 90, temperature)
			}
		}
	}
	f.surface(1000070, "2022-03-01", -30, 90, 0)
	f.surface(1000071, "2022-03-01", -30, 90, 0.5)
	return f.profiles
}

func TestPlantedCases(t *testing.T) {
	d := newDesk(t, argotest.WriteFiles(t, plant()...))
	ask := func(fields string) string { return `{"subject": "MEASUREMENTS", ` + fields + `}` }
	check := func(float string) string { return ask(`"report": "FLOAT_CHECK", "floats": "` + float + `"`) }
	around := func(latitude, longitude int) string {
		return fmt.Sprintf(`"variables": "TEMPERATURE", "places": {"near": {"latitude": %d, "longitude": %d, "radiusKm": 900}}`, latitude, longitude)
	}
	const years = `"periods": [{"start": "2021-01-01", "end": "2022-01-01"}, {"start": "2020-01-01", "end": "2021-01-01"}]`
	d.check(t, []saying{
		{question: check("1000001"), says: "since cycle 13 on 10 May 2022, in 8 profiles, which suggests a fault in its sensor. Quality control lets 8"},
		{question: check("1000010"), says: "agrees with its neighbours in all 15 profiles", never: "fault"},
		{question: check("1000002"), says: "in 7 of 20 profiles that could be compared. That is no lasting drift", never: "fault"},
		{question: check("1000003"), warns: "a difference may be theirs", never: "fault"},

		{question: ask(`"report": "UNUSUAL_PROFILES", ` + around(30, -40)), says: "number 1, where chance alone would give about 0.03. The most unusual is that of float 1000040 (cycle 4)"},
		{question: ask(`"anomaly": true, "periods": {"end": "2021-01-01"}, ` + around(30, -60)), says: "A baseline includes temperature of 0.00 °C from float 1000050"},
		{question: ask(`"anomaly": true, ` + around(30, -40)), says: "largely cancel", warns: "the mean temperature anomaly is"},
		{question: ask(around(30, -60)), says: "float 1000050 reaches 0.00 °C"},
		{question: `{"subject": "PROFILES", "order": {"by": "VALUE"}, ` + around(30, -60) + `}`, says: "reaches 0.00 °C"},
		{question: ask(around(-33, 90)), says: "floats 1000070 and 1000071 reaches 0.00 °C"},

		{question: ask(years + `, ` + around(-33, 90)), says: "different times of year"},
		{question: ask(`"groupBy": "YEAR", "periods": {"end": "2022-01-01"}, ` + around(-33, 90)), says: "Only a part of the year was sampled in 2021,"},
		{question: ask(`"groupBy": "YEAR", ` + around(30, -40)), never: "part of the year"},
		{question: ask(`"periods": [{"months": [6]}, {"months": [1]}], ` + around(-33, 90)), never: "different times of year"},
		{question: ask(`"groupBy": "FLOAT", "order": {"by": "VALUE", "descending": true}, ` + around(30, -40)), warns: "rests on only 4 profiles"},

		{question: ask(`"statistic": "TREND", ` + around(30, -40)), warns: "Only 4 of the series' 37 months have data"},
		{question: ask(`"statistic": "TREND", "months": [5], ` + around(30, -40)), never: "months have data"},

		{question: ask(`"variables": "DRIFT_DISTANCE", "floats": "1000030"`), says: "was 334 km. Its last position is 556 km from its first."},
		{question: ask(`"variables": "DRIFT_SPEED", "statistic": "MAX", "floats": "1000030"`), says: "was 12.9 cm/s"},
		{question: ask(`"variables": "DRIFT_SPEED", "floats": "1000030"`), says: "not the surface current"},
	})

	a := d.ask(t, `{"subject": "FLOATS", "places": {"line": {"points": [{"latitude": 0, "longitude": 178}, {"latitude": 0, "longitude": -178}], "radiusKm": 120}}}`)
	var floats []string
	for _, row := range a.Table.Rows {
		floats = append(floats, fmt.Sprint(row[0]))
	}
	if slices.Sort(floats); !slices.Equal(floats, []string{"1000020", "1000021", "1000022"}) {
		t.Errorf("along a line across 180°: %v", floats)
	}
}
