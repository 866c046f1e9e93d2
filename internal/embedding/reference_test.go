package embedding_test

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"strings"
	"syscall"
	"testing"

	"floatchat/internal/embedding"
	"floatchat/internal/embedding/embeddingtest"
)

func readJSON(t *testing.T, path string, into any) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// testdata/record.py records the vectors.
func TestVectorsMatchSentenceTransformers(t *testing.T) {
	var texts []string
	var reference struct{ Vectors map[string][][]byte }
	readJSON(t, "testdata/texts.json", &texts)
	readJSON(t, "testdata/reference.json", &reference)
	if len(reference.Vectors[embedding.DefaultModel]) != len(texts) {
		t.Fatal("the reference is not of these texts")
	}
	for name, recorded := range reference.Vectors {
		t.Run(name, func(t *testing.T) {
			model, _ := embeddingtest.Named(t, name).Model()
			vectors, err := model.Passages(t.Context(), texts)
			if err != nil {
				t.Fatal(err)
			}
			lowest := 1.0
			for i, vector := range vectors {
				want := make([]float32, len(recorded[i])/4)
				if _, err := binary.Decode(recorded[i], binary.LittleEndian, want); err != nil {
					t.Fatal(err)
				}
				cosine := embedding.Cosine(vector, want)
				if lowest = min(lowest, cosine); !(cosine >= 0.999 && cosine < 1.001) {
					t.Errorf("%.60q: cosine %.5f", texts[i], cosine)
				}
			}
			t.Logf("lowest cosine %.7f", lowest)
		})
	}
}

// processorTime is in nanoseconds. Unlike the clock, it does not count the wait for a busy machine.
func processorTime() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}

func BenchmarkEmbed(b *testing.B) {
	model, _ := embeddingtest.Holder(b).Model()
	for _, c := range []struct{ name, text string }{
		{"question", "how deep was the mixed layer in the Bay of Bengal last monsoon?"},
		{"passage", strings.Repeat("A float dives to 2,000 m every ten days. ", 20)},
	} {
		b.Run(c.name, func(b *testing.B) {
			before := processorTime()
			for b.Loop() {
				if _, err := model.Queries(b.Context(), []string{c.text}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(processorTime()-before)/1e6/float64(b.N), "cpu-ms/op")
		})
	}
}
