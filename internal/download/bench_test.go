package download_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/ingest"
	"floatchat/internal/intent"
	"floatchat/internal/intent/intenttest"
	"floatchat/internal/simulate"
	"floatchat/internal/takeaway"
)

// peakHeap returns the most MiB that a collection found live while work ran.
func peakHeap(work func()) float64 {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	done, sample, peak := make(chan struct{}), []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
	go func() {
		defer close(done)
		work()
	}()
	for tick := time.Tick(5 * time.Millisecond); ; {
		select {
		case <-tick:
			metrics.Read(sample)
			peak = max(peak, sample[0].Value.Uint64())
		case <-done:
			return float64(peak) / (1 << 20)
		}
	}
}

// BenchmarkLevels downloads the levels of some simulated profiles, and of over ten times as many.
func BenchmarkLevels(b *testing.B) {
	s := newSite(b)
	_, err := ingest.Simulated(b.Context(), s.store, simulate.Demo(intenttest.Now), func(int) {})
	s.must(err)
	fetch := func(profiles int, format takeaway.Format, read func(io.Reader)) {
		token := takeaway.NewToken(intent.Intent{Subject: intent.Profiles, Limit: &profiles}, intenttest.Now)
		response, err := http.Get(s.url + token.ExportURL(answer.LevelsContent, format))
		if err != nil || response.StatusCode != http.StatusOK {
			b.Error(response, err)
			return
		}
		defer response.Body.Close()
		read(response.Body)
	}
	for _, profiles := range []int{1000, 12_500} {
		levels := -1 // for the header
		fetch(profiles, takeaway.Formats[0], func(csv io.Reader) {
			for lines := bufio.NewScanner(csv); lines.Scan(); {
				levels++
			}
		})
		for _, format := range takeaway.Formats {
			b.Run(fmt.Sprintf("%s/%d_levels", format.Extension, levels), func(b *testing.B) {
				var peak float64
				for b.Loop() {
					peak = max(peak, peakHeap(func() {
						fetch(profiles, format, func(file io.Reader) {
							if _, err := io.Copy(io.Discard, file); err != nil {
								b.Error(err)
							}
						})
					}))
				}
				b.ReportMetric(peak, "peak-heap-MiB")
				b.ReportMetric(float64(levels*b.N)/b.Elapsed().Seconds(), "levels/s")
			})
		}
	}
}
