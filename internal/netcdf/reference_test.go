package netcdf

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"floatchat/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readFile(name string) []byte { return must(os.ReadFile(filepath.Clean(name))) }

// fixture returns a file that testdata/generate.py wrote.
func fixture(name string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(readFile("testdata/" + name + ".nc.gz"))))))
}

func fixtureNames() (names []string) {
	for _, file := range must(filepath.Glob("testdata/*.nc.gz")) {
		names = append(names, strings.TrimSuffix(filepath.Base(file), ".nc.gz"))
	}
	return names
}

// describe sums up a file in the form of testdata/expected.txt.
func describe(t *testing.T, name string, data []byte) []string {
	t.Helper()
	file, err := Open(data)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	var lines []string
	for _, v := range file.Variables {
		values, err := v.Read()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var shape []string
		for _, d := range v.Dimensions {
			if strings.HasPrefix(d.Name, "phony") {
				d.Name = "/"
			}
			shape = append(shape, fmt.Sprintf("%s=%d%s", strings.Trim(path.Base(d.Name), "/"), d.Length, map[bool]string{true: "+"}[d.Unlimited]))
		}
		lines = append(lines, fmt.Sprintf("%s: %s %s (%s) values=%08x attributes=%08x",
			name, v.Name, v.Type, strings.Join(shape, ","), crc32.ChecksumIEEE(asBytes(values)), attributeSum(v.Attributes)))
	}
	slices.Sort(lines)
	return append([]string{fmt.Sprintf("%s: attributes=%08x", name, attributeSum(file.Attributes))}, lines...)
}

func asBytes(values Values) (out []byte) {
	if !values.Type.Numeric() {
		return []byte(values.Text())
	}
	for _, number := range values.Float64s() {
		if math.IsNaN(number) {
			number = -0.125
		}
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(number))
	}
	return out
}

func attributeSum(attributes Attributes) uint32 {
	var all []byte
	for _, a := range slices.SortedFunc(slices.Values(attributes), func(a, b Attribute) int { return strings.Compare(a.Name, b.Name) }) {
		all = append(append(all, a.Name...), asBytes(a.Values)...)
	}
	return crc32.ChecksumIEEE(all)
}

func linesOf(reference []byte) map[string][]string {
	lines := map[string][]string{}
	for line := range strings.Lines(string(reference)) {
		name, _, _ := strings.Cut(line, ":")
		lines[name] = append(lines[name], strings.TrimSpace(line))
	}
	return lines
}

func TestFixturesReadAsInTheCLibrary(t *testing.T) {
	expected := linesOf(readFile("testdata/expected.txt"))
	for _, name := range fixtureNames() {
		if name == "unsupported" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(expected[name], describe(t, name, fixture(name))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// The C library rewrites each real NetCDF-4 file in a classic format, and both of our readers must agree.
func TestRealNetCDF4FilesMatchTheirClassicCopies(t *testing.T) {
	nccopy := testenv.Program(t, "nccopy")
	files := slices.Concat(
		must(filepath.Glob(filepath.Join(testenv.Corpus(t), "*", "*_Sprof.nc"))),
		must(filepath.Glob(filepath.Join(testenv.Corpus(t), "other", "GL_*.nc"))),
		must(filepath.Glob(filepath.Join(testenv.Data(t), "sst", "oisst-avhrr*.nc"))))
	if len(files) < 6 {
		t.Fatalf("found only %v", files)
	}
	for _, file := range files {
		copied := filepath.Join(t.TempDir(), "classic.nc")
		if out, err := exec.CommandContext(t.Context(), nccopy, "-k", "cdf5", file, copied).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", file, err, out)
		}
		if diff := cmp.Diff(describe(t, file, readFile(copied)), describe(t, file, readFile(file))); diff != "" {
			t.Error(diff)
		}
	}
}
