package takeaway

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"floatchat/internal/intent"
)

// syntax is how a language writes the parts of an Intent.
type syntax struct {
	name, enum, text func(string) string
	truth            map[bool]string
}

var (
	graphQLSyntax = syntax{name: bare, enum: bare, text: jsonString, truth: map[bool]string{true: "true", false: "false"}}
	// Python knows each escape that Go writes.
	pythonSyntax = syntax{name: strconv.Quote, enum: strconv.Quote, text: strconv.Quote, truth: map[bool]string{true: "True", false: "False"}}
)

func bare(name string) string { return name }

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // Any string can be written.
	return string(quoted)
}

// intent writes a valid Intent with a line for each field.
func (s syntax) intent(in intent.Intent, outer, indent string) string {
	margin := "\n" + outer + indent
	return "{" + margin + strings.Join(s.fields(reflect.ValueOf(in)), ","+margin) + "\n" + outer + "}"
}

// fields follows the JSON tags, since an Intent has the same names everywhere.
func (s syntax) fields(object reflect.Value) (fields []string) {
	for i := range object.NumField() {
		name, options, _ := strings.Cut(object.Type().Field(i).Tag.Get("json"), ",")
		value := object.Field(i)
		optional := value.Kind() == reflect.Pointer || strings.Contains(options, "omit")
		if optional && value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
			continue
		}
		fields = append(fields, s.name(name)+": "+s.value(value))
	}
	return fields
}

func (s syntax) value(value reflect.Value) string {
	switch value = reflect.Indirect(value); {
	case value.Type() == reflect.TypeFor[intent.Time]():
		return s.text(strings.TrimSuffix(timestamp(value.Interface().(intent.Time).Time), "T00:00:00Z"))
	case value.Type() == reflect.TypeFor[string]():
		return s.text(value.String())
	case value.Kind() == reflect.String:
		return s.enum(value.String())
	case value.Kind() == reflect.Bool:
		return s.truth[value.Bool()]
	case value.Kind() == reflect.Struct:
		return "{" + strings.Join(s.fields(value), ", ") + "}"
	case value.Kind() == reflect.Slice:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = s.value(value.Index(i))
		}
		return "[" + strings.Join(items, ", ") + "]"
	default:
		return fmt.Sprint(value.Interface())
	}
}
