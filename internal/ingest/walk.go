package ingest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// companions are what lies beside the data in a download or a mirror of the GDAC.
var companions = []string{".txt", ".md", ".md5", ".sha256", ".csv", ".json", ".xml", ".html", ".pdf", ".png", ".jpg", ".log"}

// Walk returns the absolute paths of the files to read under the given files and folders, each once,
// and a result for each thing that it passes over. It follows links, and leaves out hidden entries.
// Within a folder, only names that are plainly something else are passed over: content decides what a file is.
func Walk(roots []string) (paths []string, passed []FileResult) {
	seen := map[string]bool{}
	var visit func(path string, named bool)
	fail := func(path string, err error) {
		passed = append(passed, FileResult{Path: path, Outcome: Failed, Reason: cause(err)})
	}
	visit = func(path string, named bool) {
		info, err := os.Stat(path)
		identity := path
		if err == nil && info.IsDir() {
			identity, err = filepath.EvalSymlinks(path) // A link to a folder above would never end.
		}
		if err != nil {
			fail(path, err)
			return
		}
		if seen[identity] {
			return
		}
		seen[identity] = true
		switch {
		case info.IsDir():
			entries, err := os.ReadDir(path)
			if err != nil {
				fail(path, err)
			}
			for _, entry := range entries {
				if !strings.HasPrefix(entry.Name(), ".") {
					visit(filepath.Join(path, entry.Name()), false)
				}
			}
		case !named && slices.Contains(companions, filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))):
			passed = append(passed, FileResult{Path: path, Outcome: Skipped, Reason: "an index, table or document, not a NetCDF file"})
		default:
			paths = append(paths, path)
		}
	}
	for _, root := range roots {
		if path, err := filepath.Abs(root); err != nil {
			fail(root, err)
		} else {
			visit(path, true)
		}
	}
	return paths, passed
}
