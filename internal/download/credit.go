package download

import (
	"slices"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/render"
)

// Credits names the data behind an answer's pictures, briefly, by what it cites.
func Credits(a *answer.Answer) (credits []string) {
	if a.Intent == nil || !a.Intent.Gridded() {
		credits = []string{render.ArgoCitation}
	}
	for _, source := range []struct{ cited, credit string }{
		{"World Ocean Atlas", "NOAA World Ocean Atlas"}, {"DOISST", "NOAA OISST"}, {"Ocean Data Bank", "Ocean Data Bank, doi:10.5281/zenodo.7512112"},
	} {
		if slices.ContainsFunc(a.Citations, func(citation string) bool { return strings.Contains(citation, source.cited) }) {
			credits = append(credits, source.credit)
		}
	}
	if len(credits) == 0 {
		return []string{"the loaded SST"}
	}
	return credits
}
