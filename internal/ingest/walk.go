package ingest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"floatchat/internal/argofile"
)

// documents are what lies beside the data in a download or a mirror of the GDAC. Plain text may be a table.
var documents = []string{".md", ".md5", ".sha256", ".json", ".geojson", ".toml", ".xml", ".html", ".pdf", ".png", ".jpg", ".svg", ".log"}

var errDocument = &argofile.Unused{Reason: "a document or picture, not Argo data"}

func extension(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

func isDocument(name string) bool { return slices.Contains(documents, extension(name)) }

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
				if !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "__MACOSX" {
					visit(filepath.Join(path, entry.Name()), false)
				}
			}
		case !named && isDocument(path):
			passed = append(passed, FileResult{Path: path, Outcome: Skipped, Reason: errDocument.Reason})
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
