package testenv

import (
	"path/filepath"
	"testing"
)

// ProfileFolderNames are the folders of the corpus that the expected values were computed from.
var ProfileFolderNames = []string{"floats", "daily", "cycles", "bgc", "nodc"}

// ProfileFolders returns the paths of those folders.
func ProfileFolders(tb testing.TB) []string {
	tb.Helper()
	corpus := Corpus(tb)
	var folders []string
	for _, name := range ProfileFolderNames {
		folders = append(folders, filepath.Join(corpus, name))
	}
	return folders
}
