package modelreader

import (
	"encoding/json"
	"slices"

	"floatchat/internal/intent"
	"floatchat/internal/ocean"
)

// fields is an Intent as the values of each field that is set. Values that mean the same are equal,
// and an item of a list counts as one value.
type fields map[string][]string

const (
	excludeField = "exclude"
	subjectField = "subject"
)

// fieldsOf goes through JSON, so that the checks cover a new field of the Intent with no change here.
// An exclusion is a value of exclude, written after the name of its list.
func fieldsOf(in *intent.Intent) fields {
	var tree map[string]any
	_ = json.Unmarshal([]byte(quoted(in)), &tree) // A nil Intent has no fields.
	all := fields{}
	for name, value := range tree {
		lists, isExclusion := value.(map[string]any)
		if !isExclusion || name != excludeField {
			all[name] = valuesOf(value)
			continue
		}
		for list, items := range lists {
			for _, item := range valuesOf(items) {
				all[name] = append(all[name], list+item)
			}
		}
	}
	return all
}

func valuesOf(value any) []string {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	var values []string
	for _, item := range items {
		if item != "" {
			values = append(values, quoted(essence(item)))
		}
	}
	return values
}

// essence leaves out what does not change a value's meaning.
func essence(value any) any {
	object, _ := value.(map[string]any)
	for name, member := range object {
		if object[name] = essence(member); name == "label" || member == nil || name == "unit" && member == string(ocean.Metres) {
			delete(object, name)
		}
	}
	return value
}

// valueOf writes one item as fields holds it.
func valueOf(item any) string {
	var tree any
	_ = json.Unmarshal([]byte(quoted(item)), &tree) // It was just written as JSON.
	return quoted(essence(tree))
}

// has reports whether a field has the value, to keep or to exclude.
func (f fields) has(name, value string) bool {
	return slices.Contains(f[name], value) || slices.Contains(f[excludeField], name+value)
}

// beyond reports whether a field has a value that it has in none of the others.
func (f fields) beyond(name string, others ...fields) bool {
	return slices.ContainsFunc(f[name], func(value string) bool {
		return !slices.ContainsFunc(others, func(other fields) bool { return slices.Contains(other[name], value) })
	})
}
