package geo

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"
)

// Databases hold these IDs. A new sea goes after the last; none may move.
func TestSeaIDsAreStable(t *testing.T) {
	names := ""
	for id := SeaID(1); id <= 101; id++ {
		names += id.IHOName() + "\n"
	}
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(names))); got != "6b20a688acc56b950be469655bb524e38c1816470944ebb8dfb60f32e064c7a9" {
		t.Errorf("the seas' order changed: checksum %s", got)
	}
	for id, want := range map[SeaID]string{0: "", 70: "Bay of Bengal", 72: "Arabian Sea", 92: "Sea of Japan", 255: ""} {
		if id.Name() != want {
			t.Errorf("sea %d is %q, want %q", id, id.Name(), want)
		}
	}
}

func mustLookup(t *testing.T, name string) Region {
	t.Helper()
	region, found := LookupRegion(name)
	if !found {
		t.Fatalf("no region %q", name)
	}
	return region
}

func TestLookupRegion(t *testing.T) {
	for name, want := range map[string]string{
		" bay  of BENGAL ":                  "Bay of Bengal",
		"Andaman or Burma Sea":              "Andaman Sea",
		"rio de la plata":                   "Río de la Plata",
		"Mediterranean Sea - Eastern Basin": "Eastern Mediterranean",
		"pacific ocean":                     "Pacific Ocean",
	} {
		if got := mustLookup(t, name).Name; got != want {
			t.Errorf("LookupRegion(%q) = %q, want %q", name, got, want)
		}
	}
	for _, name := range []string{"", "Atlantis"} {
		if _, found := LookupRegion(name); found {
			t.Errorf("found %q", name)
		}
	}
}

func TestRegionsTakeInTheirSeas(t *testing.T) {
	for _, c := range []struct {
		region      string
		has, hasNot []string
	}{
		{"Indian Ocean", []string{"Arabian Sea", "Red Sea", "Great Australian Bight", "Timor Sea"}, []string{"Bass Strait", "Banda Sea"}},
		{"Pacific Ocean", []string{"North Pacific Ocean", "Tasman Sea", "South China Sea"}, []string{"Chukchi Sea"}},
		{"North Atlantic Ocean", []string{"Labrador Sea", "Gulf of Mexico"}, []string{"Norwegian Sea", "Baltic Sea", "Ionian Sea"}},
		{"Mediterranean Sea", []string{"Western Mediterranean", "Aegean Sea"}, []string{"Black Sea"}},
		{"Western Mediterranean", []string{"Tyrrhenian Sea"}, []string{"Adriatic Sea"}},
		{"Arabian Sea", []string{"Arabian Sea"}, []string{"Gulf of Oman", "Laccadive Sea"}},
	} {
		var names []string
		for _, id := range mustLookup(t, c.region).Seas {
			names = append(names, id.Name())
		}
		for _, name := range slices.Concat(c.has, c.hasNot) {
			if want := slices.Contains(c.has, name); slices.Contains(names, mustLookup(t, name).Name) != want {
				t.Errorf("%s has %s: want %v", c.region, name, want)
			}
		}
	}
}

func TestEveryRegionHoldsItsCentreAndOutlines(t *testing.T) {
	regions := Regions()
	if len(regions) != 104 {
		t.Errorf("%d regions, want 101 seas and 3 wholes", len(regions))
	}
	for _, r := range regions {
		if c := r.Centre; !slices.Contains(r.Seas, seaHolding(c.Latitude, c.Longitude)) || !r.Bounds.Contains(c.Latitude, c.Longitude) {
			t.Errorf("%s does not hold its centre %v", r.Name, c)
		}
		for _, part := range seaParts() {
			if slices.Contains(r.Seas, part.sea) && (!r.Bounds.Contains(part.south, part.west) || !r.Bounds.Contains(part.north, part.east)) {
				t.Errorf("%s's bounds %v leave out part of %s", r.Name, r.Bounds, part.sea.Name())
			}
		}
	}
	for _, name := range []string{"Pacific Ocean", "South Pacific Ocean", "Bering Sea"} {
		if b := mustLookup(t, name).Bounds; b.West <= b.East {
			t.Errorf("%s's bounds %v do not cross 180°", name, b)
		}
	}
}
