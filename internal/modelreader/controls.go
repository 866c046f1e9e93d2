package modelreader

import (
	"strings"

	"floatchat/internal/catalog"
	"floatchat/internal/llm"
)

const noVariable = "NONE"

// Whether "briny" means salinity is the very thing that a model is asked, so no rule can check it, and a weak model
// says as firmly that "sharks" does. Each reply must therefore also read a few such words whose meanings are known.
var controls = []struct{ word, meaning string }{
	{"chilly", string(catalog.Temperature)}, {"seagulls", noVariable}, {"acidic", string(catalog.PH)},
}

func controlsSchema() *llm.Schema {
	meaning := &llm.Schema{Name: "Sensor", Type: "string", Enum: append(variableNames(catalog.Sensors()), noVariable)}
	schema := &llm.Schema{Type: "object"}
	for _, control := range controls {
		schema.Properties = append(schema.Properties, llm.Property{Name: control.word, Schema: meaning, Required: true})
	}
	return schema
}

func passesControls(meanings map[string]string) bool {
	for _, control := range controls {
		if !strings.EqualFold(meanings[control.word], control.meaning) {
			return false
		}
	}
	return true
}
