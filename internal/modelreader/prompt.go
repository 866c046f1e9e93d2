package modelreader

import (
	_ "embed" // for the instructions
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"floatchat/internal/catalog"
	"floatchat/internal/intent"
)

// How much of each kind of context the prompt carries.
const (
	promptVariables = 5
	promptPlaces    = 8
	promptExamples  = 3
)

//go:embed instructions.txt
var rules string

// instructions are the same for every question, so that a provider can cache them.
func instructions() string {
	var units, centres []string
	for _, entry := range catalog.Sensors() {
		units = append(units, strings.TrimSpace(string(entry.Variable)+" "+entry.Unit))
	}
	for _, centre := range catalog.DataCentres {
		centres = append(centres, centre.Name+" ("+centre.Country+")")
	}
	return rules + "\nSensors and units: " + strings.Join(units, ", ") + ".\nInstitutions: " + strings.Join(centres, ", ") + "."
}

// prompt writes the user's words only as JSON strings, so that they cannot pass for a line of its own.
func (q *question) prompt() string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line("Today is %s.", q.Now.UTC().Format("Monday 2006-01-02"))
	for _, entry := range first(q.variables(), promptVariables) {
		line("Variable %s [%s]: %s", entry.Variable, entry.Unit, entry.Definition)
	}
	for _, entry := range first(q.named, promptPlaces) {
		line("Place %s: %s", quoted(entry.Names[0]), quoted(entry.Place))
	}
	for _, phrase := range slices.Sorted(maps.Keys(q.definitions)) {
		line("Here %s means %s.", quoted(phrase), quoted(q.definitions[phrase]))
	}
	for _, example := range first(q.Examples, promptExamples) {
		if example.Intent != nil {
			line("Earlier, %s meant %s", quoted(example.Question), written(example.Intent))
		}
	}
	if q.Previous != nil {
		line("Previous Intent: %s", written(q.Previous))
	}
	line("\nQuestion: %s", quoted(q.Question))
	if q.Partial != nil {
		line("Understood: %s", written(q.Partial))
	}
	line("Unexplained: %s", quoted(append([]string{}, q.Unexplained...)))
	return text.String()
}

func repairPrompt(reply json.RawMessage, problem error) string {
	return fmt.Sprintf("\nYou replied: %.4000s\nThat cannot be used: %.600s\nReply again, in full.\n", string(reply), problem.Error())
}

// written shows an Intent as a model should write one, with bare dates.
func written(in *intent.Intent) string { return strings.ReplaceAll(quoted(in), `T00:00:00Z"`, `"`) }

func quoted(value any) string {
	text, _ := json.Marshal(value) // Only a NaN could fail, and no valid Intent has one.
	return string(text)
}

func first[T any](items []T, count int) []T { return items[:min(len(items), count)] }
