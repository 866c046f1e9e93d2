package export

import (
	"errors"
	"strings"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/catalog"
	"floatchat/internal/netcdf"
)

func written(t *testing.T, format answer.DownloadFormat) string {
	t.Helper()
	table, err := NewTable()
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	var out strings.Builder
	err = errors.Join(
		table.Columns([]answer.Column{{Name: "place"}, {Name: "first"}, {Name: "oxygen", Unit: "µmol/kg", Decimals: 1}, {Name: "floats"}, {Name: "floats"}, {Name: "ph", Decimals: 3}}, false),
		table.Row([]any{"=1\n+1", "2023-03-04T05:06:07Z", 1.26, 12, nil, nil}),
		table.Row([]any{"阿拉伯海", nil, 200, 3, 4, nil}),
		table.Dataset(t.Context(), &answer.Answer{Text: "Two\nlines"}, time.Time{}).Write(&out, format))
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextIsAlignedAndInert(t *testing.T) {
	const want = `
place     first                 oxygen [µmol/kg]  floats  floats_2  ph
'=1 +1    2023-03-04T05:06:07Z               1.3      12        NA  NA
阿拉伯海  NA                               200.0       3         4  NA
`
	if got := written(t, answer.TextFormat); !strings.HasSuffix(got, want) || !strings.Contains(got, "# answer: Two lines\n") {
		t.Error(got)
	}
}

func TestATablesColumnsGetTheTypesOfTheirCells(t *testing.T) {
	file, err := netcdf.Open([]byte(written(t, answer.NetCDFFormat)))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []netcdf.Type{netcdf.Char, netcdf.Float64, netcdf.Float64, netcdf.Int32, netcdf.Int32, netcdf.Float64} {
		if v := file.Variables[i]; v.Type != want {
			t.Errorf("%s is %v, want %v", v.Name, v.Type, want)
		}
	}
}

func TestUnitsAreSpeltForCF(t *testing.T) {
	for unit, want := range map[string]string{"°C/m per year": "degree_Celsius/m/year", "µmol/m²/s": "umol/m2/s", "per year": "1/year", "": "1"} {
		if got := udunits(field{Unit: unit, kind: doubleKind}); got != want {
			t.Errorf("%q is %q", unit, got)
		}
	}
	for _, entry := range catalog.Entries() {
		if got := udunits(field{Unit: entry.Unit}); strings.ContainsFunc(got, func(r rune) bool { return r <= ' ' || r > '~' }) {
			t.Errorf("%s is in %q", entry.Variable, got)
		}
	}
}
