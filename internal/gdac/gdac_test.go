package gdac_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"floatchat/internal/argo"
	"floatchat/internal/gdac"
	"floatchat/internal/gdac/gdactest"
	"floatchat/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func clientOf(t *testing.T, name string) *gdac.Client {
	source, err := gdac.ParseSource(name)
	must(t, err)
	manners := gdac.DefaultManners("test")
	manners.Retry.Scale = func(time.Duration) time.Duration { return 0 }
	client := gdac.NewClient(source, manners)
	t.Cleanup(client.Close)
	return client
}

func current(t *testing.T, cache *gdac.Cache, source string, kind argo.Kind) (index *gdac.Index, entries []gdac.Entry) {
	t.Helper()
	index, err := cache.Current(t.Context(), clientOf(t, source), kind, func(int) {})
	must(t, err)
	t.Cleanup(func() { _ = index.Close() })
	must(t, index.Scan(t.Context(), nil, func(e *gdac.Entry) { entries = append(entries, *e) }))
	return index, entries
}

// Parsing a source uses no network.
func TestParseSource(t *testing.T) {
	dir := t.TempDir()
	for text, want := range map[string]string{
		"Ifremer":                     "https://data-argo.ifremer.fr/dac/x",
		"US":                          "https://nrlgodae1.nrlmry.navy.mil/pub/outgoing/argo/dac/x",
		"s3://argo-gdac-sandbox/pub/": "https://argo-gdac-sandbox.s3.eu-west-3.amazonaws.com/pub/dac/x",
		"http://localhost/argo/dac/":  "http://localhost/argo/dac/x",
		"file://" + dir:               filepath.Join(dir, "dac", "x"),
	} {
		source, err := gdac.ParseSource(text)
		must(t, err)
		if again, _ := gdac.ParseSource(source.Name); source.Locate("dac/x") != want || again.Locate("dac/x") != want {
			t.Errorf("%q: %s", text, source.Locate("dac/x"))
		}
	}
	for _, text := range []string{"", "ifremr", "ftp://me:secret@localhost/argo", "http://localhost/?key=secret", "http://"} {
		if _, err := gdac.ParseSource(text); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestRealIndexes(t *testing.T) {
	for name, kind := range map[string]argo.Kind{
		"ar_index_global_prof.txt": argo.Core, "ar_index_global_prof.txt.gz": argo.Core, "ar_index_this_week_prof.txt": argo.Core,
		"argo_synthetic-profile_index.txt": argo.Synthetic, "ar_index_global_meta.txt": argo.Metadata,
	} {
		path := filepath.Join(testenv.Corpus(t), "index", name)
		content, err := os.ReadFile(path)
		must(t, err)
		mirror := gdactest.NewMirror(t)
		mirror.Write(gdac.IndexNames[kind], content)
		index, entries := current(t, gdac.NewCache(t.TempDir()), mirror.Dir, kind)

		text, err := os.ReadFile(strings.TrimSuffix(path, ".gz"))
		must(t, err)
		rows := strings.Split(strings.TrimSpace(string(text)), "\n")[9:]
		if len(entries) != len(rows) || index.Date.Year() > 2023 {
			t.Fatalf("%s: %d entries of %d, dated %v", name, len(entries), len(rows), index.Date)
		}
		for i, e := range entries {
			fields, stamp := strings.Split(rows[i], ","), func(s gdac.Stamp) string { return s.Time().Format("20060102150405") }
			got, want := []string{index.Path(e), stamp(e.Updated)}, []string{"dac/" + fields[0], fields[len(fields)-1]}
			if p, _ := e.Position(); e.Located() {
				got, want = append(got, stamp(e.Taken), fmt.Sprintf("%.3f", p.Latitude), fmt.Sprintf("%.3f", p.Longitude)), append(want, fields[1:4]...)
			} else if kind != argo.Metadata && fields[1] != "" && fields[2] != "" && fields[2] != "-99.999" {
				t.Errorf("%s is not located", rows[i])
			}
			if !slices.Equal(got, want) || e.Garbled || (e.Sensors&gdac.SensorOf(argo.Oxygen) != 0) != strings.Contains(rows[i], " DOXY") {
				t.Fatalf("%s gave %v, %+v", rows[i], got, e)
			}
		}
	}
}

const columns = "file,date,latitude,longitude,ocean,profiler_type,institution,date_update\n"

func row(file string) string { return file + ",20230304120000,15.5,65,I,846,IN,20240101000000\n" }

func TestRowsCannotLeadOutside(t *testing.T) {
	text := columns + row("incois/1900001/profiles/D1900001_1002D.nc")
	strays := []string{
		"../1900001/profiles/R1900001_001.nc", "/incois/1900001/profiles/R1900001_001.nc", "incois/1900001/profiles/../../../R1900001_001.nc",
		"http://localhost/1900001/profiles/R1900001_001.nc", `..\incois/1900001/profiles/R1900001_001.nc`, "%2e%2e/1900001/profiles/R1900001_001.nc",
		"incois/1900001/profiles/R1900002_001.nc", "incois/1900001/profiles/BR1900001_001.nc", "incois/1900001/profiles/R1900001_9999999.nc", "R1900001_001.nc", "",
	}
	for _, file := range strays {
		text += row(file)
	}
	mirror := gdactest.NewMirror(t)
	mirror.WriteIndex(argo.Core, text)
	index, entries := current(t, gdac.NewCache(t.TempDir()), mirror.Dir, argo.Core)
	if len(entries) != 1 || index.Unusable != len(strays) || index.Path(entries[0]) != "dac/incois/1900001/profiles/D1900001_1002D.nc" {
		t.Errorf("%+v, and %d unusable", entries, index.Unusable)
	}
}

func TestIndexVariantsReadAlike(t *testing.T) {
	clean := columns + row("incois/1900001/profiles/R1900001_001.nc") + row("incois/1900001/profiles/R1900001_002.nc")
	read := func(name, text string) []gdac.Entry {
		server := gdactest.New(t)
		server.Write(name, []byte(text))
		_, entries := current(t, gdac.NewCache(t.TempDir()), server.URL, argo.Core)
		return entries
	}
	name := gdac.IndexNames[argo.Core]
	want := read(name, clean)
	for _, text := range []string{
		"\uFEFF# Title : x\r\n\r\n" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"), strings.TrimSpace(clean),
		strings.ReplaceAll(clean, ",", ", "), strings.ReplaceAll(strings.Replace(clean, "file", "FILE", 1), "\n", ",more\n"),
	} {
		if got := read("idx/"+name+".gz", text); len(got) != 2 || !slices.Equal(got, want) {
			t.Errorf("%q: %+v", text, got)
		}
	}
}

func TestDamagedCacheIsFetchedAnew(t *testing.T) {
	server, dir := gdactest.New(t), t.TempDir()
	server.WriteIndex(argo.Core, columns+row("incois/1900001/profiles/R1900001_001.nc"))
	cache := gdac.NewCache(dir)
	current(t, cache, server.URL, argo.Core)
	kept, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(kept) != 1 {
		t.Fatal(kept)
	}
	must(t, os.Truncate(kept[0], 40))
	known := cache.Known(argo.Core)
	if _, entries := current(t, cache, server.URL, argo.Core); known != nil || len(entries) != 1 {
		t.Error(known, entries)
	}
}

func TestAFileThatChangesMidDownloadStartsAgain(t *testing.T) {
	server, second := gdactest.New(t), bytes.Repeat([]byte("new"), 1000)
	server.Write("dac/x", bytes.Repeat([]byte("old"), 1000))
	server.Fail("dac/x", gdactest.Cut, func(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
		server.Write("dac/x", second)
		serve(w, r)
	})
	if got, err := clientOf(t, server.URL).File(t.Context(), "dac/x"); err != nil || !bytes.Equal(got, second) {
		t.Errorf("%.30q, %v", got, err)
	}
}

func TestRedirectsStayWithinTheSource(t *testing.T) {
	server, other := gdactest.New(t), gdactest.New(t)
	server.Write("moved", []byte("content"))
	other.Write("moved", []byte("content"))
	for target, want := range map[string]string{
		"/argo/moved": "content", "/argo/dac/x": "more than 5 times",
		"/argonaut/moved": "outside", "/argo/%2e%2e/moved": "outside", other.URL + "/moved": "outside",
	} {
		server.Mend()
		server.FailAlways("dac/x", gdactest.Status(http.StatusFound, "Location", target))
		if got, err := clientOf(t, server.URL).File(t.Context(), "dac/x"); !strings.Contains(fmt.Sprint(string(got), err), want) {
			t.Errorf("%s: %q, %v", target, got, err)
		}
	}
	if requests := other.Requests(); len(requests) > 0 {
		t.Error(requests)
	}
}
