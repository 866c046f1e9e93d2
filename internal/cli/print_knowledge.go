package cli

import (
	"fmt"
	"io"
	"strings"

	"floatchat/internal/answer"
	"floatchat/internal/knowledge"
)

// printLines keeps a text's line breaks, and no other control character.
func printLines(w io.Writer, indent, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprintln(w, indent+printable(strings.TrimSuffix(line, "\n")))
	}
}

// describePassage ends with what "docs show" takes.
func describePassage(p answer.Passage) string {
	return fmt.Sprintf("[%d] %s (%s %s)", p.Number, p.Citation(), p.Collection, p.DocumentID)
}

func printPassages(w io.Writer, passages []answer.Passage) {
	lines := map[bool][]string{}
	for _, p := range passages {
		lines[p.Cited] = append(lines[p.Cited], describePassage(p))
		// Where nothing is cited, the glossary's entry is still on the question's subject.
		if p.Number == 1 && !p.Cited && p.Collection == knowledge.Glossary {
			lines[false] = append(lines[false], "    "+p.Text)
		}
	}
	printSection(w, "Sources", lines[true])
	printSection(w, "Related (floatchat docs show COLLECTION ID)", lines[false])
}
