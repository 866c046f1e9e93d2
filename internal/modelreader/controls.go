package modelreader

import (
	"slices"
	"strings"

	"floatchat/internal/catalog"
)

const noVariable = "NONE"

// Whether "briny" means salinity is the very thing that a model is asked, so no rule can check it, and a weak model
// says as firmly that "sharks" does. Each prompt therefore holds a few such words whose meanings are known.
var (
	controlWords    = []string{"how chilly", "seagulls", "how acidic"}
	controlMeanings = []string{string(catalog.Temperature), noVariable, string(catalog.PH)}
)

func passesControls(meanings []string) bool {
	return slices.EqualFunc(meanings, controlMeanings, strings.EqualFold)
}
