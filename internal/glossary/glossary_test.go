package glossary

import (
	"strings"
	"testing"

	"floatchat/internal/catalog"
)

func TestEveryEntryIsWhole(t *testing.T) {
	for _, e := range Entries() {
		if e.Title == "" || e.Text == "" || e.Source == "" || len(e.Try) == 0 || Find(e.ID) != e {
			t.Errorf("incomplete or repeated: %+v", e)
		}
		for _, id := range e.See {
			if Find(id) == nil {
				t.Errorf("%s links to %s, which has no entry", e.ID, id)
			}
		}
	}
}

func TestVariablesAreDefinedByTheCatalog(t *testing.T) {
	for _, v := range catalog.Entries() {
		if e := Find(IDOf(v.Variable, false)); e == nil || !strings.HasSuffix(e.Text, v.Definition) {
			t.Errorf("%s: %+v", v.Variable, e)
		}
	}
}
