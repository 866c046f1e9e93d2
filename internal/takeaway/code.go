package takeaway

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"time"

	"floatchat/internal/intent"
)

const selection = `{
    status
    text
    simulated
    headline { value unit }
    table { columns { name unit } rows totalRows }
    evidence { profiles floats }
    warnings { code text }
    citations
    downloads { content format url }
  }`

func graphQLOf(in intent.Intent, now time.Time) string {
	return fmt.Sprintf("query Reproduce {\n  analyze(\n    intent: %s\n    now: %q\n  ) %s\n}\n", graphQLSyntax.intent(in, "    ", "  "), timestamp(now), selection)
}

//go:embed reproduce.py.txt
var script string

func pythonOf(in intent.Intent, now time.Time) string {
	// One pass, so that a placeholder in a user's text stays as it is.
	return strings.NewReplacer("<intent>", pythonSyntax.intent(in, "", "    "), "<now>", strconv.Quote(timestamp(now)), "<selection>", selection).Replace(script)
}
