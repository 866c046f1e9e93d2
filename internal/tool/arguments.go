package tool

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"floatchat/internal/fault"
)

// The limits on one call's arguments.
const (
	MaxArgumentBytes = 1 << 20
	maxNesting       = 32
)

// arguments returns a call's, tidied and checked against the tool's schema.
func (t *Tool) arguments(encoded json.RawMessage) (map[string]any, error) {
	if len(encoded) > MaxArgumentBytes {
		return nil, fault.Invalid("The arguments are larger than the limit of %d bytes.", MaxArgumentBytes)
	}
	var given map[string]any
	if len(bytes.TrimSpace(encoded)) > 0 && json.Unmarshal(encoded, &given) != nil {
		return nil, fault.Invalid("The arguments must be one JSON object.")
	}
	if nesting(given) > maxNesting {
		return nil, fault.Invalid("The arguments are nested more than %d deep.", maxNesting)
	}
	tidied := tidy(t.Input, given).(map[string]any)
	if err := t.input.Validate(tidied); err != nil {
		refusal := fault.Invalid("The arguments of %s are wrong: %.600s.", t.Name, problem(err))
		if names := slices.Sorted(maps.Keys(t.Input.Properties)); len(names) > 0 {
			refusal = refusal.Suggest("It takes: " + strings.Join(names, ", ") + ".")
		}
		return nil, refusal
	}
	return tidied, nil
}

func children(value any) []any {
	if object, ok := value.(map[string]any); ok {
		return slices.Collect(maps.Values(object))
	}
	list, _ := value.([]any)
	return list
}

func nesting(value any) (deepest int) {
	for _, child := range children(value) {
		deepest = max(deepest, 1+nesting(child))
	}
	return deepest
}

func texts(value any) (all []string) {
	if text, ok := value.(string); ok {
		return []string{text}
	}
	for _, child := range children(value) {
		all = append(all, texts(child)...)
	}
	return all
}

// tidy mends the slips of models and shells that can mean only one thing: null for what is left out, one value for
// a list of one, a float's number without quotes, a number or an object within them, and an enum in another case.
func tidy(schema *jsonschema.Schema, value any) any {
	if schema == nil {
		return value
	}
	if text, ok := value.(string); ok && schema.Type != "" && schema.Type != "string" && !slices.Contains([]string{"", "null"}, text) {
		var meant any
		if json.Unmarshal([]byte(text), &meant) == nil && nesting(meant) <= maxNesting {
			value = meant
		}
	}
	if _, isList := value.([]any); schema.Type == "array" && !isList {
		value = []any{value}
	}
	switch given := value.(type) {
	case map[string]any:
		tidied := map[string]any{}
		for name, part := range given {
			if part != nil || slices.Contains(schema.Required, name) {
				tidied[name] = tidy(schema.Properties[name], part)
			}
		}
		return tidied
	case []any:
		for i := range given {
			given[i] = tidy(schema.Items, given[i])
		}
	case float64:
		if schema.Type == "string" {
			return strconv.FormatFloat(given, 'f', -1, 64)
		}
	case string:
		for _, allowed := range schema.Enum {
			if name, ok := allowed.(string); ok && strings.EqualFold(name, given) && !slices.Contains(schema.Enum, value) {
				return name
			}
		}
	}
	return value
}

var (
	validating = regexp.MustCompile(`validating (\S+): `)
	schemaPath = strings.NewReplacer("/properties/", ".", "/items", "[]")
)

// problem shortens the validator's chain of schemas to the argument at its end.
func problem(err error) string {
	text := err.Error()
	steps := validating.FindAllStringSubmatch(text, -1)
	text = validating.ReplaceAllString(text, "")
	if len(steps) < 2 {
		return text
	}
	return strings.TrimPrefix(schemaPath.Replace(steps[len(steps)-1][1]), ".") + ": " + text
}
