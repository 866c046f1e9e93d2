package gdactest

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/argofile"
	"floatchat/internal/argofile/compose"
	"floatchat/internal/gdac"
)

const stampLayout = "20060102150405"

// Mirror is a folder with a GDAC's files and indexes. Every change rewrites the indexes, with a later date.
// One goroutine changes it at a time.
type Mirror struct {
	Dir string
	// FrozenFloatFiles keeps the per-float files as they are, so that they lag behind.
	FrozenFloatFiles bool

	tb     testing.TB
	copies map[argo.Item]*argo.Copy
	floats map[string]*argo.Float
	date   time.Time
}

// NewMirror returns an empty one, in a temporary folder.
func NewMirror(tb testing.TB) *Mirror {
	return &Mirror{Dir: tb.TempDir(), tb: tb, copies: map[argo.Item]*argo.Copy{}, floats: map[string]*argo.Float{}, date: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
}

func floatFolder(wmo string) string { return "dac/incois/" + wmo }

// CyclePath returns where a copy's own file lies under the root.
func CyclePath(c *argo.Copy) string {
	name := "R"
	if c.Mode == argo.Delayed {
		name = "D"
	}
	if c.Kind == argo.Synthetic {
		name = "S" + name
	}
	if name += fmt.Sprintf("%s_%03d", c.Float, c.Cycle); c.Direction == argo.Descending {
		name += "D"
	}
	return path.Join(floatFolder(c.Float), "profiles", name+".nc")
}

func floatPath(wmo string, kind argo.Kind) string {
	return path.Join(floatFolder(wmo), wmo+map[argo.Kind]string{argo.Core: "_prof.nc", argo.Synthetic: "_Sprof.nc", argo.Metadata: "_meta.nc"}[kind])
}

// Add publishes copies, each in place of any earlier one. A new float gets a metadata file.
func (m *Mirror) Add(copies ...*argo.Copy) {
	for _, c := range copies {
		m.put(c, compose.Encode(c))
	}
	m.publish(copies, true)
}

func (m *Mirror) put(c *argo.Copy, content []byte) {
	if old := m.copies[c.ID().Item(c.Kind)]; old != nil {
		m.Delete(CyclePath(old))
	}
	m.copies[c.ID().Item(c.Kind)] = c
	m.Write(CyclePath(c), content)
	if m.floats[c.Float] == nil {
		m.describe(&argo.Float{WMO: c.Float, DataCentre: c.DataCentre, Project: "Simulated", Updated: c.Updated, LaunchLatitude: math.NaN(), LaunchLongitude: math.NaN()})
	}
}

func (m *Mirror) describe(float *argo.Float) {
	m.floats[float.WMO] = float
	m.Write(floatPath(float.WMO, argo.Metadata), compose.EncodeMetadata(float))
}

// Describe publishes a float's metadata.
func (m *Mirror) Describe(float *argo.Float) {
	m.describe(float)
	m.publish(nil, false)
}

// AddFiles publishes real single-cycle, single-float and metadata files, byte for byte; a later one replaces an earlier.
// The cycles of a float's file get files of their own too, and single cycles get no float's file.
func (m *Mirror) AddFiles(paths ...string) {
	m.tb.Helper()
	for _, name := range paths {
		content, err := os.ReadFile(name)
		m.must(err)
		file, err := argofile.Decode(filepath.Base(name), content)
		m.must(err)
		switch wmo := file.Floats[0].WMO; {
		case len(file.Copies) == 0:
			m.floats[wmo] = file.Floats[0]
			m.Write(floatPath(wmo, argo.Metadata), content)
		case strings.HasSuffix(name, "prof.nc"):
			for _, c := range file.Copies {
				m.put(c, compose.Encode(c))
			}
			m.Write(floatPath(wmo, file.Copies[0].Kind), content)
		default:
			m.put(file.Copies[0], content)
		}
	}
	m.publish(nil, false)
}

// Withdraw takes copies away, and a float's metadata with its last.
func (m *Mirror) Withdraw(copies ...*argo.Copy) {
	for _, c := range copies {
		m.Delete(CyclePath(m.copies[c.ID().Item(c.Kind)]))
		delete(m.copies, c.ID().Item(c.Kind))
		if len(m.of(c.Float, argo.Core))+len(m.of(c.Float, argo.Synthetic)) == 0 {
			m.Delete(floatPath(c.Float, argo.Metadata))
			delete(m.floats, c.Float)
		}
	}
	m.publish(copies, true)
}

// Copies returns all that are published, in order.
func (m *Mirror) Copies() (copies []*argo.Copy) {
	for _, item := range slices.Sorted(maps.Keys(m.copies)) {
		copies = append(copies, m.copies[item])
	}
	return copies
}

// Paths returns the local paths of the cycles' files that keep accepts, and of their floats' metadata: what a direct ingest would load.
func (m *Mirror) Paths(keep func(*argo.Copy) bool) (paths []string) {
	for _, c := range m.Copies() {
		if keep == nil || keep(c) {
			paths = append(paths, filepath.Join(m.Dir, CyclePath(c)), filepath.Join(m.Dir, floatPath(c.Float, argo.Metadata)))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (m *Mirror) of(wmo string, kind argo.Kind) []*argo.Copy {
	return slices.DeleteFunc(m.Copies(), func(c *argo.Copy) bool { return c.Float != wmo || c.Kind != kind })
}

func (m *Mirror) publish(changed []*argo.Copy, floatFiles bool) {
	rebuilt := map[string]bool{}
	for _, c := range changed {
		if name := floatPath(c.Float, c.Kind); floatFiles && !m.FrozenFloatFiles && !rebuilt[name] {
			rebuilt[name] = true
			m.rebuildFloatFile(name, m.of(c.Float, c.Kind))
		}
	}
	m.date = m.date.Add(time.Hour)
	for kind := range gdac.IndexNames {
		m.WriteIndex(kind, m.Index(kind))
	}
}

func (m *Mirror) rebuildFloatFile(name string, copies []*argo.Copy) {
	if len(copies) == 0 {
		m.Delete(name)
		return
	}
	first := *copies[0]
	first.Updated = slices.MaxFunc(copies, func(a, b *argo.Copy) int { return a.Updated.Compare(b.Updated) }).Updated
	m.Write(name, compose.Encode(append([]*argo.Copy{&first}, copies[1:]...)...))
}

// Index returns the true text of an index.
func (m *Mirror) Index(kind argo.Kind) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Title : Simulated directory file\n# Project : ARGO\n# Date of update : %s\n", m.date.Format(stampLayout))
	if kind == argo.Metadata {
		text.WriteString("file,profiler_type,institution,date_update\n")
		for _, wmo := range slices.Sorted(maps.Keys(m.floats)) {
			fmt.Fprintf(&text, "%s,846,IN,%s\n", strings.TrimPrefix(floatPath(wmo, kind), "dac/"), stamp(m.floats[wmo].Updated))
		}
		return text.String()
	}
	sensorColumns := map[argo.Kind]string{argo.Synthetic: "parameters,parameter_data_mode,"}
	fmt.Fprintf(&text, "file,date,latitude,longitude,ocean,profiler_type,institution,%sdate_update\n", sensorColumns[kind])
	for _, c := range m.Copies() {
		if c.Kind == kind {
			fmt.Fprintf(&text, "%s,%s,I,846,%s,%s%s\n", strings.TrimPrefix(CyclePath(c), "dac/"), fix(c), cmp.Or(c.DataCentre, "IN"), sensors(c), stamp(c.Updated))
		}
	}
	return text.String()
}

func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(stampLayout)
}

// fix leaves out what is missing or flagged bad, as the GDAC does.
func fix(c *argo.Copy) string {
	bad := func(flag argo.Flag) bool { return flag == '3' || flag == '4' }
	date, position := stamp(c.Time), fmt.Sprintf("%.3f,%.3f", c.Latitude, c.Longitude)
	if bad(c.TimeFlag) {
		date = ""
	}
	if bad(c.PositionFlag) || math.IsNaN(c.Latitude) {
		position = ","
	}
	return date + "," + position
}

func sensors(c *argo.Copy) string {
	if c.Kind != argo.Synthetic {
		return ""
	}
	var names []string
	var modes []byte
	for _, channel := range c.Levels.Channels {
		names, modes = append(names, string(channel.Parameter)), append(modes, byte(channel.Mode))
	}
	return strings.Join(names, " ") + "," + string(modes) + ","
}

// WriteIndex publishes any text as an index, plain and gzipped, until the next change.
func (m *Mirror) WriteIndex(kind argo.Kind, text string) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, _ = zip.Write([]byte(text))
	m.must(zip.Close())
	m.Write(gdac.IndexNames[kind], []byte(text))
	m.Write(gdac.IndexNames[kind]+".gz", packed.Bytes())
}

// Write puts any file under the root, and leaves the indexes alone.
func (m *Mirror) Write(name string, content []byte) {
	name = filepath.Join(m.Dir, name)
	m.must(os.MkdirAll(filepath.Dir(name), 0o700))
	m.must(os.WriteFile(name, content, 0o600))
}

// Delete removes any file under the root, and leaves the indexes alone.
func (m *Mirror) Delete(name string) { m.must(os.RemoveAll(filepath.Join(m.Dir, name))) }

func (m *Mirror) must(err error) {
	m.tb.Helper()
	if err != nil {
		m.tb.Fatal(err)
	}
}
