package knowledge_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"floatchat/internal/answer"
	"floatchat/internal/embedding"
	"floatchat/internal/knowledge"
	"floatchat/internal/knowledge/knowledgetest"
)

func TestSearchOptions(t *testing.T) {
	const sighting = "A narwhal surfaced beside the mooring at dawn."
	base := knowledgetest.Base(t, open(t, t.TempDir()), nil, note("log", sighting), note("copy", sighting), note("zh", "黑潮在臺灣東岸向北流動。"))
	search := func(q knowledge.Query) []answer.Passage { return must(base.Search(t.Context(), q)).Passages }

	if found := search(knowledge.Query{Text: "narwhals"}); len(found) != 1 {
		t.Errorf("a duplicate is dropped: %+v", found)
	}
	if found := search(knowledge.Query{Text: "台湾东岸"}); len(found) == 0 || found[0].DocumentID != "zh" {
		t.Errorf("either script: %+v", found)
	}
	all := search(knowledge.Query{Text: "salinity"})
	if len(all) != knowledge.DefaultTopK || len(search(knowledge.Query{Text: "salinity", TopK: new(2)})) != 2 {
		t.Errorf("top k: %d", len(all))
	}
	if found := search(knowledge.Query{Text: "salinity", MinScore: new(all[0].Score)}); len(found) == 0 || found[len(found)-1].Score < all[0].Score {
		t.Errorf("minimum score: %+v", found)
	}
	found := search(knowledge.Query{Text: "salinity", Collections: []string{"Manual", "cruises"}, Budget: new(300)})
	size := 0
	for _, p := range found {
		if size += utf8.RuneCountInString(p.Text); p.Collection != knowledge.Manual || size > 300 {
			t.Errorf("collections and budget: %+v", p)
		}
	}
	if size == 0 {
		t.Error("nothing fits the budget")
	}
	linked := search(knowledge.Query{Text: "BGC", Collections: []string{knowledge.Glossary}, TopK: new(20)})
	if !slices.ContainsFunc(linked, func(p answer.Passage) bool { return p.DocumentID == "nitrate" && p.LinkedFrom == "Biogeochemical Argo" }) {
		t.Errorf("links: %+v", linked)
	}
	for cause, q := range map[string]knowledge.Query{
		"1 to 2000": {}, "Top k": {Text: "a", TopK: new(0)}, "minimum score": {Text: "a", MinScore: new(2.0)}, "cruises, glossary and manual": {Text: "a", Collections: []string{"x"}},
	} {
		if _, err := base.Search(t.Context(), q); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", cause, err)
		}
	}
}

func TestVectorsAreKeptUnderTheirModel(t *testing.T) {
	// To this endpoint, a narwhal and a unicorn are one thing, and all else another.
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&request)
		var data []any
		for i, text := range request.Input {
			vector := []float32{0, 1}
			if strings.Contains(text, "narwhal") || strings.Contains(text, "unicorn") {
				vector = []float32{1, 0}
			}
			data = append(data, map[string]any{"index": i, "embedding": vector})
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data})
	}))
	defer endpoint.Close()
	store := open(t, t.TempDir())
	holder := func(name string) *embedding.Holder {
		return must(embedding.New("", func(key string) string {
			return map[string]string{"FLOATCHAT_EMBEDDING_MODEL": name, "FLOATCHAT_EMBEDDING_URL": endpoint.URL}[key]
		}))
	}
	unicorn := knowledge.Query{Text: "unicorn"}
	if found := must(knowledgetest.Base(t, store, holder("first"), note("log", "A narwhal.")).Search(t.Context(), unicorn)); len(found.Passages) != 1 || found.Note != "" {
		t.Errorf("by meaning: %+v", found)
	}
	if found := must(knowledgetest.Base(t, store, nil).Search(t.Context(), unicorn)); len(found.Passages) != 0 || !strings.Contains(found.Note, "is off") {
		t.Errorf("with no model: %+v", found)
	}
	for name, kept := range map[string]bool{"first": true, "second": false} {
		if status := must(knowledge.New(store, holder(name), nil).Status(t.Context())); kept != (status.Unembedded == 0) {
			t.Errorf("%s: %+v", name, status)
		}
	}
}
