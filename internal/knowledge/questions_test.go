package knowledge_test

import (
	"cmp"
	"flag"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"floatchat/internal/embedding/embeddingtest"
	"floatchat/internal/knowledge"
	"floatchat/internal/knowledge/knowledgetest"
	"floatchat/storage"
)

var keptStore = flag.String("store", "", "a folder in which to keep the vectors between runs")

func open(t testing.TB, folder string) *storage.Store {
	t.Helper()
	store, err := storage.Open(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

// topThree counts the questions of a file for which a right document gave one of the first three passages.
func topThree(t *testing.T, base *knowledge.Base, file string) (right, asked int) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	documents, _ := base.Documents(t.Context(), nil)
	names := map[knowledge.Key]string{}
	for _, d := range documents {
		names[d.Key()] = strings.TrimSuffix(path.Base(cmp.Or(d.File, d.ID)), path.Ext(d.File))
	}
	for line := range strings.Lines(string(text)) {
		question, labels, _ := strings.Cut(line, " | ")
		if strings.HasPrefix(line, "#") {
			continue
		}
		results, err := base.Search(t.Context(), knowledge.Query{Text: question, TopK: new(3)})
		if err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, p := range results.Passages {
			found = append(found, names[knowledge.Key{Collection: p.Collection, ID: p.DocumentID}])
		}
		if asked++; slices.ContainsFunc(strings.Fields(labels), func(label string) bool { return slices.Contains(found, label) }) {
			right++
		} else {
			t.Logf("missed: %s %v", question, found)
		}
	}
	t.Logf("%d of %d", right, asked)
	return right, asked
}

func TestTheRightDocumentIsInTheTopThree(t *testing.T) {
	store, files := open(t, cmp.Or(*keptStore, t.TempDir())), knowledgetest.ODB(t)
	t.Run("words alone", func(t *testing.T) {
		if right, asked := topThree(t, knowledgetest.Base(t, store, nil, files...), "testdata/questions.txt"); right*100 < asked*70 {
			t.Error("under 70%")
		}
	})
	t.Run("words and meaning", func(t *testing.T) {
		if right, asked := topThree(t, knowledgetest.Base(t, store, embeddingtest.Holder(t), files...), "testdata/questions.txt"); right*100 < asked*90 {
			t.Error("under 90%")
		}
	})
}
