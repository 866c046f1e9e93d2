package datasync_test

import (
	"bufio"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"

	"floatchat/internal/argo"
	"floatchat/internal/datasync"
	"floatchat/internal/gazetteer"
	"floatchat/internal/gdac"
	"floatchat/internal/geo"
	"floatchat/internal/intent"
)

const benchFloats, benchCycles = 20_000, 175

// writeLargeIndex simulates the core index: 3.5 million rows, of floats that drift through the seas.
func writeLargeIndex(b *testing.B, dir string) {
	file, err := os.Create(filepath.Join(dir, gdac.IndexNames[argo.Core]+".gz"))
	must(b, err)
	zip, err := gzip.NewWriterLevel(file, gzip.BestSpeed)
	must(b, err)
	out, random := bufio.NewWriter(zip), rand.New(rand.NewPCG(1, 2))
	fmt.Fprintln(out, "file,date,latitude,longitude,ocean,profiler_type,institution,date_update")
	for float := range benchFloats {
		latitude, longitude := 90.0, 0.0
		for math.Abs(latitude) > 65 || !geo.InSea(latitude, longitude) {
			latitude, longitude = math.Asin(2*random.Float64()-1)*180/math.Pi, 360*random.Float64()-180
		}
		launched := time.Date(2000, 1, random.IntN(21*365), 0, 0, random.IntN(86400), 0, time.UTC)
		for cycle := range benchCycles {
			if north, east := latitude+0.4*random.NormFloat64(), geo.WrapLongitude(longitude+0.6*random.NormFloat64()); geo.InSea(north, east) {
				latitude, longitude = north, east
			}
			date := launched.AddDate(0, 0, 10*cycle).Format("20060102150405")
			fmt.Fprintf(out, "aoml/%d/profiles/D%[1]d_%03d.nc,%s,%.3f,%.3f,A,846,AO,%[3]s\n", 1900000+float, cycle, date, latitude, longitude)
		}
	}
	must(b, out.Flush())
	must(b, zip.Close())
	must(b, file.Close())
}

// measure also reports the process's CPU time, and its peak resident memory so far, DuckDB's included.
func measure(b *testing.B, name string, operation func(b *testing.B) (profiles int)) {
	usage := func() (cpu time.Duration, peakMB float64) {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		if peakMB = float64(usage.Maxrss) / 1e6; runtime.GOOS != "darwin" { // It counts bytes, where Linux counts KiB.
			peakMB *= 1024
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), peakMB
	}
	b.Run(name, func(b *testing.B) {
		before, _ := usage()
		profiles := 0
		for b.Loop() {
			profiles = operation(b)
		}
		after, peak := usage()
		b.ReportMetric(float64((after-before).Microseconds())/1e3/float64(b.N), "cpu-ms/op")
		b.ReportMetric(peak, "peak-MB")
		b.ReportMetric(float64(profiles), "profiles")
	})
}

func BenchmarkLargeIndex(b *testing.B) {
	mirror, dir := b.TempDir(), b.TempDir()
	writeLargeIndex(b, mirror)
	store := newStore(b)
	syncer := datasync.New(datasync.Config{Store: store, Places: gazetteer.Builtin(), Dir: dir, Source: mirror})
	plan := func(selection datasync.Selection, fresh bool) func(*testing.B) int {
		return func(b *testing.B) int {
			if fresh {
				must(b, os.RemoveAll(filepath.Join(dir, "cache")))
			}
			report, err := syncer.Run(b.Context(), datasync.Request{Selection: &selection, DryRun: true}, nil)
			must(b, err)
			return report.Plans[0].Fetch
		}
	}
	missing := func(in intent.Intent) func(*testing.B) int {
		return func(b *testing.B) int {
			missing, err := syncer.Missing(b.Context(), in)
			must(b, err)
			return missing.Profiles
		}
	}
	recent := datasync.Selection{Region: "Arabian Sea", Since: day("2024-01-01")}
	measure(b, "plan a sea from new text", plan(recent, true))
	measure(b, "plan a sea, index unchanged", plan(recent, false))
	measure(b, "missing in a sea", missing(intent.Intent{Places: []intent.Place{{Region: "Arabian Sea"}}}))
	measure(b, "missing in an ocean", missing(intent.Intent{Places: []intent.Place{{Region: "Indian Ocean"}}}))
	measure(b, "missing anywhere", missing(intent.Intent{}))
	measure(b, "plan everything from new text", plan(everything, true))

	markAllSynced(b, store, gdac.NewCache(filepath.Join(dir, "cache", "gdac")).Known(argo.Core))
	measure(b, "missing in a sea, all synced", missing(intent.Intent{Places: []intent.Place{{Region: "Arabian Sea"}}}))
	measure(b, "plan a sea, all synced", plan(recent, false))
	measure(b, "plan everything, all synced", plan(everything, false))
}

// markAllSynced leaves the record that a sync of everything would, without its levels.
func markAllSynced(b *testing.B, store datasync.Store, index *gdac.Index) {
	defer index.Close()
	var batch []datasync.Synced
	must(b, index.Scan(b.Context(), nil, func(e *gdac.Entry) {
		if batch = append(batch, datasync.Synced{Item: e.Item, Updated: e.Updated.Time(), Delayed: e.Delayed}); len(batch) < benchFloats {
			return
		}
		must(b, store.Sync(b.Context(), func(tx datasync.Transaction) error {
			_, err := tx.PutSynced(b.Context(), batch)
			return err
		}))
		batch = batch[:0]
	}))
}
