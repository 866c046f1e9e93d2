package argofile_test

import (
	"math"
	"slices"
	"testing"
	"unicode/utf8"

	"floatchat/internal/argo"
	"floatchat/internal/argofile"
	"floatchat/internal/argofile/compose"
)

func FuzzDecode(f *testing.F) {
	f.Add(compose.Encode(core(1), core(2)))
	f.Add(compose.Encode(synthetic(1), synthetic(2)))
	f.Add(compose.EncodeMetadata(describedFloat()))
	f.Add(gzipped(compose.Encode(core(1))))
	f.Fuzz(func(t *testing.T, data []byte) {
		data, err := argofile.Unpack(data)
		if err != nil {
			return
		}
		if file, err := argofile.Decode("a.nc", data); err == nil {
			checkInvariants(t, file)
		}
	})
}

// checkInvariants holds a decoded file to the promises of the argo types.
func checkInvariants(t *testing.T, file *argo.File) {
	t.Helper()
	floats, keys := map[string]bool{}, map[argo.Key]bool{}
	for _, f := range file.Floats {
		if floats[f.WMO] || !argo.ValidWMO(f.WMO) || !utf8.ValidString(f.Project+f.Investigator+f.PlatformType+f.DataCentre) {
			t.Fatalf("float %+v", f)
		}
		floats[f.WMO] = true
	}
	for _, c := range file.Copies {
		if keys[c.Key] || !floats[c.Float] || c.ID().Key() != c.Key || math.IsNaN(c.Latitude) != math.IsNaN(c.Longitude) {
			t.Fatalf("copy %v %v", c.Key, c.Fix)
		}
		keys[c.Key] = true
		lastUsed := c.Levels.Count == 0
		for _, channel := range c.Levels.Channels {
			if channel.Raw == nil && channel.Adjusted == nil {
				t.Fatalf("%v has an empty %s", c.Key, channel.Parameter)
			}
			for _, numbers := range [][]float32{channel.Raw, channel.Adjusted, channel.AdjustedError} {
				lastUsed = checkSlice(t, numbers, c.Levels.Count, func(n float32) bool { return !math.IsNaN(float64(n)) }) || lastUsed
			}
			for _, flags := range [][]argo.Flag{channel.RawFlags, channel.AdjustedFlags} {
				lastUsed = checkSlice(t, flags, c.Levels.Count, func(f argo.Flag) bool { return f != argo.NoFlag }) &&
					flags[len(flags)-1] != '9' || lastUsed
			}
		}
		if !lastUsed {
			t.Fatalf("%v ends in padding", c.Key)
		}
	}
}

// checkSlice also reports whether the slice uses the last level.
func checkSlice[T any](t *testing.T, values []T, count int, used func(T) bool) bool {
	if values != nil && (len(values) != count || !slices.ContainsFunc(values, used)) {
		t.Fatalf("a profile of %d levels has %v", count, values)
	}
	return values != nil && used(values[count-1])
}
