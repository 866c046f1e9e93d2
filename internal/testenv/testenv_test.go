package testenv

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
)

// ending records how a helper ended its test.
type ending struct {
	testing.TB
	how string
}

func (e *ending) Fatalf(string, ...any) { e.how = "failed"; runtime.Goexit() }
func (e *ending) Skipf(string, ...any)  { e.how = "skipped"; runtime.Goexit() }

func TestWhatIsMissingSkipsExceptInCI(t *testing.T) {
	t.Setenv(dataVariable, "")
	t.Setenv(pythonVariable, "")
	for ci, want := range map[string]string{"": "skipped", "true": "failed"} {
		t.Setenv("CI", ci)
		for name, find := range map[string]func(testing.TB) string{
			"Data":    Data,
			"Corpus":  Corpus,
			"Python":  Python,
			"Program": func(tb testing.TB) string { return Program(tb, "no-such-program") },
		} {
			end, done := &ending{TB: t}, make(chan struct{})
			go func() {
				defer close(done)
				find(end)
			}()
			<-done
			if end.how != want {
				t.Errorf("%s with CI=%q: %q, want %q", name, ci, end.how, want)
			}
		}
	}
}

func TestCorpusFollowsTheArchives(t *testing.T) {
	data := t.TempDir()
	t.Setenv(dataVariable, data)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, name := range []string{"first", "second"} {
		var packed bytes.Buffer
		zipped := gzip.NewWriter(&packed)
		archive := tar.NewWriter(zipped)
		err := errors.Join(
			archive.AddFS(fstest.MapFS{name + "/a.nc": {Data: []byte(name)}}), archive.Close(), zipped.Close(),
			os.MkdirAll(filepath.Join(data, "argo"), 0o750),
			os.WriteFile(filepath.Join(data, "argo", name+".tar.gz"), packed.Bytes(), 0o600),
		)
		if err != nil {
			t.Fatal(err)
		}
		got, err := os.ReadFile(filepath.Clean(filepath.Join(Corpus(t), name, "a.nc")))
		if err != nil || string(got) != name {
			t.Errorf("after adding %s: %q, %v", name, got, err)
		}
	}
}
