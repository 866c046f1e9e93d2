package cli

import (
	"io"
	"strings"
	"testing"
	"time"

	"floatchat/internal/answer"
	"floatchat/internal/selection"
)

func TestWhatCanBeFetchedIsPrintedAsACommand(t *testing.T) {
	a := &answer.Answer{Status: answer.NoData, Fetchable: &answer.Fetchable{
		Profiles: 1200, IndexDate: time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC),
		Selections: []selection.Selection{{Region: "Red Sea"}, {Region: "Bob's $(bay)"}},
	}}
	const want = `Argo's index of 2 January 2026 lists 1,200 profiles here, not yet loaded. To fetch:
  floatchat sync --region "Red Sea"
  floatchat sync --region 'Bob'\''s $(bay)'
`
	for _, write := range []func(io.Writer, *answer.Answer){func(w io.Writer, a *answer.Answer) { printAnswer(w, a, asCommand) }, printCaveats} {
		var out strings.Builder
		if write(&out, a); !strings.Contains(out.String(), want) {
			t.Error(out.String())
		}
	}
}
