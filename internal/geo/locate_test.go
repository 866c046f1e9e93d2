package geo

import (
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"floatchat/internal/testenv"
)

func openData(tb testing.TB, name string) io.Reader {
	tb.Helper()
	file, err := os.Open(filepath.Clean(filepath.Join(testenv.Data(tb), name)))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = file.Close() })
	if !strings.HasSuffix(name, ".gz") {
		return file
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	return unzipped
}

type sighting struct {
	Point
	sea string
}

func readSightings(tb testing.TB, name string, latitude, longitude, sea int) []sighting {
	tb.Helper()
	rows, err := csv.NewReader(openData(tb, name)).ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	number := func(text string) float64 {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
	var all []sighting
	for _, row := range rows[1:] {
		all = append(all, sighting{Point{number(row[latitude]), number(row[longitude])}, row[sea]})
	}
	return all
}

func TestSeaAtAgreesWithShapely(t *testing.T) {
	all := append(readSightings(t, "expected/profiles.csv.gz", 4, 5, 6), readSightings(t, "regions/point_checks.csv", 1, 0, 4)...)
	if len(all) != 14566+24 {
		t.Fatalf("read %d positions", len(all))
	}
	for _, s := range all {
		// The reference names only the polygon that holds a position, so it leaves the coastal ones blank.
		if InSea(s.Latitude, s.Longitude) != (s.sea != "") {
			t.Errorf("InSea(%v) is wrong: the sea there is %q", s.Point, s.sea)
		}
		if got := SeaAt(s.Latitude, s.Longitude).IHOName(); s.sea != "" && got != s.sea {
			t.Errorf("SeaAt(%v) = %q, want %q", s.Point, got, s.sea)
		}
	}
}

func TestOutlinesAreTheSourcesExactly(t *testing.T) {
	var source struct {
		Features []struct {
			Geometry struct {
				Type        string
				Coordinates json.RawMessage
			}
		}
	}
	if err := json.NewDecoder(openData(t, "regions/iho_sea_areas_v3_simplified.geojson")).Decode(&source); err != nil {
		t.Fatal(err)
	}
	var want []seaPart
	id := NoSea
	for _, feature := range source.Features {
		id++
		text := string(feature.Geometry.Coordinates)
		if feature.Geometry.Type == "Polygon" {
			text = "[" + text + "]"
		}
		var polygons orb.MultiPolygon
		if err := json.Unmarshal([]byte(text), &polygons); err != nil {
			t.Fatal(err)
		}
		for _, rings := range polygons {
			want = append(want, seaPart{newPolygon(rings), id})
		}
	}
	if !reflect.DeepEqual(seaParts(), want) {
		t.Error("the embedded outlines differ from the source's")
	}
}

func TestSeaAt(t *testing.T) {
	for _, c := range []struct {
		place               string
		latitude, longitude float64
		sea                 string
		inSea               bool
	}{
		{"open water", 15, 65, "Arabian Sea", true},
		{"on 180°", 30, 180, "North Pacific Ocean", true},
		{"on -180°", -30, -180, "South Pacific Ocean", true},
		{"east of 180° as 0 to 360", 57, 181, "Bering Sea", true},
		{"the North Pole", 90, 0, "Arctic Ocean", true},
		{"Chennai, inland", 13.08, 80.1, "Bay of Bengal", false},
		{"a float ashore in Somalia", 1.625, 44.636, "Indian Ocean", false},
		{"Madurai, nearer the east coast", 9.93, 78.3, "Bay of Bengal", false},
		{"Bengaluru, too far inland", 12.97, 77.59, "", false},
		{"Chukotka, on 180°", 68.5, 180, "Chukchi Sea", false},
		{"Chukotka, on -180°", 68.5, -180, "Chukchi Sea", false},
		{"the Caspian, which has no polygon", 42, 51, "", false},
		{"the South Pole", -90, 0, "", false},
		{"a fill value", -99.999, -999.999, "", false},
		{"no latitude", math.NaN(), 65, "", false},
		{"no longitude", 15, math.NaN(), "", false},
	} {
		if got := SeaAt(c.latitude, c.longitude).Name(); got != c.sea {
			t.Errorf("%s: SeaAt = %q, want %q", c.place, got, c.sea)
		}
		if got := InSea(c.latitude, c.longitude); got != c.inSea {
			t.Errorf("%s: InSea = %v", c.place, got)
		}
	}
}

func BenchmarkSeaAtProfiles(b *testing.B) {
	all := readSightings(b, "expected/profiles.csv.gz", 4, 5, 6)
	for i := 0; b.Loop(); i++ {
		SeaAt(all[i%len(all)].Latitude, all[i%len(all)].Longitude)
	}
}

func BenchmarkSeaAtCoast(b *testing.B) {
	for b.Loop() {
		SeaAt(13.08, 80.1)
	}
}
